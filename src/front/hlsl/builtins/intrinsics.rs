//! The intrinsic functions, in the notation of `signature.rs`.

use std::sync::LazyLock;

use foldhash::HashMap;

use super::Signature;
use crate::front::hlsl::ShaderModel;

/// Names that share a signature.
type Rows = &'static [(&'static str, &'static str)];

#[rustfmt::skip]
const INTRINSICS: &[(ShaderModel, Rows)] = &[
    (ShaderModel(4, 0), &[
        ("acos asin atan ceil cos cosh degrees exp exp2 floor frac log log10 log2 radians rcp round rsqrt saturate \
          sin sinh sqrt tan tanh trunc ddx ddy fwidth", "FN(FN)"),
        ("atan2 fmod ldexp pow step", "FN(FN, FN)"),
        ("lerp smoothstep", "FN(FN, FN, FN)"),
        ("abs", "TN(TN)"),
        ("min max", "TN(TN, TN)"),
        ("clamp mad", "TN(TN, TN, TN)"),
        ("sign asint", "intN(TN)"),
        ("asuint", "uintN(TN)"),
        ("asfloat", "floatN(TN)"),
        ("isfinite isinf isnan", "boolN(FN)"),
        ("all any", "bool(AN)"),
        ("frexp modf", "FN(FN, out FN)"),
        ("sincos", "void(FN, out FN, out FN)"),
        ("dot", "T(TV, TV)"),
        ("length", "F(FV)"),
        ("distance", "F(FV, FV)"),
        ("normalize", "FV(FV)"),
        ("reflect", "FV(FV, FV)"),
        ("refract", "FV(FV, FV, F)"),
        ("faceforward", "FV(FV, FV, FV)"),
        ("cross", "F3(F3, F3)"),
        ("dst", "T4(T4, T4)"),
        ("lit", "F4(F, F, F)"),
        ("mul", "product(TN, TN)"),
        ("transpose", "transposed(AN)"),
        ("determinant", "determinant(FN)"),
        ("clip", "void(FN)"),
        ("f16tof32", "floatN(uintN)"),
        ("f32tof16", "uintN(floatN)"),
        ("countbits", "uintN(IN)"),
        ("firstbithigh firstbitlow reversebits", "IN(IN)"),
        ("D3DCOLORtoUBYTE4", "int4(float4)"),
        ("GetRenderTargetSampleCount", "uint()"),
        ("GetRenderTargetSamplePosition", "float2(int)"),
        ("printf errorf", "void(string, data*)"),
        ("abort AllMemoryBarrier AllMemoryBarrierWithGroupSync DeviceMemoryBarrier DeviceMemoryBarrierWithGroupSync \
          GroupMemoryBarrier GroupMemoryBarrierWithGroupSync", "void()"),
    ]),
    (ShaderModel(5, 0), &[
        ("ddx_coarse ddx_fine ddy_coarse ddy_fine", "FN(FN)"),
        ("asdouble", "doubleN(uintN, uintN)"),
        ("asuint", "void(doubleN, out uintN, out uintN)"),
        ("fma", "doubleN(doubleN, doubleN, doubleN)"),
        ("msad4", "uint4(uint, uint2, uint4)"),
        ("CheckAccessFullyMapped", "bool(uint)"),
        ("NonUniformResourceIndex", "TN(TN)"),
        ("EvaluateAttributeAtCentroid EvaluateAttributeCentroid", "TN(TN)"),
        ("EvaluateAttributeAtSample", "TN(TN, uint)"),
        ("EvaluateAttributeSnapped", "TN(TN, int2)"),
        ("InterlockedAdd InterlockedAnd InterlockedMax InterlockedMin InterlockedOr InterlockedXor",
            "void(inout I, I, out I?)"),
        ("InterlockedExchange", "void(inout T, T, out T)"),
        ("InterlockedCompareStore", "void(inout I, I, I)"),
        ("InterlockedCompareExchange", "void(inout I, I, I, out I)"),
        ("Process2DQuadTessFactorsAvg Process2DQuadTessFactorsMax Process2DQuadTessFactorsMin",
            "void(float4, float2, out float4, out float2, out float2)"),
        ("ProcessQuadTessFactorsAvg ProcessQuadTessFactorsMax ProcessQuadTessFactorsMin",
            "void(float4, float, out float4, out float2, out float2)"),
        ("ProcessTriTessFactorsAvg ProcessTriTessFactorsMax ProcessTriTessFactorsMin",
            "void(float3, float, out float3, out float, out float)"),
        ("ProcessIsolineTessFactors", "void(float, float, out float, out float)"),
    ]),
    (ShaderModel(6, 0), &[
        ("select", "AN(boolN, AN, AN)"),
        ("and or", "boolN(boolN, boolN)"),
        ("AddUint64", "uintV(uintV, uintV)"),
        ("WaveIsFirstLane IsHelperLane", "bool()"),
        ("WaveGetLaneCount WaveGetLaneIndex", "uint()"),
        ("WaveActiveAllTrue WaveActiveAnyTrue QuadAll QuadAny", "bool(bool)"),
        ("WaveActiveAllEqual", "boolN(AN)"),
        ("WaveActiveBallot", "uint4(bool)"),
        ("WaveActiveCountBits WavePrefixCountBits", "uint(bool)"),
        ("WaveReadLaneFirst QuadReadAcrossX QuadReadAcrossY QuadReadAcrossDiagonal", "AN(AN)"),
        ("WaveReadLaneAt QuadReadLaneAt", "AN(AN, uint)"),
        ("WaveActiveMax WaveActiveMin WaveActiveProduct WaveActiveSum WavePrefixProduct WavePrefixSum", "TN(TN)"),
        ("WaveActiveBitAnd WaveActiveBitOr WaveActiveBitXor", "IN(IN)"),
    ]),
    (ShaderModel(6, 1), &[("GetAttributeAtVertex", "AN(AN, uint)")]),
    (ShaderModel(6, 2), &[
        ("asfloat16", "float16_tN(TN)"),
        ("asint16", "int16_tN(TN)"),
        ("asuint16", "uint16_tN(TN)"),
    ]),
    (ShaderModel(6, 3), &[
        ("TraceRay", "void(RaytracingAccelerationStructure, uint, uint, uint, uint, uint, RayDesc, inout struct)"),
        ("ReportHit", "!bool(float, uint, struct)"),
        ("CallShader", "void(uint, inout struct)"),
        ("AcceptHitAndEndSearch IgnoreHit", "void()"),
        ("DispatchRaysDimensions DispatchRaysIndex", "uint3()"),
        ("ObjectRayDirection ObjectRayOrigin WorldRayDirection WorldRayOrigin", "float3()"),
        ("RayTCurrent RayTMin", "float()"),
        ("HitKind InstanceID InstanceIndex PrimitiveIndex RayFlags", "uint()"),
        ("ObjectToWorld ObjectToWorld3x4 WorldToObject WorldToObject3x4", "float3x4()"),
        ("ObjectToWorld4x3 WorldToObject4x3", "float4x3()"),
    ]),
    (ShaderModel(6, 4), &[
        ("dot2add", "float(half2, half2, float)"),
        ("dot4add_i8packed", "int(uint, uint, int)"),
        ("dot4add_u8packed", "uint(uint, uint, uint)"),
    ]),
    (ShaderModel(6, 5), &[
        ("GeometryIndex", "uint()"),
        ("SetMeshOutputCounts", "void(uint, uint)"),
        ("DispatchMesh", "void(uint, uint, uint, struct)"),
        ("WaveMatch", "uint4(AN)"),
        ("WaveMultiPrefixProduct WaveMultiPrefixSum", "TN(TN, uint4)"),
        ("WaveMultiPrefixBitAnd WaveMultiPrefixBitOr WaveMultiPrefixBitXor", "IN(IN, uint4)"),
        ("WaveMultiPrefixCountBits", "uint(bool, uint4)"),
    ]),
    (ShaderModel(6, 6), &[
        ("InterlockedCompareStoreFloatBitwise", "void(inout F, F, F)"),
        ("InterlockedCompareExchangeFloatBitwise", "void(inout F, F, F, out F)"),
        ("pack_s8 pack_u8 pack_clamp_s8 pack_clamp_u8", "uint(I4)"),
        ("unpack_s8s16", "int16_t4(uint)"),
        ("unpack_u8u16", "uint16_t4(uint)"),
        ("unpack_s8s32", "int4(uint)"),
        ("unpack_u8u32", "uint4(uint)"),
    ]),
    (ShaderModel(6, 8), &[("Barrier", "void(uint, uint)"), ("Barrier", "void(resource, uint)")]),
];

fn rows() -> impl Iterator<Item = (ShaderModel, &'static str, &'static str)> {
    INTRINSICS.iter().flat_map(|&(since, rows)| rows.iter().map(move |&(names, signature)| (since, names, signature)))
}

static SIGNATURES: LazyLock<Vec<Signature>> =
    LazyLock::new(|| rows().map(|(since, _, text)| Signature::parse(text, since)).collect());

static BY_NAME: LazyLock<HashMap<&str, Vec<&Signature>>> = LazyLock::new(|| {
    let mut by_name: HashMap<_, Vec<_>> = HashMap::default();
    for ((_, names, _), signature) in rows().zip(SIGNATURES.iter()) {
        names.split_whitespace().for_each(|name| by_name.entry(name).or_default().push(signature));
    }
    by_name
});

/// The signatures of the intrinsic called `name`; none if there is no such intrinsic.
pub fn intrinsics(name: &str) -> &'static [&'static Signature] {
    BY_NAME.get(name).map_or(&[], Vec::as_slice)
}

pub fn intrinsic_names<'n>() -> impl Iterator<Item = &'n str> {
    rows().flat_map(|(_, names, _)| names.split_whitespace()).map(|name| -> &'n str { name })
}
