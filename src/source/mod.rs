//! Source text, the tokens made of it, and the way back from a token to a line.

mod map;
mod names;
#[cfg(feature = "serde")]
mod stored;
mod token;

pub use map::Location;
pub(crate) use map::{SourceMap, Sources};
pub use names::Name;
pub(crate) use names::{Names, WINDOW, window};
#[cfg(feature = "serde")]
pub(crate) use stored::{SourceTable, StoredLocation};
pub use token::Span;
pub(crate) use token::{Token, TokenKind};

/// One string of a shader, with the name that diagnostics give it.
#[derive(Clone, Copy, Debug)]
pub struct Source<'s> {
    /// Usually a file name. May be empty.
    pub name: &'s str,
    /// The shader's text.
    pub text: &'s str,
}

impl<'s, S: AsRef<str> + ?Sized> From<&'s S> for Source<'s> {
    fn from(text: &'s S) -> Source<'s> {
        Source { name: "", text: text.as_ref() }
    }
}
