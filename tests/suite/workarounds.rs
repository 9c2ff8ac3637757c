//! What each workaround for a driver writes. `drawing.rs` shows that together they change no picture.

use subtend::mozangle::shaders::{BuiltInResources, CompileOptions, Output, ShaderValidator};
use subtend::{Code, Compiler, GlslVersion, LinkOptions, Spec, Stage, Target, Workarounds};

use crate::support;
use crate::support::oracle::{self, Case};

fn only(name: &str) -> Workarounds {
    Workarounds::default().with_named(name).unwrap()
}

fn essl(workarounds: Workarounds, stage: Stage, body: &str) -> String {
    let source = format!("#version 300 es\nprecision highp float; uniform int i; uniform vec4 u;\n{body}");
    let compiler = Compiler::new(Spec::WebGl2).target(Target::Essl).workarounds(workarounds);
    let code = compiler.compile(stage, source.as_str()).unwrap().code().unwrap().to_owned();
    Compiler::new(Spec::Gles3).compile(stage, code.as_str()).unwrap_or_else(|errors| panic!("{errors}\n{code}"));
    code.split_whitespace().collect::<Vec<_>>().join(" ").replace("_u", "")
}

#[test]
fn each_writes_its_form_only_when_it_is_on() {
    use Stage::{Fragment, Vertex};
    let cases = [
        (
            "clamp_point_size",
            Vertex,
            "void main() { gl_PointSize = u.x; }",
            "gl_PointSize = min(gl_PointSize, 1024.0);",
        ),
        ("init_point_size", Vertex, "void unused() { gl_PointSize = 2.0; } void main() {}", "gl_PointSize = 1.0;"),
        ("clamp_frag_depth", Fragment, "void main() { gl_FragDepth = u.x; }", "clamp(gl_FragDepth, 0.0, 1.0);"),
        (
            "scalarize_constructors",
            Vertex,
            "void main() { gl_Position.xy = mat2(u.x, u.yzw)[1]; }",
            "mat2(a, b[0], b[1], b[2])",
        ),
        ("scalarize_constructors", Vertex, "in mat3 m; void main() { gl_Position = vec4(m); }", "a[0][2], a[1][0])"),
        (
            "unswizzle_dynamic_indices",
            Vertex,
            "void main() { gl_Position.zyx[i] = 1.0; }",
            "gl_Position[ivec3(2, 1, 0)[",
        ),
        ("split_swizzled_assignments", Vertex, "void main() { vec2 v; v.x = v.y = u.x; }", "v.y = u.x; v.x = _t"),
        ("zero_without_loops", Vertex, "void main() { float a[2]; gl_PointSize = a[i]; }", "a[0] = 0.0; a[1] = 0.0;"),
        ("use_unused_blocks", Vertex, "uniform A { float x, y[2]; }; void main() { gl_PointSize = x; }", "{ y;"),
        (
            "use_unused_blocks",
            Vertex,
            "uniform A { float x, y; } a[2]; void main() {}",
            "a[0].x; a[0].y; a[1].x; a[1].y;",
        ),
        ("explicit_output_locations", Fragment, "out vec4 o; void main() { o = u; }", "layout(location = 0) out"),
    ];
    support::assert_none(cases.into_iter().filter_map(|(name, stage, body, form)| {
        let [off, on] = [Workarounds::default(), only(name)].map(|workarounds| essl(workarounds, stage, body));
        (off.contains(form) || !on.contains(form)).then(|| format!("{name}: `{form}` in\n{on}"))
    }));
}

const EFFECTS: &str = "#version 300 es
// Each rewritten operand is evaluated once, and in its place.
// uniform one = 1
precision highp float;
uniform int one;
uniform Unused { mat2 m; float[2] list; } unused[2];
out vec4 color;
int calls = 0;
vec2 next() { calls++; return vec2(calls, -calls); }
void main() {
    bool is_right = mat2(next(), next()) == mat2(1, -1, 2, -2) && ivec3(7, mat2(next(), 0, 0)) == ivec3(7, 3, -3);
    is_right = is_right && (one == 1 || bvec4(mat2(next(), next())).x) && calls == 3;

    vec4 v = vec4(0);
    int k = one;
    v.wzy[k++] += 5.0;
    is_right = is_right && v == vec4(0, 0, 5, 0) && k == 2 && v.xxz[k] == 5.0;

    ivec2 pairs[3];
    int last;
    switch (one) {
        case 1: last = pairs[k].x = pairs[0].y = k -= 1;
    }
    is_right = is_right && pairs[2] == ivec2(1, 0) && pairs[0] == ivec2(0, 1) && pairs[1] == ivec2(0) && last == 1;
    color = vec4(!is_right, is_right, 0, 1);
}";

#[test]
fn operands_keep_their_effects() {
    let mut case = Case::of_fragment("effects", EFFECTS);
    case.compiler = case.compiler.workarounds(Workarounds::all());
    [Target::Essl, Target::Glsl(GlslVersion::V330)].into_iter().for_each(|it| oracle::check(&case, it).unwrap());
}

const BASE_LEVEL: &str = "#version 300 es
// The interpreters ignore a base level as the faulty drivers do, and their textures are 8 by 4, with 3 layers.
// uniform one = 1
// sampler second = base_level 1
// sampler layers = base_level 1
// after = measure_from_base_level
precision highp float;
uniform int one;
uniform sampler2D first, second;
uniform highp sampler2DArray layers;
out vec4 color;
ivec2 size(sampler2D map, int lod) { return textureSize(map, lod); }
void main() {
    bool is_right = size(first, one) == ivec2(4, 2) && size(second, one) == ivec2(2, 1)
        && textureSize(second, 0) == ivec2(4, 2) && textureSize(layers, 2 * one) == ivec3(1, 1, 3);
    color = vec4(!is_right, is_right, 0, 1);
}";

#[test]
fn a_texture_is_measured_from_its_base_level() {
    let mut case = Case::of_fragment("base level", BASE_LEVEL);
    case.compiler = case.compiler.workarounds(only("measure_from_base_level"));
    [Target::Hlsl, Target::Dxbc].into_iter().for_each(|target| oracle::check(&case, target).unwrap());
}

#[test]
fn only_a_vertex_shader_skips_register_zero() {
    for target in [Target::Hlsl, Target::Dxbc] {
        let compiler = Compiler::new(Spec::WebGl1).target(target).workarounds(only("skip_constant_register_zero"));
        let first_offset = |stage, source: &str| {
            let shader = compiler.compile(stage, source).unwrap();
            compiler.translate_alone(&shader, &LinkOptions::default()).unwrap().uniforms()[0].offset
        };
        assert_eq!(first_offset(Stage::Vertex, "uniform vec4 u; void main() { gl_Position = u; }"), 16);
        assert_eq!(first_offset(Stage::Fragment, "uniform lowp vec4 u; void main() { gl_FragColor = u; }"), 0);
    }
}

#[test]
fn zeroing_without_loops_stops_at_the_limit_on_the_tree() {
    let mut limits = subtend::Limits::default();
    limits.max_tree_size = 1000;
    let compiler = Compiler::new(Spec::WebGl1).target(Target::Essl).limits(limits);
    let source = "uniform int i; void main() { float a[60000]; gl_PointSize = a[1]; }";
    compiler.compile(Stage::Vertex, source).unwrap();
    let errors = compiler.workarounds(only("zero_without_loops")).compile(Stage::Vertex, source).unwrap_err();
    assert_eq!(errors[0].code, Code::OutputTooLarge);
}

#[test]
fn mozangle_clamps_to_its_own_largest_point() {
    let resources = BuiltInResources { MaxPointSize: 63.375, ..BuiltInResources::default() };
    let validator = ShaderValidator::for_webgl(0x8B31, Output::Essl, &resources).unwrap();
    let mut options = CompileOptions::mozangle();
    options.set_clampPointSize(1);
    validator.compile(&["void main() { gl_PointSize = 99.0; }"], options).unwrap();
    assert!(validator.object_code().contains("min(gl_PointSize, 63.0)"));
}

#[test]
fn the_manual_lists_every_workaround() {
    let manual = support::read("docs/workarounds.md");
    let names = Workarounds::ALL.iter().map(|it| it.name);
    support::assert_none(names.filter(|name| !manual.contains(&format!("| `{name}` |"))).map(str::to_owned));
}
