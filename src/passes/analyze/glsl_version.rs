//! Which version of desktop GLSL, and which of its extensions, a shader needs.
//!
//! ```glsl
//! gl_FragColor = texture2D(map, uv);              // 1.10
//! gl_FragColor = texture2D(map, gl_PointCoord);   // 1.20
//! ```

use crate::config::{Extension, Stage, Version};
use crate::tree::{
    Builtin, BuiltinVariable, Cx, Flow, Kind, Level, Module, Node, Sampling, Scalar, Span, Storage, Traverser,
    Variable, walk,
};

/// Something that not every version of desktop GLSL has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Feature {
    /// What it is, in a few words.
    pub description: &'static str,
    /// The first version that has it built in.
    pub version: Option<u32>,
    /// The extension that brings it to earlier ones, and the first version that it applies to.
    pub extension: Option<(&'static str, u32)>,
}

const fn since(version: u32, description: &'static str) -> Feature {
    Feature { description, version: Some(version), extension: None }
}

impl Feature {
    const fn or(self, extension: &'static str, from: u32) -> Feature {
        Feature { extension: Some((extension, from)), ..self }
    }
}

const INVARIANCE: Feature = since(120, "`invariant`");
const POINT_COORD: Feature = since(120, "`gl_PointCoord`");
const MATRIX_FROM_MATRIX: Feature = since(120, "a matrix made of a matrix");
const ARRAY_COPIED_OUT: Feature = since(120, "an array as an `out` parameter");
const ESSL_300: Feature = since(130, "ESSL 3.00");
const TEXTURE_LOD: Feature = since(130, "GL_EXT_shader_texture_lod").or("GL_ARB_shader_texture_lod", 110);
const BLOCKS: Feature = since(140, "a uniform block").or("GL_ARB_uniform_buffer_object", 130);
const INSTANCE_ID: Feature = since(140, "`gl_InstanceID`");
const STRUCT_VARYING: Feature = since(150, "a varying that is a struct");
const FLOAT_BITS: Feature = since(330, "the bits of a float").or("GL_ARB_shader_bit_encoding", 150);
const LOCATION: Feature = since(330, "`layout(location)`").or("GL_ARB_explicit_attrib_location", 130);
const DUAL_SOURCE: Feature = since(330, "GL_EXT_blend_func_extended").or("GL_ARB_blend_func_extended", 130);
const SAMPLE_VARIABLES: Feature = since(400, "GL_OES_sample_variables").or("GL_ARB_sample_shading", 130);
const SAMPLE_MASK_IN: Feature =
    since(400, "`gl_SampleMaskIn` of GL_OES_sample_variables").or("GL_ARB_gpu_shader5", 150);
const INTERPOLATION: Feature = since(400, "GL_OES_shader_multisample_interpolation").or("GL_ARB_gpu_shader5", 150);
const CULL_DISTANCE: Feature =
    since(450, "`gl_CullDistance` of GL_ANGLE_clip_cull_distance").or("GL_ARB_cull_distance", 130);
const MULTIVIEW: Feature =
    Feature { description: "GL_OVR_multiview2", version: None, extension: Some(("GL_OVR_multiview2", 330)) };

/// The features that a module uses. What the writer can spell out in any version, such as `inverse`, is not one.
#[derive(Debug, Default)]
pub struct GlslNeeds {
    features: Vec<(Feature, Span)>,
}

impl GlslNeeds {
    /// Looks at the declarations and at all the code.
    pub fn new(module: &Module<'_>) -> GlslNeeds {
        let mut needs = GlslNeeds::default();
        needs.add(module.version == Some(Version::Es300), ESSL_300, Span::NONE);
        needs.add(module.view_count.is_some(), MULTIVIEW, Span::NONE);
        module.blocks().for_each(|(_, block)| needs.add(true, BLOCKS, block.span));
        module.variables().for_each(|(_, variable)| needs.declaration(module, variable));
        walk(module, &mut Search(&mut needs));
        needs
    }

    /// The lowest `#version` that has every feature built in. Level-of-detail lookups in ESSL 1.00 stay with their
    /// extension, so that an OpenGL 2.1 context can have them.
    pub fn lowest_version(&self) -> u32 {
        let version = |feature: &Feature| match (feature.version, feature.extension) {
            (Some(version), _) if *feature != TEXTURE_LOD => version,
            (_, extension) => extension.map_or(110, |(_, from)| from),
        };
        self.features.iter().map(|(feature, _)| version(feature)).fold(110, u32::max)
    }

    /// The extensions that `version` needs; or a feature that it cannot have, and its first use.
    pub fn extensions(&self, version: u32) -> Result<Vec<&'static str>, (Feature, Span)> {
        let mut extensions = Vec::new();
        for &(feature, span) in self.features.iter().filter(|(it, _)| it.version.is_none_or(|first| version < first)) {
            let (name, _) = feature.extension.filter(|&(_, from)| from <= version).ok_or((feature, span))?;
            extensions.extend((!extensions.contains(&name)).then_some(name));
        }
        Ok(extensions)
    }

    fn add(&mut self, is_used: bool, feature: Feature, span: Span) {
        if is_used && self.features.iter().all(|(known, _)| *known != feature) {
            self.features.push((feature, span));
        }
    }

    fn declaration(&mut self, module: &Module<'_>, variable: &Variable<'_>) {
        let is_varying = matches!(variable.storage, Storage::Input | Storage::Output);
        self.add(variable.is_invariant, INVARIANCE, variable.span);
        self.add(
            variable.storage.is_copied_out() && module.types.has_array(variable.ty),
            ARRAY_COPIED_OUT,
            variable.span,
        );
        self.add(is_varying && variable.ty.is_struct(), STRUCT_VARYING, variable.span);
        self.add(variable.location.is_some(), LOCATION, variable.span);
        self.add(variable.blend_index.is_some(), DUAL_SOURCE, variable.span);
        self.add(variable.sampling == Sampling::Sample, INTERPOLATION, variable.span);
        let features: &[Feature] = match variable.builtin {
            Some(BuiltinVariable::PointCoord) => &[POINT_COORD],
            Some(BuiltinVariable::InstanceId) => &[INSTANCE_ID],
            Some(BuiltinVariable::ViewId) => &[MULTIVIEW],
            Some(BuiltinVariable::CullDistance) => &[CULL_DISTANCE],
            Some(BuiltinVariable::SampleMaskIn) => &[SAMPLE_MASK_IN],
            Some(BuiltinVariable::SecondaryFragColor | BuiltinVariable::SecondaryFragData) => &[LOCATION, DUAL_SOURCE],
            Some(
                BuiltinVariable::SampleId
                | BuiltinVariable::SamplePosition
                | BuiltinVariable::SampleMask
                | BuiltinVariable::NumSamples,
            ) => &[SAMPLE_VARIABLES],
            _ => &[],
        };
        features.iter().for_each(|&feature| self.add(true, feature, variable.span));
    }
}

struct Search<'n>(&'n mut GlslNeeds);

impl<'a> Traverser<'a> for Search<'_> {
    fn pre(&mut self, node: &Node<'a>, cx: &mut Cx<'_, 'a>) -> Flow {
        use Builtin::*;
        let module = cx.module;
        let (is_used, feature) = match node.kind() {
            Kind::Construct([only]) => (only.ty().is_matrix() && node.ty().is_matrix(), MATRIX_FROM_MATRIX),
            Kind::Constant(values) => {
                let has_no_literal = |value: &Scalar| matches!(value, Scalar::Float(x) if !x.is_finite());
                (module.version == Some(Version::Es300) && values.iter().any(has_no_literal), FLOAT_BITS)
            }
            Kind::Builtin(Texture(lookup), _) if module.extensions.contains(Extension::ShaderTextureLod) => (
                lookup.level == Level::Gradient
                    || lookup.level == Level::Explicit && module.stage == Some(Stage::Fragment),
                TEXTURE_LOD,
            ),
            Kind::Builtin(
                FloatBitsToInt | FloatBitsToUint | IntBitsToFloat | UintBitsToFloat | PackHalf2x16 | UnpackHalf2x16,
                _,
            ) => (true, FLOAT_BITS),
            Kind::Builtin(op, _) => (op.interpolates(), INTERPOLATION),
            _ => return Flow::Children,
        };
        self.0.add(is_used, feature, node.span());
        Flow::Children
    }
}
