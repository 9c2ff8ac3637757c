//! A lowered tree to text. The writers print, and decide nothing.

mod cofactors;
pub(crate) mod dump;
pub(crate) mod glsl;
pub(crate) mod hlsl;
mod printer;
mod statements;
