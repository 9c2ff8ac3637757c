//! Every integration test, in one binary so that it is linked once. `cargo test --test suite NAME` runs a part.

#[path = "../generator/mod.rs"]
mod generator;
#[path = "../support/mod.rs"]
mod support;

mod additions;
mod bounds;
#[cfg(feature = "cli")]
mod bytecode;
mod command_line;
#[cfg(feature = "cli")]
mod diagnostics;
mod drawing;
mod embedding;
mod emulations;
mod extending;
mod hlsl_api;
mod hlsl_limits;
mod hlsl_round_trip;
mod hlsl_verdicts;
mod includes;
#[cfg(feature = "cli")]
mod language_server;
mod layers;
mod lints;
mod mentions;
mod oracle;
mod outputs;
mod passes;
mod program;
mod proofs;
mod properties;
mod snapshots;
#[cfg(feature = "serde")]
mod storage;
mod verdicts;
mod workarounds;
