//! Named types, arrays, and the bounds on any type.

use super::Modifiers;
use crate::diagnostic::{Code, Diagnostic};
use crate::front::hlsl::names::Wanted;
use crate::front::hlsl::scopes::Symbol;
use crate::front::hlsl::syntax::Pair;
use crate::front::hlsl::{Builder, span_of};
use crate::tree::{Node, Span, Ty};

impl<'a> Builder<'a, '_> {
    /// The type that the tokens name, and the modifiers that a `typedef` has given it.
    pub(in crate::front::hlsl) fn type_name(&mut self, span: Span) -> (Ty, Modifiers) {
        let path = self.path(span.start);
        let hidden = self.scopes.hidden_structs.get(&self.name(path.at));
        let ty = match (path.symbol, hidden) {
            (Some(Symbol::Template(_)), _) => self.type_at(span),
            _ if path.at + 1 < span.end => self.type_at(span),
            (Some(Symbol::Type(ty, modifiers)), _) => return (ty, modifiers),
            (Some(Symbol::Enumeration(ty, _)), _) | (Some(_), Some(&ty)) => ty,
            _ => {
                self.report_name(path, Wanted::Type);
                Ty::ERROR
            }
        };
        (ty, Modifiers::empty())
    }

    /// `element[size]`.
    pub(super) fn sized(&mut self, element: Ty, size: Pair<'_>, may_be_open: bool) -> Ty {
        let span = span_of(&size);
        let length = match size.into_inner().next() {
            Some(size) => {
                let size = self.expression(&size);
                self.array_length(&size)
            }
            None if may_be_open => Some(0),
            None => {
                self.sink.error(Code::BadArraySize, span, "this array needs a size");
                None
            }
        };
        length.map_or(Ty::ERROR, |length| self.array_type(element, length, span))
    }

    pub(in crate::front::hlsl) fn array_length(&mut self, size: &Node<'a>) -> Option<u32> {
        let length = self.constant_integer(size, "an array's size")?;
        if length < 1 {
            self.sink.error(
                Code::BadArraySize,
                size.span(),
                format!("an array's size must be at least 1, not {length}"),
            );
        }
        (length >= 1).then_some(length as u32)
    }

    pub(in crate::front::hlsl) fn array_type(&mut self, element: Ty, length: u32, at: Span) -> Ty {
        if element.is_error() || !self.check_depth(1 + self.module.types.dimensions(element).count(), "arrays", at) {
            return Ty::ERROR;
        }
        let ty = self.module.types.array(element, length);
        self.within_size(ty, at)
    }

    /// Everything that recurses over a type, or searches outwards through namespaces, relies on this.
    pub(in crate::front::hlsl) fn check_depth(&mut self, depth: usize, what: &str, at: Span) -> bool {
        let limit = self.options.limits.max_struct_nesting;
        if depth > limit as usize {
            let error = Diagnostic::error(Code::StructTooDeep, at, format!("{what} are nested {depth} deep here"));
            self.sink.report(error.limit("MaxStructNesting", limit));
        }
        depth <= limit as usize
    }

    pub(super) fn within_size(&mut self, ty: Ty, at: Span) -> Ty {
        let (bytes, limit) =
            (self.module.types.components(ty).saturating_mul(4), self.options.limits.max_variable_size);
        if bytes <= limit.into() {
            return ty;
        }
        let error = Diagnostic::error(Code::VariableTooLarge, at, format!("{} takes {bytes} bytes", self.quoted(ty)));
        self.sink.report(error.limit("MaxVariableSize", limit));
        Ty::ERROR
    }
}
