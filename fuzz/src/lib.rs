//! What the fuzz targets share.

#[path = "../../tests/support/invariants.rs"]
pub mod invariants;

use subtend::{Compiler, Extensions, Limits, Spec, Stage};

/// Low enough that reaching one is quick, so that a timeout means something is not bounded.
pub fn limits() -> Limits {
    let mut limits = Limits::default();
    (limits.max_tokens, limits.max_macro_work, limits.max_constant_folding) = (1 << 15, 1 << 17, 1 << 16);
    limits
}

/// The last byte chooses the stage and the rules, so that a fixture is a valid input as it is.
pub fn shader(data: &[u8]) -> (Compiler, Stage, String) {
    let (choice, source) = (data.last().copied().unwrap_or(0), String::from_utf8_lossy(data).into_owned());
    let spec = match (Spec::for_source(&source), choice == b'\t') {
        (Spec::WebGl1, true) => Spec::Gles2,
        (_, true) => Spec::Gles3,
        (spec, false) => spec,
    };
    let stage = if choice == b' ' { Stage::Vertex } else { Stage::Fragment };
    (Compiler::new(spec).extensions(Extensions::all()).limits(limits()), stage, source)
}
