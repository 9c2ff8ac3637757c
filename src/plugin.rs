//! Built-ins that a host adds to the language. `docs/plugins.md` teaches them.
//!
//! ```
//! use subtend::plugin::{Declaration, Lowered, Plugin};
//! use subtend::tree::{Cx, Edit, Node, Ty};
//! use subtend::{Compiler, Spec, Stage, Target};
//!
//! struct Luminance;
//!
//! impl Plugin for Luminance {
//!     fn lower<'a>(&self, _: &Node<'a>, _: &mut Cx<'_, 'a, Edit>) -> Lowered<'a> {
//!         Lowered::Helper("float luminance(vec3 c) { return dot(c, vec3(0.2126, 0.7152, 0.0722)); }".into())
//!     }
//! }
//!
//! let declaration = Declaration::function("color.luminance", "luminance").overload(Ty::FLOAT, &[Ty::VEC3]);
//! let compiler = Compiler::new(Spec::WebGl1).target(Target::Essl).plugin(declaration, Luminance)?;
//! let shader = compiler.compile(Stage::Vertex, "attribute vec3 tint; void main() { gl_PointSize = luminance(tint); }")?;
//! assert!(shader.code().unwrap().contains("gl_PointSize = _uluminance(_utint);"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub use crate::front::plugin::{Call, Checked, Declaration, Lowered, Plugin, RegistrationError};
