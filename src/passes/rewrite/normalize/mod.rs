//! Normal forms: each pass removes a construct that some target lacks.

mod drop_divergent_gradients;
mod flatten_chains;
mod guard_rest;
mod instantiate;
mod leave_loops_after_discard;
mod lower_switches;
mod mark_effects;
mod merge_returns;
mod read_in_place;
mod simplify_loops;
mod unfold;

pub(crate) use drop_divergent_gradients::drop_divergent_gradients;
pub(crate) use flatten_chains::{Chains, flatten_chains};
use guard_rest::guard_rest;
pub(crate) use guard_rest::replace_jumps;
pub(crate) use instantiate::{Substitutes, instantiate};
pub(crate) use leave_loops_after_discard::leave_loops_after_discard;
pub(crate) use lower_switches::lower_switches;
pub(crate) use mark_effects::mark_effects;
pub(crate) use merge_returns::merge_returns;
pub(crate) use read_in_place::read_in_place;
pub(crate) use simplify_loops::has_jump;
pub use unfold::unfold;
pub(crate) use unfold::{pin, unfold_marked};
