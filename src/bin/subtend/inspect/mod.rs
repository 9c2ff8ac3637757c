//! The commands that show what the compiler sees in a shader.

mod bounded;
mod calls;
mod dependencies;
mod explain;
mod sizes;
mod tree;

use std::io::Write;
use std::path::Path;

use subtend::tree::{Arena, FunctionId, Module};
use subtend::{Diagnostics, Limits};

use crate::arguments::{Context, Graph, Tree};
use crate::input::Input;
use crate::{Failure, escape, hlsl, render};
use bounded::within;
pub use explain::explain;

pub fn calls(arguments: &Graph) -> Result<(), Failure> {
    let write = if arguments.dot { calls::dot } else { calls::text };
    show(&arguments.file, &arguments.context, |module, entry, limits| within(limits, |out| write(out, module, entry)))
}

pub fn dependencies(arguments: &Graph) -> Result<(), Failure> {
    let write = if arguments.dot { dependencies::dot } else { dependencies::text };
    show(&arguments.file, &arguments.context, |module, _, limits| within(limits, |out| write(out, module)))
}

pub fn tree(arguments: &Tree) -> Result<(), Failure> {
    show(&arguments.file, &arguments.context, |module, _, limits| match arguments.json {
        true => within(limits, |out| tree::json(out, module)),
        false => subtend::write::dump_within(module, limits),
    })
}

/// Prints what `describe` makes of the tree and its entry point. That is done even if a rule about the whole shader is
/// broken, since recursion or too deep a chain is when it is wanted most.
fn show(
    path: &Path,
    context: &Context,
    describe: impl FnOnce(&Module<'_>, Option<FunctionId>, &Limits) -> Result<String, Diagnostics>,
) -> Result<(), Failure> {
    let print = |module: &Module<'_>, entry| -> Result<(), Failure> {
        let text = describe(module, entry, &context.limits.0).map_err(render::refuse)?;
        Ok(std::io::stdout().write_all(escape::lines(&text).as_bytes())?)
    };
    let warnings = if hlsl::is_hlsl(path, context) {
        let (input, arena) = (hlsl::Input::read(path, context)?, Arena::new());
        let parsed = input.parse(&arena).map_err(render::refuse)?;
        print(&parsed.module, parsed.entry())?;
        input.checker.finish(&parsed).map_err(render::refuse)?.warnings
    } else {
        let (input, arena) = (Input::read(path, context)?, Arena::new());
        let parsed = input.compiler.parse(&arena, input.stage, input.source());
        let (module, _) = parsed.map_err(|errors| input.refuse(errors))?;
        print(&module, module.main())?;
        input.compiler.compile_module(module).map_err(|errors| input.refuse(errors))?.warnings().clone()
    };
    render::print(&warnings);
    Ok(())
}
