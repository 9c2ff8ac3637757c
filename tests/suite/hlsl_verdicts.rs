//! Verdicts on HLSL, and what the command prints about it.

use subtend::Severity;
use subtend::hlsl::Checker;

use crate::support;
use crate::support::hlsl_verdicts::{Case, cases};

fn failure(Case { profile, verdict, source }: Case) -> Option<String> {
    let outcome = Checker::new(profile.parse().unwrap()).check(&source);
    let diagnostics = outcome.map_or_else(|errors| errors, |shader| shader.warnings);
    let errors: Vec<&str> =
        diagnostics.iter().filter(|it| it.severity == Severity::Error).map(|it| it.code.name()).collect();
    let found = match diagnostics.first() {
        None => "ok".to_owned(),
        Some(first) if errors.is_empty() => format!("warns:{}", first.code),
        Some(_) => errors.join("+"),
    };
    (found != verdict).then(|| format!("{profile}: found {found}, not {verdict}, for {source}\n{diagnostics}"))
}

#[test]
fn each_line_has_its_verdict() {
    support::assert_none(cases().into_iter().filter_map(failure));
}

#[test]
fn programs_are_valid_without_warnings() {
    for path in support::fixtures("hlsl/programs") {
        let outcome = Checker::new("lib_6_5".parse().unwrap()).check(&support::read(&path));
        assert_eq!(outcome.map_or_else(|errors| errors, |shader| shader.warnings).info_log(), "", "{}", path.display());
    }
}

#[cfg(feature = "cli")]
#[test]
fn commands_print_what_is_recorded() {
    support::assert_none(support::fixtures("hlsl/commands").iter().filter_map(|path| support::transcript::check(path)));
}
