//! Diagnostics for people, with the source underlined.

use std::io::Write;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use subtend::{Diagnostic, Location, Severity};

use crate::Failure;

/// In colour; the stream that it is printed to drops that unless it is a terminal.
pub fn render(diagnostics: &[Diagnostic]) -> String {
    diagnostics.iter().map(|diagnostic| Renderer::styled().render(&[group(diagnostic)]) + "\n\n").collect()
}

pub fn print(diagnostics: &[Diagnostic]) {
    print_rendered(&render(diagnostics));
}

pub fn print_rendered(text: &str) {
    // With standard error gone, there is nowhere to say so.
    let _ = anstream::stderr().write_all(text.as_bytes());
}

/// Prints the diagnostics of a step that failed.
pub fn refuse(diagnostics: subtend::Diagnostics) -> Failure {
    print(&diagnostics);
    Failure::Invalid
}

pub fn complain(message: &str) {
    if !message.is_empty() {
        print_rendered(&(Renderer::styled().render(&[Group::with_title(Level::ERROR.primary_title(message))]) + "\n"));
    }
}

fn group(diagnostic: &Diagnostic) -> Group<'_> {
    let level = if diagnostic.severity == Severity::Error { Level::ERROR } else { Level::WARNING };
    let mut group = Group::with_title(level.primary_title(&diagnostic.message).id(diagnostic.code.name()));

    let mut marks: Vec<(Location, Option<&str>)> = Vec::new();
    marks.extend(diagnostic.at.iter().map(|at| (at.clone(), None)));
    marks.extend(
        diagnostic.at.iter().filter_map(Location::macro_definition).map(|at| (at, Some("from this part of a macro"))),
    );
    marks.extend(diagnostic.labels.iter().map(|(at, text)| (at.clone(), Some(text.as_str()))));
    while let Some((first, _)) = marks.first().cloned() {
        let here: Vec<_> =
            marks.extract_if(.., |(at, _)| std::ptr::eq(at.source_text(), first.source_text())).collect();
        group = group.element(snippet(&here));
    }
    let notes = diagnostic.notes.iter().map(|note| Level::NOTE.message(note));
    group.elements(notes.chain(diagnostic.help.iter().map(|help| Level::HELP.message(help))))
}

/// The lines of one source that hold `marks`. The one without a label is the place at fault.
fn snippet<'d>(marks: &[(Location, Option<&'d str>)]) -> Snippet<'d, annotate_snippets::Annotation<'d>> {
    let earliest = marks.iter().map(|(at, _)| at).min_by_key(|at| at.range().start).unwrap_or(&marks[0].0);
    let (text, last) = (earliest.source_text(), marks.iter().map(|(at, _)| at.range().end).max().unwrap_or(0));
    let start = text[..earliest.range().start].rfind(['\n', '\r']).map_or(0, |at| at + 1);
    let end = text[last..].find(['\n', '\r']).map_or(text.len(), |at| last + at);
    // A lone CR ends a line in GLSL. Each replacement keeps the length, and so the ranges.
    let lines = text[start..end].replace("\r\n", " \n").replace('\r', "\n");
    let annotations = marks.iter().map(|(at, label)| {
        let kind = if label.is_some() { AnnotationKind::Context } else { AnnotationKind::Primary };
        kind.span(at.range().start - start..at.range().end - start).label(*label)
    });
    Snippet::source(lines).line_start(earliest.line()).path(earliest.source_name().to_owned()).annotations(annotations)
}
