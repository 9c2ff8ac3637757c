//! The interface of `mozangle::shaders` 0.7, so that an engine switches by changing one `use`.
//!
//! ```
//! use subtend::mozangle::shaders::{BuiltInResources, Output, ShaderValidator};
//!
//! const VERTEX_SHADER: u32 = 0x8B31;
//! let validator = ShaderValidator::for_webgl(VERTEX_SHADER, Output::Essl, &BuiltInResources::default()).unwrap();
//! let code = validator.compile_and_translate(&["uniform vec4 corner; void main() { gl_Position = corner; }"])?;
//! assert!(code.contains("gl_Position = _ucorner;"));
//! assert_eq!(validator.uniform_name_map()["corner"], "_ucorner");
//! # Ok::<(), &str>(())
//! ```

#![allow(non_snake_case)]

mod options;
mod resources;
mod validator;

pub use options::CompileOptions;
pub use resources::{BuiltInResources, ShHashFunction64};
pub use validator::{Output, ShaderSpec, ShaderValidator};

/// The same items, at the path that they have in `mozangle`.
pub mod shaders {
    pub use super::{
        BuiltInResources, CompileOptions, Output, ShHashFunction64, ShaderSpec, ShaderValidator, finalize, initialize,
    };
}

/// Always succeeds: there is no global state to set up.
pub fn initialize() -> Result<(), &'static str> {
    Ok(())
}

/// Always succeeds: there is no global state to free.
pub fn finalize() -> Result<(), &'static str> {
    Ok(())
}
