//! What compiling and linking return. All of it is owned, `Send` and `Sync`.

use std::borrow::Cow;
use std::sync::{Arc, OnceLock};

use crate::back::{Compiled, Finished, direct3d};
use crate::config::{Stage, Target, Version};
use crate::diagnostic::Diagnostics;
use crate::link::{Captured, FeedbackMode};
use crate::reflect::{Binding, BlockBinding, Interface, ProgramInterface, Reflection};

/// One valid stage. It can be linked any number of times.
#[derive(Clone, Debug)]
pub struct Shader {
    pub(crate) stage: Stage,
    pub(crate) version: Version,
    pub(crate) target: Option<Target>,
    pub(crate) reflection: Arc<Reflection>,
    pub(crate) warnings: Diagnostics,
    pub(crate) compiled: Compiled,
}

impl Shader {
    /// The stage that it was compiled as.
    pub fn stage(&self) -> Stage {
        self.stage
    }

    /// The language version that it is written in.
    pub fn version(&self) -> Version {
        self.version
    }

    /// Everything that it declares for the host and the other stage.
    pub fn interface(&self) -> &Interface {
        &self.reflection.interface
    }

    /// Its ESSL or GLSL, which is complete without a link. For Direct3D, see [`Compiler::link`](crate::Compiler::link).
    pub fn code(&self) -> Option<&str> {
        match &self.compiled {
            Compiled::Gl(written) => Some(&written.code),
            Compiled::Nothing | Compiled::Direct3d(_) => None,
        }
    }

    /// What is doubtful about it.
    pub fn warnings(&self) -> &Diagnostics {
        &self.warnings
    }
}

/// Complete code for one stage, and where each active value goes.
#[derive(Clone, Debug)]
pub struct Translation {
    pub(crate) code: Finished,
    pub(crate) attributes: Vec<Binding>,
    pub(crate) reflection: Arc<Reflection>,
}

impl Translation {
    /// The HLSL, ESSL or GLSL; empty for bytecode, and if the compiler has no target.
    pub fn code(&self) -> &str {
        if let Finished::Text(text) = &self.code { text } else { "" }
    }

    /// For [`Target::Dxbc`]: what `CreateVertexShader` and its like take. Empty for any other target.
    pub fn bytecode(&self) -> &[u8] {
        if let Finished::Bytecode(bytes) = &self.code { bytes } else { &[] }
    }

    /// The code for people to read: text as it is, and bytecode disassembled.
    pub fn listing(&self) -> Cow<'_, str> {
        match &self.code {
            Finished::Text(text) => text.into(),
            Finished::Bytecode(bytes) => direct3d::listing(bytes).into(),
        }
    }

    /// The attributes, with their locations.
    pub fn attributes(&self) -> &[Binding] {
        &self.attributes
    }

    /// The uniforms that are no samplers and in no block. On Direct3D they are in `b0`.
    pub fn uniforms(&self) -> &[Binding] {
        &self.reflection.bindings.uniforms
    }

    /// The samplers, with their registers.
    pub fn samplers(&self) -> &[Binding] {
        &self.reflection.bindings.samplers
    }

    /// The uniform blocks.
    pub fn blocks(&self) -> &[BlockBinding] {
        &self.reflection.bindings.blocks
    }

    /// The colour outputs, with their locations. Without any, the host should leave the targets as they are.
    pub fn outputs(&self) -> &[Binding] {
        &self.reflection.bindings.outputs
    }

    /// The values that the host must supply itself: on Direct3D at `b1`, in ESSL and GLSL as uniforms.
    pub fn driver_constants(&self) -> &[Binding] {
        &self.reflection.bindings.driver
    }

    /// For Direct3D: the bytes of `b0`, which is a multiple of 16.
    pub fn uniform_buffer_size(&self) -> u64 {
        self.reflection.bindings.uniform_bytes.next_multiple_of(16)
    }

    /// For Direct3D: the bytes of `b1`, which is a multiple of 16.
    pub fn driver_buffer_size(&self) -> u64 {
        self.driver_constants().iter().map(Binding::end).max().map_or(0, u64::from).next_multiple_of(16)
    }
}

/// Two stages that fit together. It answers the GL API by itself, so the [`Shader`]s can be dropped.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Program {
    /// The vertex shader.
    pub vertex: Translation,
    /// The fragment shader.
    pub fragment: Translation,
    /// For Direct3D, if the vertex shader writes `gl_PointSize`: the geometry shader to bind when drawing points.
    pub geometry: Option<Translation>,
    /// What transform feedback captures, in the order that the host gave.
    pub feedback: Vec<Captured>,
    /// How that is spread over buffers.
    pub feedback_mode: FeedbackMode,
    pub(crate) interface: OnceLock<ProgramInterface>,
}

impl Program {
    /// Its active attributes, uniforms, blocks and outputs, and their lookup by name. The first call makes the lists.
    pub fn interface(&self) -> &ProgramInterface {
        let stages = [&*self.vertex.reflection, &*self.fragment.reflection];
        self.interface.get_or_init(|| ProgramInterface::new(&self.vertex.attributes, stages))
    }
}
