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

use super::Builder;
use super::syntax::{Cursor, Pair};
use crate::front::kinds::{NAME, PRECISION};
use crate::tree::Span;

impl Builder<'_, '_> {
    #[inline(never)]
    pub(super) fn lone_declaration(&mut self, pair: Pair<'_>) {
        self.declaration(&mut Cursor::new(pair));
    }

    /// Reads all that comes before the names, which tells what is declared.
    #[inline(never)]
    pub(super) fn declaration(&mut self, cursor: &mut Cursor<'_>) {
        let start = cursor.at;
        let qualifiers = &self.qualifiers(cursor);
        if cursor.take_if(PRECISION) {
            self.default_precision(cursor);
        } else if cursor.sees([b';']) {
            self.default_layout(qualifiers, Span { start, end: cursor.at + 1 });
        } else if cursor.sees([NAME, b'{']) {
            self.uniform_block(qualifiers, cursor);
        } else if self.redeclares_invariant(qualifiers, cursor) {
            self.invariant_names(qualifiers, cursor);
        } else {
            let specified = self.type_specifier(cursor, qualifiers);
            if cursor.sees([NAME, b'(']) {
                return self.function(qualifiers, specified, cursor);
            }
            self.variables(qualifiers, specified, cursor);
        }
        cursor.end_declaration();
    }
}
