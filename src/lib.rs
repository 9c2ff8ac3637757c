//! Validates WebGL shaders, and translates them to HLSL, Direct3D 11 bytecode, ESSL or desktop GLSL.
//!
//! ```
//! use subtend::{Compiler, LinkOptions, Spec, Stage, Target};
//!
//! let compiler = Compiler::new(Spec::WebGl1).target(Target::Hlsl);
//! let vertex = compiler.compile(Stage::Vertex, "attribute vec4 corner; void main() { gl_Position = corner; }")?;
//! let fragment = compiler.compile(Stage::Fragment, "uniform lowp vec4 tint; void main() { gl_FragColor = tint; }")?;
//! let program = compiler.link(&vertex, &fragment, &LinkOptions::default().bind_attribute("corner", 3))?;
//!
//! assert!(program.vertex.code().contains("float4 v_corner : TEXCOORD3"));
//! assert_eq!(program.fragment.uniforms()[0].name, "tint");
//!
//! let refused = compiler.compile(Stage::Vertex, "void main() {\n  gl_PointSize = 1;\n}").unwrap_err();
//! assert!(refused.info_log().starts_with("ERROR: 0:2: expected `float`, found `int`"));
//! # Ok::<(), subtend::Diagnostics>(())
//! ```
//!
//! | to | see |
//! |---|---|
//! | compile and link | [`Compiler`], then [`Shader`] and [`Program`] |
//! | answer `getActiveUniform` and its like | [`Program::interface`], and [`reflect`] |
//! | move over from the `mozangle` crate | [`mozangle`] |
//! | read or rewrite a shader | [`tree`], [`passes`] and [`write`](mod@write) |
//! | add a built-in | [`plugin`] |
//! | check HLSL | [`hlsl`] |

#![forbid(unsafe_code)]
#![warn(missing_docs)]

mod back;
#[cfg(feature = "batch")]
pub mod batch;
mod compiler;
mod config;
mod diagnostic;
mod front;
pub mod hlsl;
#[cfg(feature = "json")]
pub mod json;
mod link;
pub mod mozangle;
pub mod passes;
pub mod plugin;
pub mod reflect;
#[cfg(feature = "report")]
pub mod report;
mod source;
pub mod tree;
pub mod write;

#[cfg(feature = "serde")]
pub use compiler::{CacheKey, LoadError};
pub use compiler::{Compiler, Program, Shader, Snapshot, Translation};
pub use config::{
    Extension, Extensions, GlslVersion, Include, IncludedFile, Includes, Limit, Limits, Spec, Stage, Target, VERSION,
    Version, Workaround, Workarounds,
};
pub use diagnostic::{Code, Diagnostic, Diagnostics, Severity};
pub use front::mention::{Cursor, Mention};
pub use link::{Captured, FeedbackMode, FeedbackPiece, LinkOptions};
pub use source::{Location, Source};

/// The examples in the manual are tests.
#[cfg(doctest)]
#[doc = concat!(include_str!("../docs/embedding.md"), include_str!("../docs/traversers.md"), include_str!("../docs/plugins.md"))]
#[doc = concat!(include_str!("../docs/hlsl-input.md"), include_str!("../docs/bytecode.md"))]
#[doc = concat!(include_str!("../docs/workarounds.md"), include_str!("../docs/passes.md"))]
struct Manual;
