//! What goes to standard error.

use std::io::Write;

use annotate_snippets::{Group, Level, Renderer};
use subtend::Diagnostic;
use subtend::report::{self, Style, escape};

use crate::Failure;

/// In colour; the stream that it is printed to drops that unless it is a terminal.
pub fn render(diagnostics: &[Diagnostic]) -> String {
    diagnostics.iter().map(|diagnostic| report::render(diagnostic, Style::Ansi) + "\n\n").collect()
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
