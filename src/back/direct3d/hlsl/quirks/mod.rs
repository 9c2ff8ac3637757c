//! All that exists only for FXC or DXC. Each pass names the compiler, the symptom and the fixture that shows it.

mod bound_loops;
mod defer_aggregates;
mod drop_else;
mod drop_last_continues;
mod fill_arrays;
mod flow_hints;
mod guard_carried_values;
mod guard_first_elements;
mod guard_jumps;
mod guard_signs;
mod hidden;
mod hide_indices;
mod keep_nans;
mod large_arrays;
mod merge_returns_near_loops;
mod split_structs;

pub(super) use bound_loops::bound_loops;
pub(super) use defer_aggregates::defer_aggregates;
pub(super) use drop_else::drop_else;
pub(super) use drop_last_continues::drop_last_continues;
pub(super) use fill_arrays::fill_arrays;
pub(super) use flow_hints::add_flow_hints;
pub(super) use guard_carried_values::guard_carried_values;
pub(super) use guard_first_elements::guard_first_elements;
pub(super) use guard_jumps::guard_jumps;
pub(super) use guard_signs::guard_signs;
pub(super) use hidden::hidden_zero;
pub(super) use hide_indices::hide_indices;
pub(super) use keep_nans::keep_nans;
pub(super) use large_arrays::{Inlined, inline_users_of_large_arrays, split_copies};
pub(super) use merge_returns_near_loops::merge_returns_near_loops;
pub(super) use split_structs::split_structs;
