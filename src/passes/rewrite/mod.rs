//! Passes that change a tree. Each keeps its meaning, or gives one to what GLSL leaves undefined.
//!
//! They know no target. Each target lists the ones that it needs, and keeps its own workarounds.

mod around_main;
pub(crate) mod emulate;
mod globals;
mod lower_plugins;
pub(crate) mod normalize;
mod rename_function;
pub(crate) mod safety;

pub use around_main::{append_to_main, ensure_main, prepend_to_main};
pub use globals::{add_global, add_uniform, builtin_variable, host_constant};
pub(crate) use lower_plugins::lower_plugins;
pub use normalize::unfold;
pub use rename_function::rename_function;
