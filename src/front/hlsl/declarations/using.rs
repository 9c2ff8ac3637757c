//! `using`: another name for a type, a name from a namespace, or all of a namespace's names.

use super::Site;
use crate::front::hlsl::names::Wanted;
use crate::front::hlsl::scopes::Symbol;
use crate::front::hlsl::syntax::Pair;
use crate::front::hlsl::{Builder, LanguageVersion, span_of};
use crate::front::kinds;
use crate::tree::Span;

impl<'b> Builder<'_, 'b> {
    #[inline(never)]
    pub(in crate::front::hlsl) fn using(&mut self, pair: Pair<'b>) {
        let start = span_of(&pair).start;
        self.require_version(LanguageVersion::Hlsl2021, Span::token(start), "`using` declarations");
        let mut parts = pair.into_inner();
        if let Some(specifiers) = parts.next() {
            let specifiers = self.specifiers(specifiers);
            self.check_modifiers(&specifiers, Site::Typedef);
            let ty = self.declarator(&specifiers, start + 1, parts, Site::Typedef).ty;
            return self.declare_name(start + 1, Symbol::Type(ty, specifiers.modifiers));
        }
        let is_directive = self.kind(start + 1) == kinds::NAMESPACE;
        let path = self.path(start + 1 + u32::from(is_directive));
        match (path.symbol, is_directive) {
            (Some(Symbol::Namespace(namespace)), true) => {
                let count = self.scopes.import(namespace);
                self.charge_search(count, Span::token(path.at));
            }
            (_, true) => self.report_name(path, Wanted::Namespace),
            (Some(Symbol::Functions(set)), _) => {
                let own = self.overload_set(path.at);
                self.functions.borrowed.entry(own).or_default().push(set);
            }
            (None | Some(Symbol::Namespace(_)), _) => self.report_name(path, Wanted::Variable),
            (Some(symbol), _) => self.declare_name(path.at, symbol),
        }
    }
}
