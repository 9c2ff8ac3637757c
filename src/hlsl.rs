//! Reads HLSL into the typed tree, and checks its entry points. `docs/hlsl-input.md` says what is covered.
//!
//! ```
//! use subtend::hlsl::{Checker, Include, IncludedFile, Stage};
//!
//! let checker = Checker::new("cs_6_0".parse()?).entry("blur").includes(|include: Include<'_>| match include.path {
//!     "size.hlsli" => Ok(IncludedFile { name: "size.hlsli".into(), text: "#define SIDE 8".into() }),
//!     _ => Err("there is no such file".to_owned()),
//! });
//! let shader = checker.check(
//!     r#"#include "size.hlsli"
//!     cbuffer Settings : register(b0) { float3 tint; float2 scale; }
//!     RWTexture2D<float3> image : register(u1);
//!
//!     [numthreads(SIDE, SIDE, 1)]
//!     void blur(uint2 at : SV_DispatchThreadID) { image[at] *= tint; }"#,
//! )?;
//!
//! let entry = &shader.entry_points[0];
//! assert_eq!((entry.stage, entry.threads), (Stage::Compute, Some([8, 8, 1])));
//! assert_eq!(entry.inputs[0].semantic, "SV_DispatchThreadID");
//! let settings = &shader.resources[entry.resources[0]];
//! assert_eq!((settings.constants[1].name.as_str(), settings.constants[1].offset), ("scale", 16));
//!
//! let refused = checker.check("void blur() {}").unwrap_err();
//! assert_eq!(refused[0].code.name(), "missing-attribute");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub use crate::config::{Include, IncludedFile, Includes};
pub use crate::front::hlsl::{
    Checker, Constant, Element, EntryPoint, LanguageVersion, Parsed, Profile, RegisterClass, Resource, Shader,
    ShaderModel, Stage, UnknownProfile,
};
