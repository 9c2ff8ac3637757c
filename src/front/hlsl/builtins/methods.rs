//! The methods of textures, buffers and other objects, in the notation of `signature.rs`.

use std::sync::LazyLock;

use super::{Signature, Template, Traits as T};
use crate::front::hlsl::ShaderModel;

/// The traits that an object must all have, those that it must all lack, and the first shader model.
type Objects = (T, T, ShaderModel);

const ALWAYS: ShaderModel = ShaderModel(4, 0);

#[rustfmt::skip]
const METHODS: &[(Objects, &[(&str, &str)])] = &[
    ((T::SAMPLED, T::empty(), ALWAYS), &[
        ("Sample", "element(SamplerState, floatC, intO?, float?, out uint?)"),
        ("SampleBias", "element(SamplerState, floatC, float, intO?, float?, out uint?)"),
        ("SampleLevel", "element(SamplerState, floatC, float, intO?, out uint?)"),
        ("SampleGrad", "element(SamplerState, floatC, floatG, floatG, intO?, float?, out uint?)"),
        ("CalculateLevelOfDetail CalculateLevelOfDetailUnclamped", "float(SamplerState, floatG)"),
        ("GetDimensions", "void(uint, sizes, out uint)"),
    ]),
    ((T::SAMPLED, T::VOLUME, ALWAYS), &[
        ("SampleCmp", "float(SamplerComparisonState, floatC, float, intO?, float?, out uint?)"),
        ("SampleCmpLevelZero", "float(SamplerComparisonState, floatC, float, intO?, out uint?)"),
    ]),
    ((T::SAMPLED, T::VOLUME, ShaderModel(6, 7)), &[
        ("SampleCmpLevel", "float(SamplerComparisonState, floatC, float, float, intO?, out uint?)"),
    ]),
    ((T::SAMPLED, T::VOLUME, ShaderModel(6, 8)), &[
        ("SampleCmpBias", "float(SamplerComparisonState, floatC, float, float, intO?, float?, out uint?)"),
        ("SampleCmpGrad", "float(SamplerComparisonState, floatC, float, floatG, floatG, intO?, float?, out uint?)"),
        ("CalculateLevelOfDetail CalculateLevelOfDetailUnclamped", "float(SamplerComparisonState, floatG)"),
    ]),
    ((T::GATHERED, T::empty(), ALWAYS), &[
        ("Gather GatherRed GatherGreen GatherBlue GatherAlpha", "texel4(SamplerState, floatC, intO?, out uint?)"),
        ("GatherCmp GatherCmpRed GatherCmpGreen GatherCmpBlue GatherCmpAlpha",
            "texel4(SamplerComparisonState, floatC, float, intO?, out uint?)"),
    ]),
    ((T::GATHERED, T::CUBE, ALWAYS), &[
        ("GatherRed GatherGreen GatherBlue GatherAlpha",
            "texel4(SamplerState, floatC, intO, intO, intO, intO, out uint?)"),
        ("GatherCmpRed GatherCmpGreen GatherCmpBlue GatherCmpAlpha",
            "texel4(SamplerComparisonState, floatC, float, intO, intO, intO, intO, out uint?)"),
    ]),
    ((T::GATHERED, T::CUBE, ShaderModel(6, 7)), &[("GatherRaw", "texel4(SamplerState, floatC, intO?, out uint?)")]),
    ((T::SAMPLED, T::CUBE, ALWAYS), &[("Load", "element(intL, intO?, out uint?)")]),
    ((T::MULTISAMPLED, T::empty(), ALWAYS), &[
        ("Load", "element(intC, int, intO?, out uint?)"),
        ("GetSamplePosition", "float2(int)"),
    ]),
    ((T::INDEXED, T::SAMPLED.union(T::MULTISAMPLED), ALWAYS), &[("Load", "element(intC, out uint?)")]),
    ((T::SIZED, T::empty(), ALWAYS), &[("GetDimensions", "void(sizes)")]),
    ((T::COUNTED, T::empty(), ALWAYS), &[("IncrementCounter DecrementCounter", "!uint()")]),
    ((T::APPENDED, T::empty(), ALWAYS), &[("Append", "void(element)")]),
    ((T::CONSUMED, T::empty(), ALWAYS), &[("Consume", "!element()")]),
    ((T::STREAM, T::empty(), ALWAYS), &[("RestartStrip", "void()")]),
    ((T::BYTES, T::empty(), ALWAYS), &[
        ("Load", "uint(uint, out uint?)"),
        ("Load2", "uint2(uint, out uint?)"),
        ("Load3", "uint3(uint, out uint?)"),
        ("Load4", "uint4(uint, out uint?)"),
    ]),
    ((T::BYTES.union(T::WRITABLE), T::empty(), ALWAYS), &[
        ("Store", "void(uint, data)"),
        ("Store2", "void(uint, uint2)"),
        ("Store3", "void(uint, uint3)"),
        ("Store4", "void(uint, uint4)"),
        ("InterlockedAdd InterlockedAnd InterlockedMax InterlockedMin InterlockedOr InterlockedXor",
            "void(uint, I, out I?)"),
        ("InterlockedExchange", "void(uint, I, out I)"),
        ("InterlockedCompareStore", "void(uint, I, I)"),
        ("InterlockedCompareExchange", "void(uint, I, I, out I)"),
    ]),
    ((T::BYTES.union(T::WRITABLE), T::empty(), ShaderModel(6, 6)), &[
        ("InterlockedAdd64 InterlockedAnd64 InterlockedMax64 InterlockedMin64 InterlockedOr64 InterlockedXor64",
            "void(uint, I, out I?)"),
        ("InterlockedExchange64 InterlockedExchangeFloat", "void(uint, T, out T)"),
        ("InterlockedCompareStore64 InterlockedCompareStoreFloatBitwise", "void(uint, T, T)"),
        ("InterlockedCompareExchange64 InterlockedCompareExchangeFloatBitwise", "void(uint, T, T, out T)"),
    ]),
    ((T::FEEDBACK, T::empty(), ALWAYS), &[
        ("WriteSamplerFeedback", "void(Texture2D<>, SamplerState, floatC, float?)"),
        ("WriteSamplerFeedback", "void(Texture2DArray<>, SamplerState, floatC, float?)"),
        ("WriteSamplerFeedbackBias WriteSamplerFeedbackLevel",
            "void(Texture2D<>, SamplerState, floatC, float, float?)"),
        ("WriteSamplerFeedbackBias WriteSamplerFeedbackLevel",
            "void(Texture2DArray<>, SamplerState, floatC, float, float?)"),
        ("WriteSamplerFeedbackGrad", "void(Texture2D<>, SamplerState, floatC, floatG, floatG, float?)"),
        ("WriteSamplerFeedbackGrad", "void(Texture2DArray<>, SamplerState, floatC, floatG, floatG, float?)"),
    ]),
    ((T::RAY_QUERY, T::empty(), ALWAYS), &[
        ("TraceRayInline", "void(RaytracingAccelerationStructure, uint, uint, RayDesc)"),
        ("Proceed", "!bool()"),
        ("Abort CommitNonOpaqueTriangleHit", "void()"),
        ("CommitProceduralPrimitiveHit", "void(float)"),
        ("CandidateType CommittedStatus RayFlags CandidateGeometryIndex CommittedGeometryIndex CandidateInstanceID \
          CommittedInstanceID CandidateInstanceIndex CommittedInstanceIndex CandidatePrimitiveIndex \
          CommittedPrimitiveIndex CandidateInstanceContributionToHitGroupIndex \
          CommittedInstanceContributionToHitGroupIndex", "uint()"),
        ("CandidateProceduralPrimitiveNonOpaque CandidateTriangleFrontFace CommittedTriangleFrontFace", "bool()"),
        ("RayTMin CandidateTriangleRayT CommittedRayT", "float()"),
        ("CandidateTriangleBarycentrics CommittedTriangleBarycentrics", "float2()"),
        ("WorldRayDirection WorldRayOrigin CandidateObjectRayDirection CommittedObjectRayDirection \
          CandidateObjectRayOrigin CommittedObjectRayOrigin", "float3()"),
        ("CandidateObjectToWorld3x4 CommittedObjectToWorld3x4 CandidateWorldToObject3x4 CommittedWorldToObject3x4",
            "float3x4()"),
        ("CandidateObjectToWorld4x3 CommittedObjectToWorld4x3 CandidateWorldToObject4x3 CommittedWorldToObject4x3",
            "float4x3()"),
    ]),
];

struct Method {
    objects: Objects,
    names: Vec<&'static str>,
    signature: Signature,
}

static PARSED: LazyLock<Vec<Method>> = LazyLock::new(|| {
    let rows = METHODS.iter().flat_map(|&(objects, rows)| rows.iter().map(move |&row| (objects, row)));
    let parsed = rows.map(|(objects, (names, text))| Method {
        objects,
        names: names.split_whitespace().collect(),
        signature: Signature::parse(text, objects.2),
    });
    parsed.collect()
});

fn methods_of(template: &Template) -> impl Iterator<Item = &'static Method> {
    PARSED.iter().filter(|Method { objects: (all, none, _), .. }| template.has(*all) && !template.has_any(*none))
}

pub fn methods(template: &Template, name: &str) -> impl Iterator<Item = &'static Signature> {
    methods_of(template).filter(move |method| method.names.contains(&name)).map(|method| &method.signature)
}

pub fn method_names(template: &Template) -> impl Iterator<Item = &'static str> {
    methods_of(template).flat_map(|method| &method.names).copied()
}
