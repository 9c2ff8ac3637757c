//! The commands that show what the compiler sees in a shader.

mod calls;
mod dependencies;
mod tree;

use std::io::Write;
use std::path::Path;
use std::time::Duration;

use subtend::tree::{Arena, FunctionId, Module};

use crate::arguments::{Context, Explain, Graph, Tree};
use crate::input::Input;
use crate::{Failure, hlsl, render};

pub fn calls(arguments: &Graph) -> Result<(), Failure> {
    show(&arguments.file, &arguments.context, |module, entry| {
        if arguments.dot { calls::dot(module, entry) } else { calls::text(module, entry) }
    })
}

pub fn dependencies(arguments: &Graph) -> Result<(), Failure> {
    show(&arguments.file, &arguments.context, |module, _| {
        if arguments.dot { dependencies::dot(module) } else { dependencies::text(module) }
    })
}

pub fn tree(arguments: &Tree) -> Result<(), Failure> {
    show(&arguments.file, &arguments.context, |module, _| {
        if arguments.json { tree::json(module) } else { subtend::write::dump(module) }
    })
}

pub fn explain(arguments: &Explain) -> Result<(), Failure> {
    let input = Input::read(&arguments.file, &arguments.context)?;
    let compiler = arguments.context.compiler(&input.text).target(arguments.target.target());
    let snapshots = compiler.explain(input.stage, input.source()).map_err(render::refuse)?;
    let mut out = std::io::stdout().lock();
    for pair in snapshots.windows(2) {
        // The smallest diff can take quadratic time; past this, a larger one is printed.
        let diff =
            similar::TextDiff::configure().timeout(Duration::from_millis(200)).diff_lines(&pair[0].text, &pair[1].text);
        write!(
            out,
            "{}",
            diff.unified_diff().header(&format!("before {}", pair[1].pass), &format!("after {}", pair[1].pass))
        )?;
    }
    if snapshots.len() == 1 {
        writeln!(out, "no pass changes this shader")?;
    }
    Ok(())
}

/// Prints what `describe` makes of the tree and its entry point. That is done even if a rule about the whole shader is broken, since
/// recursion or too deep a chain is when it is wanted most.
fn show(
    path: &Path,
    context: &Context,
    describe: impl FnOnce(&Module<'_>, Option<FunctionId>) -> String,
) -> Result<(), Failure> {
    let print = |text: String| std::io::stdout().write_all(text.as_bytes());
    let warnings = if hlsl::is_hlsl(path, context) {
        let (input, arena) = (hlsl::Input::read(path, context)?, Arena::new());
        let parsed = input.parse(&arena).map_err(render::refuse)?;
        print(describe(&parsed.module, parsed.entry()))?;
        input.checker.finish(&parsed).map(|shader| shader.warnings)
    } else {
        let (input, arena) = (Input::read(path, context)?, Arena::new());
        let compiler = context.compiler(&input.text);
        let (module, warnings) = compiler.parse(&arena, input.stage, input.source()).map_err(render::refuse)?;
        print(describe(&module, module.main()))?;
        render::print(&warnings);
        compiler.compile_module(module).map(|shader| shader.warnings().clone())
    };
    render::print(&warnings.map_err(render::refuse)?);
    Ok(())
}
