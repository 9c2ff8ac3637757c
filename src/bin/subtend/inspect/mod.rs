//! The commands that show what the compiler sees in a shader.

mod calls;
mod dependencies;
mod tree;

use std::io::Write;
use std::path::Path;
use std::time::Duration;

use subtend::tree::{Arena, Module};

use crate::arguments::{Context, Explain, Graph, Tree};
use crate::input::Input;
use crate::{Failure, render};

pub fn calls(arguments: &Graph) -> Result<(), Failure> {
    show(
        &arguments.file,
        &arguments.context,
        |module| if arguments.dot { calls::dot(module) } else { calls::text(module) },
    )
}

pub fn dependencies(arguments: &Graph) -> Result<(), Failure> {
    show(&arguments.file, &arguments.context, |module| {
        if arguments.dot { dependencies::dot(module) } else { dependencies::text(module) }
    })
}

pub fn tree(arguments: &Tree) -> Result<(), Failure> {
    show(&arguments.file, &arguments.context, |module| {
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
