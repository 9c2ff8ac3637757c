//! Moves the initialiser of each global array or struct that is written into `main`.
//!
//! If one is copied into just once, DXC forgets its initialiser: `fixtures/draw/globals-copied-once.frag`.

use crate::passes::rewrite::safety::defer_initialisers_where;
use crate::tree::Module;

pub(crate) fn defer_aggregates(module: &mut Module<'_>) {
    defer_initialisers_where(module, |variable, _| variable.ty.is_aggregate() && variable.is_statically_written);
}
