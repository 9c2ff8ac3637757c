//! Runs shaders without a GPU, to check what a translation means.
//!
//! It is the host of `examples/direct3d` in small: the same scene, textures and target. It shares no arithmetic, layout
//! or folding with the translator, so that one fault cannot be in both.

mod buffer;
mod bytecode;
mod check;
mod half;
mod lanes;
mod picture;
mod raster;
mod sampler_state;
mod scene;
mod texture;
mod tree;

pub use check::{Case, Expectation, check, check_untranslated};
pub use scene::Scene;

/// Why a run has no result.
type Fault = String;
