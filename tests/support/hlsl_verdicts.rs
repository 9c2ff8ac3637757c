//! One line of HLSL for each rule, in `fixtures/hlsl/verdicts`.
//!
//! `[ps_6_0 body]` starts a section with its profile and form. Each line then has `ok`, `warns:CODE` or the codes of
//! its errors joined by `+`, and the source, where `⏎` is a line break. A `whole` source stands alone. A `body` goes
//! into a pixel shader, after the globals below and any of its own in front of `‖`.

const GLOBALS: &str = "
    struct S { float a; float2 b; }; struct P { float x; float2 y; };
    Texture2D t; Texture2DArray ta; Texture2DMS<float4> ms; Texture3D<float> t3; TextureCube tc;
    SamplerState s; SamplerComparisonState sc;
    RWTexture2D<float4> rw; RWStructuredBuffer<S> sb; RWByteAddressBuffer bb; RWBuffer<uint> ub;
    float f; float2 f2; float3 f3; float4 f4; int i; int2 i2; uint u; uint3 u3; bool b;
    float2x2 m2; float3x3 m3; float3x4 m34; float4x4 m;
";

pub struct Case {
    pub profile: String,
    pub verdict: String,
    pub source: String,
}

pub fn cases() -> Vec<Case> {
    let mut cases = Vec::new();
    for text in super::fixtures("hlsl/verdicts").iter().map(super::read) {
        let (mut profile, mut form) = ("", "");
        for line in text.lines().filter(|line| !line.is_empty()) {
            if let Some(header) = line.strip_prefix('[') {
                (profile, form) = header.trim_end_matches(']').split_once(' ').unwrap();
                continue;
            }
            let (verdict, text) = line.split_once(' ').unwrap();
            let mut source = text.replace('⏎', "\n");
            if form != "whole" {
                let (own, body) = source.split_once('‖').unwrap_or(("", &source));
                source = format!("{GLOBALS}{own}\nfloat4 main() : SV_Target {{ {body}\nreturn 0; }}");
            }
            cases.push(Case { profile: profile.to_owned(), verdict: verdict.to_owned(), source });
        }
    }
    cases
}
