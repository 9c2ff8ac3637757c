//! The commands that show what the compiler sees in a shader.

mod explain;

use std::io::Write;
use std::path::Path;

use subtend::report::{calls, dependencies, escape, tree};
use subtend::tree::{Arena, FunctionId, Module};
use subtend::{Diagnostics, Limits};

use crate::arguments::{Context, Graph, Tree};
use crate::input::Input;
use crate::{Failure, hlsl, render};
pub use explain::explain;

pub fn calls(arguments: &Graph) -> Result<(), Failure> {
    show(&arguments.file, &arguments.context, if arguments.dot { calls::dot } else { calls::text })
}

pub fn dependencies(arguments: &Graph) -> Result<(), Failure> {
    let write = if arguments.dot { dependencies::dot } else { dependencies::text };
    show(&arguments.file, &arguments.context, |module, _, limits| write(module, limits))
}

pub fn tree(arguments: &Tree) -> Result<(), Failure> {
    show(&arguments.file, &arguments.context, |module, _, limits| match arguments.json {
        true => tree::json(module, limits),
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
