//! Files written for Shadertoy, which declares their inputs and calls their `mainImage`.

use crate::config::IncludedFile;

/// What to give [`Compiler::prelude`](crate::Compiler::prelude). It is ESSL 3.00.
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
