//! Diagnostics for people, with the source underlined.

use annotate_snippets::{Annotation, AnnotationKind, Element, Group, Level, Origin, Renderer, Snippet};
use memchr::{memchr2, memrchr2};

use super::diagnostics::{notes, related};
use super::escape;
use crate::diagnostic::{Diagnostic, Severity};
use crate::source::Location;

/// How [`render`] marks its text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// Not at all.
    Plain,
    /// With a terminal's colours.
    Ansi,
}

/// The message, the lines of source with the fault underlined, and the notes. It ends without a line break.
pub fn render(diagnostic: &Diagnostic, style: Style) -> String {
    let renderer = if style == Style::Ansi { Renderer::styled() } else { Renderer::plain() };
    renderer.render(&[group(diagnostic)])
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
