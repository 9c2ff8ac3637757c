//! Text to tokens.

mod punctuation;
mod runs;
mod skipping;

use memchr::{memchr2, memmem};

use crate::source::{Name, Names, Token, TokenKind};
use crate::tree::Arena;
use runs::{is_in_number, is_in_word, is_white, long_run_length, run_length};

#[derive(Clone)]
pub(super) struct Lexer<'a> {
    /// The text without its line continuations.
    text: &'a str,
    position: usize,
    /// The source map's offset for the start of the text.
    base: u32,
    /// For each continuation: where it was in `text`, and the bytes removed up to and including it.
    splices: Vec<(u32, u32)>,
    has_strings: bool,
}

impl<'a> Lexer<'a> {
    pub fn new(arena: &'a Arena<'a>, text: &'a str, base: u32) -> Lexer<'a> {
        let (mut joined, mut splices, mut copied) = (String::new(), Vec::new(), 0);
        for at in memchr::memchr_iter(b'\\', text.as_bytes()) {
            let length = match text.as_bytes()[at + 1..] {
                [b'\r', b'\n', ..] => 3,
                [b'\r' | b'\n', ..] => 2,
                _ => continue,
            };
            joined.push_str(&text[copied..at]);
            copied = at + length;
            splices.push((joined.len() as u32, (copied - joined.len()) as u32));
        }
        let text = if splices.is_empty() { text } else { arena.text(&(joined + &text[copied..])) };
        Lexer { text, position: 0, base, splices, has_strings: false }
    }

    /// Makes `"…"` one token, as HLSL has it.
    pub fn set_strings(&mut self, has_strings: bool) {
        self.has_strings = has_strings;
    }

    /// A place to [`go_back`](Self::go_back) to.
    pub fn position(&self) -> usize {
        self.position
    }

    pub fn go_back(&mut self, position: usize) {
        self.position = position;
    }

    /// The source map's offset for the next unread byte.
    pub fn offset(&self) -> u32 {
        self.offset_of(self.position)
    }

    #[inline]
    fn offset_of(&self, position: usize) -> u32 {
        let passed = self.splices.partition_point(|&(at, _)| at as usize <= position);
        self.base + position as u32 + if passed == 0 { 0 } else { self.splices[passed - 1].1 }
    }

    #[inline]
    fn byte(&self, at: usize) -> u8 {
        self.text.as_bytes().get(at).copied().unwrap_or(0)
    }

    #[inline(always)]
    pub fn next(&mut self, names: &mut Names<'a>) -> Token {
        let before = self.position;
        let mut start = before;
        let (kind, end) = loop {
            // One space is so common that it is passed without a branch.
            start += usize::from(self.byte(start) == b' ');
            let first = self.byte(start);
            if first.is_ascii_alphanumeric() | (first == b'_') {
                break match first.is_ascii_digit() {
                    true => (TokenKind::Number, self.number_end(start)),
                    false => {
                        (TokenKind::Identifier, start + long_run_length(&self.text.as_bytes()[start..], is_in_word))
                    }
                };
            }
            if let Some(kind) = punctuation::lone(first, self.byte(start + 1)) {
                break (kind, start + 1);
            }
            match first {
                b' ' | b'\t' | 0x0B | 0x0C => start += 1,
                b'.' if self.byte(start + 1).is_ascii_digit() => break (TokenKind::Number, self.number_end(start)),
                b'\n' => break (TokenKind::Newline, start + 1),
                b'\r' => break (TokenKind::Newline, start + 1 + usize::from(self.byte(start + 1) == b'\n')),
                b'/' if self.byte(start + 1) == b'/' => start = self.line_end(start),
                b'/' if self.byte(start + 1) == b'*' => match self.block_comment_end(start) {
                    Some(end) => start = end,
                    None => break (TokenKind::UnterminatedComment, self.text.len()),
                },
                b'"' if self.has_strings => break self.string(start),
                b'\'' if self.has_strings => break self.character(start),
                _ => break self.punctuation(start),
            }
        };
        self.position = end;
        let name = match kind {
            TokenKind::Identifier | TokenKind::Number | TokenKind::Quoted | TokenKind::Stray => {
                names.intern_prefix(&self.text[start..], end - start)
            }
            _ => Name::NONE,
        };
        let (offset, len) = if self.splices.is_empty() {
            (self.base + start as u32, end - start)
        } else {
            let offset = self.offset_of(start);
            (offset, if end == start { 0 } else { (self.offset_of(end - 1) + 1 - offset) as usize })
        };
        let flags = if start == before { 0 } else { Token::AFTER_SPACE };
        Token { kind, flags, len: len.min(u16::MAX as usize) as u16, name, offset, site: offset }
    }

    /// From the start of a line, passes empty lines and indentation, or as much of them as is quick to pass.
    #[inline(always)]
    pub fn skip_indentation(&mut self) {
        self.position += run_length(&self.text.as_bytes()[self.position..], is_white);
    }

    /// As in C, a number swallows every letter and dot after it, so that `1x` is one bad token and not two good ones.
    fn number_end(&self, start: usize) -> usize {
        let mut end = start;
        loop {
            end += long_run_length(&self.text.as_bytes()[end..], is_in_number);
            let is_hexadecimal = || self.byte(start) == b'0' && self.byte(start + 1) | 0x20 == b'x';
            if self.byte(end - 1) | 0x20 != b'e' || !matches!(self.byte(end), b'+' | b'-') || is_hexadecimal() {
                return end;
            }
            end += 1;
        }
    }

    fn line_end(&self, from: usize) -> usize {
        memchr2(b'\n', b'\r', &self.text.as_bytes()[from..]).map_or(self.text.len(), |at| from + at)
    }

    fn block_comment_end(&self, start: usize) -> Option<usize> {
        memmem::find(&self.text.as_bytes()[start + 2..], b"*/").map(|at| start + at + 4)
    }

    fn punctuation(&self, start: usize) -> (TokenKind, usize) {
        let (kind, length) = match punctuation::longest([0, 1, 2].map(|ahead| self.byte(start + ahead))) {
            Some(found) => found,
            None => {
                self.text[start..].chars().next().map_or((TokenKind::End, 0), |it| (TokenKind::Stray, it.len_utf8()))
            }
        };
        (kind, start + length)
    }

    /// A character literal is a number. An apostrophe that starts none, as in `#error don't`, stands alone.
    #[cold]
    fn character(&self, start: usize) -> (TokenKind, usize) {
        let length = match self.text.as_bytes()[start + 1..] {
            [b'\\', b' '..=b'~', ref rest @ ..] => {
                2 + rest.iter().take(2).take_while(|it| it.is_ascii_hexdigit()).count()
            }
            [b' '..=b'~', ..] => 1,
            _ => return (TokenKind::Stray, start + 1),
        };
        match self.byte(start + 1 + length) {
            b'\'' => (TokenKind::Number, start + length + 2),
            _ => (TokenKind::Stray, start + 1),
        }
    }

    /// A string that its line does not close is one stray token, so that the line is read only once.
    #[cold]
    fn string(&self, start: usize) -> (TokenKind, usize) {
        let mut at = start + 1;
        loop {
            match self.text.as_bytes()[at..] {
                [b'"', ..] => return (TokenKind::Quoted, at + 1),
                [] | [b'\n' | b'\r', ..] => return (TokenKind::Stray, at),
                [b'\\', b'"' | b'\\', ..] => at += 2,
                _ => at += 1,
            }
        }
    }

    /// Whether a line break lies before the next unread byte.
    pub fn has_left_first_line(&self) -> bool {
        self.line_end(0) < self.position
    }
}
