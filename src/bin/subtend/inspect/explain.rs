//! `subtend explain`: what each pass changes.

use std::io::{BufWriter, Write};
use std::time::{Duration, Instant};

use subtend::Compiler;
use subtend::report::{Change, changes};

use crate::Failure;
use crate::arguments::Explain;
use crate::input::Input;

pub fn explain(arguments: &Explain) -> Result<(), Failure> {
    let input = Input::read(&arguments.file, &arguments.context)?;
    let compiler = arguments.target.apply(&input.compiler);
    let snapshots = compiler.explain(input.stage, input.source()).map_err(|errors| input.refuse(errors))?;
    let deadline = Instant::now() + Duration::from_millis(500);
    let changes = changes(&snapshots, arguments.pass.as_deref(), Some(deadline));

    let mut out = BufWriter::new(std::io::stdout().lock());
    match (&arguments.pass, changes.is_empty()) {
        (Some(pass), true) => {
            check_is_run(pass, &compiler, &input)?;
            writeln!(out, "{pass} does not change this shader")?;
        }
        (Some(_), false) => {}
        (None, true) => writeln!(out, "no pass changes this shader")?,
        (None, false) => {
            let width = changes.iter().map(|change| change.pass.len()).max().unwrap_or(0);
            for Change { pass, added, removed, .. } in &changes {
                writeln!(out, "{pass:width$}  +{added} -{removed}")?;
            }
            writeln!(out)?;
        }
    }
    changes.iter().try_for_each(|change| out.write_all(change.diff.as_bytes()))?;
    Ok(out.flush()?)
}

fn check_is_run(wanted: &str, compiler: &Compiler, input: &Input) -> Result<(), Failure> {
    let mut passes = Vec::new();
    let compiled = compiler.observe(input.stage, input.source(), |pass, _| {
        if pass != "parse" && !passes.iter().any(|known| known == pass) {
            passes.push(pass.to_owned());
        }
    });
    compiled.map_err(|errors| input.refuse(errors))?;
    if passes.iter().any(|pass| pass == wanted) {
        return Ok(());
    }
    Err(Failure::Usage(format!("no pass `{wanted}` runs on this shader; these do: {}", passes.join(", "))))
}
