//! The byte that stands for each kind of token in the string that pest reads. The grammars give them the same names.

use crate::source::TokenKind;

pub const NAME: u8 = b'a';
pub const TYPE: u8 = b'b';
pub const NUMBER: u8 = b'c';
pub const BOOL: u8 = b'd';
pub const ELSE: u8 = b'e';
pub const FOR: u8 = b'f';
pub const SWITCH: u8 = b'h';
pub const IF: u8 = b'i';
pub const JUMP: u8 = b'j';
pub const CASE: u8 = b'k';
pub const DEFAULT: u8 = b'l';
pub const DO: u8 = b'o';
pub const PRECISE: u8 = b'p';
pub const QUALIFIER: u8 = b'q';
pub const LAYOUT: u8 = b'r';
pub const STRUCT: u8 = b's';
pub const PRECISION: u8 = b't';
pub const RETURN: u8 = b'u';
pub const WHILE: u8 = b'w';

// Only in HLSL, where a type is a name like any other.
pub const STRING: u8 = b'b';
pub const BUFFER: u8 = b'g';
pub const NAMESPACE: u8 = b'm';
pub const ENUM: u8 = b'n';
pub const ASSERT: u8 = b'p';
pub const USING: u8 = b'r';
pub const TEMPLATE: u8 = b't';
pub const REGISTER: u8 = b'x';
pub const PACKOFFSET: u8 = b'y';
pub const SCOPE: u8 = b'H';

pub const BINARY: u8 = b'A';
pub const ASSIGN: u8 = b'B';
pub const SIGN: u8 = b'C';
pub const PREFIX: u8 = b'D';
pub const STEP: u8 = b'E';
/// The inner brackets of `((…))`.
pub const INNER_OPEN: u8 = b'F';
pub const INNER_CLOSE: u8 = b'G';
/// A token that no grammar accepts.
pub const INVALID: u8 = b'~';

/// The byte for any token but an identifier.
#[inline]
pub fn of(kind: TokenKind) -> u8 {
    use TokenKind::*;
    match kind {
        Number => NUMBER,
        LeftParen => b'(',
        RightParen => b')',
        LeftBracket => b'[',
        RightBracket => b']',
        LeftBrace => b'{',
        RightBrace => b'}',
        Dot => b'.',
        Comma => b',',
        Colon => b':',
        Semicolon => b';',
        Question => b'?',
        Assign => ASSIGN,
        Plus | Minus => SIGN,
        Bang | Tilde => PREFIX,
        Increment | Decrement => STEP,
        Quoted => STRING,
        Scope => SCOPE,
        Paste | Identifier | Stray | UnterminatedComment | Newline | End | Hash => INVALID,
        _ => BINARY,
    }
}
