//! Diagnostics as `check --json` prints them.

use serde_json::{Value, json};
use subtend::{Diagnostic, Location};

fn location(at: &Location) -> Value {
    let (range, definition) = (at.range(), at.macro_definition().as_ref().map(location));
    json!({"file": at.source_name(), "line": at.line(), "column": at.column(), "start": range.start, "end": range.end, "macro": definition})
}

pub fn diagnostic(diagnostic: &Diagnostic) -> Value {
    subtend::report::diagnostic_json(diagnostic, location)
}
