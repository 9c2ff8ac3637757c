//! The warnings for authors, each on either side of its rule. `fixtures/diagnostics/` has their messages.

use subtend::{Code, Compiler, Spec, Stage};

use crate::support;

fn source(functions: &str, main: &str) -> String {
    format!(
        "#version 300 es\nprecision highp float; uniform sampler2D s; uniform float u; uniform int n; in vec2 p;
        flat in int id; out vec4 o;\n{functions}\nvoid main() {{ o = vec4(0); {main} }}"
    )
}

/// Each case is the count of warnings, the functions, and the statements of `main`.
fn assert_counts(code: Code, cases: &[(usize, &str, &str)]) {
    support::assert_none(cases.iter().filter_map(|&(count, functions, main)| {
        let shader = Compiler::new(Spec::WebGl2).lint(true).compile(Stage::Fragment, source(functions, main).as_str());
        let shader = shader.unwrap_or_else(|errors| panic!("{main}: {errors}"));
        let found: Vec<Code> = shader.warnings().iter().map(|it| it.code).collect();
        (found != vec![code; count]).then(|| format!("{functions} {main}: {found:?}"))
    }));
}

#[test]
#[rustfmt::skip]
fn gradients_where_pixels_part() {
    let look = "vec4 look() { return texture(s, p); }";
    assert_counts(Code::VaryingGradient, &[
        (1, "", "if (p.x > 0.5) o = texture(s, p) + texture(s, p.yx);"),
        (1, "", "o.x = p.x > 0.5 ? 0.0 : fwidth(p.x);"),
        (1, "", "if (p.x > 0.5 && dFdx(p.y) > 0.0) o.x = 1.0;"),
        (1, "", "if (p.x > 0.5) return; o = texture(s, p);"),
        (1, "", "for (int i = 0; i < n; i++) { o += texture(s, p); if (o.a > 1.0) break; }"),
        (1, "", "for (int i = 0; i < n; i++) { if (p.x > 0.5) continue; o += texture(s, p); }"),
        (1, "", "do o += texture(s, p); while (o.a < 1.0);"),
        (1, "", "switch (n) { case 0: if (p.x > 0.5) break; o = texture(s, p); }"),
        (1, look, "if (gl_FragCoord.x > 4.0) o = look();"),
        (0, look, "if (u > 0.5 || id == 1 || gl_FrontFacing) o = look();"),
        (0, "", "if (texture(s, p).a > 0.5) o = textureLod(s, p, 0.0) + texture(s, vec2(u));"),
        (0, "", "float x = p.x; o.x = x; { x = u; } if (x > 0.5) o = texture(s, p); x += p.y;"),
        (0, "void sun(out vec2 v) { v = vec2(u); }", "vec2 v = p; sun(v); v.x *= v.y > 0.0 ? texture(s, p).x : 1.0;"),
        (1, "", "vec2 v = p; v.y = u; if (v.x > 0.5) o = texture(s, p);"),
        (1, "", "float x = p.x; if (u > 0.5) x = u; if (x > 0.5) o = texture(s, p);"),
        (1, "", "float x = u; for (int i = 0; i < n; i++) { if (x > 0.5) o = texture(s, p); x = p.x; }"),
        (0, "", "if (p.x > 0.5) discard; o = texture(s, p);"),
        (0, "", "if (u > 0.5) { if (p.x > 0.5) return; } else o = texture(s, p);"),
        (0, "", "for (int i = 0; i < n; i++) { if (p.x > o.x++) break; } o = texture(s, p);"),
        (0, "", "switch (n) { case 0: if (p.x > 0.5) break; break; case 1: o = texture(s, p); }"),
        (0, "", "if (p.x > 0.5) { if (false) o = texture(s, p); }"),
        (0, "void unused() { if (p.x > 0.5) o = texture(s, p); }", ""),
    ]);
}

#[test]
#[rustfmt::skip]
fn variables_that_are_read_first() {
    assert_counts(Code::UnwrittenVariable, &[
        (1, "", "float x; x += u; o.x = x;"),
        (1, "", "float x; x = x + u;"),
        (1, "", "vec4 c; c.rgb = vec3(u); o = c;"),
        (1, "", "float x; if (u > 0.0) x = 1.0; o.x = x;"),
        (1, "", "float x; if (u > 0.0) x = 1.0; else o.x = x;"),
        (1, "", "for (int i; i < n; i++) o.x++;"),
        (1, "", "float a[2]; o.x = a[n];"),
        (1, "struct S { float a, b; };", "S v; v.a = u; o.x = v.b;"),
        (1, "float glow;", "glow += u;"),
        (1, "void add(out float x) { x += u; }", "add(o.x);"),
        (0, "", "vec4 c; c.rgb = vec3(u); o.rgb = c.bgr;"),
        (0, "", "float x; if (u > 0.0) x = 1.0; else return; o.x = x;"),
        (0, "", "float x; if (u > 0.0) x = 1.0; if (u > 1.0) o.x = x;"),
        (0, "", "float x; if (u > 0.0) x = 1.0; if (u <= 0.0) discard; o.x = x;"),
        (0, "", "float x; if (n == 0) x = 1.0; else if (n == 1) x = 2.0; o.x = x;"),
        (0, "", "float x; if (true) x = 1.0; o.x = x;"),
        (0, "", "float a[2]; for (int i = 0; i < 2; i++) a[i] = u; o.x = a[1];"),
        (0, "", "float last; for (int i = 0; i < n; i++) { if (i > 0) o.x += last; last = o.y; }"),
        (0, "", "float step; for (float t = 0.0; t < u; t += step) step = u;"),
        (0, "", "float x; switch (n) { case 0: x = 1.0; break; default: x = 2.0; } o.x = x;"),
        (0, "", "float x; modf(u, x); o.x = x;"),
        (0, "struct S { float a, b; }; float first(S v) { return v.a; }", "S v; v.a = u; o.x = first(v);"),
        (0, "float g; void set(inout float x) { x = g; }", "g = u; float x; set(x); o.x = x;"),
    ]);
}

#[test]
#[rustfmt::skip]
fn out_parameters_that_are_left_unwritten() {
    assert_counts(Code::UnwrittenParameter, &[
        (1, "void f(out float x) {}", "f(o.x);"),
        (1, "bool f(out float x) { return true; }", "f(o.x);"),
        (1, "void f(out float x) { if (u > 0.0) x = 1.0; }", "f(o.x);"),
        (1, "float f(out float x) { if (u > 0.0) return u; x = 1.0; return u; }", "f(o.x);"),
        (0, "bool f(out float x) { if (u > 0.0) return false; x = 1.0; return true; }", "f(o.x);"),
        (0, "float f(out float x) { float t = 1e9; if (u > 0.0) t = x = u; return t; }", "f(o.x);"),
        (0, "void f(out float x) { if (u > 0.0) { x = 0.0; return; } x = 1.0; }", "f(o.x);"),
        (0, "void f(out float x) { for (;;) { if (o.y++ > u) { x = 0.0; return; } } }", "f(o.x);"),
    ]);
}

#[test]
#[rustfmt::skip]
fn paths_without_a_return() {
    assert_counts(Code::MissingReturn, &[
        (1, "float f() { if (u > 0.0) return 1.0; }", "f();"),
        (1, "float f() { for (int i = 0; i < n; i++) return 1.0; }", "f();"),
        (1, "float f() { switch (n) { case 0: return 1.0; } }", "f();"),
        (0, "float f() { switch (n) { case 0: return 1.0; default: return 2.0; } }", "f();"),
        (0, "float f() { if (u > 0.0) return 1.0; else discard; }", "f();"),
        (0, "float f() { while (true) { if (o.x++ > u) return 1.0; } }", "f();"),
    ]);
}

#[test]
#[rustfmt::skip]
fn constant_arguments_without_a_result() {
    assert_counts(Code::UndefinedResult, &[
        (3, "const float ZERO = 0.0;", "o.x = 1.0 / 0.0; o.xy = p / vec2(1, ZERO); o /= -0.0;"),
        (3, "", "pow(-2.0, u); pow(vec2(1, -1), p); pow(0.0, 0.0);"),
        (3, "", "smoothstep(1.0, 0.0, p); smoothstep(0.5, 0.5, u); clamp(p, vec2(0, 2), vec2(1));"),
        (8, "", "sqrt(-1.0); log(0.0); inversesqrt(0.0); acos(1.5); acosh(0.5); atanh(1.0); atan(0.0, 0.0); mod(p, 0.0);"),
        (4, "", "n << 32; n >> -1; n % -2; normalize(vec3(0));"),
        (0, "", "0.0 / u; pow(u, -2.0); pow(0.0, u); smoothstep(0.0, 1.0, u); smoothstep(u, 0.0, u); clamp(u, 1.0, 1.0);"),
        (0, "", "sqrt(0.0); acos(-1.0); atan(0.0, u); n << 31; normalize(vec2(0, 1)); normalize(p);"),
    ]);
}

#[test]
fn they_come_only_on_request_and_never_reach_the_info_log() {
    let source =
        source("float f() { if (u > 0.0) return 1.0 / 0.0; }", "float x; if (p.x > x) o = texture(s, p) * f();");
    let compile = |compiler: Compiler| compiler.compile(Stage::Fragment, source.as_str()).unwrap();
    assert!(compile(Compiler::new(Spec::WebGl2)).warnings().is_empty());
    let linted = compile(Compiler::new(Spec::WebGl2).lint(true));
    assert_eq!((linted.warnings().len(), linted.warnings().info_log().as_str()), (4, ""));
}

#[test]
fn every_valid_fixture_stays_valid() {
    for sample in support::samples() {
        assert!(sample.compiler.lint(true).compile(sample.stage, sample.source.as_str()).is_ok(), "{}", sample.name);
    }
}
