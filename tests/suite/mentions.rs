//! What stands at a cursor. In each source, `@` is the cursor and `$` stands before the declaration that it leads to.

use subtend::hlsl::{Checker, Profile};
use subtend::{Compiler, Cursor, Mention, Spec, Stage};

fn check(cases: &[(&str, &str)], find: impl Fn(&str, Cursor<'_>) -> Option<Mention>) {
    for (marked, description) in cases {
        let cursor = Cursor { source_name: "", offset: marked.replace('$', "").find('@').unwrap() };
        let mention = find(&marked.replace(['@', '$'], ""), cursor);
        assert_eq!(mention.as_ref().map_or("", |it| &it.description), *description, "{marked}");
        let declared_at = mention.and_then(|it| it.declared_at).map(|at| at.range().start);
        assert_eq!(declared_at, marked.replace('@', "").find('$'), "{marked}");
    }
}

#[test]
fn glsl_names_lead_to_their_declarations() {
    let cases = [
        ("uniform vec3 $sun; void main() { s@un; }", "uniform highp vec3 sun"),
        ("uniform vec3 $sun; void main() { sun@; }", "uniform highp vec3 sun"),
        ("uniform vec3 $@sun;", "uniform highp vec3 sun"),
        ("float $x; void main() { float x = @x; }", "highp float x"),
        ("void f(int a) {} void $f(bool a) {} void main() { @f(true); }", "void f(bool)"),
        ("struct S { bool a; bool $b; }; void f(S s) { s.@b; }", "bool b"),
        ("struct $S { bool a; }; void f(@S s) {}", "struct S"),
        ("void main() { @gl_Position; }", "out highp vec4 gl_Position"),
        ("uniform vec3 v; float x; void main() { v.@x; }", "highp float"),
        ("uniform vec3 v; void main() { @length(v); }", "highp float"),
        ("uniform vec3 v; void main() { v @== v; }", "bool"),
        ("#define ON $true\nvoid main() { O@N; }", "bool"),
        ("#define NOT(a) !a\nbool $b; void main() { NOT(@b); }", "bool b"),
        ("void main() { /* @ */ }", ""),
        // Folding leaves no node for these.
        ("const int $N = 1; void f() { const int N = 2; } float a[@N + 1];", "const highp int N"),
        ("const int $N = 1; void f(int N) {} void main() { @N * 2; }", "const highp int N"),
        ("const int N = 1; void main() { const int $N = 2; { @N * 2; } }", "const highp int N"),
        // Nor does an error.
        ("bool b; void f(inout bool $b) { oops; @b + 1; }", "inout bool b"),
        ("void main() { @oops; }", ""),
    ];
    check(&cases, |source, cursor| Compiler::new(Spec::WebGl1).mention_at(Stage::Vertex, source, cursor));
}

#[test]
fn hlsl_names_lead_to_their_declarations() {
    let cases = [
        ("cbuffer B { float3 $sun; } float4 f() { return @sun.xyzz; }", "uniform float3 sun"),
        ("float $g(int a) { return a; } float f() { oops; return @g(1.5); }", "float g(int)"),
        ("struct S { uint $n; }; float f(S s) { return s.@n; }", "uint n"),
    ];
    check(&cases, |source, cursor| Checker::new(Profile::LIBRARY).mention_at(source, cursor));
}
