//! Declarations, by what they declare.

mod blocks;
mod functions;
mod interface;
mod layout;
mod qualifiers;
mod redeclarations;
mod types;
mod variables;

pub(super) use functions::Functions;

use super::syntax::{Pair, Rule};
use super::{Builder, span_of};
use qualifiers::Qualifiers;

impl Builder<'_, '_> {
    /// Everything before the names, or the whole of a function, block or default layout.
    #[inline(never)]
    pub(super) fn declaration(&mut self, pair: Pair<'_>) {
        let span = span_of(&pair);
        let mut parts = pair.into_inner();
        let (qualifiers, next) = self.leading_qualifiers(&mut parts);
        match next {
            None => self.default_layout(&qualifiers, span),
            Some(block) if block.as_rule() == Rule::interface_block => self.uniform_block(&qualifiers, block),
            Some(name) if self.redeclares_invariant(&qualifiers, &name) => {
                self.invariant_names(&qualifiers, name, parts)
            }
            Some(specifier) => {
                let specified = self.type_specifier(specifier, &qualifiers);
                match parts.next() {
                    Some(function) if function.as_rule() == Rule::function => {
                        self.function(&qualifiers, specified, function)
                    }
                    first => self.variables(&qualifiers, specified, first.into_iter().chain(parts)),
                }
            }
        }
    }

    /// The qualifiers that `parts` start with, and the pair after them.
    fn leading_qualifiers<'i>(&mut self, parts: &mut super::syntax::Pairs<'i>) -> (Qualifiers, Option<Pair<'i>>) {
        match parts.next() {
            Some(pair) if pair.as_rule() == Rule::qualifiers => (self.qualifiers(span_of(&pair)), parts.next()),
            other => (Qualifiers::default(), other),
        }
    }
}
