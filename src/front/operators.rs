//! The operator that each token spells, and how tightly it binds, in either language.

use crate::source::TokenKind;
use crate::tree::{BinaryOp, UnaryOp};

// The precedences below and above those of `BinaryOp`.
pub const BRACKET: u8 = 0;
pub const COMMA: u8 = 1;
pub const ASSIGNMENT: u8 = 2;
pub const CONDITIONAL: u8 = 3;
pub const PREFIX: u8 = 15;

/// For a token after an operand: its operator, which `=` lacks, and whether it assigns.
#[inline]
pub fn infix(kind: TokenKind) -> (Option<BinaryOp>, bool) {
    use {BinaryOp as Op, TokenKind::*};
    let (op, assigns) = match kind {
        Plus | PlusAssign => (Op::Add, kind == PlusAssign),
        Minus | MinusAssign => (Op::Subtract, kind == MinusAssign),
        Star | StarAssign => (Op::Multiply, kind == StarAssign),
        Slash | SlashAssign => (Op::Divide, kind == SlashAssign),
        Percent | PercentAssign => (Op::Remainder, kind == PercentAssign),
        ShiftLeft | ShiftLeftAssign => (Op::ShiftLeft, kind == ShiftLeftAssign),
        ShiftRight | ShiftRightAssign => (Op::ShiftRight, kind == ShiftRightAssign),
        Ampersand | AmpersandAssign => (Op::BitAnd, kind == AmpersandAssign),
        Caret | CaretAssign => (Op::BitXor, kind == CaretAssign),
        Pipe | PipeAssign => (Op::BitOr, kind == PipeAssign),
        Less => (Op::Less, false),
        Greater => (Op::Greater, false),
        LessEqual => (Op::LessEqual, false),
        GreaterEqual => (Op::GreaterEqual, false),
        EqualEqual => (Op::Equal, false),
        NotEqual => (Op::NotEqual, false),
        AndAnd => (Op::And, false),
        CaretCaret => (Op::Xor, false),
        OrOr => (Op::Or, false),
        _ => return (None, true),
    };
    (Some(op), assigns)
}

/// For a token before an operand.
#[inline]
pub fn prefix(kind: TokenKind) -> UnaryOp {
    match kind {
        TokenKind::Plus => UnaryOp::Plus,
        TokenKind::Minus => UnaryOp::Negate,
        TokenKind::Bang => UnaryOp::Not,
        TokenKind::Tilde => UnaryOp::BitNot,
        TokenKind::Increment => UnaryOp::PreIncrement,
        _ => UnaryOp::PreDecrement,
    }
}
