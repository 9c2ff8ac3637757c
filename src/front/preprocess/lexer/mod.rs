//! Text to tokens.

mod runs;
mod skipping;

use memchr::{memchr2, memmem};

use crate::source::{Name, Names, Token, TokenKind, WINDOW};
use crate::tree::Arena;
use runs::{is_in_word, is_white, run_length};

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

/// The commonest punctuation, which is one byte whatever follows. A table spares it an unpredictable jump.
const SINGLE: [Option<TokenKind>; 256] = {
    use TokenKind::*;
    let bytes = b"()[]{},:;?~#";
    let kinds = [
        LeftParen,
        RightParen,
        LeftBracket,
        RightBracket,
        LeftBrace,
        RightBrace,
        Comma,
        Colon,
        Semicolon,
        Question,
        Tilde,
        Hash,
    ];
    let (mut table, mut at) = ([None; 256], 0);
    while at < bytes.len() {
        table[bytes[at] as usize] = Some(kinds[at]);
        at += 1;
    }
    table
};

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
                    false => (TokenKind::Identifier, self.word_end(start)),
                };
            }
            if let Some(kind) = SINGLE[usize::from(first)] {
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
                _ => break self.punctuation(first, start),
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

    #[inline(always)]
    fn word_end(&self, mut end: usize) -> usize {
        loop {
            let length = run_length(&self.text.as_bytes()[end..], is_in_word);
            end += length;
            if length < WINDOW {
                return end;
            }
        }
    }

    /// As in C, a number swallows every letter and dot after it, so that `1x` is one bad token and not two good ones.
    fn number_end(&self, start: usize) -> usize {
        let is_hexadecimal = self.byte(start) == b'0' && self.byte(start + 1) | 0x20 == b'x';
        let mut end = start + 1;
        loop {
            end = self.word_end(end);
            match self.byte(end) {
                b'.' => end += 1,
                b'+' | b'-' if !is_hexadecimal && self.byte(end - 1) | 0x20 == b'e' => end += 1,
                _ => return end,
            }
        }
    }

    fn line_end(&self, from: usize) -> usize {
        memchr2(b'\n', b'\r', &self.text.as_bytes()[from..]).map_or(self.text.len(), |at| from + at)
    }

    fn block_comment_end(&self, start: usize) -> Option<usize> {
        memmem::find(&self.text.as_bytes()[start + 2..], b"*/").map(|at| start + at + 4)
    }

    #[inline(always)]
    fn punctuation(&self, first: u8, start: usize) -> (TokenKind, usize) {
        use TokenKind::*;
        let (kind, length) = match (first, self.byte(start + 1)) {
            (b'.', _) => (Dot, 1),
            (b'+', b'+') => (Increment, 2),
            (b'+', b'=') => (PlusAssign, 2),
            (b'+', _) => (Plus, 1),
            (b'-', b'-') => (Decrement, 2),
            (b'-', b'=') => (MinusAssign, 2),
            (b'-', _) => (Minus, 1),
            (b'*', b'=') => (StarAssign, 2),
            (b'*', _) => (Star, 1),
            (b'/', b'=') => (SlashAssign, 2),
            (b'/', _) => (Slash, 1),
            (b'%', b'=') => (PercentAssign, 2),
            (b'%', _) => (Percent, 1),
            (b'=', b'=') => (EqualEqual, 2),
            (b'=', _) => (Assign, 1),
            (b'!', b'=') => (NotEqual, 2),
            (b'!', _) => (Bang, 1),
            (b'&', b'&') => (AndAnd, 2),
            (b'&', b'=') => (AmpersandAssign, 2),
            (b'&', _) => (Ampersand, 1),
            (b'|', b'|') => (OrOr, 2),
            (b'|', b'=') => (PipeAssign, 2),
            (b'|', _) => (Pipe, 1),
            (b'^', b'^') => (CaretCaret, 2),
            (b'^', b'=') => (CaretAssign, 2),
            (b'^', _) => (Caret, 1),
            (b'<', b'<') if self.byte(start + 2) == b'=' => (ShiftLeftAssign, 3),
            (b'<', b'<') => (ShiftLeft, 2),
            (b'<', b'=') => (LessEqual, 2),
            (b'<', _) => (Less, 1),
            (b'>', b'>') if self.byte(start + 2) == b'=' => (ShiftRightAssign, 3),
            (b'>', b'>') => (ShiftRight, 2),
            (b'>', b'=') => (GreaterEqual, 2),
            (b'>', _) => (Greater, 1),
            (b'"', _) if self.has_strings => return self.string(start),
            (b'\'', _) if self.has_strings => return self.character(start),
            _ => self.text[start..].chars().next().map_or((End, 0), |stray| (Stray, stray.len_utf8())),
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
