//! Source text to a typed tree.

pub(crate) mod call_chains;
mod expectation;
pub(crate) mod flow;
pub(crate) mod glsl;
pub(crate) mod hlsl;
mod kinds;
pub(crate) mod mention;
mod nesting;
mod operators;
pub(crate) mod plugin;
mod precedence;
pub(crate) mod preprocess;
