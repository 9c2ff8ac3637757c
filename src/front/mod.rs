//! Tokens to a typed tree.

pub(crate) mod glsl;
pub(crate) mod hlsl;
mod kinds;
mod nesting;
mod operators;
