//! Diagnostics as `check --json` prints them.

use serde_json::{Value, json};
use subtend::{Diagnostic, Location, Severity};

pub fn location(at: &Location) -> Value {
    let (range, definition) = (at.range(), at.macro_definition().as_ref().map(location));
    json!({"file": at.source_name(), "line": at.line(), "column": at.column(), "start": range.start, "end": range.end, "macro": definition})
}

pub fn diagnostic(diagnostic: &Diagnostic) -> Value {
    json!({
        "severity": if diagnostic.severity == Severity::Error { "error" } else { "warning" },
        "code": diagnostic.code.name(),
        "message": diagnostic.message,
        "at": diagnostic.at.as_ref().map(location),
        "labels": diagnostic.labels.iter().map(|(at, text)| json!({"at": location(at), "text": text})).collect::<Vec<_>>(),
        "notes": crate::render::notes(diagnostic),
        "help": diagnostic.help,
    })
}
