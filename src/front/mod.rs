//! Tokens to a typed tree.

pub(crate) mod glsl;
mod kinds;
mod nesting;
