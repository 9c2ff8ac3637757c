//! One line of HLSL for each rule, in `fixtures/hlsl/verdicts`.
//!
//! `[ps_6_0 body]` starts a section with its profile and form. Each line then has `ok`, `warns:CODE` or the codes of
//! its errors joined by `+`, and the source, where `⏎` is a line break. A `whole` source stands alone. A `body` goes
//! into a pixel shader, after the globals below and any of its own in front of `‖`.

mod support;

use subtend::Severity;
use subtend::hlsl::Checker;

const GLOBALS: &str = "
    struct S { float a; float2 b; }; struct P { float x; float2 y; };
    Texture2D t; Texture2DArray ta; Texture2DMS<float4> ms; Texture3D<float> t3; TextureCube tc;
    SamplerState s; SamplerComparisonState sc;
    RWTexture2D<float4> rw; RWStructuredBuffer<S> sb; RWByteAddressBuffer bb; RWBuffer<uint> ub;
    float f; float2 f2; float3 f3; float4 f4; int i; int2 i2; uint u; uint3 u3; bool b;
    float2x2 m2; float3x3 m3; float3x4 m34; float4x4 m;
";

fn failure(profile: &str, form: &str, line: &str) -> Option<String> {
    let (wanted, text) = line.split_once(' ').unwrap();
    let text = text.replace('⏎', "\n");
    let (own, body) = text.split_once('‖').unwrap_or(("", &text));
    let wrapped = format!("{GLOBALS}{own}\nfloat4 main() : SV_Target {{ {body}\nreturn 0; }}");
    let outcome = Checker::new(profile.parse().unwrap()).check(if form == "whole" { &text } else { &wrapped });
    let diagnostics = outcome.map_or_else(|errors| errors, |shader| shader.warnings);
    let errors: Vec<&str> =
        diagnostics.iter().filter(|it| it.severity == Severity::Error).map(|it| it.code.name()).collect();
    let found = match diagnostics.first() {
        None => "ok".to_owned(),
        Some(first) if errors.is_empty() => format!("warns:{}", first.code),
        Some(_) => errors.join("+"),
    };
    (found != wanted).then(|| format!("{profile}: found {found} for {line}\n{diagnostics}"))
}

#[test]
fn each_line_has_its_verdict() {
    let mut failures = Vec::new();
    for text in support::fixtures("hlsl/verdicts").iter().map(support::read) {
        let (mut profile, mut form) = ("", "");
        for line in text.lines().filter(|line| !line.is_empty()) {
            match line.strip_prefix('[') {
                Some(header) => (profile, form) = header.trim_end_matches(']').split_once(' ').unwrap(),
                None => failures.extend(failure(profile, form, line)),
            }
        }
    }
    support::assert_none(failures);
}

#[test]
fn programs_are_valid_without_warnings() {
    for path in support::fixtures("hlsl/programs") {
        let outcome = Checker::new("lib_6_5".parse().unwrap()).check(&support::read(&path));
        assert_eq!(outcome.map_or_else(|errors| errors, |shader| shader.warnings).info_log(), "", "{}", path.display());
    }
}

#[cfg(feature = "cli")]
#[test]
fn commands_print_what_is_recorded() {
    support::assert_none(support::fixtures("hlsl/commands").iter().filter_map(|path| support::transcript::check(path)));
}
