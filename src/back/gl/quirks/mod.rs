//! All that exists only for the faults of some GL driver.

mod avoid_driver_faults;
mod bound_outputs;
mod gate_clip_distances;
mod locate_output;
mod relax_varyings;
mod scalarize_constructors;
mod split_swizzled_assignments;
mod unswizzle_dynamic_indices;
mod use_unused_blocks;

pub(super) use avoid_driver_faults::avoid_driver_faults;
pub(super) use bound_outputs::{clamp_frag_depth, clamp_point_size, init_point_size};
pub(super) use gate_clip_distances::gate_clip_distances;
pub(super) use locate_output::locate_output;
pub(super) use relax_varyings::relax_varyings;
pub(super) use scalarize_constructors::scalarize_constructors;
pub(super) use split_swizzled_assignments::split_swizzled_assignments;
pub(super) use unswizzle_dynamic_indices::unswizzle_dynamic_indices;
pub(super) use use_unused_blocks::use_unused_blocks;
