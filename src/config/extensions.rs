use std::fmt;

use super::{Spec, Version};

macro_rules! extensions {
    ($($variant:ident = $name:literal, $versions:pat,)*) => {
        /// An extension that adds to the shading language.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Extension {
            $(#[doc = concat!("`", $name, "`")] $variant,)*
        }

        impl Extension {
            /// Every supported extension.
            pub const ALL: &[Extension] = &[$(Extension::$variant,)*];

            /// The name in `#extension`, which is also its macro.
            pub fn name(self) -> &'static str {
                match self {
                    $(Extension::$variant => $name,)*
                }
            }

            fn extends(self, version: Version) -> bool {
                match self {
                    $(Extension::$variant => matches!(version, $versions),)*
                }
            }
        }
    };
}

extensions! {
    StandardDerivatives = "GL_OES_standard_derivatives", Version::Es100,
    FragDepth = "GL_EXT_frag_depth", Version::Es100,
    ShaderTextureLod = "GL_EXT_shader_texture_lod", Version::Es100,
    DrawBuffers = "GL_EXT_draw_buffers", Version::Es100,
    MultiDraw = "GL_ANGLE_multi_draw", Version::Es100 | Version::Es300,
    BlendFuncExtended = "GL_EXT_blend_func_extended", Version::Es100 | Version::Es300,
    Multiview = "GL_OVR_multiview2", Version::Es300,
    SampleVariables = "GL_OES_sample_variables", Version::Es300,
    MultisampleInterpolation = "GL_OES_shader_multisample_interpolation", Version::Es300,
    NoPerspective = "GL_NV_shader_noperspective_interpolation", Version::Es300,
    ConservativeDepth = "GL_EXT_conservative_depth", Version::Es300,
    ClipCullDistance = "GL_ANGLE_clip_cull_distance", Version::Es300,
}

impl Extension {
    /// The extension with this name in GLSL, such as `GL_EXT_draw_buffers`, or in WebGL, such as `WEBGL_draw_buffers`.
    /// As in `getExtension`, the case of a WebGL name does not count.
    pub fn from_name(name: &str) -> Option<Extension> {
        Extension::ALL.iter().copied().find(|it| it.name() == name || it.webgl_name().eq_ignore_ascii_case(name))
    }

    /// The name in `getExtension`.
    pub fn webgl_name(self) -> &'static str {
        match self {
            Extension::DrawBuffers => "WEBGL_draw_buffers",
            Extension::MultiDraw => "WEBGL_multi_draw",
            Extension::BlendFuncExtended => "WEBGL_blend_func_extended",
            Extension::ClipCullDistance => "WEBGL_clip_cull_distance",
            _ => self.name().trim_start_matches("GL_"),
        }
    }

    /// What stands for it in [`Extensions`].
    fn bit(self) -> u32 {
        1 << self as u32
    }

    /// The name that OpenGL ES has for it, which is also what ESSL output uses.
    pub(crate) fn native_name(self) -> &'static str {
        if self == Extension::ClipCullDistance { "GL_EXT_clip_cull_distance" } else { self.name() }
    }

    /// The extension that a shader means by `name`. Outside WebGL, its native name counts too.
    pub(crate) fn named_under(name: &str, spec: Spec) -> Option<Extension> {
        Extension::ALL.iter().copied().find(|it| it.name() == name || !spec.is_webgl() && it.native_name() == name)
    }

    /// Whether a shader of this version can have the extension under this spec.
    pub(crate) fn exists_in(self, spec: Spec, version: Version) -> bool {
        // WebGL 2.0 §5.1.2: what ESSL 3.00 absorbed is gone, for ESSL 1.00 shaders too.
        let absorbed = !self.extends(Version::Es300);
        self.extends(version) && !(absorbed && spec == Spec::WebGl2)
    }
}

impl fmt::Display for Extension {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// A set of extensions. The default is empty.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Extensions(u32);

impl Extensions {
    /// Every supported extension.
    pub fn all() -> Extensions {
        Extension::ALL.iter().copied().collect()
    }

    /// Whether the set holds `extension`.
    pub fn contains(self, extension: Extension) -> bool {
        self.0 & extension.bit() != 0
    }

    /// Adds or removes `extension`.
    pub fn set(&mut self, extension: Extension, present: bool) {
        self.0 = if present { self.0 | extension.bit() } else { self.0 & !extension.bit() };
    }

    /// The members, in the order of [`Extension::ALL`].
    pub fn iter(self) -> impl Iterator<Item = Extension> {
        Extension::ALL.iter().copied().filter(move |&extension| self.contains(extension))
    }
}

impl FromIterator<Extension> for Extensions {
    fn from_iter<I: IntoIterator<Item = Extension>>(extensions: I) -> Extensions {
        Extensions(extensions.into_iter().fold(0, |bits, extension| bits | extension.bit()))
    }
}

impl fmt::Debug for Extensions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}
