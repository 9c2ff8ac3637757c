//! Expressions. The grammar has checked the order of their tokens; this applies precedence and makes the nodes.
//!
//! Operands and waiting operators are kept on two stacks, so no expression is too deep or too long.

mod access;
mod calls;
mod constructors;
mod literals;
mod mismatch;
mod operators;
mod plugins;

use super::names::Wanted;
use super::scopes::Symbol;
use super::syntax::{FILE_SCOPE_KEYWORD, Pair, Word};
use super::{Builder, invalid, span_of};
use crate::diagnostic::Code;
use crate::front::kinds;
use crate::front::operators::{ASSIGNMENT, BRACKET, COMMA, CONDITIONAL, PREFIX, Waiting, infix, prefix};
use crate::source::TokenKind;
use crate::tree::{BinaryOp, Kind, Node, Span, Ty, UnaryOp};

#[derive(Default)]
pub(super) struct Stacks<'a> {
    operands: Vec<Node<'a>>,
    waiting: Vec<Waiting<What>>,
    /// The arguments of the call being built, which come off `operands`.
    arguments: Vec<Node<'a>>,
}

#[derive(Clone, Copy)]
enum What {
    Prefix(UnaryOp),
    Binary(BinaryOp),
    Assign(Option<BinaryOp>),
    /// A `?` before its `:`.
    Question,
    Colon,
    Group,
    Index,
    /// The size in a constructor such as `float[2](…)`.
    ArraySize(Ty),
    /// The callee, and the number of operands below its arguments.
    Call(Callee, u32),
}

#[derive(Clone, Copy)]
enum Callee {
    Function,
    Constructor(Ty),
    /// `T[](…)`.
    OpenArray(Ty),
    /// Already reported.
    Invalid,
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
        self.pop()
    }

    #[inline(always)]
    fn pop(&mut self) -> Node<'a> {
        self.stacks.operands.pop().unwrap_or_else(|| invalid(Span::NONE))
    }

    #[inline(always)]
    fn push(&mut self, node: Node<'a>) {
        self.stacks.operands.push(node);
    }

    #[inline(always)]
    fn wait(&mut self, what: What, at: u32, precedence: u8) {
        self.stacks.waiting.push(Waiting { what, at, precedence });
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
                    Some(Symbol::Variable(id)) => self.variable_use(id, at),
                    found => {
                        self.report_name(at, found, Wanted::Variable);
                        invalid(span)
                    }
                },
                kinds::NUMBER => self.number(at),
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
                        b'(' | kinds::INNER_OPEN => self.wait(What::Group, at, BRACKET),
                        _ => self.wait(What::Prefix(prefix(self.token(at).kind)), at, PREFIX),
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
        self.kind(at - 1) == b'(' && matches!(self.stacks.waiting.last(), Some(Waiting { what: What::Call(..), .. }))
    }

    /// A type at token `at` must start a constructor. Returns the token after what was read.
    fn after_type(&mut self, ty: Ty, at: u32) -> u32 {
        match (self.kind(at + 1), self.kind(at + 2), self.kind(at + 3)) {
            (b'(', ..) => self.open_call(Callee::Constructor(ty), at, at + 1),
            (b'[', b']', b'(') => self.open_call(Callee::OpenArray(ty), at, at + 3),
            (b'[', ..) => {
                self.wait(What::ArraySize(ty), at, BRACKET);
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
        if let Some(&Waiting { what: What::Call(Callee::Function, _), at, .. }) = self.stacks.waiting.last()
            && self.is_plugin_keyword(at)
            && matches!(self.kind(span.end), b',' | b')')
        {
            return self.push(Node::new(Kind::TypeArgument, ty).at(span));
        }
        let message = format!("expected a value, found the type `{}`", self.text(span.start));
        self.sink.report(
            crate::diagnostic::Diagnostic::error(Code::Syntax, span, message)
                .help("a constructor needs its arguments in brackets"),
        );
        self.push(invalid(span));
    }

    fn open_call(&mut self, callee: Callee, start: u32, bracket: u32) -> u32 {
        self.wait(What::Call(callee, self.stacks.operands.len() as u32), start, BRACKET);
        bracket + 1
    }

    /// Reads suffixes and closing brackets, up to and including a token that an operand must follow.
    fn tails(&mut self, mut at: u32, end: u32) -> u32 {
        while at < end {
            match self.kind(at) {
                b'.' => {
                    let base = self.pop();
                    let is_method = self.kind(at + 2) == b'(' && self.kind(at + 3) == b')';
                    let node = if is_method { self.method(base, at + 1) } else { self.member(base, at + 1) };
                    self.push(node);
                    at += if is_method { 4 } else { 2 };
                }
                b')' | kinds::INNER_CLOSE | b']' => {
                    self.reduce(COMMA);
                    if self.close_bracket(at) {
                        return at + 2;
                    }
                    at += 1;
                }
                kinds::STEP => {
                    let is_increment = self.token(at).kind == TokenKind::Increment;
                    let operand = self.pop();
                    let node = self.unary(
                        if is_increment { UnaryOp::PostIncrement } else { UnaryOp::PostDecrement },
                        operand,
                        at,
                    );
                    self.push(node);
                    at += 1;
                }
                kind => {
                    self.open_infix(kind, at);
                    return at + 1;
                }
            }
        }
        at
    }

    #[inline(always)]
    fn open_infix(&mut self, kind: u8, at: u32) {
        match kind {
            b',' => {
                self.reduce(COMMA);
                if !matches!(self.stacks.waiting.last(), Some(Waiting { what: What::Call(..), .. })) {
                    self.wait(What::Binary(BinaryOp::Comma), at, COMMA);
                }
            }
            b'[' => self.wait(What::Index, at, BRACKET),
            b'(' => {
                let callee = self.pop();
                if !callee.ty().is_error() {
                    self.sink.error(Code::WrongKindOfName, callee.span(), "only a function or a type can be called");
                }
                self.open_call(Callee::Invalid, callee.span().start, at);
            }
            b'?' => {
                self.reduce(CONDITIONAL + 1);
                self.wait(What::Question, at, BRACKET);
            }
            b':' => {
                self.reduce(COMMA);
                // What follows is an assignment expression: `a ? b : c = d` assigns to `c`.
                if let Some(question) = self.stacks.waiting.last_mut() {
                    (question.what, question.precedence) = (What::Colon, ASSIGNMENT);
                }
            }
            _ => match infix(self.token(at).kind) {
                (Some(op), false) => {
                    self.reduce(op.precedence());
                    self.wait(What::Binary(op), at, op.precedence());
                }
                (op, _) => {
                    self.reduce(ASSIGNMENT + 1);
                    self.wait(What::Assign(op), at, ASSIGNMENT);
                }
            },
        }
    }

    /// Returns true if the bracket ends an array type, and the next token has opened its constructor's arguments.
    fn close_bracket(&mut self, at: u32) -> bool {
        let Some(opening) = self.stacks.waiting.pop() else { return false };
        let span = Span { start: opening.at, end: at + 1 };
        let node = match opening.what {
            What::Call(callee, below) => {
                let mut arguments = std::mem::take(&mut self.stacks.arguments);
                arguments.clear();
                arguments.extend(self.stacks.operands.drain(below as usize..));
                let node = match callee {
                    Callee::Function => self.call(opening.at, &arguments, span),
                    Callee::Constructor(ty) => self.constructor(ty, &arguments, span),
                    Callee::OpenArray(element) => {
                        let ty = self.array_type(element, arguments.len().max(1) as u32, span);
                        self.constructor(ty, &arguments, span)
                    }
                    Callee::Invalid => invalid(span),
                };
                self.stacks.arguments = arguments;
                node.at(span)
            }
            What::Index => {
                let (index, base) = (self.pop(), self.pop());
                self.indexed(base, index, base.span().to(span))
            }
            What::ArraySize(element) => {
                let size = self.pop();
                let ty = self.array_length(&size).map_or(Ty::ERROR, |length| self.array_type(element, length, span));
                if self.kind(at + 1) == b'(' {
                    self.open_call(Callee::Constructor(ty), opening.at, at + 1);
                    return true;
                }
                self.type_as_value(ty, span);
                return false;
            }
            _ => self.pop().at(span),
        };
        self.push(node);
        false
    }

    /// Applies the waiting operators that bind at least as tightly as `precedence`.
    #[inline(always)]
    fn reduce(&mut self, precedence: u8) {
        while let Some(waiting) = self.stacks.waiting.pop_if(|top| top.precedence >= precedence) {
            self.apply(waiting);
        }
    }

    fn apply(&mut self, Waiting { what, at, .. }: Waiting<What>) {
        let right = self.pop();
        let node = match what {
            What::Prefix(op) => self.unary(op, right, at),
            What::Binary(op) => {
                let left = self.pop();
                self.binary(op, left, right, at)
            }
            What::Assign(op) => {
                let target = self.pop();
                self.assignment(op, target, right, at)
            }
            _ => {
                let (yes, condition) = (self.pop(), self.pop());
                self.ternary(condition, yes, right, at)
            }
        };
        self.push(node);
    }
}
