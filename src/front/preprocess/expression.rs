//! The integer expressions of `#if` and `#line`, evaluated with two stacks so that no depth overflows.

use super::{IntegerError, Preprocessor, parse_hlsl_integer, parse_integer};
use crate::diagnostic::{Code, Diagnostic};
use crate::front::operators::{BRACKET, CONDITIONAL, PREFIX, infix};
use crate::source::{Token, TokenKind};
use crate::tree::BinaryOp;

/// A fault travels as a value, because `&&` and `||` forgive the operand that they skip.
type Value = Result<i64, (Token, Fault)>;

#[derive(Clone, Copy)]
enum Fault {
    Undefined,
    DivisionByZero,
    BadShift,
}

/// How tightly a binary operator binds, if directives have it.
fn precedence(kind: TokenKind) -> Option<u8> {
    match infix(kind) {
        (Some(op), false) if op != BinaryOp::Xor => Some(op.precedence()),
        _ => None,
    }
}

/// An operator or bracket that waits for the operand to its right.
struct Waiting {
    operator: Token,
    precedence: u8,
    left: Value,
}

impl Preprocessor<'_, '_> {
    /// Evaluates the longest expression that `tokens` start with, and leaves the rest in them.
    /// They must close with the end of the line. Returns nothing after an error.
    pub(super) fn evaluate(&mut self, tokens: &mut &[Token]) -> Option<i64> {
        let error = match self.parse_and_evaluate(tokens) {
            Ok(Ok(value)) => return Some(value),
            Ok(Err((token, fault))) => self.describe(token, fault),
            Err(error) => *error,
        };
        self.sink.report(error);
        None
    }

    fn parse_and_evaluate(&self, tokens: &mut &[Token]) -> Result<Value, Box<Diagnostic<Token>>> {
        use TokenKind::*;
        let mut waiting: Vec<Waiting> = Vec::new();
        loop {
            let token = tokens[0];
            if matches!(token.kind, LeftParen | Plus | Minus | Tilde | Bang) {
                let precedence = if token.kind == LeftParen { BRACKET } else { PREFIX };
                waiting.push(Waiting { operator: token, precedence, left: Ok(0) });
                *tokens = &tokens[1..];
                continue;
            }
            let mut value = self.operand(token)?;
            loop {
                *tokens = &tokens[1..];
                let operator = tokens[0];
                let is_question = operator.kind == Question && self.is_hlsl();
                let next = if is_question { Some(CONDITIONAL + 1) } else { precedence(operator.kind) };
                while let Some(top) = waiting.pop_if(|top| top.precedence >= next.unwrap_or(CONDITIONAL)) {
                    value = if self.is_hlsl() { apply(&top, value, 64) } else { narrow(apply(&top, value, 32)) };
                }
                if let Some(precedence) = next {
                    let precedence = if is_question { BRACKET } else { precedence };
                    break waiting.push(Waiting { operator, precedence, left: value });
                }
                let Some(open) = waiting.pop() else { return Ok(value) };
                match (open.operator.kind, operator.kind) {
                    (LeftParen, RightParen) => {}
                    // The choice is made here: a `?` that waits yields its left value, and a `:` its right.
                    (Question, Colon) => {
                        let operator = if matches!(open.left, Ok(0)) { operator } else { open.operator };
                        let left = if operator.kind == Colon { open.left } else { open.left.and(value) };
                        break waiting.push(Waiting { operator, precedence: CONDITIONAL, left });
                    }
                    (Question, _) => return Err(self.expected("`:`", operator).into()),
                    _ => return Err(self.expected("`)`", operator).into()),
                }
            }
            *tokens = &tokens[1..];
        }
    }

    fn operand(&self, token: Token) -> Result<Value, Box<Diagnostic<Token>>> {
        let text = token.text(&self.names);
        let error = |message: String| Box::new(Diagnostic::error(Code::BadCondition, token, message));
        match token.kind {
            TokenKind::Identifier if text == "defined" => {
                Err(error("`defined` must be written out in the `#if`, and may not come from a macro".into()))
            }
            TokenKind::Identifier if self.is_hlsl() => Ok(Ok((text == "true").into())),
            TokenKind::Identifier => Ok(Err((token, Fault::Undefined))),
            TokenKind::Number => match self.integer(text) {
                Ok(value) => Ok(Ok(value)),
                Err(IntegerError::TooLarge) => Err(error(format!("`{text}` does not fit in {} bits", self.bits()))),
                Err(IntegerError::Malformed) => Err(error(format!("a directive takes only integers, not `{text}`"))),
            },
            _ => Err(self.expected("a value", token).into()),
        }
    }

    fn bits(&self) -> i64 {
        if self.is_hlsl() { 64 } else { 32 }
    }

    fn integer(&self, text: &str) -> Result<i64, IntegerError> {
        match self.is_hlsl() {
            true => parse_hlsl_integer(text.trim_end_matches(['u', 'U', 'l', 'L'])).map(|value| value as i64),
            false => parse_integer(text.strip_suffix(['u', 'U']).unwrap_or(text)).map(|value| (value as i32).into()),
        }
    }

    fn describe(&self, token: Token, fault: Fault) -> Diagnostic<Token> {
        let error = |message: &str| Diagnostic::error(Code::BadCondition, token, message);
        match fault {
            Fault::DivisionByZero => error("division by zero"),
            Fault::BadShift => error(&format!("a shift must be by 0 to {} places", self.bits() - 1)),
            Fault::Undefined => {
                let name = token.text(&self.names);
                error(&format!("`{name}` is not a macro"))
                    .note("unlike C, GLSL ES does not take an undefined name as 0")
                    .help(format!("test it with `defined({name})`"))
            }
        }
    }
}

/// GLSL computes in 32 bits.
fn narrow(value: Value) -> Value {
    value.map(|value| (value as i32).into())
}

fn apply(waiting: &Waiting, right: Value, bits: i64) -> Value {
    use TokenKind::*;
    let (operator, a) = (waiting.operator, waiting.left?);
    match operator.kind {
        AndAnd if a == 0 => return Ok(0),
        OrOr if a != 0 => return Ok(1),
        Question => return Ok(a),
        Colon => return right,
        _ => {}
    }
    let b = right?;
    Ok(match operator.kind {
        Slash | Percent if b == 0 => return Err((operator, Fault::DivisionByZero)),
        ShiftLeft | ShiftRight if !(0..bits).contains(&b) => return Err((operator, Fault::BadShift)),
        // A prefix operator has 0 to its left, so these two serve both uses.
        Plus => a.wrapping_add(b),
        Minus => a.wrapping_sub(b),
        Star => a.wrapping_mul(b),
        Slash => a.wrapping_div(b),
        Percent => a.wrapping_rem(b),
        ShiftLeft => a << b,
        ShiftRight => a >> b,
        Ampersand => a & b,
        Caret => a ^ b,
        Pipe => a | b,
        Tilde => !b,
        Bang => (b == 0).into(),
        Less => (a < b).into(),
        Greater => (a > b).into(),
        LessEqual => (a <= b).into(),
        GreaterEqual => (a >= b).into(),
        EqualEqual => (a == b).into(),
        NotEqual => (a != b).into(),
        _ => (b != 0).into(),
    })
}
