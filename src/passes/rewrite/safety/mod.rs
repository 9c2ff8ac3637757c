//! What every target gets, so that a shader can read nothing that is not its own.

mod clamp_indices;
mod defer_initialisers;
mod hoist_case_declarations;
mod prune;
mod select_samplers;
mod zero_variables;

pub(crate) use clamp_indices::{Clamping, clamp_indices};
pub(crate) use defer_initialisers::{defer_initialisers, defer_initialisers_where};
pub(crate) use hoist_case_declarations::hoist_case_declarations;
pub(crate) use prune::prune;
pub(crate) use select_samplers::{SamplerArguments, sampler_number, select_samplers};
pub(crate) use zero_variables::{Zeroing, zero_variables};
