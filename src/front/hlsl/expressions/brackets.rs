//! What the brackets of an expression open, and what each makes when it closes.

use super::{Bracket, Prefix, is_type, only_starts_operand, type_operand};
use crate::diagnostic::Code;
use crate::front::hlsl::builtins::Template;
use crate::front::hlsl::names::Path;
use crate::front::hlsl::scopes::Symbol;
use crate::front::hlsl::{Builder, invalid};
use crate::front::kinds;
use crate::front::precedence::Precedence;
use crate::tree::{Node, Span, Ty};

#[derive(Clone, Copy)]
pub(in crate::front::hlsl) enum Callee {
    Function(Path),
    Constructor(Ty),
    /// The token of its name, and the type between its angle brackets. The object is the operand below the arguments.
    Method(u32, Option<Ty>),
}

#[derive(Clone, Copy)]
pub(in crate::front::hlsl) enum Angled {
    /// Absent if the author has given the template's name another meaning.
    Template(Option<&'static Template>),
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
            (b'<', Some(Symbol::Template(template))) => self.open_angles(Angled::Template(Some(template)), start),
            (b'<', _) => self.open_angles(Angled::Template(None), start),
            (b'(', Some(Symbol::Type(ty, _) | Symbol::Enumeration(ty, _))) => {
                self.open_call(Callee::Constructor(ty), start)
            }
            (b'(', Some(Symbol::Template(template))) => {
                let ty = self.instantiate(template, &[], Span::token(path.at));
                self.open_call(Callee::Constructor(ty), start);
            }
            (b'(', _) => self.open_call(Callee::Function(path), start),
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
            Bracket::Angles(angled, below) => {
                let arguments = self.operands_above(below);
                let ty = self.angled_type(angled, &arguments, span);
                match (angled, next) {
                    (Angled::Template(_), b'(') => self.open_call(Callee::Constructor(ty), start),
                    (Angled::Method(name), b'(') => self.open_call(Callee::Method(name, Some(ty)), start),
                    (Angled::Template(_), _) => self.push(type_operand(ty, span)),
                    (Angled::Method(_), _) => {
                        self.sink.error(Code::Syntax, span, "a method needs its arguments, in round brackets")
                    }
                }
                return (next == b'(').then_some(at + 2);
            }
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
        if matches!(callee, Callee::Function(path) if self.text(path.at) == "sizeof") {
            return self.size_of(&arguments, span).at(span);
        }
        for argument in &mut arguments {
            *argument = self.as_value(*argument);
        }
        let node = match callee {
            Callee::Function(path) => self.call(path, arguments, span),
            Callee::Constructor(ty) => self.constructor(ty, &mut arguments, span),
            Callee::Method(name, ty) => {
                let object = self.pop_value();
                span = object.span().to(span);
                self.method_call(object, name, ty, arguments, span)
            }
        };
        node.at(span)
    }

    fn angled_type(&mut self, angled: Angled, arguments: &[Node<'a>], span: Span) -> Ty {
        match (angled, arguments) {
            _ if arguments.iter().any(|argument| argument.ty().is_error()) => Ty::ERROR,
            (Angled::Template(Some(template)), _) => self.instantiate(template, arguments, span),
            (Angled::Template(None), _) => {
                self.refuse(Code::WrongKindOfName, span, "this name is no template here").ty()
            }
            (_, [only]) if is_type(only) && !only.ty().is_opaque() && only.ty() != Ty::VOID => only.ty(),
            _ => {
                self.refuse(Code::BadType, span, "this method takes one type of plain data in its angle brackets").ty()
            }
        }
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
