//! What is wrong with a shader, as data, and the info log made of it.

mod code;
mod sink;
mod spelling;

use std::fmt;

pub use code::Code;
pub(crate) use sink::{Halt, Sink};
pub(crate) use spelling::closest;

use crate::source::Location;

/// Whether a diagnostic makes the shader invalid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Severity {
    /// The shader is still valid.
    Warning,
    /// The shader is invalid.
    Error,
}

/// One finding. `At` is how it names locations: a [`Span`](crate::tree::Span) while a tree exists, a [`Location`] after.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Diagnostic<At = Location> {
    /// Whether it makes the shader invalid.
    pub severity: Severity,
    /// The rule that was broken. Codes are stable; messages are not.
    pub code: Code,
    /// One line, in the author's names.
    pub message: String,
    /// The text at fault. Absent where no text is, as for a missing `main`.
    pub at: Option<At>,
    /// Other locations that take part, each with a few words.
    pub labels: Vec<(At, String)>,
    /// The rule, and facts such as candidate overloads.
    pub notes: Vec<String>,
    /// What to change, where that is known.
    pub help: Option<String>,
}

impl<At> Diagnostic<At> {
    /// An error about the text at `at`.
    #[cold]
    pub fn error(code: Code, at: At, message: impl Into<String>) -> Self {
        Diagnostic { at: Some(at), ..Diagnostic::unplaced(code, message) }
    }

    /// A warning about the text at `at`.
    #[cold]
    pub fn warning(code: Code, at: At, message: impl Into<String>) -> Self {
        Diagnostic { severity: Severity::Warning, ..Diagnostic::error(code, at, message) }
    }

    /// An error about the shader or program as a whole.
    #[cold]
    pub fn unplaced(code: Code, message: impl Into<String>) -> Self {
        let message = message.into();
        Diagnostic { severity: Severity::Error, code, message, at: None, labels: vec![], notes: vec![], help: None }
    }

    /// Points at one more location.
    pub fn label(mut self, at: At, text: impl Into<String>) -> Self {
        self.labels.push((at, text.into()));
        self
    }

    /// Adds a note.
    pub fn note(mut self, text: impl Into<String>) -> Self {
        self.notes.push(text.into());
        self
    }

    /// Says what to change.
    pub fn help(mut self, text: impl Into<String>) -> Self {
        self.help = Some(text.into());
        self
    }

    pub(crate) fn maybe_help(self, help: Option<String>) -> Self {
        Diagnostic { help: help.or(self.help), ..self }
    }

    /// Names the limit that was passed, so that a host knows what to raise.
    pub(crate) fn limit(self, name: &str, value: impl fmt::Display) -> Self {
        self.note(format!("the limit {name} is {value}"))
    }

    pub(crate) fn resolve<To>(self, mut locate: impl FnMut(At) -> To) -> Diagnostic<To> {
        let Diagnostic { severity, code, message, at, labels, notes, help } = self;
        let labels = labels.into_iter().map(|(at, text)| (locate(at), text)).collect();
        Diagnostic { severity, code, message, at: at.map(locate), labels, notes, help }
    }
}

/// The diagnostic's line of the info log, without the line break.
impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let severity = if self.severity == Severity::Error { "ERROR" } else { "WARNING" };
        let (string, line) = self.at.as_ref().map_or((0, 0), Location::numbering);
        write!(f, "{severity}: {string}:{line}: {}", self.message)?;
        if let Some(at) = self.at.as_ref().filter(|at| at.is_included()) {
            write!(f, "; in {}", excerpt(at.source_name()))?;
        }
        self.notes.iter().chain(&self.help).try_for_each(|extra| write!(f, "; {extra}"))
    }
}

/// The diagnostics of one compile or link. As an error, it holds at least one of [`Severity::Error`].
///
/// It displays as the info log.
#[derive(Clone, Debug, Default)]
pub struct Diagnostics(pub(crate) Vec<Diagnostic>);

impl Diagnostics {
    /// What `getShaderInfoLog` returns: a line such as `ERROR: 0:12: …` for each diagnostic that is no
    /// [lint](Code::is_lint).
    pub fn info_log(&self) -> String {
        self.to_string()
    }

    /// Whether any diagnostic is an error.
    pub fn has_errors(&self) -> bool {
        self.iter().any(|diagnostic| diagnostic.severity == Severity::Error)
    }
}

impl std::ops::Deref for Diagnostics {
    type Target = [Diagnostic];

    fn deref(&self) -> &[Diagnostic] {
        &self.0
    }
}

impl From<Diagnostic> for Diagnostics {
    fn from(diagnostic: Diagnostic) -> Diagnostics {
        Diagnostics(vec![diagnostic])
    }
}

impl fmt::Display for Diagnostics {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.iter().filter(|it| !it.code.is_lint()).try_for_each(|diagnostic| writeln!(f, "{diagnostic}"))
    }
}

impl std::error::Error for Diagnostics {}

/// The error for an output of more than `largest` bytes.
pub(crate) fn too_much_text<At>(what: &str, largest: u32) -> Diagnostic<At> {
    Diagnostic::unplaced(Code::OutputTooLarge, format!("{what} is too large")).limit("MaxOutputSize", largest)
}

/// `1 argument`, `2 arguments`.
pub(crate) fn counted(count: impl TryInto<u64>, noun: &str) -> String {
    let count = count.try_into().unwrap_or(u64::MAX);
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Source text fit for a message: short, on one line, and free of characters that a terminal would obey.
pub(crate) fn excerpt(text: &str) -> String {
    const LONGEST: usize = 200;
    let mut shown = String::new();
    for c in text.chars().take(LONGEST) {
        if c.is_ascii_graphic() || c == ' ' { shown.push(c) } else { shown.extend(c.escape_unicode()) }
    }
    if text.chars().nth(LONGEST).is_some() {
        shown.push_str("...");
    }
    shown
}
