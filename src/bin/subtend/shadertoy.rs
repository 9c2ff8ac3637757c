//! `--prelude shadertoy`.

use std::path::Path;

pub use subtend::report::shadertoy::{is_like, prelude};

pub const HINT: &str = "this looks like a Shadertoy file: give `--prelude shadertoy`";

/// Whether this value of `--prelude` means the built-in one. A file of that name is `./shadertoy`.
pub fn is_named_by(prelude: &Path) -> bool {
    prelude.as_os_str() == "shadertoy"
}
