//! What the library reports about valid HLSL, and the tree that it gives.

use subtend::hlsl::{Checker, Element, Include, IncludedFile, LanguageVersion, Profile, Shader, Stage};
use subtend::passes::analyze::CallGraph;
use subtend::tree::Arena;

use crate::support;

fn library(source: &str) -> Shader {
    Checker::new(Profile::LIBRARY).check(source).unwrap()
}

fn offsets(shader: &Shader) -> Vec<(&str, u32)> {
    shader.resources[0].constants.iter().map(|it| (it.name.as_str(), it.offset)).collect()
}

fn semantics(elements: &[Element]) -> Vec<String> {
    elements.iter().map(|it| format!("{} {}{}", it.name, it.semantic, it.index)).collect()
}

#[test]
fn constants_follow_the_packing_rules() {
    // The members, and the offset of a `float` after them.
    let cases = [
        ("float3 a;", 12),
        ("float2 a; float3 b;", 28),
        ("float a; float2 b;", 12),
        ("float a; double b;", 16),
        ("float a; float b[1];", 20),
        ("float2 a[2][2];", 56),
        ("float2x3 a;", 40),
        ("row_major float2x3 a;", 28),
        ("\n#pragma pack_matrix(row_major)\nfloat2x3 a;", 28),
        ("\n#pragma pack_matrix(row_major)\ncolumn_major float2x3 a;", 40),
        ("typedef row_major float2x3 M; M a;", 28),
        ("float a; struct { float x; } b;", 20),
        ("static float a; Texture2D b; bool c;", 4),
        ("float a; min16float b;", 32),
        ("struct { min16float x; } a;", 16),
        ("half a; half b;", 8),
        ("struct { uint x : 20, y : 12, z : 1; } a;", 8),
        ("float a : packoffset(c2.y);", 40),
    ];
    for (members, offset) in cases {
        let shader = library(&format!("cbuffer B {{ {members} float last; }}"));
        assert_eq!(offsets(&shader).last(), Some(&("last", offset)), "{members}");
    }
    let narrow = Checker::new(Profile::LIBRARY).enable_16bit_types(true).check("half a; half2 b; float c;").unwrap();
    assert_eq!(offsets(&narrow), [("a", 0), ("b", 2), ("c", 8)]);
}

#[test]
fn structs_flatten_to_their_values() {
    let shader = library("struct L { float3 a; float2 b; }; struct S { L lights[2]; int n; }; ConstantBuffer<S> s;");
    let wanted = [("lights[0].a", 0), ("lights[0].b", 16), ("lights[1].a", 32), ("lights[1].b", 48), ("n", 56)];
    assert_eq!((offsets(&shader), shader.resources[0].bytes), (wanted.into(), Some(64)));
}

#[test]
fn an_outer_semantic_numbers_all_within_it() {
    let shader = library(
        r#"struct Inner { float2 a[2] : IGNORED; float3x2 b; float c; };
           struct Outer { Inner inner : TEXCOORD1; uint id : SV_VertexID; };
           [shader("vertex")] float4 f(Outer o, inout float w : W7) : SV_Position { return 0; }"#,
    );
    let entry = &shader.entry_points[0];
    let inputs = ["o.inner.a TEXCOORD1", "o.inner.b TEXCOORD3", "o.inner.c TEXCOORD5", "o.id SV_VertexID0", "w W7"];
    assert_eq!(semantics(&entry.inputs), inputs);
    assert_eq!(semantics(&entry.outputs), ["w W7", "return SV_Position0"]);
}

#[test]
fn each_entry_point_has_the_resources_that_it_reaches() {
    let shader = library(&support::read("fixtures/hlsl/programs/lighting.hlsl"));
    let names = |entry: usize| {
        Vec::from_iter(shader.entry_points[entry].resources.iter().map(|&it| &shader.resources[it].name))
    };
    assert_eq!(names(0), ["Scene"]);
    assert_eq!(names(1), ["Scene", "albedo", "shadows", "smooth", "nearer"]);
    assert_eq!((shader.resources[2].register, shader.resources[2].space), (Some(1), 1));
    assert_eq!(shader.entry_points[1].inputs[1].interpolation, ["centroid"]);
}

#[test]
fn every_geometry_stage_has_its_signature() {
    let shader = library(&support::read("fixtures/hlsl/programs/geometry.hlsl"));
    let [hull, domain, geometry, amplification, mesh] = &shader.entry_points[..] else { panic!("{shader:?}") };
    assert_eq!(semantics(&hull.patch_constants), ["return.edges SV_TessFactor0", "return.inside SV_InsideTessFactor0"]);
    assert_eq!(shader.resources[hull.resources[0]].name, "$Globals");
    assert_eq!((domain.stage, domain.inputs.len()), (Stage::Domain, 4));
    assert_eq!(semantics(&geometry.outputs), ["stream.position SV_Position0"]);
    assert_eq!(amplification.threads, Some([32, 1, 1]));
    assert_eq!(semantics(&mesh.outputs), ["corners.position SV_Position0"]);
}

#[test]
fn the_tree_serves_the_same_analyses() {
    let (arena, source) = (Arena::new(), support::read("fixtures/hlsl/programs/lighting.hlsl"));
    let parsed = Checker::new("ps_6_0".parse().unwrap()).entry("shade").parse(&arena, &source).unwrap();
    let (module, graph) = (&parsed.module, CallGraph::from_entry(&parsed.module, parsed.entry()));
    let chain = graph.deepest_chain(parsed.entry().unwrap()).into_iter().map(|call| module.signature(call.callee));
    assert_eq!(Vec::from_iter(chain), ["shade(Light, float3)", "reach(Light, float3)", "apply(int, float, float)"]);
    let path = support::root().join("fixtures/hlsl/lighting.tree");
    support::assert_none(support::compare_with_file(&path, &subtend::write::dump(module)));
}

#[test]
fn diagnostics_point_into_included_files() {
    let checker = Checker::new(Profile::LIBRARY).includes(|include: Include<'_>| {
        let text = match (include.path, include.includers) {
            ("outer", [""]) => "#include <inner>",
            ("inner", ["", "outer"]) if include.is_angled => "\r\nstatic int x[__LINE__] = { y };",
            ("open", _) => "#if 1",
            ("close", _) => "#endif",
            _ => return Err("unexpected".to_owned()),
        };
        Ok(IncludedFile { name: include.path.into(), text: text.into() })
    });
    let first = |source: &str| {
        let errors = checker.check(source).unwrap_err();
        format!("{} {}", errors[0].code, errors[0].at.as_ref().unwrap())
    };
    assert_eq!(first("#include \"outer\""), "undeclared-name inner:2:28");
    assert_eq!(first("#include \"open\"\n#endif"), "unbalanced-conditional open:1:2");
    assert_eq!(first("#if 1\n#include \"close\"\n#endif"), "unbalanced-conditional close:1:2");
    assert_eq!(Checker::new(Profile::LIBRARY).check("#include \"a\"").unwrap_err()[0].code.name(), "include-failed");
}

#[test]
fn profiles_read_back_as_written() {
    for name in ["vs_4_0", "hs_5_0", "ps_5_1", "cs_6_9", "ms_6_5", "lib_6_3"] {
        assert_eq!(name.parse::<Profile>().unwrap().to_string(), name);
    }
    assert!(
        ["", "cs", "ps_3_0", "hs_4_0", "ms_6_4", "cs_5_2", "xs_6_0"].iter().all(|it| it.parse::<Profile>().is_err())
    );
}

#[cfg(feature = "cli")]
#[test]
fn the_command_line_includes_files_in_any_encoding() {
    let folder = tempfile::tempdir().unwrap();
    let wide = "\u{feff}#define SIDE \\\r\n 4\r\n".encode_utf16().flat_map(u16::to_le_bytes);
    std::fs::write(folder.path().join("wide.hlsli"), Vec::from_iter(wide)).unwrap();
    let source = "\u{feff}#include \"wide.hlsli\"\r\n[numthreads(SIDE, 1, 1)] void main() {}\r\n";
    std::fs::write(folder.path().join("a.hlsl"), source).unwrap();
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_subtend"));
    let output = command.args(["check", "a.hlsl", "-T", "cs_5_0", "--json"]).current_dir(&folder).output().unwrap();
    let reply: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(reply[0]["entry_points"][0]["threads"], serde_json::json!([4, 1, 1]));
}

fn checked(profile: &str, source: &str) -> Shader {
    Checker::new(profile.parse().unwrap()).check(source).unwrap()
}

#[test]
fn only_fxc_starts_a_register_after_an_empty_struct() {
    let source = "struct E {}; struct N { float p; E e; float q; };
        cbuffer C { float a; E e; float b; E many[2]; float c; N n; }
        float4 main() : SV_Target { return b; }";
    assert_eq!(offsets(&checked("ps_5_0", source)), [("a", 0), ("b", 16), ("c", 32), ("n.p", 48), ("n.q", 64)]);
    assert_eq!(offsets(&checked("ps_6_0", source))[1], ("b", 4));
}

#[test]
fn names_have_their_namespaces() {
    let shader =
        library("namespace Sun { float4 color; } namespace Sky { namespace Far { float4 color; Texture2D map; } }");
    assert_eq!(offsets(&shader), [("Sun::color", 0), ("Sky::Far::color", 16)]);
    assert_eq!(shader.resources[1].name, "Sky::Far::map");
}

#[test]
fn uniform_parameters_are_in_a_buffer_of_their_own() {
    let source =
        "float a; float4 main(uniform float k, float z : Z, uniform float4 m, uniform Buffer<float> b) : SV_Target {
        return a + k + m + b[z];
    }";
    let shader = checked("ps_5_0", source);
    assert_eq!(Vec::from_iter(shader.resources.iter().map(|it| &it.name)), ["$Globals", "$Params", "b"]);
    assert_eq!(Vec::from_iter(shader.resources[1].constants.iter().map(|it| it.offset)), [0, 16]);
    assert_eq!(shader.entry_points[0].resources, [0, 1, 2]);
}

#[test]
fn bit_fields_share_integers() {
    let shader = library("struct T { uint x : 12; uint : 2; uint y : 12; uint z : 8; float w; }; ConstantBuffer<T> t;");
    let found = Vec::from_iter(shader.resources[0].constants.iter().map(|it| (it.offset, it.bits.clone())));
    assert_eq!(found, [(0, Some(0..12)), (0, Some(14..26)), (4, Some(0..8)), (8, None)]);
}

#[test]
fn an_entry_point_reaches_resources_through_instances() {
    let source = "Buffer<float> a, b; template<typename T> struct Pick { T first() { return a[0]; } T second() { return b[0]; } };
        float4 main() : SV_Target { Pick<int> pick; return pick.second(); }";
    assert_eq!(checked("ps_6_0", source).entry_points[0].resources, [1]);
}

#[test]
fn the_language_version_decides() {
    let old = ["float2 f(float2 x) { return x > 0 ? x : 0; }", "int f() { for (int i = 0; i < 2; i++) {} return i; }"];
    let new = ["template<typename T> void f() {}", "struct S { uint a : 1; };", "using F = float;"];
    for (sources, accepting) in [(&old[..], LanguageVersion::Hlsl2018), (&new[..], LanguageVersion::Hlsl2021)] {
        for source in sources {
            for version in [LanguageVersion::Hlsl2018, LanguageVersion::Hlsl2021] {
                let outcome = Checker::new(Profile::LIBRARY).language_version(version).check(*source);
                assert_eq!(outcome.is_ok(), version == accepting, "{version:?}: {source}");
            }
        }
    }
}

#[test]
fn a_vector_condition_in_a_header_is_refused_only_if_the_version_is_given() {
    let header =
        |_: Include<'_>| Ok(IncludedFile { name: "h".into(), text: "bool2 f(bool2 x) { return x && x; }".into() });
    let checker = Checker::new(Profile::LIBRARY).includes(header);
    assert_eq!(checker.check("#include <h>").unwrap().warnings.len(), 1);
    assert!(checker.language_version(LanguageVersion::Hlsl2021).check("#include <h>").is_err());
}
