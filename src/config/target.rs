/// The language to translate to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Target {
    /// HLSL for Direct3D 11: shader model 5 on FXC, 6 on DXC.
    Hlsl,
    /// Bytecode for Direct3D 11, in shader model 5.0, which needs no FXC. It binds as HLSL does.
    Dxbc,
    /// GLSL ES, in the version of the source.
    Essl,
    /// Desktop GLSL.
    Glsl(GlslVersion),
}

impl Target {
    /// Whether it is for Direct3D, where values are bound by register and a stage is complete only after a link.
    pub fn is_direct3d(self) -> bool {
        match self {
            Target::Hlsl | Target::Dxbc => true,
            Target::Essl | Target::Glsl(_) => false,
        }
    }
}

/// A version of desktop GLSL. From 1.30 on, the code uses nothing that a core profile lacks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[allow(missing_docs)]
pub enum GlslVersion {
    /// The lowest that each shader needs, from 1.10 up, for a compatibility context.
    Compatibility,
    V130,
    V140,
    V150,
    V330,
    V400,
    V410,
    V420,
    V430,
    V440,
    V450,
}

impl GlslVersion {
    /// Every version.
    pub const ALL: [GlslVersion; 11] = {
        use GlslVersion::*;
        [Compatibility, V130, V140, V150, V330, V400, V410, V420, V430, V440, V450]
    };

    /// The name that the command line and the batch protocol use: `compatibility`, or the number.
    pub fn name(self) -> &'static str {
        match self {
            GlslVersion::Compatibility => "compatibility",
            GlslVersion::V130 => "130",
            GlslVersion::V140 => "140",
            GlslVersion::V150 => "150",
            GlslVersion::V330 => "330",
            GlslVersion::V400 => "400",
            GlslVersion::V410 => "410",
            GlslVersion::V420 => "420",
            GlslVersion::V430 => "430",
            GlslVersion::V440 => "440",
            GlslVersion::V450 => "450",
        }
    }

    /// The number after `#version`, unless that depends on the shader.
    pub fn number(self) -> Option<u32> {
        self.name().parse().ok()
    }
}
