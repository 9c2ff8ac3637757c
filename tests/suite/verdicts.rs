//! One line for each rule of the languages, on either side of it.

use subtend::{Diagnostics, LinkOptions, Severity};

use crate::support;
use crate::support::verdicts::{Case, cases};

fn compile_and_link(case: &Case) -> Result<(), Diagnostics> {
    let shaders: Result<Vec<_>, _> = case.stages.iter().map(|it| it.compiler.compile(it.stage, &it.source)).collect();
    match &shaders?[..] {
        [vertex, fragment] => case.stages[0].compiler.link(vertex, fragment, &LinkOptions::default()).map(drop),
        _ => Ok(()),
    }
}

#[test]
fn each_line_gets_its_verdict() {
    support::assert_none(cases().iter().filter_map(|case| {
        let errors = compile_and_link(case).err().unwrap_or_default();
        let verdict = errors.iter().find(|it| it.severity == Severity::Error).map_or("ok", |it| it.code.name());
        (verdict != case.verdict).then(|| format!("{}: {verdict}, not {}\n{errors}", case.stages[0].name, case.verdict))
    }));
}
