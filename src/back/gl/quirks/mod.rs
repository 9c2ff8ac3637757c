//! All that exists only for the faults of some GL driver.

mod avoid_driver_faults;
mod gate_clip_distances;
mod relax_varyings;

pub(super) use avoid_driver_faults::avoid_driver_faults;
pub(super) use gate_clip_distances::gate_clip_distances;
pub(super) use relax_varyings::relax_varyings;
