//! Every built-in variable and constant: ESSL 1.00 §7, ESSL 3.00 §7 and the extensions.

use crate::config::Extension::{
    self, BlendFuncExtended, ClipCullDistance, DrawBuffers, MultiDraw, MultisampleInterpolation, Multiview,
    SampleVariables,
};
use crate::config::{Limit, Limits, Stage, Version};
use crate::front::glsl::Builder;
use crate::front::glsl::scopes::Symbol;
use crate::tree::BuiltinVariable::{self, *};
use crate::tree::Precision::{self, High, Low, Medium};
use crate::tree::Storage::{self, Input, Output, Uniform};
use crate::tree::builtins::{ANY, Needs, V100, V300};
use crate::tree::{Field, Module, Name, Scalar, Span, Ty, Variable, VariableId};

type Entry = (&'static str, BuiltinVariable, Needs, Storage, Precision, Ty);

/// An array's entry has its element type; `builtin_type` knows the length.
const VARIABLES: &[Entry] = &[
    ("gl_Position", Position, ANY.vertex(), Output, High, Ty::VEC4),
    ("gl_PointSize", PointSize, V100.vertex(), Output, Medium, Ty::FLOAT),
    ("gl_PointSize", PointSize, V300.vertex(), Output, High, Ty::FLOAT),
    ("gl_VertexID", VertexId, V300.vertex(), Input, High, Ty::INT),
    ("gl_InstanceID", InstanceId, V300.vertex(), Input, High, Ty::INT),
    ("gl_DrawID", DrawId, ANY.vertex().with(MultiDraw), Uniform, High, Ty::INT),
    ("gl_ViewID_OVR", ViewId, V300.with(Multiview), Uniform, High, Ty::UINT),
    ("gl_ClipDistance", ClipDistance, V300.vertex().with(ClipCullDistance), Output, High, Ty::FLOAT),
    ("gl_ClipDistance", ClipDistance, V300.fragment().with(ClipCullDistance), Input, High, Ty::FLOAT),
    ("gl_CullDistance", CullDistance, V300.vertex().with(ClipCullDistance), Output, High, Ty::FLOAT),
    ("gl_CullDistance", CullDistance, V300.fragment().with(ClipCullDistance), Input, High, Ty::FLOAT),
    ("gl_FragCoord", FragCoord, V100.fragment(), Input, Medium, Ty::VEC4),
    ("gl_FragCoord", FragCoord, V300.fragment(), Input, High, Ty::VEC4),
    ("gl_FrontFacing", FrontFacing, ANY.fragment(), Input, Precision::None, Ty::BOOL),
    ("gl_PointCoord", PointCoord, ANY.fragment(), Input, Medium, Ty::VEC2),
    ("gl_FragColor", FragColor, V100.fragment(), Output, Medium, Ty::VEC4),
    ("gl_FragData", FragData, V100.fragment(), Output, Medium, Ty::VEC4),
    ("gl_SecondaryFragColorEXT", SecondaryFragColor, V100.fragment().with(BlendFuncExtended), Output, Medium, Ty::VEC4),
    ("gl_SecondaryFragDataEXT", SecondaryFragData, V100.fragment().with(BlendFuncExtended), Output, Medium, Ty::VEC4),
    ("gl_FragDepthEXT", FragDepth, V100.fragment().with(Extension::FragDepth), Output, High, Ty::FLOAT),
    ("gl_FragDepth", FragDepth, V300.fragment(), Output, High, Ty::FLOAT),
    ("gl_SampleID", SampleId, V300.fragment().with(SampleVariables), Input, Low, Ty::INT),
    ("gl_SamplePosition", SamplePosition, V300.fragment().with(SampleVariables), Input, Medium, Ty::VEC2),
    ("gl_SampleMaskIn", SampleMaskIn, V300.fragment().with(SampleVariables), Input, High, Ty::INT),
    ("gl_SampleMask", SampleMask, V300.fragment().with(SampleVariables), Output, High, Ty::INT),
    ("gl_NumSamples", NumSamples, V300.fragment().with(SampleVariables), Uniform, Low, Ty::INT),
    ("gl_DepthRange", DepthRange, ANY, Uniform, Precision::None, Ty::VOID),
];

/// Without a value here, a constant has that of the limit of its name.
const CONSTANTS: &[(&str, Needs, Option<Scalar>)] = &[
    ("gl_MaxVertexAttribs", ANY, None),
    ("gl_MaxVertexUniformVectors", ANY, None),
    ("gl_MaxFragmentUniformVectors", ANY, None),
    ("gl_MaxVertexTextureImageUnits", ANY, None),
    ("gl_MaxTextureImageUnits", ANY, None),
    ("gl_MaxCombinedTextureImageUnits", ANY, None),
    ("gl_MaxDrawBuffers", ANY, None),
    ("gl_MaxVaryingVectors", V100, None),
    ("gl_MaxVertexOutputVectors", V300, None),
    ("gl_MaxFragmentInputVectors", V300, None),
    ("gl_MinProgramTexelOffset", V300, None),
    ("gl_MaxProgramTexelOffset", V300, None),
    ("gl_MaxDualSourceDrawBuffersEXT", ANY.with(BlendFuncExtended), None),
    ("gl_MaxSamples", V300.with(SampleVariables), None),
    ("gl_MaxClipDistances", V300.with(ClipCullDistance), None),
    ("gl_MaxCullDistances", V300.with(ClipCullDistance), None),
    ("gl_MaxCombinedClipAndCullDistances", V300.with(ClipCullDistance), None),
    ("gl_MinFragmentInterpolationOffset", V300.with(MultisampleInterpolation), Some(Scalar::Float(-0.5))),
    ("gl_MaxFragmentInterpolationOffset", V300.with(MultisampleInterpolation), Some(Scalar::Float(0.4375))),
    ("gl_FragmentInterpolationOffsetBits", V300.with(MultisampleInterpolation), Some(Scalar::Int(4))),
];

const DEPTH_RANGE_TYPE: &str = "gl_DepthRangeParameters";

pub(super) fn all() -> impl Iterator<Item = (&'static str, Needs)> {
    VARIABLES.iter().map(|entry| (entry.0, entry.2)).chain(CONSTANTS.iter().map(|entry| (entry.0, entry.1)))
}

impl Builder<'_, '_> {
    /// Declares the built-in variable, constant or type that token `at` names, if there is one.
    pub(in crate::front::glsl) fn builtin_symbol(&mut self, at: u32) -> Option<Symbol> {
        let (text, name, span) = (self.text(at), self.name(at), Span::token(at));
        if !text.starts_with("gl_") {
            return None;
        }
        if text == DEPTH_RANGE_TYPE {
            let symbol = Symbol::Struct(depth_range_type(self.module));
            self.scopes.declare_global(name, symbol);
            return Some(symbol);
        }
        let (needs, variable) = match VARIABLES.iter().find(|entry| entry.0 == text && entry.2.fits(self.module)) {
            Some(entry) => (entry.2, Variable { span, ..variable_of(self.module, &self.config.limits, name, entry) }),
            None => {
                let &(_, needs, value) = CONSTANTS.iter().find(|entry| entry.0 == text && entry.1.fits(self.module))?;
                let limits = Limits { max_draw_buffers: self.draw_buffers(), ..self.config.limits.clone() };
                let value = value.or_else(|| {
                    Some(Scalar::Int(Limit::named(&text[3..])?.get(&limits).min(i32::MAX.into()) as i32))
                })?;
                let value = self.module.arena.node(self.module.scalar(value));
                let plain = Variable::new(name, value.ty(), Medium);
                (needs, Variable { value: Some(value), storage: Storage::Const, is_global: true, span, ..plain })
            }
        };
        if let Some(extension) = needs.extension {
            self.require_extension(span, text, extension);
        }
        // A plugin's helper has scopes of its own, but the same built-in variables.
        let known = variable.builtin.and_then(|builtin| self.module.builtin_variable(builtin));
        let symbol = Symbol::Variable(known.unwrap_or_else(|| self.module.add_variable(variable)));
        self.scopes.declare_global(name, symbol);
        Some(symbol)
    }

    /// WebGL 1 has one, unless the context has turned on `WEBGL_draw_buffers`.
    fn draw_buffers(&self) -> u32 {
        let has_one = self.config.spec.newest_version() == Version::Es100;
        if has_one && !self.declared.available.contains(DrawBuffers) { 1 } else { self.config.limits.max_draw_buffers }
    }
}

/// Adds a built-in variable that the source does not name, if the stage, version and extensions have it.
pub(crate) fn declare_builtin(
    module: &mut Module<'_>,
    builtin: BuiltinVariable,
    limits: &Limits,
) -> Option<VariableId> {
    let exists = |needs: Needs| needs.fits(module) && needs.extension.is_none_or(|it| module.extensions.contains(it));
    let entry = VARIABLES.iter().find(|entry| entry.1 == builtin && exists(entry.2))?;
    let name = module.intern(entry.0);
    let variable = variable_of(module, limits, name, entry);
    Some(module.add_variable(variable))
}

fn variable_of<'a>(module: &mut Module<'a>, limits: &Limits, name: Name, entry: &Entry) -> Variable<'a> {
    let &(_, builtin, _, storage, precision, element) = entry;
    let precision = if has_highp(module, limits) { precision } else { precision.min(Medium) };
    let plain = Variable::new(name, builtin_type(module, limits, builtin, element), precision);
    Variable { builtin: Some(builtin), storage, is_global: true, ..plain }
}

pub(in crate::front::glsl) fn has_highp(module: &Module<'_>, limits: &Limits) -> bool {
    module.version == Some(Version::Es300)
        || module.stage != Some(Stage::Fragment)
        || limits.fragment_precision_high != 0
}

fn builtin_type(module: &mut Module<'_>, limits: &Limits, builtin: BuiltinVariable, element: Ty) -> Ty {
    let length = match builtin {
        DepthRange => return depth_range_type(module),
        FragData if !module.extensions.contains(DrawBuffers) => 1,
        FragData => limits.max_draw_buffers,
        SecondaryFragData => limits.max_dual_source_draw_buffers,
        ClipDistance => limits.max_clip_distances,
        CullDistance => limits.max_cull_distances,
        SampleMask | SampleMaskIn => limits.max_samples.div_ceil(32),
        _ => return element,
    };
    module.types.array(element, length.max(1))
}

fn depth_range_type(module: &mut Module<'_>) -> Ty {
    let name = module.intern(DEPTH_RANGE_TYPE);
    if let Some((ty, _)) = module.types.structs().find(|(_, declared)| declared.name == name) {
        return ty;
    }
    let fields = ["near", "far", "diff"].map(|field| Field::new(module.intern(field), Ty::FLOAT, High));
    module.types.declare_struct(name, fields.into(), Span::NONE, true)
}
