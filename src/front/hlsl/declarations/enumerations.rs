//! Enumerations. The type is its underlying integer type, and the values are constants.

use crate::diagnostic::Code;
use crate::front::hlsl::scopes::{Binding, Symbol};
use crate::front::hlsl::syntax::{Pair, Rule};
use crate::front::hlsl::{Builder, LanguageVersion, next_if, span_of};
use crate::front::kinds;
use crate::tree::{Scalar, Span, Ty};

impl Builder<'_, '_> {
    #[inline(never)]
    pub(super) fn enumeration(&mut self, pair: Pair<'_>) -> Ty {
        let start = span_of(&pair).start;
        self.require_version(LanguageVersion::Hlsl2017, Span::token(start), "enumerations");
        let is_scoped = self.kind(start + 1) == kinds::STRUCT;
        let mut parts = pair.into_inner();
        let ty = next_if(&mut parts, Rule::base).map_or(Ty::INT, |base| self.underlying_type(span_of(&base)));
        let (namespace, name_at) = (self.scopes.add_namespace(), start + 1 + u32::from(is_scoped));
        if self.kind(name_at) == kinds::NAME {
            self.declare_name(name_at, Symbol::Enumeration(ty, namespace));
        }
        // A scoped enumeration's names are plain only between its braces.
        if is_scoped {
            self.scopes.open();
        }
        let mut next = 0;
        for enumerator in parts {
            let at = span_of(&enumerator).start;
            if let Some(value) = enumerator.into_inner().next() {
                let value = self.expression(&value);
                next = self.constant_integer(&value, "the value of an enumerator").unwrap_or(next);
            }
            let value = self.converted(self.module.scalar(Scalar::Int(next as i32)), ty);
            let symbol = Symbol::Variable(self.constant_variable(self.name(at), value, Span::token(at)));
            self.declare_name(at, symbol);
            self.scopes.bind_in(namespace, self.name(at), Binding { symbol, span: Span::token(at) });
            next += 1;
        }
        if is_scoped {
            self.scopes.close();
        }
        ty
    }

    /// From `: uint`.
    fn underlying_type(&mut self, base: Span) -> Ty {
        let span = Span { start: base.start + 1, ..base };
        let (ty, _) = self.type_name(span);
        if ty.is_scalar() && ty.is_integer() {
            return ty;
        }
        if !ty.is_error() {
            self.sink.error(
                Code::BadType,
                span,
                format!("an enumeration needs an integer type, not {}", self.quoted(ty)),
            );
        }
        Ty::INT
    }
}
