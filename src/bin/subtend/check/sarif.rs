//! Diagnostics as SARIF 2.1.0, which code scanning services read.

use std::collections::BTreeSet;
use std::path::Path;

use serde_json::{Value, json};
use subtend::{Diagnostic, Location, Severity, report};

use crate::includes::simplified;
use crate::position::{file_of, range_of, uri_of};

pub fn log(results: Vec<Value>, complaints: &[String]) -> Value {
    let codes: BTreeSet<&str> = results.iter().filter_map(|result| result["ruleId"].as_str()).collect();
    let rules: Value = codes.into_iter().map(|code| json!({"id": code})).collect();
    let notifications: Value = complaints.iter().map(|it| json!({"level": "error", "message": {"text": it}})).collect();
    json!({
        "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
        "version": "2.1.0",
        "runs": [{
            "tool": {"driver": {"name": "subtend", "version": env!("CARGO_PKG_VERSION"), "rules": rules}},
            "invocations": [{"executionSuccessful": complaints.is_empty(), "toolExecutionNotifications": notifications}],
            "columnKind": "utf16CodeUnits",
            "results": results,
        }],
    })
}

/// A diagnostic that has no place in a file is about the whole of `files`.
pub fn result(diagnostic: &Diagnostic, files: &[&Path]) -> Value {
    let whole_files = || files.iter().map(|file| json!({"physicalLocation": artifact(file)})).collect();
    let place = diagnostic.at.as_ref().and_then(physical_location);
    let locations = place.map_or_else(whole_files, |place| json!([{"physicalLocation": place}]));
    let related = report::related(diagnostic).enumerate().filter_map(|(id, (at, text))| {
        Some(json!({"id": id, "physicalLocation": physical_location(&at)?, "message": {"text": text}}))
    });
    json!({
        "ruleId": diagnostic.code.name(),
        "level": if diagnostic.severity == Severity::Error { "error" } else { "warning" },
        "message": {"text": report::plain(diagnostic)},
        "locations": locations,
        "relatedLocations": related.collect::<Value>(),
    })
}

fn artifact(path: &Path) -> Value {
    json!({"artifactLocation": {"uri": uri_of(&simplified(path))}})
}

fn physical_location(at: &Location) -> Option<Value> {
    let (mut location, range) = (artifact(file_of(at)?), range_of(at));
    location["region"] = json!({
        "startLine": range.start.line + 1,
        "startColumn": range.start.character + 1,
        "endLine": range.end.line + 1,
        "endColumn": range.end.character + 1,
    });
    Some(location)
}
