//! Reads a declaration token by token. Its syntax has been checked, and only the parts that nest have pairs.

use super::{Pair, Pairs};
use crate::tree::Span;

pub(in crate::front::glsl) struct Cursor<'i> {
    /// The next token.
    pub at: u32,
    kinds: &'i [u8],
    nested: Pairs<'i>,
}

impl<'i> Cursor<'i> {
    #[inline]
    pub fn new(pair: Pair<'i>) -> Cursor<'i> {
        let span = pair.as_span();
        Cursor { at: span.start() as u32, kinds: span.get_input().as_bytes(), nested: pair.into_inner() }
    }

    /// Whether the next tokens are of these kinds.
    #[inline]
    pub fn sees<const N: usize>(&self, kinds: [u8; N]) -> bool {
        self.kinds[self.at as usize..].first_chunk() == Some(&kinds)
    }

    /// Passes the next token, and returns its index.
    #[inline]
    pub fn take(&mut self) -> u32 {
        self.at += 1;
        self.at - 1
    }

    /// Passes the next token if it is of this kind.
    #[inline]
    pub fn take_if(&mut self, kind: u8) -> bool {
        let is_there = self.sees([kind]);
        self.at += u32::from(is_there);
        is_there
    }

    /// Passes the value, members, function or block that starts here.
    #[inline]
    pub fn take_nested(&mut self) -> Pair<'i> {
        let pair = self.nested.next().expect("the grammar requires this part");
        self.at = pair.as_span().end() as u32;
        pair
    }

    /// Passes the value that starts here, and returns its tokens.
    #[inline]
    pub fn take_value(&mut self) -> Span {
        let start = self.at;
        self.take_nested();
        self.since(start)
    }

    /// The tokens that have been passed, from `start` on.
    #[inline]
    pub fn since(&self, start: u32) -> Span {
        Span { start, end: self.at }
    }
}
