//! What `check` prints, in each format, and the exit status that follows from it.

use std::io::Write;
use std::path::Path;

use serde_json::{Value, json};
use subtend::report::escape;
use subtend::{Diagnostic, Location, Severity};

use super::sarif;
use crate::arguments::{Check, Format};
use crate::render::counted;
use crate::{Failure, json, render};

/// The verdict on a file or a link, ready to print.
pub struct Report {
    is_link: bool,
    is_valid: bool,
    warnings: usize,
    rendered: String,
    /// One entry for JSON, or one for each diagnostic for SARIF.
    data: Vec<Value>,
}

impl Report {
    pub fn new(arguments: &Check, files: &[&Path], mut diagnostics: Vec<Diagnostic>) -> Report {
        arguments.warnings.apply(&mut diagnostics);
        let names: Vec<_> = files.iter().map(|file| file.to_string_lossy()).collect();
        for diagnostic in diagnostics.iter_mut().filter(|it| it.at.as_ref().is_some_and(Location::is_included)) {
            diagnostic.notes.push(format!("read as part of {}", names.join(", ")));
        }
        let warnings = diagnostics.iter().filter(|it| it.severity == Severity::Warning).count();
        let (is_link, is_valid) = (files.len() > 1, warnings == diagnostics.len());
        let mut report = Report { is_link, is_valid, warnings, rendered: String::new(), data: Vec::new() };
        match arguments.format() {
            Format::Text => {
                report.rendered = render::render(&diagnostics);
                if diagnostics.iter().any(|diagnostic| diagnostic.at.is_none()) {
                    let names = escape::line(&names.join(", "));
                    report.rendered = format!("{}\n --> {names}\n\n", report.rendered.trim_end());
                }
            }
            Format::Json => {
                let diagnostics: Value = diagnostics.iter().map(json::diagnostic).collect();
                let (key, subject) = if is_link { ("link", json!(names)) } else { ("file", json!(names[0])) };
                report.data = vec![json!({"ok": is_valid, "diagnostics": diagnostics, key: subject})];
            }
            Format::Sarif => report.data = diagnostics.iter().map(|it| sarif::result(it, files)).collect(),
        }
        report
    }

    /// Adds those of the object `more` to its JSON.
    pub fn add_fields(&mut self, more: Value) {
        if let (Some(Value::Object(entry)), Value::Object(more)) = (self.data.first_mut(), more) {
            entry.extend(more);
        }
    }
}

/// All the reports of a run. Text is printed as it comes, and data at the end.
pub struct Reports {
    format: Format,
    shaders: usize,
    invalid_shaders: usize,
    failed_links: usize,
    warnings: usize,
    complaints: Vec<String>,
    data: Vec<Value>,
}

impl Reports {
    pub fn new(format: Format) -> Reports {
        let (complaints, data) = (Vec::new(), Vec::new());
        Reports { format, shaders: 0, invalid_shaders: 0, failed_links: 0, warnings: 0, complaints, data }
    }

    pub fn add(&mut self, report: Report) {
        render::print_rendered(&report.rendered);
        let failures = if report.is_link { &mut self.failed_links } else { &mut self.invalid_shaders };
        *failures += usize::from(!report.is_valid);
        self.shaders += usize::from(!report.is_link);
        self.warnings += report.warnings;
        self.data.extend(report.data);
    }

    /// For a file or folder that could not be checked.
    pub fn complain(&mut self, message: String) {
        render::complain(&message);
        self.complaints.push(message);
    }

    pub fn has_complaints(&self) -> bool {
        !self.complaints.is_empty()
    }

    pub fn print_count(&self) {
        let (shaders, warnings) = (counted(self.shaders, "shader"), counted(self.warnings, "warning"));
        let links = if self.failed_links > 0 {
            format!(", {}", counted(self.failed_links, "failed link"))
        } else {
            String::new()
        };
        render::print_rendered(&format!("checked {shaders}: {} invalid{links}, {warnings}\n", self.invalid_shaders));
    }

    pub fn finish(self) -> Result<(), Failure> {
        let data = match self.format {
            Format::Text => None,
            Format::Json => Some(Value::Array(self.data)),
            Format::Sarif => Some(sarif::log(self.data, &self.complaints)),
        };
        if let Some(data) = data {
            writeln!(std::io::stdout(), "{}", escape::lines(&format!("{data:#}")))?;
        }
        match (self.complaints.len(), self.invalid_shaders + self.failed_links) {
            (0, 0) => Ok(()),
            (0, _) => Err(Failure::Invalid),
            _ => Err(Failure::Usage(String::new())),
        }
    }
}
