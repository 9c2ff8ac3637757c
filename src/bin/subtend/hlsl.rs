//! HLSL as input.

use clap::Args;

#[derive(Args)]
pub struct Options {}
