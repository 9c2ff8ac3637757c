use memchr::{memchr2, memchr3, memmem};
use wide::{CmpEq, CmpGt, CmpLt, i8x16};

use crate::source::{Name, Names, Token, TokenKind, WINDOW, window};
use crate::tree::Arena;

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

/// How many of `bytes` at the start pass `test`. All are tested at once, since the end of a loop over them cannot be
/// predicted.
#[inline(always)]
fn run_length(bytes: &[u8], test: impl Fn(i8x16) -> i8x16) -> usize {
    test(i8x16::new(window(bytes).map(|byte| byte as i8))).move_mask().trailing_ones() as usize
}

#[inline(always)]
fn within(bytes: i8x16, first: u8, last: u8) -> i8x16 {
    bytes.cmp_gt(i8x16::splat(first as i8 - 1)) & bytes.cmp_lt(i8x16::splat(last as i8 + 1))
}

#[inline(always)]
fn is_in_word(bytes: i8x16) -> i8x16 {
    within(bytes | i8x16::splat(0x20), b'a', b'z') | within(bytes, b'0', b'9') | bytes.cmp_eq(i8x16::splat(b'_' as i8))
}

/// Blanks and line breaks.
#[inline(always)]
fn is_white(bytes: i8x16) -> i8x16 {
    within(bytes, b'\t', b'\r') | bytes.cmp_eq(i8x16::splat(b' ' as i8))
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

fn is_blank(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | 0x0B | 0x0C)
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

    /// From the start of a line, moves to the next `#` that starts a directive, without making tokens.
    /// It stops early at a comment that never ends, so that `next` reports it.
    pub fn skip_to_directive(&mut self) {
        if self.has_strings {
            return self.skip_among_strings(false);
        }
        let bytes = self.text.as_bytes();
        // Whether only blanks and comments stand between the start of the line and `from`.
        let (mut from, mut blank_so_far) = (self.position, true);
        while let Some(found) = memchr2(b'#', b'/', &bytes[from..]) {
            let at = from + found;
            let starts_line = match bytes[from..at].iter().rfind(|&&byte| !is_blank(byte)) {
                Some(byte) => matches!(byte, b'\n' | b'\r'),
                None => blank_so_far,
            };
            self.position = at;
            (from, blank_so_far) = match (bytes[at], self.byte(at + 1)) {
                (b'#', _) if starts_line => return,
                (b'/', b'/') => (self.line_end(at), false),
                (b'/', b'*') => match self.block_comment_end(at) {
                    Some(end) => (end, starts_line),
                    None => return,
                },
                _ => (at + 1, false),
            };
        }
        self.position = bytes.len();
    }

    /// Moves past the end of the line, without making tokens.
    pub fn skip_line(&mut self) {
        if self.has_strings {
            return self.skip_among_strings(true);
        }
        while let Some(found) = memchr3(b'\n', b'\r', b'/', &self.text.as_bytes()[self.position..]) {
            let at = self.position + found;
            self.position = match (self.byte(at), self.byte(at + 1)) {
                (b'/', b'/') => self.line_end(at),
                (b'/', b'*') => match self.block_comment_end(at) {
                    Some(end) => end,
                    None => return self.position = at,
                },
                (b'/', _) => at + 1,
                _ => return self.position = at + 1,
            };
        }
        self.position = self.text.len();
    }

    /// Either kind of skipping, where a string may hold what looks like a comment.
    fn skip_among_strings(&mut self, stops_after_line: bool) {
        let mut starts_line = !stops_after_line;
        loop {
            let at = self.position;
            (self.position, starts_line) = match self.text.as_bytes()[at..] {
                [] => return,
                [b'#', ..] if starts_line => return,
                [b'\n' | b'\r', ..] if stops_after_line => return self.position = at + 1,
                [b'\n' | b'\r', ..] => (at + 1, true),
                [b'"', ..] => (self.string(at).1, false),
                [b'/', b'/', ..] => (self.line_end(at), false),
                [b'/', b'*', ..] => match self.block_comment_end(at) {
                    Some(end) => (end, starts_line),
                    None => return,
                },
                [byte, ..] => (at + 1, starts_line && is_blank(byte)),
            };
        }
    }

    /// Whether a line break lies before the next unread byte.
    pub fn has_left_first_line(&self) -> bool {
        self.line_end(0) < self.position
    }
}
