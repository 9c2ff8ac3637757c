//! Operators wait on a stack until one that binds less tightly, or a closing bracket, applies them.

use super::{ASSIGNMENT, BRACKET, COMMA, CONDITIONAL, Waiting, What};
use crate::front::hlsl::Builder;
use crate::front::operators::infix;
use crate::tree::{BinaryOp, Span};

impl Builder<'_, '_> {
    /// Handles the token at `at`, which stands between two operands.
    pub(super) fn open_infix(&mut self, kind: u8, at: u32) {
        match (kind, infix(self.token(at).kind)) {
            (b',', _) => {
                self.reduce(COMMA);
                if !matches!(self.stacks.waiting.last().map(|top| top.what), Some(What::Call(..) | What::Angles(..))) {
                    self.wait(What::Binary(BinaryOp::Comma), at, COMMA);
                }
            }
            (b'[', _) => self.wait(What::Index, at, BRACKET),
            (b'?', _) => {
                self.reduce(CONDITIONAL + 1);
                self.wait(What::Question, at, BRACKET);
            }
            (b':', _) => {
                self.reduce(COMMA);
                // What follows is an assignment expression: `a ? b : c = d` assigns to `c`.
                if let Some(question) = self.stacks.waiting.last_mut() {
                    (question.what, question.precedence) = (What::Colon, ASSIGNMENT);
                }
            }
            (_, (Some(op), false)) => {
                self.reduce(op.precedence());
                self.wait(What::Binary(op), at, op.precedence());
            }
            (_, (op, _)) => {
                self.reduce(ASSIGNMENT + 1);
                self.wait(What::Assign(op), at, ASSIGNMENT);
            }
        }
    }

    /// Applies the waiting operators that bind at least as tightly as `precedence`.
    pub(super) fn reduce(&mut self, precedence: u8) {
        while let Some(Waiting { what, at, .. }) = self.stacks.waiting.pop_if(|top| top.precedence >= precedence) {
            let right = self.pop_value();
            let node = match what {
                What::Prefix(op) => self.unary(op, right, at),
                What::Cast(ty) => self.cast(right, ty, Span::token(at).to(right.span())),
                What::Binary(op) => {
                    let left = self.pop_value();
                    self.binary(op, left, right, at)
                }
                What::Assign(op) => {
                    let target = self.pop_value();
                    self.assignment(op, target, right, at)
                }
                _ => {
                    let (yes, condition) = (self.pop_value(), self.pop_value());
                    self.ternary(condition, yes, right, at)
                }
            };
            self.push(node);
        }
    }
}
