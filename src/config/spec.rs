use std::fmt;

/// The rules that decide a shader's verdict.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Spec {
    /// WebGL 1.0: ESSL 1.00 within Appendix A.
    WebGl1,
    /// WebGL 2.0: ESSL 3.00, and ESSL 1.00 within Appendix A.
    WebGl2,
    /// OpenGL ES 2.0: ESSL 1.00 without WebGL's extra rules.
    Gles2,
    /// OpenGL ES 3.0: ESSL 3.00 and 1.00 without WebGL's extra rules.
    Gles3,
}

impl Spec {
    /// Every spec.
    pub const ALL: [Spec; 4] = [Spec::WebGl1, Spec::WebGl2, Spec::Gles2, Spec::Gles3];

    /// The name that the command line and the batch protocol use, such as `webgl2`.
    pub fn name(self) -> &'static str {
        match self {
            Spec::WebGl1 => "webgl1",
            Spec::WebGl2 => "webgl2",
            Spec::Gles2 => "gles2",
            Spec::Gles3 => "gles3",
        }
    }

    /// Whether WebGL's extra rules apply.
    pub fn is_webgl(self) -> bool {
        matches!(self, Spec::WebGl1 | Spec::WebGl2)
    }

    /// The newest language version that the spec accepts.
    pub fn newest_version(self) -> Version {
        match self {
            Spec::WebGl1 | Spec::Gles2 => Version::Es100,
            Spec::WebGl2 | Spec::Gles3 => Version::Es300,
        }
    }
}

/// A version of the OpenGL ES Shading Language.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Version {
    /// ESSL 1.00: `#version 100`, or no `#version` at all.
    Es100,
    /// ESSL 3.00: `#version 300 es`.
    Es300,
}

impl Version {
    /// The value of `__VERSION__`.
    pub fn number(self) -> u32 {
        match self {
            Version::Es100 => 100,
            Version::Es300 => 300,
        }
    }
}

impl fmt::Display for Version {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "ESSL {}.00", self.number() / 100)
    }
}

/// The pipeline stage that a shader is written for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Stage {
    /// Runs for each vertex.
    Vertex,
    /// Runs for each pixel.
    Fragment,
}

impl Stage {
    /// GL's `VERTEX_SHADER` or `FRAGMENT_SHADER`.
    pub fn gl_enum(self) -> u32 {
        match self {
            Stage::Vertex => 0x8B31,
            Stage::Fragment => 0x8B30,
        }
    }

    /// `vertex` or `fragment`.
    pub fn name(self) -> &'static str {
        match self {
            Stage::Vertex => "vertex",
            Stage::Fragment => "fragment",
        }
    }
}

impl fmt::Display for Stage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
