//! `subtend explain`: what each pass changes.

use std::io::{BufWriter, Write};
use std::time::{Duration, Instant};

use similar::{ChangeTag, TextDiff};
use subtend::Compiler;

use crate::Failure;
use crate::arguments::Explain;
use crate::input::Input;

pub fn explain(arguments: &Explain) -> Result<(), Failure> {
    let input = Input::read(&arguments.file, &arguments.context)?;
    let compiler = arguments.target.apply(&input.compiler);
    let snapshots = compiler.explain(input.stage, input.source()).map_err(|errors| input.refuse(errors))?;
    // The smallest diff can take quadratic time; past this, larger ones are printed.
    let deadline = Instant::now() + Duration::from_millis(500);
    let changes: Vec<_> = snapshots
        .windows(2)
        .filter(|pair| arguments.pass.as_ref().is_none_or(|wanted| *wanted == pair[1].pass))
        .map(|pair| (&pair[1].pass, TextDiff::configure().deadline(deadline).diff_lines(&pair[0].text, &pair[1].text)))
        .collect();

    let mut out = BufWriter::new(std::io::stdout().lock());
    match (&arguments.pass, changes.is_empty()) {
        (Some(pass), true) => {
            check_is_run(pass, &compiler, &input)?;
            writeln!(out, "{pass} does not change this shader")?;
        }
        (Some(_), false) => {}
        (None, true) => writeln!(out, "no pass changes this shader")?,
        (None, false) => {
            let width = changes.iter().map(|(pass, _)| pass.len()).max().unwrap_or(0);
            for (pass, diff) in &changes {
                let lines = |tag| diff.iter_all_changes().filter(|change| change.tag() == tag).count();
                writeln!(out, "{pass:width$}  +{} -{}", lines(ChangeTag::Insert), lines(ChangeTag::Delete))?;
            }
            writeln!(out)?;
        }
    }
    for (pass, diff) in &changes {
        write!(out, "{}", diff.unified_diff().header(&format!("before {pass}"), &format!("after {pass}")))?;
    }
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
