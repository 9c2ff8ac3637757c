//! Expressions. The grammar has checked the order of their tokens; this reads the operands and brackets, and
//! [`Precedence`] orders the operators.
//!
//! A type is an operand too, which is how casts and the arguments of templates are read without recursion.

mod access;
mod brackets;
mod calls;
mod constants;
mod constructors;
mod conversions;
mod intrinsics;
mod literals;
mod lookups;
mod lvalues;
mod operators;
mod overloads;
mod promotion;

pub(super) use overloads::{Choice, Parameter};
pub(super) use promotion::is_literal;

use foldhash::HashMap;

use super::declarations::Modifiers;
use super::names::{Path, Wanted};
use super::scopes::Symbol;
use super::syntax::Pair;
use super::{Builder, invalid, span_of};
use crate::diagnostic::Code;
use crate::front::kinds;
use crate::front::operators::{COMMA, prefix};
use crate::front::precedence::{Precedence, Stacks};
use crate::tree::{BinaryOp, Kind, Node, Span, Ty, UnaryOp};
use brackets::{Angled, Callee};

#[derive(Default)]
pub(super) struct Expressions<'a> {
    stacks: Stacks<'a, Prefix, Bracket>,
    string_bytes: u64,
    /// The instance in front of the `::` that is about to be read, and its first token.
    qualifier: Option<(Symbol, u32)>,
    /// For `sizeof`: sizes and alignments.
    struct_sizes: HashMap<Ty, (u64, u64)>,
}

#[derive(Clone, Copy)]
pub(super) enum Prefix {
    Operator(UnaryOp),
    Cast(Ty),
}

#[derive(Clone, Copy)]
pub(super) enum Bracket {
    Group,
    Index,
    /// These two have the number of operands below their arguments.
    Call(Callee, usize),
    Angles(Angled, usize),
}

/// Whether a token can start an operand, and cannot follow one.
fn only_starts_operand(kind: u8) -> bool {
    matches!(kind, kinds::NAME..=kinds::BOOL | kinds::PREFIX | kinds::SCOPE | b'(')
}

fn type_operand<'a>(ty: Ty, span: Span) -> Node<'a> {
    if ty.is_error() { invalid(span) } else { Node::new(Kind::TypeArgument, ty).at(span) }
}

pub(super) fn is_type(node: &Node<'_>) -> bool {
    matches!(node.kind(), Kind::TypeArgument)
}

impl<'a> Precedence<'a> for Builder<'a, '_> {
    type Prefix = Prefix;
    type Bracket = Bracket;

    fn stacks(&mut self) -> &mut Stacks<'a, Prefix, Bracket> {
        &mut self.expressions.stacks
    }

    fn holds_arguments(bracket: Bracket) -> bool {
        matches!(bracket, Bracket::Call(..) | Bracket::Angles(..))
    }

    fn pop_value(&mut self) -> Node<'a> {
        let node = self.pop();
        self.as_value(node)
    }

    fn build_prefix(&mut self, prefix: Prefix, operand: Node<'a>, at: u32) -> Node<'a> {
        match prefix {
            Prefix::Operator(op) => self.unary(op, operand, at),
            Prefix::Cast(ty) => self.cast(operand, ty, Span::token(at).to(operand.span())),
        }
    }

    fn build_postfix(&mut self, op: UnaryOp, operand: Node<'a>, at: u32) -> Node<'a> {
        self.unary(op, operand, at)
    }

    fn build_binary(&mut self, op: BinaryOp, left: Node<'a>, right: Node<'a>, at: u32) -> Node<'a> {
        self.binary(op, left, right, at)
    }

    fn build_assignment(&mut self, op: Option<BinaryOp>, target: Node<'a>, value: Node<'a>, at: u32) -> Node<'a> {
        self.assignment(op, target, value, at)
    }

    fn build_conditional(&mut self, condition: Node<'a>, yes: Node<'a>, no: Node<'a>, at: u32) -> Node<'a> {
        self.ternary(condition, yes, no, at)
    }
}

impl<'a> Builder<'a, '_> {
    pub(super) fn expression(&mut self, pair: &Pair<'_>) -> Node<'a> {
        self.expression_at(span_of(pair))
    }

    pub(super) fn expression_at(&mut self, span: Span) -> Node<'a> {
        self.read(span);
        self.pop_value()
    }

    /// The type that a template's name and arguments make.
    pub(super) fn type_at(&mut self, span: Span) -> Ty {
        match self.type_or_value_at(span) {
            node if is_type(&node) || node.ty().is_error() => node.ty(),
            _ => self.refuse(Code::WrongKindOfName, span, "expected a type, found a value").ty(),
        }
    }

    pub(super) fn type_or_value_at(&mut self, span: Span) -> Node<'a> {
        self.read(span);
        self.pop()
    }

    #[inline(never)]
    fn read(&mut self, span: Span) {
        let mut next = Some(span.start);
        while let Some(at) = next {
            if self.sink.is_full() {
                (*self.stacks(), self.expressions.qualifier) = (Stacks::default(), None);
                return;
            }
            let at = self.head(at, span.end);
            next = self.tails(at, span.end);
        }
        self.reduce(COMMA);
    }

    fn pop(&mut self) -> Node<'a> {
        self.stacks().operands.pop().unwrap_or_else(|| invalid(Span::NONE))
    }

    fn as_value(&mut self, node: Node<'a>) -> Node<'a> {
        if !is_type(&node) {
            return node;
        }
        self.refuse(
            Code::WrongKindOfName,
            node.span(),
            format!("expected a value, found the type {}", self.quoted(node.ty())),
        )
    }

    /// Reads prefixes and opening brackets up to an operand, or to the end of an empty list of arguments.
    fn head(&mut self, mut at: u32, end: u32) -> u32 {
        loop {
            let (start, span) = (at, Span::token(at));
            let kind = if at < end { self.kind(at) } else { 0 };
            at += 1;
            let operand = match kind {
                kinds::NAME | kinds::SCOPE => {
                    let (path, start) = match self.expressions.qualifier.take() {
                        Some((outer, start)) => (self.path_in(outer, at), start),
                        None => (self.path(start), start),
                    };
                    at = path.at + 1;
                    if at < end && self.open_after_name(path, start) {
                        at += 1;
                        continue;
                    }
                    self.named(path, Span { start, end: at })
                }
                kinds::NUMBER => self.number(start),
                kinds::BOOL => self.module.bool(self.text(start) == "true").at(span),
                kinds::STRING => {
                    at = (at..end).find(|&at| self.kind(at) != kinds::STRING).unwrap_or(end);
                    self.string(Span { start, end: at })
                }
                kinds::QUALIFIER => {
                    if !Modifiers::named(self.text(start)).is_some_and(|it| it.has(Modifiers::OF_TYPES)) {
                        self.sink.error(Code::BadQualifier, span, format!("`{}` cannot stand here", self.text(start)));
                    }
                    continue;
                }
                b'(' | kinds::INNER_OPEN => {
                    self.stacks().open_bracket(Bracket::Group, start);
                    continue;
                }
                kinds::SIGN | kinds::PREFIX | kinds::STEP => {
                    let op = prefix(self.token(start).kind);
                    self.stacks().open_prefix(Prefix::Operator(op), start);
                    continue;
                }
                b')' | b'>' if matches!(self.kind(start - 1), b'(' | b'<') => return start,
                _ => {
                    at = start;
                    self.refuse(Code::Syntax, span, format!("expected an expression, found `{}`", self.text(start)))
                }
            };
            self.push(operand);
            return at;
        }
    }

    /// A name that no bracket follows.
    fn named(&mut self, path: Path, span: Span) -> Node<'a> {
        match path.symbol {
            Some(Symbol::Variable(id)) => self.variable_use(id, span),
            Some(Symbol::Field(ty, position)) => match self.this(ty, path.at) {
                Some(this) => self.field(self.module.variable(this).at(span), position),
                None => invalid(span),
            },
            Some(Symbol::Type(ty, _) | Symbol::Enumeration(ty, _)) => type_operand(ty, span),
            Some(Symbol::Template(template)) => type_operand(self.instantiate(template, &[], span), span),
            _ => {
                let is_cast = self.kind(span.end) == b')' && only_starts_operand(self.kind(span.end + 1));
                let is_type = match self.stacks().bracket().map(|(bracket, _)| bracket) {
                    Some(Bracket::Group) => is_cast,
                    Some(Bracket::Angles(_, below)) => below == self.stacks().operands.len(),
                    _ => false,
                };
                self.report_name(path, if is_type { Wanted::Type } else { Wanted::Variable });
                invalid(span)
            }
        }
    }

    /// Reads suffixes and closing brackets. Returns where the next operand starts, if the expression has one.
    fn tails(&mut self, mut at: u32, end: u32) -> Option<u32> {
        while at < end {
            match self.kind(at) {
                b'.' if at + 2 < end && self.open_after_member(at + 1) => return Some(at + 3),
                b'.' => {
                    let base = self.pop_value();
                    let node = self.member(base, at + 1);
                    self.push(node);
                    at += 1;
                }
                b')' | kinds::INNER_CLOSE | b']' | b'>' => {
                    if let Some(next) = self.close_bracket(at, end) {
                        return Some(next);
                    }
                }
                kinds::STEP => self.apply_postfix(self.token(at).kind, at),
                kind if only_starts_operand(kind) => {
                    // The grammar took `(a) b` for a cast, and `a` is no type.
                    let operand = self.pop();
                    if !operand.ty().is_error() {
                        let message = format!(
                            "expected an operator before `{}`, since what is in the brackets is no type",
                            self.text(at)
                        );
                        self.sink.error(Code::Syntax, Span::token(at), message);
                    }
                    self.stacks().open_prefix(Prefix::Cast(Ty::ERROR), at);
                    return Some(at);
                }
                b'[' => {
                    self.stacks().open_bracket(Bracket::Index, at);
                    return Some(at + 1);
                }
                _ => {
                    self.open_infix(self.token(at).kind, at);
                    return Some(at + 1);
                }
            }
            at += 1;
        }
        None
    }
}
