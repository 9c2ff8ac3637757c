//! What the brackets of an expression open, and what each makes when it closes.

use super::{Bracket, Prefix, is_type, only_starts_operand, type_operand};
use crate::diagnostic::Code;
use crate::front::hlsl::declarations::Modifiers;
use crate::front::hlsl::names::{Path, Wanted};
use crate::front::hlsl::scopes::Symbol;
use crate::front::hlsl::{Builder, invalid};
use crate::front::kinds;
use crate::front::precedence::Precedence;
use crate::tree::{Node, Span, Ty};

/// The first operands of a call are the arguments between its angle brackets, if it has a count of those.
#[derive(Clone, Copy)]
pub(in crate::front::hlsl) enum Callee {
    Function(Path, Option<usize>),
    Constructor(Ty),
    /// The token of its name. The object is the operand below the arguments.
    Method(u32, Option<usize>),
}

#[derive(Clone, Copy)]
pub(in crate::front::hlsl) enum Angled {
    Name(Path),
    /// The token of its name.
    Method(u32),
}

impl<'a> Builder<'a, '_> {
    fn open_call(&mut self, callee: Callee, start: u32) {
        let below = self.stacks().operands.len();
        self.stacks().open_bracket(Bracket::Call(callee, below), start);
    }

    fn open_angles(&mut self, angled: Angled, start: u32) {
        let below = self.stacks().operands.len();
        self.stacks().open_bracket(Bracket::Angles(angled, below), start);
    }

    /// Opens the `(` or `<` after a name that starts at token `start`, if there is one.
    pub(super) fn open_after_name(&mut self, path: Path, start: u32) -> bool {
        match (self.kind(path.at + 1), path.symbol) {
            (b'<', _) => self.open_angles(Angled::Name(path), start),
            (b'(', Some(Symbol::Type(ty, _) | Symbol::Enumeration(ty, _))) => {
                self.open_call(Callee::Constructor(ty), start)
            }
            (b'(', Some(Symbol::Template(template))) => {
                let ty = self.instantiate(template, &[], Span::token(path.at));
                self.open_call(Callee::Constructor(ty), start);
            }
            (b'(', _) => self.open_call(Callee::Function(path, None), start),
            _ => return false,
        }
        true
    }

    /// Opens the `(` or `<` after the member's name at token `at`, if there is one.
    pub(super) fn open_after_member(&mut self, at: u32) -> bool {
        match self.kind(at + 1) {
            b'(' => self.open_call(Callee::Method(at, None), at),
            b'<' => self.open_angles(Angled::Method(at), at),
            _ => return false,
        }
        true
    }

    /// Closes the bracket at token `at`. Returns where an operand starts, if that makes a cast or opens a call.
    pub(super) fn close_bracket(&mut self, at: u32, end: u32) -> Option<u32> {
        let (bracket, start) = self.take_bracket()?;
        let (span, next) = (Span { start, end: at + 1 }, if at + 1 < end { self.kind(at + 1) } else { 0 });
        let node = match bracket {
            Bracket::Call(callee, below) => self.close_call(callee, below, span),
            Bracket::Angles(angled, below) => return self.close_angles(angled, below, span, next),
            Bracket::Index => {
                let (index, base) = (self.pop_value(), self.pop());
                let span = base.span().to(span);
                if is_type(&base) {
                    self.array_operand(base.ty(), &index, span)
                } else {
                    self.indexed(base, index, span)
                }
            }
            Bracket::Group => {
                let inner = self.pop();
                if is_type(&inner) && (only_starts_operand(next) || matches!(next, kinds::SIGN | kinds::STEP)) {
                    self.stacks().open_prefix(Prefix::Cast(inner.ty()), start);
                    return Some(at + 1);
                }
                self.as_value(inner).at(span)
            }
        };
        self.push(node);
        None
    }

    fn operands_above(&mut self, below: usize) -> Vec<Node<'a>> {
        let operands = &mut self.stacks().operands;
        operands.split_off(below.min(operands.len()))
    }

    fn close_call(&mut self, callee: Callee, below: usize, mut span: Span) -> Node<'a> {
        let mut arguments = self.operands_above(below);
        if matches!(callee, Callee::Function(path, _) if self.text(path.at) == "sizeof") {
            return self.size_of(&arguments, span).at(span);
        }
        let explicit: Option<Vec<Node<'a>>> = match callee {
            Callee::Function(_, count) | Callee::Method(_, count) => {
                count.map(|count| arguments.drain(..count.min(arguments.len())).collect())
            }
            Callee::Constructor(_) => None,
        };
        for argument in &mut arguments {
            *argument = self.as_value(*argument);
        }
        let node = match callee {
            Callee::Function(path, _) => self.call(path, explicit.as_deref(), arguments, span),
            Callee::Constructor(ty) => self.constructor(ty, &mut arguments, span),
            Callee::Method(name, _) => {
                let object = self.pop_value();
                span = object.span().to(span);
                self.method_call(object, name, explicit.as_deref(), arguments, span)
            }
        };
        node.at(span)
    }

    /// `next` is the kind of the token after `span`. Returns where an operand starts, if one does.
    fn close_angles(&mut self, angled: Angled, below: usize, span: Span, next: u8) -> Option<u32> {
        let count = Some(self.stacks().operands.len().saturating_sub(below));
        let path = match (angled, next) {
            (Angled::Method(name), b'(') => return self.reopen_as_call(Callee::Method(name, count), below, span),
            (Angled::Name(path @ Path { symbol: Some(Symbol::Functions(_)), .. }), b'(') => {
                return self.reopen_as_call(Callee::Function(path, count), below, span);
            }
            (Angled::Method(_), _) => {
                self.operands_above(below);
                self.sink.error(Code::Syntax, span, "a method needs its arguments, in round brackets");
                return None;
            }
            (Angled::Name(path), _) => path,
        };
        let arguments = self.operands_above(below);
        let symbol = self.applied(path, &arguments, span);
        match (symbol, next) {
            (_, kinds::SCOPE) => {
                self.expressions.qualifier = Some((symbol, span.start));
                Some(span.end)
            }
            (Symbol::Type(ty, _), b'(') => self.reopen_as_call(Callee::Constructor(ty), below, span),
            (_, b'(') => {
                self.reopen_as_call(Callee::Function(Path { symbol: Some(symbol), ..path }, None), below, span)
            }
            _ => {
                let operand = self.named(Path { symbol: Some(symbol), ..path }, span);
                self.push(operand);
                None
            }
        }
    }

    fn reopen_as_call(&mut self, callee: Callee, below: usize, angled: Span) -> Option<u32> {
        self.stacks().open_bracket(Bracket::Call(callee, below), angled.start);
        Some(angled.end + 1)
    }

    /// What `path<arguments…>` means, unless it is a function.
    fn applied(&mut self, path: Path, arguments: &[Node<'a>], span: Span) -> Symbol {
        match (path.symbol, path.symbol.and_then(|symbol| self.family_of(symbol))) {
            _ if arguments.iter().any(|argument| argument.ty().is_error()) => {}
            (Some(Symbol::Template(template)), _) => {
                return Symbol::Type(self.instantiate(template, arguments, span), Modifiers::empty());
            }
            (_, Some(family)) => return self.instance(family, arguments, span),
            (None | Some(Symbol::Reported | Symbol::Type(Ty::ERROR, _)), _) => self.report_name(path, Wanted::Type),
            _ => self.sink.error(Code::WrongKindOfName, span, "this name is no template here"),
        }
        Symbol::Reported
    }

    /// `T[size]` in a cast. Each further size is of an inner array.
    fn array_operand(&mut self, ty: Ty, size: &Node<'a>, span: Span) -> Node<'a> {
        let Some(length) = self.array_length(size) else { return invalid(span) };
        let lengths: Vec<u32> = self.module.types.dimensions(ty).chain([length]).collect();
        let innermost = self.module.types.innermost(ty);
        type_operand(
            lengths.into_iter().rfold(innermost, |element, length| self.array_type(element, length, span)),
            span,
        )
    }
}
