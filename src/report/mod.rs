//! Text for people: diagnostics with the source underlined, and descriptions of what the compiler sees in a shader.
//! The command and the npm package both show these.
//!
//! ```
//! use subtend::report::{Style, render};
//! use subtend::{Compiler, Spec, Stage};
//!
//! let errors = Compiler::new(Spec::WebGl1).compile(Stage::Vertex, "void main() { gl_PointSize = 1; }").unwrap_err();
//! assert!(render(&errors[0], Style::Plain).contains("1 | void main() { gl_PointSize = 1; }"));
//! ```

mod bounded;
pub mod calls;
mod changes;
pub mod dependencies;
mod diagnostics;
pub mod escape;
pub mod position;
mod render;
pub mod shadertoy;
mod sizes;
pub mod tree;

pub use changes::{Change, changes};
pub use diagnostics::{diagnostic_json, plain, related};
pub use render::{Style, render};
