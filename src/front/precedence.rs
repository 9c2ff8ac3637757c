//! Applies precedence and associativity, for both languages.
//!
//! Operands and waiting operators are kept on two stacks, so no expression is too deep or too long. An operator waits
//! until one that binds less tightly, or a closing bracket, applies it. Each language reads its own operands and
//! brackets, and makes its own nodes.

use super::operators::{ASSIGNMENT, BRACKET, COMMA, CONDITIONAL, PREFIX, infix};
use crate::source::TokenKind;
use crate::tree::{BinaryOp, Node, UnaryOp};

/// An operator that needs its right operand, or a bracket that needs closing.
#[derive(Clone, Copy)]
enum Pending<Prefix, Bracket> {
    Prefix(Prefix),
    Binary(BinaryOp),
    Assign(Option<BinaryOp>),
    /// A `?`. Until its `:` it has the precedence of a bracket.
    Conditional,
    Bracket(Bracket),
}

#[derive(Clone, Copy)]
struct Waiting<Prefix, Bracket> {
    pending: Pending<Prefix, Bracket>,
    /// Its token; for a call, the first of the callee.
    at: u32,
    precedence: u8,
}

pub struct Stacks<'a, Prefix, Bracket> {
    pub operands: Vec<Node<'a>>,
    waiting: Vec<Waiting<Prefix, Bracket>>,
}

impl<Prefix, Bracket> Default for Stacks<'_, Prefix, Bracket> {
    fn default() -> Self {
        Stacks { operands: Vec::with_capacity(16), waiting: Vec::with_capacity(16) }
    }
}

impl<Prefix: Copy, Bracket: Copy> Stacks<'_, Prefix, Bracket> {
    #[inline(always)]
    fn wait(&mut self, pending: Pending<Prefix, Bracket>, at: u32, precedence: u8) {
        self.waiting.push(Waiting { pending, at, precedence });
    }

    #[inline(always)]
    pub fn open_prefix(&mut self, prefix: Prefix, at: u32) {
        self.wait(Pending::Prefix(prefix), at, PREFIX);
    }

    #[inline(always)]
    pub fn open_bracket(&mut self, bracket: Bracket, at: u32) {
        self.wait(Pending::Bracket(bracket), at, BRACKET);
    }

    /// The innermost open bracket and its token, unless an operator waits inside it.
    #[inline(always)]
    pub fn bracket(&self) -> Option<(Bracket, u32)> {
        match *self.waiting.last()? {
            Waiting { pending: Pending::Bracket(bracket), at, .. } => Some((bracket, at)),
            _ => None,
        }
    }
}

/// A builder of expressions. It supplies the methods without a body.
pub trait Precedence<'a> {
    type Prefix: Copy;
    type Bracket: Copy;

    fn stacks(&mut self) -> &mut Stacks<'a, Self::Prefix, Self::Bracket>;
    /// Whether a `,` in this bracket separates arguments, and so is no operator.
    fn holds_arguments(bracket: Self::Bracket) -> bool;
    /// Takes the top operand, as the operand of an operator.
    fn pop_value(&mut self) -> Node<'a>;

    fn build_prefix(&mut self, prefix: Self::Prefix, operand: Node<'a>, at: u32) -> Node<'a>;
    fn build_postfix(&mut self, op: UnaryOp, operand: Node<'a>, at: u32) -> Node<'a>;
    fn build_binary(&mut self, op: BinaryOp, left: Node<'a>, right: Node<'a>, at: u32) -> Node<'a>;
    fn build_assignment(&mut self, op: Option<BinaryOp>, target: Node<'a>, value: Node<'a>, at: u32) -> Node<'a>;
    fn build_conditional(&mut self, condition: Node<'a>, yes: Node<'a>, no: Node<'a>, at: u32) -> Node<'a>;

    #[inline(always)]
    fn push(&mut self, node: Node<'a>) {
        self.stacks().operands.push(node);
    }

    /// Handles the `++` or `--` at `at`, which follows its operand. Nothing binds more tightly.
    fn apply_postfix(&mut self, token: TokenKind, at: u32) {
        let op = if token == TokenKind::Increment { UnaryOp::PostIncrement } else { UnaryOp::PostDecrement };
        let operand = self.pop_value();
        let node = self.build_postfix(op, operand, at);
        self.push(node);
    }

    /// Handles the `token` at `at`, which stands between two operands.
    #[inline(always)]
    fn open_infix(&mut self, token: TokenKind, at: u32) {
        match token {
            TokenKind::Comma => {
                self.reduce(COMMA);
                if !self.stacks().bracket().is_some_and(|(bracket, _)| Self::holds_arguments(bracket)) {
                    self.stacks().wait(Pending::Binary(BinaryOp::Comma), at, COMMA);
                }
            }
            TokenKind::Question => {
                self.reduce(CONDITIONAL + 1);
                self.stacks().wait(Pending::Conditional, at, BRACKET);
            }
            TokenKind::Colon => {
                self.reduce(COMMA);
                // What follows is an assignment expression: `a ? b : c = d` assigns to `c`.
                if let Some(conditional) = self.stacks().waiting.last_mut() {
                    (conditional.pending, conditional.precedence) = (Pending::Conditional, ASSIGNMENT);
                }
            }
            _ => match infix(token) {
                (Some(op), false) => {
                    let precedence = op.precedence();
                    self.reduce(precedence);
                    self.stacks().wait(Pending::Binary(op), at, precedence);
                }
                (op, _) => {
                    self.reduce(ASSIGNMENT + 1);
                    self.stacks().wait(Pending::Assign(op), at, ASSIGNMENT);
                }
            },
        }
    }

    /// Applies what waits inside the innermost bracket, and returns that bracket with its token.
    #[inline(always)]
    fn take_bracket(&mut self) -> Option<(Self::Bracket, u32)> {
        self.reduce(COMMA);
        let bracket = self.stacks().bracket();
        self.stacks().waiting.pop();
        bracket
    }

    /// Applies the waiting operators that bind at least as tightly as `precedence`.
    #[inline(always)]
    fn reduce(&mut self, precedence: u8) {
        while self.stacks().waiting.last().is_some_and(|top| top.precedence >= precedence) {
            self.apply_top();
        }
    }

    fn apply_top(&mut self) {
        let Some(Waiting { pending, at, .. }) = self.stacks().waiting.pop() else { return };
        let right = self.pop_value();
        let node = match pending {
            Pending::Prefix(prefix) => self.build_prefix(prefix, right, at),
            Pending::Binary(op) => {
                let left = self.pop_value();
                self.build_binary(op, left, right, at)
            }
            Pending::Assign(op) => {
                let target = self.pop_value();
                self.build_assignment(op, target, right, at)
            }
            Pending::Conditional => {
                let (yes, condition) = (self.pop_value(), self.pop_value());
                self.build_conditional(condition, yes, right, at)
            }
            Pending::Bracket(_) => right,
        };
        self.push(node);
    }
}
