//! How a host gives the files that `#include` asks for.

/// What an `#include` asks for.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Include<'i> {
    /// The text between the quotes or angle brackets, exactly as written.
    pub path: &'i str,
    /// Whether it is written `<path>`.
    pub is_angled: bool,
    /// The names of the files being read: first the shader's own, last the one that has the directive.
    pub includers: &'i [&'i str],
}

/// The answer to an [`Include`].
#[derive(Clone, Debug)]
pub struct IncludedFile {
    /// What diagnostics call it. For `#pragma once`, two files are the same exactly when their names are.
    pub name: String,
    /// Its contents.
    pub text: String,
}

/// Gives the files that a shader includes. A closure can be one.
pub trait Includes: Send + Sync {
    /// The file, or in a few words why there is none.
    fn resolve(&self, include: Include<'_>) -> Result<IncludedFile, String>;
}

impl<F: Fn(Include<'_>) -> Result<IncludedFile, String> + Send + Sync> Includes for F {
    fn resolve(&self, include: Include<'_>) -> Result<IncludedFile, String> {
        self(include)
    }
}
