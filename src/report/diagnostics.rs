//! The parts of a diagnostic, for a program that shows them itself.

use serde_json::{Value, json};

use crate::diagnostic::{Diagnostic, Severity};
use crate::source::Location;

/// Its own notes, and what `#line` makes of its place.
pub fn notes(diagnostic: &Diagnostic) -> Vec<String> {
    let renumbered = diagnostic.at.as_ref().and_then(|at| match at.numbering() {
        (0, line) if usize::try_from(line) == Ok(at.line()) => None,
        (0, line) => Some(format!("`#line` makes this line {line}")),
        (string, line) => Some(format!("`#line` makes this line {line} of source string {string}")),
    });
    diagnostic.notes.iter().cloned().chain(renumbered).collect()
}

/// All that it says apart from its places, for a program that shows those itself.
pub fn plain(diagnostic: &Diagnostic) -> String {
    let notes = notes(diagnostic).into_iter().map(|note| format!("\nnote: {note}"));
    let help = diagnostic.help.iter().map(|help| format!("\nhelp: {help}"));
    [diagnostic.message.clone()].into_iter().chain(notes).chain(help).collect()
}

/// The places that take part besides its own, each with a few words.
pub fn related(diagnostic: &Diagnostic) -> impl Iterator<Item = (Location, &str)> {
    let definition = diagnostic.at.as_ref().and_then(Location::macro_definition);
    let labels = diagnostic.labels.iter().map(|(at, text)| (at.clone(), text.as_str()));
    definition.map(|at| (at, "from this part of a macro")).into_iter().chain(labels)
}

/// All of it as an object, in which `location` gives the form of each place.
pub fn diagnostic_json(diagnostic: &Diagnostic, location: fn(&Location) -> Value) -> Value {
    json!({
        "severity": if diagnostic.severity == Severity::Error { "error" } else { "warning" },
        "code": diagnostic.code.name(),
        "message": diagnostic.message,
        "at": diagnostic.at.as_ref().map(location),
        "labels": diagnostic.labels.iter().map(|(at, text)| json!({"at": location(at), "text": text})).collect::<Vec<_>>(),
        "notes": notes(diagnostic),
        "help": diagnostic.help,
    })
}
