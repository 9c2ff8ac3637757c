//! The functions that stand in for what a target lacks. `fixtures/draw/` has the values of those that need no option.

use subtend::{Compiler, GlslVersion, Limits, Spec, Stage, Target, Workarounds};

use crate::support::oracle::{self, Case};

const ESSL_100: &str = "\
// The four quadrants and the origin.
// uniform one = 1
precision mediump float;
uniform float one;
void main() {
    vec4 angles = atan(vec4(1, 2, -1, -3) * one, vec4(2, -1, -2, 1) * one) + atan(one - 1.0, one - 1.0);
    bool is_right = distance(angles, vec4(0.463648, 2.034444, -2.677945, -1.249046)) < 5e-5;
    gl_FragColor = vec4(!is_right, is_right, 0, 1);
}";

const ESSL_300: &str = "#version 300 es
// Scalars and vectors.
// uniform values = nan inf 0 -2
// uniform integers = -3 0 4
precision highp float;
uniform vec4 values;
uniform ivec3 integers;
out vec4 color;
void main() {
    bool is_right = isnan(values) == bvec4(1, 0, 0, 0) && isnan(values.x) && !isnan(values.z)
        && abs(integers) == ivec3(3, 0, 4) && abs(integers.x) == 3;
    color = vec4(!is_right, is_right, 0, 1);
}";

#[test]
fn the_workarounds_for_drivers_compute_the_same() {
    let mut all = Workarounds::default();
    (all.emulate_integer_abs, all.emulate_isnan, all.emulate_atan2) = (true, true, true);
    for (source, emulated) in [(ESSL_100, "atan_vec4("), (ESSL_300, "isnan_vec4(")] {
        let mut case = Case::of_fragment(emulated, source);
        case.compiler = case.compiler.workarounds(all);
        for target in [Target::Essl, Target::Glsl(GlslVersion::Compatibility), Target::Glsl(GlslVersion::V330)] {
            oracle::check(&case, target).unwrap();
            let shader = case.compiler.clone().target(target).compile(Stage::Fragment, source).unwrap();
            let code = shader.code().unwrap();
            assert!(code.contains(emulated) && !code.contains("#extension"), "{code}");
            if target == Target::Essl {
                Compiler::new(Spec::Gles3).compile(Stage::Fragment, code).unwrap();
            }
        }
    }
}

#[test]
fn nothing_of_the_hosts_reaches_an_emulation() {
    let source = "precision mediump float;\nuniform float u;\nvoid main() { gl_FragColor = vec4(atan(u, 2.0)); }";
    let mut limits = Limits::default();
    (limits.fragment_precision_high, limits.max_expression_complexity) = (0, 8);
    let plain = Compiler::new(Spec::WebGl1).target(Target::Hlsl);
    let unusual = plain.clone().limits(limits).define("angle", "!").define("genType", "int");
    let [plain, unusual] = [plain, unusual].map(|compiler| {
        let shader = compiler.compile(Stage::Fragment, source).unwrap();
        compiler.translate_alone(&shader, &Default::default()).unwrap().code().to_owned()
    });
    assert_eq!(plain, unusual);
}

#[test]
fn an_emulation_has_the_line_of_its_first_use() {
    let source =
        "precision mediump float;\nfloat g = 1.0;\nvoid main() { gl_FragColor = vec4(mod(g, 2.0));\ng = mod(g, 3.0); }";
    let compiler = Compiler::new(Spec::WebGl1).target(Target::Hlsl).line_directives(true);
    let shader = compiler.compile(Stage::Fragment, source).unwrap();
    let translation = compiler.translate_alone(&shader, &Default::default()).unwrap();
    let (before, _) = translation.code().split_once("floor(").unwrap();
    assert_eq!(before.lines().rfind(|line| line.starts_with("#line")), Some("#line 3 \"source\""));
}
