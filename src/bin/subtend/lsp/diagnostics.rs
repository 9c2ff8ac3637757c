//! The diagnostics of every open shader, by the file that is to show them.

use std::collections::{BTreeMap, BTreeSet};

use lsp_types::{DiagnosticRelatedInformation, DiagnosticSeverity, NumberOrString, Range};
use subtend::{Diagnostic, Severity, report};

use super::documents::Documents;
use crate::arguments::WarningFlags;

/// By URI. A file that an open shader includes is checked only as part of that shader.
pub fn of_all(documents: &Documents<'_>, flags: &WarningFlags) -> BTreeMap<String, Vec<lsp_types::Diagnostic>> {
    let checked: Vec<_> = documents.iter().map(|(path, it)| (path, &it.uri, documents.check(path, it))).collect();
    let mut included = BTreeSet::new();
    for (path, _, outcome) in &checked {
        included.extend(outcome.iter().flat_map(|it| &it.included).filter(|other| other != path).cloned());
    }
    // Files that include each other are all checked, or none of them would be.
    let is_outermost =
        |path, its_own: Option<&BTreeSet<_>>| !included.contains(path) || its_own.is_some_and(|it| it.contains(path));

    let mut by_uri = BTreeMap::<String, Vec<_>>::new();
    let mut show = |uri: &str, diagnostic| {
        let shown = by_uri.entry(uri.to_owned()).or_default();
        if !shown.contains(&diagnostic) {
            shown.push(diagnostic);
        }
    };
    for (path, uri, outcome) in checked {
        if !is_outermost(path, outcome.as_ref().ok().map(|it| &it.included)) {
            continue;
        }
        let mut diagnostics = match outcome {
            Ok(checked) => checked.diagnostics,
            Err(reason) => {
                show(uri.as_str(), plain(reason, DiagnosticSeverity::INFORMATION));
                continue;
            }
        };
        flags.apply(&mut diagnostics);
        for diagnostic in &diagnostics {
            let converted = convert(diagnostic, documents);
            let Some((at, place)) = diagnostic.at.as_ref().and_then(|at| Some((at, documents.locate(at)?))) else {
                show(uri.as_str(), converted);
                continue;
            };
            // The other file may not be on the screen.
            if place.uri != *uri && diagnostic.severity == Severity::Error {
                show(uri.as_str(), plain(format!("{at}: {}", diagnostic.message), DiagnosticSeverity::ERROR));
            }
            show(place.uri.as_str(), lsp_types::Diagnostic { range: place.range, ..converted });
        }
    }
    by_uri
}

/// A message at the start of a file.
fn plain(message: String, severity: DiagnosticSeverity) -> lsp_types::Diagnostic {
    lsp_types::Diagnostic::new(Range::default(), Some(severity), None, Some("subtend".to_owned()), message, None, None)
}

/// All but its range.
fn convert(diagnostic: &Diagnostic, documents: &Documents<'_>) -> lsp_types::Diagnostic {
    let severity = match diagnostic.severity {
        Severity::Error => DiagnosticSeverity::ERROR,
        Severity::Warning => DiagnosticSeverity::WARNING,
    };
    let related = report::related(diagnostic).filter_map(|(at, text)| {
        Some(DiagnosticRelatedInformation { location: documents.locate(&at)?, message: text.to_owned() })
    });
    lsp_types::Diagnostic {
        code: Some(NumberOrString::String(diagnostic.code.name().to_owned())),
        related_information: Some(related.collect()),
        ..plain(report::plain(diagnostic), severity)
    }
}
