//! Expressions. The grammar has checked the order of their tokens; this reads the operands and brackets, and
//! [`Precedence`] orders the operators.

mod access;
mod calls;
mod constructors;
mod literals;
mod mismatch;
mod operators;
mod plugins;
mod undefined;

use super::names::Wanted;
use super::scopes::Symbol;
use super::syntax::{FILE_SCOPE_KEYWORD, Pair, Word};
use super::{Builder, invalid, span_of};
use crate::diagnostic::{Code, Diagnostic};
use crate::front::kinds;
use crate::front::operators::{COMMA, prefix};
use crate::front::precedence::{Precedence, Stacks};
use crate::tree::{BinaryOp, Kind, Node, Span, Ty, UnaryOp};

pub(super) type Expressions<'a> = Stacks<'a, UnaryOp, Bracket>;

#[derive(Clone, Copy)]
pub(super) enum Bracket {
    Group,
    Index,
    /// The size in a constructor such as `float[2](…)`.
    ArraySize(Ty),
    /// The callee, and the number of operands below its arguments.
    Call(Callee, u32),
}

#[derive(Clone, Copy)]
pub(super) enum Callee {
    Function,
    Constructor(Ty),
    /// `T[](…)`.
    OpenArray(Ty),
    /// Already reported.
    Invalid,
}

impl<'a> Precedence<'a> for Builder<'a, '_> {
    type Prefix = UnaryOp;
    type Bracket = Bracket;

    #[inline(always)]
    fn stacks(&mut self) -> &mut Expressions<'a> {
        &mut self.expressions
    }

    #[inline(always)]
    fn holds_arguments(bracket: Bracket) -> bool {
        matches!(bracket, Bracket::Call(..))
    }

    #[inline(always)]
    fn pop_value(&mut self) -> Node<'a> {
        self.stacks().operands.pop().unwrap_or_else(|| invalid(Span::NONE))
    }

    #[inline(always)]
    fn build_prefix(&mut self, prefix: UnaryOp, operand: Node<'a>, at: u32) -> Node<'a> {
        self.unary(prefix, operand, at)
    }

    #[inline(always)]
    fn build_postfix(&mut self, op: UnaryOp, operand: Node<'a>, at: u32) -> Node<'a> {
        self.unary(op, operand, at)
    }

    #[inline(always)]
    fn build_binary(&mut self, op: BinaryOp, left: Node<'a>, right: Node<'a>, at: u32) -> Node<'a> {
        self.binary(op, left, right, at)
    }

    #[inline(always)]
    fn build_assignment(&mut self, op: Option<BinaryOp>, target: Node<'a>, value: Node<'a>, at: u32) -> Node<'a> {
        self.assignment(op, target, value, at)
    }

    #[inline(always)]
    fn build_conditional(&mut self, condition: Node<'a>, yes: Node<'a>, no: Node<'a>, at: u32) -> Node<'a> {
        self.ternary(condition, yes, no, at)
    }
}

impl<'a> Builder<'a, '_> {
    pub(super) fn expression(&mut self, pair: &Pair<'_>) -> Node<'a> {
        self.expression_at(span_of(pair))
    }

    #[inline(never)]
    pub(super) fn expression_at(&mut self, span: Span) -> Node<'a> {
        let mut at = span.start;
        while at < span.end {
            at = self.head(at);
            at = self.tails(at, span.end);
        }
        self.reduce(COMMA);
        self.pop_value()
    }

    /// Reads prefixes and opening brackets up to an operand, or to the `)` of a call without arguments.
    fn head(&mut self, mut at: u32) -> u32 {
        loop {
            let (span, next) = (Span::token(at), self.kind(at + 1));
            let operand = match self.kind(at) {
                kinds::NAME | FILE_SCOPE_KEYWORD => match self.look_up(at) {
                    Some(Symbol::Struct(ty)) => {
                        at = self.after_type(ty, at);
                        if matches!(self.kind(at - 1), b'(' | b'[') { continue } else { return at }
                    }
                    _ if next == b'(' => {
                        at = self.open_call(Callee::Function, at, at + 1);
                        continue;
                    }
                    Some(Symbol::Variable(id)) => {
                        self.push_variable(id, at);
                        return at + 1;
                    }
                    found => {
                        self.report_name(at, found, Wanted::Variable);
                        invalid(span)
                    }
                },
                kinds::NUMBER => {
                    let number = self.number(at);
                    self.push(number);
                    return at + 1;
                }
                kinds::TYPE => {
                    let Word::Type(ty) = self.word(at) else { return at + 1 };
                    // `f(void)` is `f()`.
                    if ty == Ty::VOID && next == b')' && self.is_first_argument(at) {
                        return at + 1;
                    }
                    at = self.after_type(ty, at);
                    if matches!(self.kind(at - 1), b'(' | b'[') { continue } else { return at }
                }
                kinds::BOOL => self.module.bool(self.word(at) == Word::Bool(true)).at(span),
                b')' => return at,
                b']' => {
                    self.sink.error(Code::Syntax, span, "expected an index, found `]`");
                    self.push(invalid(span));
                    return at;
                }
                kind => {
                    match kind {
                        b'(' | kinds::INNER_OPEN => self.stacks().open_bracket(Bracket::Group, at),
                        _ => self.expressions.open_prefix(prefix(self.token(at).kind), at),
                    }
                    at += 1;
                    continue;
                }
            };
            self.push(operand);
            return at + 1;
        }
    }

    fn is_first_argument(&self, at: u32) -> bool {
        self.kind(at - 1) == b'(' && matches!(self.expressions.bracket(), Some((Bracket::Call(..), _)))
    }

    /// A type at token `at` must start a constructor. Returns the token after what was read.
    fn after_type(&mut self, ty: Ty, at: u32) -> u32 {
        match (self.kind(at + 1), self.kind(at + 2), self.kind(at + 3)) {
            (b'(', ..) => self.open_call(Callee::Constructor(ty), at, at + 1),
            (b'[', b']', b'(') => self.open_call(Callee::OpenArray(ty), at, at + 3),
            (b'[', ..) => {
                self.stacks().open_bracket(Bracket::ArraySize(ty), at);
                at + 2
            }
            _ => {
                self.type_as_value(ty, Span::token(at));
                at + 1
            }
        }
    }

    /// That is an error, unless it is a whole argument of a plugin's keyword.
    #[cold]
    fn type_as_value(&mut self, ty: Ty, span: Span) {
        if let Some((Bracket::Call(Callee::Function, _), at)) = self.stacks().bracket()
            && self.is_plugin_keyword(at)
            && matches!(self.kind(span.end), b',' | b')')
        {
            return self.push(Node::new(Kind::TypeArgument, ty).at(span));
        }
        let message = format!("expected a value, found the type `{}`", self.text(span.start));
        self.sink.report(
            Diagnostic::error(Code::Syntax, span, message).help("a constructor needs its arguments in brackets"),
        );
        self.push(invalid(span));
    }

    fn open_call(&mut self, callee: Callee, start: u32, bracket: u32) -> u32 {
        let below = self.stacks().operands.len() as u32;
        self.stacks().open_bracket(Bracket::Call(callee, below), start);
        bracket + 1
    }

    /// Reads suffixes and closing brackets, up to and including a token that an operand must follow.
    fn tails(&mut self, mut at: u32, end: u32) -> u32 {
        while at < end {
            match self.kind(at) {
                b'.' => {
                    let base = self.pop_value();
                    let is_method = self.kind(at + 2) == b'(' && self.kind(at + 3) == b')';
                    let node = if is_method { self.method(base, at + 1) } else { self.member(base, at + 1) };
                    self.push(node);
                    at += if is_method { 4 } else { 2 };
                }
                b')' | kinds::INNER_CLOSE | b']' => {
                    if self.close_bracket(at) {
                        return at + 2;
                    }
                    at += 1;
                }
                kinds::STEP => {
                    self.apply_postfix(self.token(at).kind, at);
                    at += 1;
                }
                kind => {
                    match kind {
                        b'[' => self.stacks().open_bracket(Bracket::Index, at),
                        b'(' => self.open_invalid_call(at),
                        _ => self.open_infix(self.token(at).kind, at),
                    }
                    return at + 1;
                }
            }
        }
        at
    }

    #[cold]
    fn open_invalid_call(&mut self, bracket: u32) {
        let callee = self.pop_value();
        if !callee.ty().is_error() {
            self.sink.error(Code::WrongKindOfName, callee.span(), "only a function or a type can be called");
        }
        self.open_call(Callee::Invalid, callee.span().start, bracket);
    }

    /// Returns true if the bracket ends an array type, and the next token has opened its constructor's arguments.
    fn close_bracket(&mut self, at: u32) -> bool {
        let Some((bracket, start)) = self.take_bracket() else { return false };
        let span = Span { start, end: at + 1 };
        let node = match bracket {
            Bracket::Call(callee, below) => {
                let mut operands = std::mem::take(&mut self.stacks().operands);
                let arguments = operands.get(below as usize..).unwrap_or_default();
                let node = match callee {
                    Callee::Function => self.call(start, arguments, span),
                    Callee::Constructor(ty) => self.constructor(ty, arguments, span),
                    Callee::OpenArray(element) => {
                        let ty = self.array_type(element, arguments.len().max(1) as u32, span);
                        self.constructor(ty, arguments, span)
                    }
                    Callee::Invalid => invalid(span),
                };
                operands.truncate(below as usize);
                self.stacks().operands = operands;
                node.at(span)
            }
            Bracket::Index => {
                let (index, base) = (self.pop_value(), self.pop_value());
                self.indexed(base, index, base.span().to(span))
            }
            Bracket::ArraySize(element) => {
                let size = self.pop_value();
                let ty = self.array_length(&size).map_or(Ty::ERROR, |length| self.array_type(element, length, span));
                if self.kind(at + 1) == b'(' {
                    self.open_call(Callee::Constructor(ty), start, at + 1);
                    return true;
                }
                self.type_as_value(ty, span);
                return false;
            }
            Bracket::Group => self.pop_value().at(span),
        };
        self.push(node);
        false
    }
}
