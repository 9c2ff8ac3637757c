//! What is particular to Direct3D bytecode: its optimiser, and its limits. `drawing.rs` checks what it computes.

use subtend::{Compiler, Diagnostics, Extensions, FeedbackMode, Limits, LinkOptions, Program, Spec, Stage, Target};

use crate::support::shapes::each;

const PLAIN_VERTEX: &str = "in vec4 p; void main() { gl_Position = p; }";

fn link_with(compiler: &Compiler, sources: [&str; 2], options: &LinkOptions) -> Result<Program, Diagnostics> {
    let compile = |stage, source: &str| {
        let (directives, rest) = source.split_at(source.rfind("enable\n").map_or(0, |at| at + "enable\n".len()));
        compiler.compile(
            stage,
            &format!("#version 300 es\n{directives}precision highp float; precision highp int;\n{rest}"),
        )
    };
    compiler.link(&compile(Stage::Vertex, sources[0])?, &compile(Stage::Fragment, sources[1])?, options)
}

fn compiler() -> Compiler {
    Compiler::new(Spec::WebGl2).target(Target::Dxbc).extensions(Extensions::all())
}

fn fragment(compiler: &Compiler, declarations: &str, body: &str) -> Result<Program, Diagnostics> {
    let source = format!("uniform vec4 u; uniform int k; out vec4 o; {declarations} void main() {{ {body} }}");
    link_with(compiler, [PLAIN_VERTEX, &source], &LinkOptions::default())
}

/// The lines of a listing that are instructions, without the last `ret`.
fn instructions(listing: &str) -> Vec<String> {
    let is_instruction =
        |line: &&str| !["//", "dcl_", "ps_", "vs_", "ret", "  {"].iter().any(|it| line.starts_with(it));
    listing.lines().filter(is_instruction).map(|line| line.trim().to_owned()).collect()
}

fn opcodes(declarations: &str, body: &str) -> String {
    let lines = instructions(&fragment(&compiler(), declarations, body).unwrap().fragment.listing());
    lines.iter().filter_map(|line| line.split(' ').next()).collect::<Vec<_>>().join(" ")
}

#[test]
fn copies_calls_and_dead_components_cost_nothing() {
    let declarations = "struct S { vec2 a; float b[2]; }; vec2 flip(S s) { return -s.a.yx; }";
    assert_eq!(opcodes(declarations, "S s = S(u.xy, float[](sin(u.z), 1.0)); o = flip(s).xyxy * u;"), "mul");
    assert_eq!(opcodes("", "vec4 waves = vec4(sin(u.xy), exp2(u.zw)); o = waves.zwzw + u;"), "exp add");
    assert_eq!(opcodes("", "float sum; for (int i = 0; i < k; i++) sum += u.x; o = u;"), "mov");
}

#[test]
fn equal_values_are_computed_once_and_constants_fold_through_calls() {
    assert_eq!(opcodes("", "o = sqrt(u) / sqrt(u).wzyx;"), "sqrt div");
    assert_eq!(opcodes("float f(float x) { return x > 1.0 ? x * x : u.x; }", "o = u * f(3.0);"), "mul");
}

#[test]
fn a_constant_in_an_indexed_array_folds_until_it_may_have_changed() {
    let takes_root = |between: &str| {
        let body = format!("vec2 a[2] = vec2[](vec2(4, 9), u.xy); {between} o = vec4(sqrt(a[0]), a[k]);");
        opcodes("", &body).contains("sqrt")
    };
    assert!(!takes_root("") && !takes_root("a[1].x = u.z; a[0].y = 16.0;"));
    for change in ["a[0].y = u.z;", "a[k].x = 1.0;", "if (k > 0) a[0].x = 1.0;", "while (a[0].x < u.x) a[0].x *= 2.0;"]
    {
        assert!(takes_root(change), "{change}");
    }
}

#[test]
fn a_mix_by_a_comparison_selects() {
    assert_eq!(opcodes("", "o = mix(sqrt(u), u, vec4(lessThan(u, u.yzwx)));"), "sqrt lt movc");
    assert_eq!(opcodes("", "o = mix(u, u.wzyx, step(0.5, u.x));"), "ge movc");
    assert_eq!(opcodes("", "o = mix(u, u.wzyx, intBitsToFloat(k & 0x3f800000));"), "and add mad");
}

#[test]
fn a_do_loop_has_its_test_at_the_top() {
    assert!(opcodes("", "do o += u; while (o.x < 1.0);").contains("loop breakc_z add lt endloop"));
    assert!(opcodes("", "do { o += u; if (o.y > 2.0) break; } while (o.x < 1.0);").contains("loop breakc_z add"));
}

#[test]
fn narrow_constant_arrays_share_registers() {
    let table = |name: &str, first: usize| format!("const int {name}[100] = int[]({first}{});", each(99, ", @"));
    let tables = table("a", 1) + &table("b", 2) + &table("c", 3) + &table("d", 4);
    let program = fragment(&compiler(), &tables, "o = vec4(a[k], b[k], c[k], d[k]);").unwrap();
    assert_eq!(program.fragment.listing().lines().filter(|line| line.starts_with("  {")).count(), 100);
}

#[test]
fn products_and_saturation_fuse() {
    assert_eq!(opcodes("", "o = clamp(u.x - u * u.y, 0.0, 1.0);"), "mad_sat");
    assert_eq!(opcodes("uniform mat4 m;", "o = m * vec4(u.xyz, 1.0);"), "mad mad mad");
}

#[test]
fn a_cheap_if_is_a_selection_and_a_costly_one_a_branch() {
    assert_eq!(opcodes("", "o = u; if (k != 0) o = -u;"), "movc");
    assert_eq!(opcodes("", "if (k == 0) discard; o = u;"), "discard_z mov");
    assert!(
        opcodes("uniform sampler2D map;", "o = u; if (k != 0) o = texture(map, u.xy);").contains("if_nz sample endif")
    );
}

#[test]
fn a_gradient_stays_out_of_a_branch_that_varies_by_pixel() {
    let found =
        opcodes("uniform sampler2D map;", "o = u; if (gl_FragCoord.x > u.x) o = texture(map, gl_FragCoord.xy * u.y);");
    assert_eq!(found, "lt mul sample movc");
}

#[test]
fn a_bound_that_was_not_proved_stays() {
    let found = opcodes("uniform vec4 table[4];", "o = table[3 - (abs(k) >> 28)];");
    assert!(found.ends_with("imax imin mov"), "{found}");
}

#[test]
fn what_feeds_an_invariant_output_is_precise_and_unfused() {
    let vertex = "in vec4 p; invariant out vec4 a; out vec4 b; void main() { a = p * p.x + p; b = p * p.y + p; }";
    let program = link_with(
        &compiler(),
        [vertex, "in vec4 a, b; out vec4 o; void main() { o = a + b; }"],
        &LinkOptions::default(),
    );
    let lines = instructions(&program.unwrap().vertex.listing());
    let count = |start: &str| lines.iter().filter(|line| line.starts_with(start)).count();
    assert_eq!([count("mul [precise]"), count("add [precise]"), count("mad o")], [1, 1, 1], "{lines:?}");
}

#[test]
fn a_link_computes_only_the_outputs_that_are_read_or_captured() {
    let sources = ["in vec4 p; out vec4 wave; void main() { wave = sin(p); gl_Position = p; }", "void main() {}"];
    let has_sine = |options| link_with(&compiler(), sources, &options).unwrap().vertex.listing().contains("sincos");
    assert!(!has_sine(LinkOptions::default()));
    assert!(has_sine(LinkOptions::default().capture(["wave"], FeedbackMode::Interleaved)));
}

#[test]
fn a_pixel_shader_that_is_one_register_short_still_links() {
    let declared = |way: &str| {
        format!(
            "#extension GL_NV_shader_noperspective_interpolation : enable\n\
             {way} vec4 v[27]; {way} float a; centroid {way} float b; flat {way} float c; noperspective {way} float d;"
        )
    };
    let vertex = declared("out") + "void main() { v[26] = vec4(a = b = c = d = 1.0); }";
    for target in [Target::Hlsl, Target::Dxbc] {
        let with = |input: &str| {
            let fragment =
                declared("in") + &format!("out vec4 o; void main() {{ o = v[26] + vec4(a, b, c, d) * {input}; }}");
            let program = link_with(&compiler().target(target), [&vertex, &fragment], &LinkOptions::default()).unwrap();
            let listing = program.fragment.listing().to_lowercase();
            [listing.contains("sv_position"), listing.contains("eval")]
        };
        assert_eq!(with("gl_FragCoord"), [true, false]);
        assert_eq!(with("float(gl_FrontFacing)"), [false, false]);
        assert_eq!(with("float(gl_FrontFacing) * gl_FragCoord"), [true, true]);
    }
}

fn refusal(compiler: &Compiler, declarations: &str, body: &str) -> String {
    fragment(compiler, declarations, body).unwrap_err().info_log()
}

#[test]
fn what_direct3d_cannot_take_is_refused_by_name() {
    let arrays =
        |length: u32| format!("float a[{length}], b[{length}]; a[k] = u.x; b[k] = u.y; o.x = a[k + 1] + b[k + 1];");
    assert!(fragment(&compiler(), "", &arrays(2000)).is_ok());
    assert!(refusal(&compiler(), "", &arrays(2100)).contains("registers for its values and the arrays"));

    let table = |name: &str, first: usize| {
        format!("const ivec3 {name}[2100] = ivec3[](ivec3({first}){});", each(2099, ", ivec3(@)"))
    };
    let tables = table("a", 1) + &table("b", 2);
    assert!(refusal(&compiler(), &tables, "o.xyz = vec3(a[k] + b[k]);").contains("registers for the constant arrays"));

    let loops = |count: usize| "for (int i = 0; i < k; i++) ".repeat(count) + "o += u;";
    assert!(fragment(&compiler(), "", &loops(64)).is_ok());
    assert!(refusal(&compiler(), "", &loops(65)).contains("65 levels of nested branches and loops"));

    let mut limits = Limits::default();
    limits.max_program_texel_offset = 31;
    for target in [Target::Hlsl, Target::Dxbc] {
        let compiler = compiler().limits(limits.clone()).target(target);
        let log = refusal(&compiler, "uniform sampler2D map;", "o = textureOffset(map, u.xy, ivec2(0, 8));");
        assert!(log.contains("8 texels of positive offset"), "{log}");
    }
}

/// Functions `f0` to `fN`, each of which has `body` with `@` for the one before.
fn chain(count: usize, body: &str) -> String {
    let function = |at: usize| format!("float f{at}(float x) {{ {} }}\n", body.replace('@', &format!("f{}", at - 1)));
    "float f0(float x) { return sin(x); }\n".to_owned() + &(1..=count).map(function).collect::<String>()
}

#[test]
fn calls_that_double_the_code_are_refused_at_the_limit() {
    let mut limits = Limits::default();
    limits.max_inlined_size = 100_000;
    let compiler = compiler().limits(limits);
    assert!(fragment(&compiler, &chain(8, "return @(@(x));"), "o.x = f8(u.x);").is_ok());
    assert!(refusal(&compiler, &chain(60, "return @(@(x));"), "o.x = f60(u.x);").contains("MaxInlinedSize"));
}

/// A limit can be reached at any node, and selection must stop cleanly there.
#[test]
fn every_limit_on_inlining_gives_code_or_a_refusal() {
    let source = include_str!("../../fixtures/draw/values-across-branches.frag");
    let outcomes: Vec<bool> = (0..1500)
        .step_by(3)
        .map(|size| {
            let mut limits = Limits::default();
            limits.max_inlined_size = size;
            let compiler = compiler().limits(limits);
            compiler
                .translate_alone(&compiler.compile(Stage::Fragment, source).unwrap(), &LinkOptions::default())
                .is_ok()
        })
        .collect();
    assert!(outcomes.is_sorted() && !outcomes[0] && outcomes[outcomes.len() - 1]);
}

#[test]
fn inlining_fits_512_kib_of_stack() {
    let mut limits = Limits::default();
    limits.max_call_depth = u32::MAX;
    let work = move || {
        let compiler = compiler().limits(limits);
        // A call in a loop's step takes the most stack, though so many loops can never link.
        let in_steps = chain(600, "for (; x < 1.0; x += @(x)) if (x < 0.0) continue; return x;");
        assert!(refusal(&compiler, &in_steps, "o.x = f600(u.x);").contains("levels of calls"));
        assert!(fragment(&compiler, &chain(300, "return @(x) + 1.0;"), "o.x = f300(u.x);").is_ok());
    };
    std::thread::Builder::new().stack_size(512 << 10).spawn(work).unwrap().join().unwrap();
}
