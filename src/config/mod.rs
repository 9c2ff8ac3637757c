//! What a host decides before any shader arrives: the rules, limits, extensions and target.

mod extensions;
mod limits;
mod spec;
mod target;

pub use extensions::{Extension, Extensions};
pub use limits::{Limit, Limits};
pub use spec::{Spec, Stage, Version};
pub use target::Target;

/// What the preprocessor and the GLSL front end depend on, apart from the stage and the source.
#[derive(Clone, Debug)]
pub(crate) struct Config {
    pub spec: Spec,
    pub limits: Limits,
    pub extensions: Extensions,
    pub target: Option<Target>,
    /// Macros as `NAME BODY` lines.
    pub defines: Vec<String>,
    pub line_directives: bool,
}
