//! The commands that show what the compiler sees in a shader.

mod calls;

use std::io::Write;
use std::path::Path;

use subtend::tree::{Arena, Module};

use crate::arguments::{Context, Graph};
use crate::input::Input;
use crate::{Failure, render};

pub fn calls(arguments: &Graph) -> Result<(), Failure> {
    show(
        &arguments.file,
        &arguments.context,
        |module| if arguments.dot { calls::dot(module) } else { calls::text(module) },
    )
}

/// Prints what `describe` makes of the tree. That is done even if a rule about the whole shader is broken, since
/// recursion or too deep a chain is when it is wanted most.
fn show(path: &Path, context: &Context, describe: impl FnOnce(&Module<'_>) -> String) -> Result<(), Failure> {
    let input = Input::read(path, context)?;
    let (arena, compiler) = (Arena::new(), context.compiler(&input.text));
    let (module, _) = compiler.parse(&arena, input.stage, input.source()).map_err(render::refuse)?;
    std::io::stdout().write_all(describe(&module).as_bytes())?;
    render::print(compiler.compile(input.stage, input.source()).map_err(render::refuse)?.warnings());
    Ok(())
}
