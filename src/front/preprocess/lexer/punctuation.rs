//! Operators, brackets and separators.

use crate::source::TokenKind::{self, *};

/// The punctuation that `bytes` start with, and its length.
pub const fn longest(bytes: [u8; 3]) -> Option<(TokenKind, usize)> {
    Some(match bytes {
        [b'<', b'<', b'='] => (ShiftLeftAssign, 3),
        [b'>', b'>', b'='] => (ShiftRightAssign, 3),
        [b'+', b'+', _] => (Increment, 2),
        [b'-', b'-', _] => (Decrement, 2),
        [b'<', b'<', _] => (ShiftLeft, 2),
        [b'>', b'>', _] => (ShiftRight, 2),
        [b'<', b'=', _] => (LessEqual, 2),
        [b'>', b'=', _] => (GreaterEqual, 2),
        [b'=', b'=', _] => (EqualEqual, 2),
        [b'!', b'=', _] => (NotEqual, 2),
        [b'&', b'&', _] => (AndAnd, 2),
        [b'^', b'^', _] => (CaretCaret, 2),
        [b'|', b'|', _] => (OrOr, 2),
        [b'+', b'=', _] => (PlusAssign, 2),
        [b'-', b'=', _] => (MinusAssign, 2),
        [b'*', b'=', _] => (StarAssign, 2),
        [b'/', b'=', _] => (SlashAssign, 2),
        [b'%', b'=', _] => (PercentAssign, 2),
        [b'&', b'=', _] => (AmpersandAssign, 2),
        [b'^', b'=', _] => (CaretAssign, 2),
        [b'|', b'=', _] => (PipeAssign, 2),
        [b'#', ..] => (Hash, 1),
        [b'(', ..] => (LeftParen, 1),
        [b')', ..] => (RightParen, 1),
        [b'[', ..] => (LeftBracket, 1),
        [b']', ..] => (RightBracket, 1),
        [b'{', ..] => (LeftBrace, 1),
        [b'}', ..] => (RightBrace, 1),
        [b'.', ..] => (Dot, 1),
        [b',', ..] => (Comma, 1),
        [b':', ..] => (Colon, 1),
        [b';', ..] => (Semicolon, 1),
        [b'?', ..] => (Question, 1),
        [b'!', ..] => (Bang, 1),
        [b'~', ..] => (Tilde, 1),
        [b'+', ..] => (Plus, 1),
        [b'-', ..] => (Minus, 1),
        [b'*', ..] => (Star, 1),
        [b'/', ..] => (Slash, 1),
        [b'%', ..] => (Percent, 1),
        [b'<', ..] => (Less, 1),
        [b'>', ..] => (Greater, 1),
        [b'&', ..] => (Ampersand, 1),
        [b'^', ..] => (Caret, 1),
        [b'|', ..] => (Pipe, 1),
        [b'=', ..] => (Assign, 1),
        _ => return None,
    })
}

/// What `first` is, if it is plainly a token by itself before `second`. Tables spare it an unpredictable jump.
#[inline(always)]
pub fn lone(first: u8, second: u8) -> Option<TokenKind> {
    let (first, second) = (BYTES[usize::from(first)], BYTES[usize::from(second)]);
    first.alone.filter(|_| first.starts & second.continues == 0)
}

/// Two bytes may belong together only if what the first `starts` and the second `continues` have a bit in common.
#[derive(Clone, Copy)]
struct Byte {
    alone: Option<TokenKind>,
    starts: u8,
    continues: u8,
}

const BYTES: [Byte; 256] = {
    const OPERATOR: u8 = 1;
    const COMMENT: u8 = 2;
    const NUMBER: u8 = 4;
    let (mut table, mut at) = ([Byte { alone: None, starts: 0, continues: 0 }; 256], 0);
    while at < table.len() {
        let byte = at as u8;
        if let Some((kind, _)) = longest([byte, 0, 0]) {
            table[at].alone = Some(kind);
        }
        (table[at].starts, table[at].continues) = match byte {
            b'+' | b'-' | b'=' | b'<' | b'>' | b'&' | b'|' | b'^' => (OPERATOR, OPERATOR),
            b'%' | b'!' => (OPERATOR, 0),
            b'/' => (OPERATOR | COMMENT, COMMENT),
            b'*' => (OPERATOR, COMMENT),
            b'.' => (NUMBER, 0),
            b'0'..=b'9' => (0, NUMBER),
            _ => (0, 0),
        };
        at += 1;
    }
    table
};

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tables_agree_with_the_spellings() {
        for (first, second) in (0..=255).flat_map(|first| (0..=255).map(move |second| (first, second))) {
            let found = longest([first, second, b'=']);
            if let Some((kind, length)) = found {
                assert_eq!(kind.punctuation().map(str::as_bytes), Some(&[first, second, b'='][..length]));
            }
            assert!(lone(first, second).is_none_or(|kind| found == Some((kind, 1))));
        }
    }
}
