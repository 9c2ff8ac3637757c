//! Keeps FXC from handling a large array as a whole, which takes it time that grows with the square of the length.
//!
//! It does so to initialise a `static`, to pass or return an array, to copy one, and for a literal zero. A local that
//! only loops fill costs it next to nothing. `fixtures/draw/slow-large-*.frag` have the forms.

mod inline;
mod split_copies;

pub(crate) use inline::{Inlined, inline_users_of_large_arrays};
pub(crate) use split_copies::split_copies;

use crate::tree::{Module, Ty};

/// FXC takes some tens of milliseconds over this many components.
const LARGE: u64 = 256;

pub(super) fn is_large(module: &Module<'_>, ty: Ty) -> bool {
    ty.is_aggregate() && module.types.has_array(ty) && module.types.components(ty) > LARGE
}
