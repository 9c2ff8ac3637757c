//! Diagnostics for people, with the source underlined.

use std::io::Write;

use annotate_snippets::{Annotation, AnnotationKind, Element, Group, Level, Origin, Renderer, Snippet};
use memchr::{memchr2, memrchr2};
use subtend::{Diagnostic, Location, Severity};

use crate::{Failure, escape};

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
        print_rendered(
            &(Renderer::styled().render(&[Group::with_title(Level::ERROR.primary_title(escape::line(message)))])
                + "\n"),
        );
    }
}

/// `1 shader`, `2 shaders`.
pub fn counted(count: impl std::fmt::Display, noun: &str) -> String {
    let count = count.to_string();
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}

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

fn group(diagnostic: &Diagnostic) -> Group<'_> {
    let level = if diagnostic.severity == Severity::Error { Level::ERROR } else { Level::WARNING };
    let mut group =
        Group::with_title(level.primary_title(escape::line(&diagnostic.message)).id(diagnostic.code.name()));

    let mut marks: Vec<(Location, Option<&str>)> = Vec::new();
    marks.extend(diagnostic.at.iter().map(|at| (at.clone(), None)));
    marks.extend(related(diagnostic).map(|(at, text)| (at, Some(text))));
    while let Some((first, _)) = marks.first().cloned() {
        let here: Vec<_> = marks.extract_if(.., |(at, _)| is_near(at, &first)).collect();
        let origin = || Origin::path(escape::line(first.source_name())).line(first.line()).char_column(first.column());
        group = group.element(snippet(&here).map_or_else(|| Element::from(origin()), Element::from));
    }
    let notes = notes(diagnostic).into_iter().map(|note| Level::NOTE.message(escape::line(&note)));
    group.elements(notes.chain(diagnostic.help.iter().map(|help| Level::HELP.message(escape::line(help)))))
}

/// Drawing takes time for every byte of the lines, so past this many only the location is given.
const LONGEST_SNIPPET: usize = 1 << 18;

fn is_near(a: &Location, b: &Location) -> bool {
    std::ptr::eq(a.source_text(), b.source_text()) && a.range().start.abs_diff(b.range().start) < LONGEST_SNIPPET / 2
}

/// The lines of one source that hold `marks`. The one without a label is the text at fault.
fn snippet<'d>(marks: &[(Location, Option<&'d str>)]) -> Option<Snippet<'d, Annotation<'d>>> {
    let earliest = marks.iter().map(|(at, _)| at).min_by_key(|at| at.range().start).unwrap_or(&marks[0].0);
    let (text, last) = (earliest.source_text(), marks.iter().map(|(at, _)| at.range().end).max().unwrap_or(0));
    let start = memrchr2(b'\n', b'\r', &text.as_bytes()[..earliest.range().start]).map_or(0, |at| at + 1);
    let end = memchr2(b'\n', b'\r', &text.as_bytes()[last..]).map_or(text.len(), |at| last + at);
    if end - start > LONGEST_SNIPPET {
        return None;
    }
    // A lone CR ends a line in GLSL. Each replacement keeps the length, and so the ranges.
    let lines = text[start..end].replace("\r\n", " \n").replace('\r', "\n");
    let shown_offset = |offset: usize| escape::lines(&lines[..offset - start]).len();
    let annotations = marks.iter().map(|(at, label)| {
        let kind = if label.is_some() { AnnotationKind::Context } else { AnnotationKind::Primary };
        kind.span(shown_offset(at.range().start)..shown_offset(at.range().end)).label(label.map(escape::line))
    });
    let snippet =
        Snippet::source(escape::lines(&lines)).line_start(earliest.line()).path(escape::line(earliest.source_name()));
    Some(snippet.annotations(annotations))
}
