//! A lowered tree to text. The writers print, and decide nothing.

pub(crate) mod hlsl;
mod printer;
mod statements;
