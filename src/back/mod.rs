//! A valid tree to code. Each target owns its list of passes, its workarounds and its writer.

pub(crate) mod direct3d;
mod dual_source;
pub(crate) mod gl;
mod lowering;
pub(crate) mod text;

use std::sync::Arc;

pub(crate) use lowering::{Lowering, Observer, check_size};

use crate::config::Target;
use crate::diagnostic::Diagnostic;
use crate::reflect::naming::Naming;
use crate::reflect::{Bindings, Interface};
use crate::tree::Span;

/// Why a target cannot take a valid shader.
pub(crate) type Refusal = Box<Diagnostic<Span>>;

/// What a target makes of one stage before any link.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) enum Compiled {
    /// The compiler only validates.
    Nothing,
    Gl(gl::Written),
    Direct3d(Arc<direct3d::Compiled>),
}

/// Complete code for one stage.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) enum Finished {
    Text(String),
    Bytecode(Vec<u8>),
}

pub(crate) fn compile(
    mut lowering: Lowering<'_, '_>,
    naming: Naming<'_>,
    interface: &mut Interface,
) -> Result<(Compiled, Bindings), Refusal> {
    dual_source::fit_dual_source(&mut lowering, interface);
    match lowering.config.target {
        None => Ok((Compiled::Nothing, Bindings::new(interface, |block| block.is_active))),
        Some(target @ (Target::Essl | Target::Glsl(_))) => gl::compile(lowering, target, naming, interface)
            .map(|(written, bindings)| (Compiled::Gl(written), bindings)),
        Some(target @ (Target::Hlsl | Target::Dxbc)) => direct3d::compile(lowering, target, interface)
            .map(|(compiled, bindings)| (Compiled::Direct3d(Arc::new(compiled)), bindings)),
    }
}
