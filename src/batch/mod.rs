//! The batch protocol: a JSON request on each line, and a reply on each. `docs/batch.md` describes it.
//!
//! `subtend batch` is [`serve`] with nothing added. A program of your own can serve it with plugins and passes.

mod lines;
mod reply;
mod request;

use std::io::{self, BufRead, Write};

use crate::json::{LinkedInterface, Text, check_interface};
use crate::{Compiler, Diagnostics, LinkOptions, Shader, Stage};
use reply::{Reply, Step};
use request::Request;

/// The limit `MaxRequestSize`: the bytes in a line, with room for two sources of the default `MaxSourceSize`.
pub const MAX_REQUEST_SIZE: usize = 96 << 20;

/// Answers each line of `input`, flushing after each. `extend` may add to the compiler that a request asks for.
pub fn serve(input: impl BufRead, mut output: impl Write, extend: impl Fn(Compiler) -> Compiler) -> io::Result<()> {
    let mut reply = Vec::new();
    lines::for_each_line(input, MAX_REQUEST_SIZE, |line| {
        reply.clear();
        if let Err(error) = answer(line, &extend, &mut reply) {
            write!(reply, "{}", serde_json::json!({"id": request::find_id(line), "error": error}))?;
        }
        reply.push(b'\n');
        output.write_all(&reply)?;
        output.flush()
    })
}

/// What compiling gave for the vertex and the fragment shader, where each was given.
pub type Stages = [Option<Result<Shader, Diagnostics>>; 2];

fn answer(line: &[u8], extend: impl Fn(Compiler) -> Compiler, out: &mut Vec<u8>) -> Result<(), String> {
    if line.len() > MAX_REQUEST_SIZE {
        return Err(format!("the line is too long; the limit MaxRequestSize is {MAX_REQUEST_SIZE}"));
    }
    let request: Request = serde_json::from_slice(line).map_err(|error| error.to_string())?;
    let compiler = extend(request.compiler()?);
    let compile = |stage, source: &Option<Text>| source.as_ref().map(|source| compiler.compile(stage, &source.0));
    let mut stages = [compile(Stage::Vertex, &request.vertex), compile(Stage::Fragment, &request.fragment)];
    for stage in stages.iter_mut().flatten().filter(|_| request.interface) {
        if let Ok(Err(errors)) = stage.as_ref().map(|shader| check_interface(&compiler, shader)) {
            *stage = Err(errors);
        }
    }
    let id = request.id.as_ref().map(|id| id.0.as_str());
    let wanted = request.uniform_locations.as_deref().unwrap_or_default();
    let detail = if request.interface { Detail::Interfaces { wanted } } else { Detail::Brief };
    write_reply(id, &compiler, &stages, &request.link_options(), detail, out);
    Ok(())
}

/// Links or completes stages that are already compiled, and returns the reply for them, with their interfaces.
pub fn reply(compiler: &Compiler, stages: &Stages, options: &LinkOptions) -> Result<Vec<u8>, Diagnostics> {
    stages.iter().flatten().flatten().try_for_each(|shader| check_interface(compiler, shader))?;
    let mut out = Vec::new();
    write_reply(None, compiler, stages, options, Detail::Interfaces { wanted: &[] }, &mut out).map_or(Ok(out), Err)
}

/// How much a reply says.
#[derive(Clone, Copy)]
enum Detail<'r> {
    Brief,
    /// With each stage's interface and the program's, and the locations of the uniforms that are `wanted`.
    Interfaces {
        wanted: &'r [Text],
    },
}

/// Returns the errors of linking or completing the stages.
fn write_reply(
    id: Option<&str>,
    compiler: &Compiler,
    stages: &Stages,
    options: &LinkOptions,
    detail: Detail<'_>,
    out: &mut Vec<u8>,
) -> Option<Diagnostics> {
    let target = stages.iter().flatten().flatten().find_map(|shader| shader.target);
    let has_interface = matches!(detail, Detail::Interfaces { .. });
    let step = |outcome: Result<&Diagnostics, &Diagnostics>| Step {
        ok: outcome.is_ok(),
        log: outcome.unwrap_or_else(|it| it).info_log(),
        ..Step::default()
    };
    let [vertex, fragment] = stages.each_ref().map(|stage| {
        stage.as_ref().map(|compiled| Step {
            interface: compiled.as_ref().ok().filter(|_| has_interface).map(Shader::interface),
            ..step(compiled.as_ref().map(Shader::warnings))
        })
    });
    let mut reply = Reply { id, vertex, fragment, ..Reply::default() };
    let (program, alone);
    let errors = match stages {
        [Some(Ok(vertex)), Some(Ok(fragment))] => {
            program = compiler.link(vertex, fragment, options);
            let described = match (&program, detail) {
                (Ok(program), Detail::Interfaces { wanted }) => Some(LinkedInterface { program, wanted: Some(wanted) }),
                _ => None,
            };
            reply.link = Some(Step { program: described, ..step(program.as_ref().and(Ok(&Diagnostics::default()))) });
            if let (Ok(program), Some(target), Some(vertex), Some(fragment)) =
                (&program, target, &mut reply.vertex, &mut reply.fragment)
            {
                (vertex.translation, vertex.feedback) = (Some((&program.vertex, target)), &program.feedback);
                fragment.translation = Some((&program.fragment, target));
                reply.geometry = program.geometry.as_ref().map(|it| Step {
                    ok: true,
                    translation: Some((it, target)),
                    ..Step::default()
                });
            }
            program.as_ref().err()
        }
        [Some(_), Some(_)] => {
            reply.link = Some(Step { log: "ERROR: 0:0: a shader did not compile\n".into(), ..Step::default() });
            None
        }
        [Some(Ok(shader)), None] | [None, Some(Ok(shader))] if target.is_some() => {
            alone = compiler.translate_alone(shader, options);
            for step in reply.vertex.iter_mut().chain(&mut reply.fragment) {
                (step.ok, step.translation) = (alone.is_ok(), alone.as_ref().ok().zip(target));
                step.log.extend(alone.as_ref().err().map(Diagnostics::info_log));
            }
            alone.as_ref().err()
        }
        _ => None,
    };
    serde_json::to_writer(out, &reply).expect("a reply has only string keys, and memory takes any write");
    errors.cloned()
}
