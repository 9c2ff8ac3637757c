//! What a host decides before any shader arrives: the rules, limits, extensions and target.

mod extensions;
mod includes;
mod limits;
mod spec;
mod target;
mod workarounds;

use std::fmt;
use std::ops::Deref;
use std::sync::Arc;

pub use extensions::{Extension, Extensions};
pub use includes::{Include, IncludedFile, Includes};
pub use limits::{Limit, Limits};
pub use spec::{Spec, Stage, Version};
pub use target::{GlslVersion, Target};
pub use workarounds::{Workaround, Workarounds};

/// The version of this crate.
pub const VERSION: &str = env!("CARGO_PKG_VERSION");

/// What a compile depends on, apart from the stage and the source.
#[derive(Clone, Debug)]
pub(crate) struct Config {
    pub spec: Spec,
    pub limits: Limits,
    pub extensions: Extensions,
    pub target: Option<Target>,
    /// Macros as `NAME BODY` lines.
    pub defines: Vec<String>,
    /// Without this, `#include` is no directive of GLSL's.
    pub includes: Option<HostCode<dyn Includes>>,
    /// What is read before each shader, in order.
    pub preludes: Vec<IncludedFile>,
    pub line_directives: bool,
    pub lints: bool,
    pub restricts_timing: bool,
    pub refuses_double_underscores: bool,
    pub checks_uniform_packing: bool,
    pub workarounds: Workarounds,
    pub name_hash: Option<HostCode<NameHash>>,
    pub longest_name: Option<u32>,
}

pub(crate) type NameHash = dyn Fn(&str) -> u64 + Send + Sync;

impl Config {
    pub fn new(spec: Spec) -> Config {
        Config {
            spec,
            limits: Limits::default(),
            extensions: Extensions::default(),
            target: None,
            defines: Vec::new(),
            includes: None,
            preludes: Vec::new(),
            line_directives: false,
            lints: false,
            restricts_timing: false,
            refuses_double_underscores: false,
            checks_uniform_packing: true,
            workarounds: Workarounds::default(),
            name_hash: None,
            longest_name: None,
        }
    }
}

/// A function or plugin of the host's, in a form that lets its holder be `Clone` and `Debug`.
pub(crate) struct HostCode<T: ?Sized>(pub Arc<T>);

impl<T: ?Sized> Clone for HostCode<T> {
    fn clone(&self) -> Self {
        HostCode(Arc::clone(&self.0))
    }
}

impl<T: ?Sized> Deref for HostCode<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T: ?Sized> fmt::Debug for HostCode<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("..")
    }
}
