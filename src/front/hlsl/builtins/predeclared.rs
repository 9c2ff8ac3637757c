//! The built-in structs, constants and variables, and what any name means that the author has not declared.

use super::templates::{Takes, Template};
use super::types::numeric_type;
use crate::front::hlsl::Builder;
use crate::front::hlsl::ShaderModel;
use crate::front::hlsl::declarations::Modifiers;
use crate::front::hlsl::scopes::{Namespace, Symbol};
use crate::tree::{Field, Name, Precision, Scalar, Span, Storage, Ty, Variable};

/// Ray tracing's structs and subobjects, with the type and name of each field.
#[rustfmt::skip]
const STRUCTS: &[(&str, &[(&str, &str)])] = &[
    ("RayDesc", &[("float3", "Origin"), ("float", "TMin"), ("float3", "Direction"), ("float", "TMax")]),
    ("BuiltInTriangleIntersectionAttributes", &[("float2", "barycentrics")]),
    ("StateObjectConfig", &[("uint", "Flags")]),
    ("GlobalRootSignature", &[("string", "Signature")]),
    ("LocalRootSignature", &[("string", "Signature")]),
    ("SubobjectToExportsAssociation", &[("string", "Subobject"), ("string", "Exports")]),
    ("RaytracingShaderConfig", &[("uint", "MaxPayloadSizeInBytes"), ("uint", "MaxAttributeSizeInBytes")]),
    ("RaytracingPipelineConfig", &[("uint", "MaxTraceRecursionDepth")]),
    ("RaytracingPipelineConfig1", &[("uint", "MaxTraceRecursionDepth"), ("uint", "Flags")]),
    ("TriangleHitGroup", &[("string", "AnyHit"), ("string", "ClosestHit")]),
    ("ProceduralPrimitiveHitGroup", &[("string", "AnyHit"), ("string", "ClosestHit"), ("string", "Intersection")]),
];

/// A prefix, and the rest of each name with its value.
#[rustfmt::skip]
const CONSTANTS: &[(&str, &[(&str, u32)])] = &[
    ("RAY_FLAG_", &[
        ("NONE", 0), ("FORCE_OPAQUE", 1), ("FORCE_NON_OPAQUE", 2), ("ACCEPT_FIRST_HIT_AND_END_SEARCH", 4),
        ("SKIP_CLOSEST_HIT_SHADER", 8), ("CULL_BACK_FACING_TRIANGLES", 0x10), ("CULL_FRONT_FACING_TRIANGLES", 0x20),
        ("CULL_OPAQUE", 0x40), ("CULL_NON_OPAQUE", 0x80), ("SKIP_TRIANGLES", 0x100),
        ("SKIP_PROCEDURAL_PRIMITIVES", 0x200), ("FORCE_OMM_2_STATE", 0x400),
    ]),
    ("RAYQUERY_FLAG_", &[("NONE", 0), ("ALLOW_OPACITY_MICROMAPS", 1)]),
    ("HIT_KIND_", &[("NONE", 0), ("TRIANGLE_FRONT_FACE", 254), ("TRIANGLE_BACK_FACE", 255)]),
    ("COMMITTED_", &[("NOTHING", 0), ("TRIANGLE_HIT", 1), ("PROCEDURAL_PRIMITIVE_HIT", 2)]),
    ("CANDIDATE_", &[("NON_OPAQUE_TRIANGLE", 0), ("PROCEDURAL_PRIMITIVE", 1)]),
    ("STATE_OBJECT_FLAG", &[
        ("S_ALLOW_LOCAL_DEPENDENCIES_ON_EXTERNAL_DEFINITONS", 1),
        ("S_ALLOW_EXTERNAL_DEPENDENCIES_ON_LOCAL_DEFINITIONS", 2),
        ("_ALLOW_STATE_OBJECT_ADDITIONS", 4),
    ]),
    ("RAYTRACING_PIPELINE_FLAG_", &[
        ("NONE", 0), ("SKIP_TRIANGLES", 0x100), ("SKIP_PROCEDURAL_PRIMITIVES", 0x200),
        ("ALLOW_OPACITY_MICROMAPS", 0x400),
    ]),
    ("SAMPLER_FEEDBACK_", &[("MIN_MIP", 0), ("MIP_REGION_USED", 1)]),
    ("", &[
        ("UAV_MEMORY", 1), ("GROUP_SHARED_MEMORY", 2), ("NODE_INPUT_MEMORY", 4), ("NODE_OUTPUT_MEMORY", 8),
        ("ALL_MEMORY", 15), ("GROUP_SYNC", 1), ("GROUP_SCOPE", 2), ("DEVICE_SCOPE", 4),
    ]),
];

/// The types of those constants.
const ENUMERATIONS: [&str; 5] =
    ["RAY_FLAG", "COMMITTED_STATUS", "CANDIDATE_TYPE", "MEMORY_TYPE_FLAG", "BARRIER_SEMANTIC_FLAG"];

/// The type that an older spelling stands for. Only FXC has most of them.
pub fn respelt(name: &str, is_legacy: bool) -> &str {
    match name {
        "sampler" => "SamplerState",
        _ if !is_legacy => name,
        "texture1D" => "Texture1D",
        "texture2D" => "Texture2D",
        "texture3D" => "Texture3D",
        "textureCUBE" => "TextureCube",
        "Matrix" => "matrix",
        "Vector" => "vector",
        "FLOAT" => "float",
        "DWORD" => "dword",
        _ => name,
    }
}

/// The part of the language that an unknown name belongs to, if it is one that is not read.
pub fn uncovered(name: &str) -> Option<&'static str> {
    let starts = |prefixes: &[&str]| prefixes.iter().any(|prefix| name.starts_with(prefix));
    match name {
        "BlendState" | "DepthStencilState" | "RasterizerState" | "VertexShader" | "PixelShader" | "texture" => {
            Some("effects")
        }
        _ if starts(&["tex1D", "tex2D", "tex3D", "texCUBE", "sampler1D", "sampler2D", "sampler3D", "samplerCUBE"]) => {
            Some("Direct3D 9's samplers and lookups")
        }
        _ if ["NodeInput", "NodeOutput", "EmptyNode"].iter().any(|part| name.contains(part)) => Some("work graphs"),
        "vk" | "dx" => Some("the namespaces `vk` and `dx`"),
        _ => None,
    }
}

impl Builder<'_, '_> {
    /// What `text`, the name at token `at`, means as a built-in type, template, constant or variable.
    pub(in crate::front::hlsl) fn builtin_symbol(&mut self, text: &str, name: Name, at: u32) -> Option<Symbol> {
        if let Some(&known) = self.scopes.outermost.get(&name) {
            return known;
        }
        let symbol = self.first_mention(text, name, at);
        self.scopes.outermost.insert(name, symbol);
        symbol
    }

    fn first_mention(&mut self, text: &str, name: Name, at: u32) -> Option<Symbol> {
        let text = respelt(text, self.options.profile.is_legacy());
        if let Some(template) = Template::named(text) {
            return Some(Symbol::Template(template));
        }
        if let Some(ty) = self.builtin_type(text) {
            self.check_scalar_type(text, at);
            return Some(Symbol::Type(ty, Modifiers::empty()));
        }
        if ENUMERATIONS.contains(&text) {
            return Some(Symbol::Enumeration(Ty::UINT, Namespace::GLOBAL));
        }
        if let Some(heap) = ["ResourceDescriptorHeap", "SamplerDescriptorHeap"].into_iter().find(|heap| *heap == text) {
            self.require_model(ShaderModel(6, 6), at);
            let variable = Variable::new(name, self.object_type(heap, None), Precision::None);
            let variable = Variable { storage: Storage::Uniform, is_global: true, span: Span::token(at), ..variable };
            return Some(Symbol::Variable(self.module.add_variable(variable)));
        }
        let (prefix, values) = CONSTANTS.iter().find(|(prefix, _)| text.starts_with(prefix))?;
        let &(_, value) = values.iter().find(|(rest, _)| *rest == &text[prefix.len()..])?;
        Some(Symbol::Variable(self.constant_variable(name, self.module.scalar(Scalar::Uint(value)), Span::token(at))))
    }

    /// The built-in type that needs no angle brackets and is called `text`, whatever the author has declared.
    pub(in crate::front::hlsl) fn builtin_type(&mut self, text: &str) -> Option<Ty> {
        if let Some(template) = Template::named(text).filter(|template| template.takes == Takes::Nothing) {
            return Some(self.object_type(template.name, None));
        }
        if let Some(ty) = numeric_type(text) {
            return Some(ty.with_scalar(self.sized_kind(ty.scalar_kind()?)));
        }
        let Some(&(name, fields)) = STRUCTS.iter().find(|(name, _)| *name == text) else {
            return (text == "void").then_some(Ty::VOID);
        };
        if let Some(&(_, known)) = self.facts.builtin_structs.iter().find(|(known, _)| *known == name) {
            return Some(known);
        }
        let fields = fields
            .iter()
            .map(|(ty, name)| Some(Field::new(self.module.intern(name), self.builtin_type(ty)?, Precision::None)));
        let (fields, interned) = (fields.collect::<Option<_>>()?, self.module.intern(name));
        let ty = self.module.types.declare_struct(interned, fields, Span::NONE, true);
        self.facts.builtin_structs.push((name, ty));
        Some(ty)
    }
}

/// Whether a global of this built-in struct describes the pipeline, and is no uniform.
pub fn is_subobject(name: &str) -> bool {
    STRUCTS[2..].iter().any(|(subobject, _)| *subobject == name)
}
