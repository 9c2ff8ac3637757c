//! Compiling and linking, and the questions about what they made.

use std::rc::Rc;

use serde::Serialize;
use serde_json::{Value, json};
use subtend::json::{LinkedInterface, StageInterface, captured, check_interface, uniform_location};
use subtend::{Diagnostics, Shader};

use crate::kept::{self, Id, Kept, KeptShader, keep};
use crate::options::{self, Glsl, Linking};
use crate::reply::{Translated, send, send_verdict};
use crate::{Misuse, host};

pub fn check() -> Result<(), Misuse> {
    let input = Glsl::receive(true)?;
    let compiled = input.compiler.compile(input.stage, input.source());
    send_verdict(compiled.as_ref().map_or_else(|errors| errors, Shader::warnings), input.color, ());
    Ok(())
}

pub fn compile() -> Result<(), Misuse> {
    #[derive(Serialize)]
    struct Compiled {
        id: Id,
        stage: &'static str,
        version: u32,
        #[serde(skip_serializing_if = "Option::is_none")]
        code: Option<u32>,
    }
    let input = Glsl::receive(false)?;
    let (stage, color) = (input.stage.name(), input.color);
    match input.compiler.compile(input.stage, input.source()) {
        Err(errors) => send_verdict(&errors, color, json!({"stage": stage})),
        Ok(shader) => {
            let (version, code) = (shader.version().number(), shader.code().map(|it| host::send_text(it.as_bytes())));
            let kept = Rc::new(KeptShader { compiler: input.compiler, target: input.target, shader });
            let id = keep(Kept::Shader(Rc::clone(&kept)));
            send_verdict(kept.shader.warnings(), color, Compiled { id, stage, version, code });
        }
    }
    Ok(())
}

pub fn translate() -> Result<(), Misuse> {
    let (input, linking) = (Glsl::receive(false)?, options::receive::<Linking>()?);
    let target = input.needed_target()?;
    let translated = input.compiler.compile(input.stage, input.source()).and_then(|shader| {
        input.compiler.translate_alone(&shader, &linking.options()).map(|translation| (shader, translation))
    });
    match &translated {
        Err(errors) => send_verdict(errors, input.color, ()),
        Ok((shader, translation)) => {
            let translated = Translated { translation, target, has_listing: linking.listing };
            send_verdict(shader.warnings(), input.color, translated);
        }
    }
    Ok(())
}

pub fn link() -> Result<(), Misuse> {
    #[derive(Serialize)]
    struct Code<'p> {
        vertex: Translated<'p>,
        fragment: Translated<'p>,
        #[serde(skip_serializing_if = "Option::is_none")]
        geometry: Option<Translated<'p>>,
    }
    #[derive(Serialize)]
    struct Linked<'p> {
        id: Id,
        #[serde(flatten)]
        code: Option<Code<'p>>,
        feedback: Vec<Value>,
    }
    let (linking, vertex, fragment) =
        (options::receive::<Linking>()?, kept::receive_shader()?, kept::receive_shader()?);
    match vertex.compiler.link(&vertex.shader, &fragment.shader, &linking.options()).map(Rc::new) {
        Err(errors) => send_verdict(&errors, linking.color, ()),
        Ok(program) => {
            let code = vertex.target.map(|target| {
                let stage = |translation| Translated { translation, target, has_listing: linking.listing };
                let geometry = program.geometry.as_ref().map(stage);
                Code { vertex: stage(&program.vertex), fragment: stage(&program.fragment), geometry }
            });
            let (id, feedback) =
                (keep(Kept::Program(Rc::clone(&program))), program.feedback.iter().map(captured).collect());
            send_verdict(&Diagnostics::default(), linking.color, Linked { id, code, feedback });
        }
    }
    Ok(())
}

pub fn shader_interface() -> Result<(), Misuse> {
    #[derive(Serialize)]
    struct Described<'s> {
        interface: StageInterface<'s>,
    }
    let kept = kept::receive_shader()?;
    match check_interface(&kept.compiler, &kept.shader) {
        Ok(()) => send_verdict(
            &Diagnostics::default(),
            false,
            Described { interface: StageInterface(kept.shader.interface()) },
        ),
        Err(errors) => send_verdict(&errors, false, ()),
    }
    Ok(())
}

pub fn program_interface() -> Result<(), Misuse> {
    send(&LinkedInterface { program: &*kept::receive_program()?, wanted: None });
    Ok(())
}

pub fn look_up() -> Result<(), Misuse> {
    let (program, question, name) = (kept::receive_program()?, host::receive(), host::receive());
    let interface = program.interface();
    let found = match question.as_str() {
        "attributeLocation" => json!(interface.attribute_location(&name)),
        "uniformLocation" => json!(interface.uniform_location(&name).map(uniform_location)),
        "uniformIndex" => json!(interface.uniform_index(&name)),
        "blockIndex" => json!(interface.block_index(&name)),
        "outputLocation" => json!(interface.output_location(&name)),
        "outputBlendIndex" => json!(interface.output_blend_index(&name)),
        _ => return Err(format!("unknown question `{question}`")),
    };
    send(&json!({"found": found}));
    Ok(())
}
