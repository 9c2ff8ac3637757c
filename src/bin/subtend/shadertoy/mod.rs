//! Files written for Shadertoy, which declares their inputs and calls their `mainImage`.

use std::path::Path;

use subtend::IncludedFile;

pub const HINT: &str = "this looks like a Shadertoy file: give `--prelude shadertoy`";

/// Whether this value of `--prelude` means the built-in one. A file of that name is `./shadertoy`.
pub fn is_named_by(prelude: &Path) -> bool {
    prelude.as_os_str() == "shadertoy"
}

pub fn prelude() -> IncludedFile {
    IncludedFile { name: "<shadertoy>".to_owned(), text: include_str!("prelude.glsl").to_owned() }
}

/// Whether `text` has a function `mainImage`, and no `main`.
pub fn is_like(text: &str) -> bool {
    let has_function = |name: &str| {
        text.match_indices(name).any(|(at, _)| {
            text[..at].trim_end().ends_with("void") && text[at + name.len()..].trim_start().starts_with('(')
        })
    };
    has_function("mainImage") && !has_function("main")
}
