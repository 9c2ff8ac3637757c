//! What each target writes: a stage's outputs, its hints, and names that both stages must share.

use subtend::{Code, Compiler, Extensions, GlslVersion, Limits, LinkOptions, Spec, Stage, Target, Translation};

const TARGETS: [Target; 3] = [Target::Hlsl, Target::Essl, Target::Glsl(GlslVersion::V330)];
const DUAL_SOURCE: &str = "#extension GL_EXT_blend_func_extended : require\n";
const DISTANCES: &str = "#version 300 es\n#extension GL_ANGLE_clip_cull_distance : require\n";

fn translate(target: Target, stage: Stage, source: &str) -> Translation {
    let compiler = Compiler::new(Spec::for_source(source)).extensions(Extensions::all()).target(target);
    compiler.translate_alone(&compiler.compile(stage, source).unwrap(), &LinkOptions::default()).unwrap()
}

/// Each as its name, location, blend index and size.
fn outputs(translation: &Translation) -> Vec<(&str, u32, u32, u32)> {
    translation.outputs().iter().map(|it| (it.name.as_str(), it.slot, it.blend_index, it.size())).collect()
}

#[test]
fn an_output_that_is_never_mentioned_is_declared_zeroed_and_listed() {
    let source = "#version 300 es
        layout(location = 0) out lowp vec4 a; layout(location = 1) out lowp ivec2 b; layout(location = 2) out lowp float c[2];
        void unused() { c[0] = 1.0; } void main() { a = vec4(1); }";
    for target in TARGETS {
        let translation = translate(target, Stage::Fragment, source);
        assert_eq!(outputs(&translation), [("a", 0, 0, 1), ("b", 1, 0, 1), ("c", 2, 0, 2)]);
        let wanted = match target {
            Target::Hlsl => [": SV_Target1;", ": SV_Target3;", "output = (Output)0;"],
            _ => ["layout(location = 1) out", "_ub = ivec2(0);", "_uc[1] = 0.0;"],
        };
        assert!(wanted.iter().all(|text| translation.code().contains(text)), "{}", translation.code());
    }
}

#[test]
fn dual_source_blending_leaves_out_the_draw_buffers_that_it_lacks() {
    let old = |body: &str| {
        format!("{DUAL_SOURCE}#extension GL_EXT_draw_buffers : require\nvoid main() {{ {body} = vec4(1); }}")
    };
    let new = |body: &str| {
        format!(
            "#version 300 es\n{DUAL_SOURCE}precision lowp float; layout(location = 0) out vec4 a;
            layout(location = 0, index = 1) out vec4 b; layout(location = 2) out vec4 c; void main() {{ {body} = vec4(1); }}"
        )
    };
    let cases = [
        (
            old("gl_FragData[0] = gl_SecondaryFragDataEXT[0]"),
            [("gl_FragData", 0, 0, 1), ("gl_SecondaryFragDataEXT", 0, 1, 1)],
            ["[1] =", "SV_Target2"],
        ),
        (
            old("gl_FragColor = gl_SecondaryFragColorEXT"),
            [("gl_FragColor", 0, 0, 1), ("gl_SecondaryFragColorEXT", 0, 1, 1)],
            ["[1] =", "SV_Target2"],
        ),
        (new("a = b"), [("a", 0, 0, 1), ("b", 0, 1, 1)], ["_uc", "SV_Target2"]),
        (new("a = c"), [("a", 0, 0, 1), ("c", 2, 0, 1)], ["_ub", "SV_Target1"]),
    ];
    for (source, listed, absent) in cases {
        for target in TARGETS {
            let translation = translate(target, Stage::Fragment, &source);
            assert_eq!(outputs(&translation), listed);
            assert!(!absent.iter().any(|text| translation.code().contains(text)), "{}", translation.code());
        }
    }
}

#[test]
fn a_context_can_have_clip_distances_and_no_cull_distances() {
    let mut limits = Limits::default();
    (limits.max_cull_distances, limits.max_combined_clip_and_cull_distances) = (0, 0);
    let compiler = Compiler::new(Spec::WebGl2).extensions(Extensions::all()).limits(limits);
    let compile = |text: &str| compiler.compile(Stage::Vertex, &format!("{DISTANCES}{text}"));
    assert!(compile("void main() { gl_ClipDistance[7] = 1.0; }").is_ok());
    for text in ["void main() { gl_CullDistance[0] = 1.0; }", "out float gl_CullDistance[1]; void main() {}"] {
        let errors = compile(text).unwrap_err();
        assert!(errors[0].code == Code::OutputConflict && errors.info_log().contains("MaxCullDistances is 0"));
    }
}

#[test]
fn explain_shows_the_hints_that_the_hlsl_has() {
    let loops = [
        "for (int i = 0; i < n; i++) o += texture(map, uv * float(i));",
        "for (int i = 0; i < 2; i++) o += texture(map, uv);",
    ];
    for body in loops.iter().flat_map(|it| ["n > 2", "uv.x > 0.5"].map(|test| format!("if ({test}) {{ {it} }}"))) {
        let source = format!(
            "#version 300 es\nprecision highp float; uniform sampler2D map; uniform int n; in vec2 uv; out vec4 o;
            void main() {{ {body} }}"
        );
        let snapshots = Compiler::new(Spec::WebGl2).target(Target::Hlsl).explain(Stage::Fragment, &source).unwrap();
        let (shown, hlsl) = (&snapshots.last().unwrap().text, translate(Target::Hlsl, Stage::Fragment, &source));
        assert!(shown.contains("/*"), "{shown}");
        for hint in ["loop", "unroll", "branch", "flatten"] {
            let counts =
                [shown.matches(&format!("/* {hint}")).count(), hlsl.code().matches(&format!("[{hint}]")).count()];
            assert_eq!(counts[0], counts[1], "{shown}");
        }
    }
}

#[test]
fn distances_that_are_only_declared_are_zero() {
    let source = format!("{DISTANCES}out float gl_CullDistance[2]; void main() {{}}");
    assert!(translate(Target::Essl, Stage::Vertex, &source).code().contains("gl_CullDistance[1] = 0.0;"));
}

#[test]
fn a_nameless_struct_has_one_name_in_both_stages() {
    let pairs = [
        ("uniform struct { float x; } a; uniform struct { float x; } b;", "uniform struct { float x; } b;"),
        ("uniform struct { int x; } a; uniform struct { float x; } b;", "uniform struct { float x; } b, a2;"),
        ("uniform struct { lowp float x; } a; uniform struct { float x; } b;", "uniform struct { float x; } b;"),
        ("uniform struct { float x; } a; out struct { float x; } b;", "in struct { lowp float x; } b;"),
    ];
    let type_of_b = |target, stage, globals: &str, used: &str| {
        let source = format!("#version 300 es\nprecision highp float; {globals} void main() {{ {used} }}");
        let translation = translate(target, stage, &source);
        let before_name = translation.code().split_once(" _ub;").unwrap().0;
        before_name.rsplit(' ').next().unwrap().to_owned()
    };
    for (vertex, fragment) in pairs {
        for &target in &TARGETS[1..] {
            let in_vertex = type_of_b(target, Stage::Vertex, vertex, "gl_PointSize = float(a.x) + b.x;");
            assert_eq!(in_vertex, type_of_b(target, Stage::Fragment, fragment, "gl_FragDepth = b.x;"));
        }
    }
}
