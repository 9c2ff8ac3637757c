//! Reads declarations token by token. Their syntax has been checked, and only the parts that nest have pairs.

use super::{Pair, Pairs, Rule, span_of, span_of_statement};
use crate::tree::Span;

pub(in crate::front::glsl) struct Cursor<'i> {
    /// The next token.
    pub at: u32,
    kinds: &'i [u8],
    /// The first pair that has not been passed, and those after it.
    next: Option<Pair<'i>>,
    nested: Pairs<'i>,
}

impl<'i> Cursor<'i> {
    #[inline]
    pub fn new(pair: Pair<'i>) -> Cursor<'i> {
        let span = pair.as_span();
        let mut nested = pair.into_inner();
        Cursor { at: span.start() as u32, kinds: span.get_input().as_bytes(), next: nested.next(), nested }
    }

    /// Just after the `{` of a block.
    #[inline]
    pub fn within(block: Pair<'i>) -> Cursor<'i> {
        let mut cursor = Cursor::new(block);
        cursor.take();
        cursor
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
    #[inline(always)]
    pub fn take_nested(&mut self) -> Pair<'i> {
        let pair = std::mem::replace(&mut self.next, self.nested.next()).expect("the grammar requires this part");
        self.at = pair.as_span().end() as u32;
        pair
    }

    /// In a block or at file scope: whether no statement is left.
    #[inline]
    pub fn is_at_end(&self) -> bool {
        matches!(self.kinds.get(self.at as usize), None | Some(b'}'))
    }

    /// Passes the statement that starts here, unless it is a declaration.
    #[inline(always)]
    pub fn take_statement(&mut self) -> Option<Pair<'i>> {
        let next = self.next.as_ref().filter(|next| span_of_statement(next).start == self.at)?;
        let lacks_semicolon = next.as_rule() == Rule::expression;
        let statement = self.take_nested();
        self.at += u32::from(lacks_semicolon);
        Some(statement)
    }

    /// Passes the `;` of a declaration, and all before it that an error has left unread.
    #[inline]
    pub fn end_declaration(&mut self) {
        while !self.take_if(b';') {
            match self.next.as_ref().is_some_and(|next| span_of(next).start == self.at) {
                true => drop(self.take_nested()),
                false => self.at += 1,
            }
        }
    }

    /// Passes the value that starts here, and returns its tokens.
    #[inline(always)]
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
