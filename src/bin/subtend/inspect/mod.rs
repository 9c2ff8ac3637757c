//! The commands that show what the compiler sees in a shader.

mod bounded;
mod calls;
mod dependencies;
mod tree;

use std::io::{BufWriter, Write};
use std::path::Path;
use std::time::{Duration, Instant};

use subtend::tree::{Arena, FunctionId, Module};
use subtend::{Diagnostics, Limits};

use crate::arguments::{Context, Explain, Graph, Tree};
use crate::input::Input;
use crate::{Failure, escape, hlsl, render};
use bounded::within;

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

pub fn explain(arguments: &Explain) -> Result<(), Failure> {
    let input = Input::read(&arguments.file, &arguments.context)?;
    let compiler = arguments
        .context
        .compiler(&input.text)
        .target(arguments.target.target())
        .workarounds(arguments.target.workarounds());
    let snapshots = compiler.explain(input.stage, input.source()).map_err(render::refuse)?;
    let mut out = BufWriter::new(std::io::stdout().lock());
    // The smallest diff can take quadratic time; past this, larger ones are printed.
    let deadline = Instant::now() + Duration::from_millis(500);
    for pair in snapshots.windows(2) {
        let (before, after) = (&pair[0], &pair[1]);
        let diff = similar::TextDiff::configure().deadline(deadline).diff_lines(&before.text, &after.text);
        let [old_title, new_title] = ["before", "after"].map(|when| format!("{when} {}", after.pass));
        write!(out, "{}", diff.unified_diff().header(&old_title, &new_title))?;
    }
    if snapshots.len() == 1 {
        writeln!(out, "no pass changes this shader")?;
    }
    Ok(out.flush()?)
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
        input.checker.finish(&parsed).map(|shader| shader.warnings)
    } else {
        let (input, arena) = (Input::read(path, context)?, Arena::new());
        let compiler = context.compiler(&input.text);
        let (module, _) = compiler.parse(&arena, input.stage, input.source()).map_err(render::refuse)?;
        print(&module, module.main())?;
        compiler.compile_module(module).map(|shader| shader.warnings().clone())
    };
    render::print(&warnings.map_err(render::refuse)?);
    Ok(())
}
