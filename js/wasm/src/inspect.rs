//! What the compiler sees in a shader, and the check of HLSL.

use serde_json::json;
use subtend::report::{calls, changes};
use subtend::tree::{Arena, Module};
use subtend::{Diagnostics, Limits, Shader, Source};

use crate::options::{self, Glsl, HlslOptions};
use crate::reply::send_verdict;
use crate::{Misuse, host};

pub fn tree() -> Result<(), Misuse> {
    describe(subtend::write::dump_within)
}

pub fn call_graph() -> Result<(), Misuse> {
    describe(|module, limits| calls::json(module, module.main(), limits))
}

/// Sends what `write` makes of the tree as `text`, even if a rule about the whole shader is broken: recursion or too
/// deep a chain is when it is wanted most.
fn describe(write: fn(&Module<'_>, &Limits) -> Result<String, Diagnostics>) -> Result<(), Misuse> {
    let (input, arena) = (Glsl::receive(false)?, Arena::new());
    let mut text = None;
    let compiled = input.compiler.parse(&arena, input.stage, input.source()).and_then(|(module, _)| {
        text = Some(host::send_text(write(&module, &input.limits)?.as_bytes()));
        input.compiler.compile_module(module)
    });
    let diagnostics = compiled.as_ref().map_or_else(|errors| errors, Shader::warnings);
    send_verdict(diagnostics, input.color, text.map(|text| json!({"text": text})));
    Ok(())
}

pub fn explain() -> Result<(), Misuse> {
    let input = Glsl::receive(false)?;
    input.needed_target()?;
    match input.compiler.explain(input.stage, input.source()) {
        Err(errors) => send_verdict(&errors, input.color, ()),
        // This target has no clock to keep a deadline by.
        Ok(snapshots) => {
            send_verdict(&Diagnostics::default(), input.color, json!({"changes": changes(&snapshots, None, None)}))
        }
    }
    Ok(())
}

pub fn check_hlsl() -> Result<(), Misuse> {
    let (options, text) = (options::receive::<HlslOptions>()?, host::receive());
    let name = options.name.as_ref().map_or("<hlsl>", |name| &name.0);
    match options.checker()?.check(Source { name, text: &text }) {
        Err(errors) => send_verdict(&errors, options.color, ()),
        Ok(shader) => send_verdict(&shader.warnings, options.color, subtend::json::hlsl_shader(&shader)),
    }
    Ok(())
}
