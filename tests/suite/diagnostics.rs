//! Every code has a transcript with its rendered message, and a line in the docs.

use subtend::Code;

use crate::support;

#[test]
fn messages_are_as_recorded() {
    support::assert_none(support::fixtures("diagnostics").iter().filter_map(|path| support::transcript::check(path)));
}

/// The command line has no plugins or passes of a host's, so `extending.rs` records those two.
#[test]
fn every_code_has_a_fixture_that_shows_it() {
    let recorded: String =
        ["diagnostics", "extending"].into_iter().flat_map(support::fixtures).map(support::read).collect();
    let is_shown =
        |code: &Code| ["error", "warning"].iter().any(|level| recorded.contains(&format!("{level}[{code}]")));
    support::assert_none(Code::ALL.iter().filter(|code| !is_shown(code)).map(Code::to_string));
}

#[test]
fn the_docs_list_exactly_the_codes() {
    let docs = support::read("docs/diagnostics.md");
    let mut listed: Vec<&str> = docs.lines().filter_map(|line| line.strip_prefix("| `")?.split('`').next()).collect();
    let mut codes: Vec<&str> = Code::ALL.iter().map(|code| code.name()).collect();
    listed.sort();
    codes.sort();
    assert_eq!(listed, codes);
}
