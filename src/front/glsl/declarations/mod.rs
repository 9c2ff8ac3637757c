//! Declarations, by what they declare.

mod blocks;
mod functions;
mod interface;
mod layout;
mod qualifiers;
mod redeclarations;
mod structures;
mod types;
mod variables;

pub(super) use functions::Functions;

use super::syntax::{Cursor, Pair};
use super::{Builder, span_of};
use crate::front::kinds::NAME;

impl Builder<'_, '_> {
    /// Everything before the names, or the whole of a function, block or default layout.
    #[inline(never)]
    pub(super) fn declaration(&mut self, pair: Pair<'_>) {
        let span = span_of(&pair);
        let cursor = &mut Cursor::new(pair);
        let qualifiers = &self.qualifiers(cursor);
        if cursor.sees([b';']) {
            self.default_layout(qualifiers, span);
        } else if cursor.sees([NAME, b'{']) {
            self.uniform_block(qualifiers, cursor);
        } else if self.redeclares_invariant(qualifiers, cursor) {
            self.invariant_names(qualifiers, cursor);
        } else {
            let specified = self.type_specifier(cursor, qualifiers);
            match cursor.sees([NAME, b'(']) {
                true => self.function(qualifiers, specified, cursor),
                false => self.variables(qualifiers, specified, cursor),
            }
        }
    }
}
