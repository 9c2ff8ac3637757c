//! Tokens to a typed tree.

mod expectation;
pub(crate) mod glsl;
pub(crate) mod hlsl;
mod kinds;
mod nesting;
mod operators;
