//! Shaders that grow in one direction. `tests/suite/bounds.rs` and `benches/scaling.rs` both use them.

pub type Source = fn(usize) -> String;

pub struct Shape {
    pub name: &'static str,
    /// A size that takes a few milliseconds.
    pub size: usize,
    /// A WebGL 2 fragment shader.
    pub source: Source,
}

/// `pattern` for each number from 1 to `count`, with `@` as that number and `$` as the one before.
pub fn each(count: usize, pattern: &str) -> String {
    (1..=count).map(|at| pattern.replace('@', &at.to_string()).replace('$', &(at - 1).to_string())).collect()
}

pub fn shader(globals: &str, body: &str) -> String {
    let common =
        "precision highp float; uniform float u; uniform int k; uniform sampler2D map; in vec2 uv; out vec4 o;";
    format!("#version 300 es\n{common}\n{globals}\nvoid main() {{\n{body}\n}}\n")
}

fn body(body: String) -> String {
    shader("", &body)
}

const fn shape(name: &'static str, size: usize, source: Source) -> Shape {
    Shape { name, size, source }
}

/// Each is valid at any size, once the limits on depth and counts are lifted.
pub const GROWING: &[Shape] = &[
    shape("statements", 4000, |n| body(each(n, "o += sin(o * u) * @.0;\n"))),
    shape("long sum", 10_000, |n| body(format!("o.x = u{};", each(n, " + u")))),
    shape("comments", 40_000, |n| body(each(n, "/* @ */ // größe\n"))),
    shape("macro definitions", 10_000, |n| shader(&each(n, "#define M@(x) x + @.0\n"), &format!("o.x = M{n}(u);"))),
    shape("macro chain", 10_000, |n| {
        shader(&format!("#define M0 u\n{}", each(n, "#define M@ M$\n")), &format!("o.x = M{n};"))
    }),
    shape("macro calls", 4000, |n| shader("#define ADD(a, b) a += b", &each(n, "ADD(o.x, u * @.0);\n"))),
    shape("conditional groups", 10_000, |n| shader(&format!("{}{}", each(n, "#if @ > 0\n"), each(n, "#endif\n")), "")),
    shape("line directives", 5000, |n| body(each(n, "#line @\no.x += float(__LINE__);\n"))),
    shape("overloads", 2000, |n| {
        shader(&each(n, "struct S@ { float x; }; float f(S@ s) { return s.x; }\n"), &each(n, "o.x += f(S@(u));\n"))
    }),
    shape("scopes", 4000, |n| body(each(n, "{ float x = u * @.0; o.x += x; }\n"))),
    shape("locals", 5000, |n| body(format!("float v0 = u;{}o.x = v{n};", each(n, "float v@ = v$ * u;\n")))),
    shape("diamond calls", 2000, |n| {
        let levels = each(n, "float a@() { return a$() + b$(); } float b@() { return a$() - b$(); }\n");
        shader(
            &format!("float a0() {{ return u; }} float b0() {{ o.y = u; return u; }}\n{levels}"),
            &format!("o.x = a{n}();"),
        )
    }),
    shape("wide struct", 4000, |n| {
        shader(
            &format!("struct S {{ {} }};", each(n, "float m@;\n")),
            &format!("S a, b;{}o.y = float(a == b);", each(n, "a.m@ = u;\n")),
        )
    }),
    shape("nested structs", 1000, |n| {
        let structs =
            "struct A { float x, y; }; struct B { A a, b, c; }; struct C { B a, b[2]; }; struct D { C a, b; };";
        shader(structs, &each(n, "{ D a, b; a.a.b[k].c.x = u; o.x += float(a == b); }\n"))
    }),
    shape("constant array", 5000, |n| {
        shader(&format!("const float a[] = float[](0.0{});", each(n, ", @.0")), &each(n / 2, "o.x += a[k] + a[@];\n"))
    }),
    shape("constant chain", 4000, |n| {
        let chain = each(n, "const S c@ = S(c$.a, c$.b + 1.0);\n");
        shader(
            &format!("struct S {{ vec2 a[2]; float b; }}; const S c0 = S(vec2[](vec2(1), vec2(2)), 0.0);\n{chain}"),
            &format!("o.xy = c{n}.a[k];"),
        )
    }),
    shape("fall-through", 4000, |n| body(format!("switch (k) {{ {} }}", each(n, "case @: float x@ = u; o += x@;\n")))),
    shape("else if", 4000, |n| body(format!("int i = k; {} o.y = u;", each(n, "if (i++ == @) o.x = @.0; else\n")))),
    shape("short circuits", 3000, |n| body(format!("float x = u; o.x = float(u > 0.0{});", each(n, " && x++ > u")))),
    shape("effects in arguments", 2000, |n| body(format!("float x = u; o.x = float[](x{})[k];", each(n, ", x++")))),
    shape("sequence", 4000, |n| body(format!("float x = u; o.x = (u{});", each(n, ", x += u")))),
    shape("sampler calls", 1000, |n| {
        let levels = each(n, "vec4 f@(sampler2D a, sampler2D b[2]) { return f$(a, b) + f$(b[1], b); }\n");
        let first = "uniform sampler2D maps[2]; vec4 f0(sampler2D a, sampler2D b[2]) { return texture(a, uv); }\n";
        shader(&format!("{first}{levels}"), &format!("o = f{n}(map, maps);"))
    }),
    shape("dependencies", 1000, |n| {
        let chain = each(n, "float v@ = v$; if (v@ > 0.0) for (int i = 0; i < k; i++) { v@ += texture(map, uv).x; }\n");
        body(format!("float v0 = uv.x;{chain}o.x = v{n};"))
    }),
    shape("uniforms", 3000, |n| shader(&each(n, "uniform vec4 unused@;\n"), "")),
    shape("block members", 1000, |n| {
        shader(
            &format!("struct S {{ mat2 m; }}; uniform B {{ {} }};", each(n, "S s@;\n")),
            &each(n, "o.xy += s@.m[k];\n"),
        )
    }),
    shape("warnings", 5000, |n| body(each(n, "float a__@ = float(k / 0);\n"))),
];

/// Each nests as deeply as its size. The default limits refuse it at some point.
pub const NESTING: &[(&str, Source)] = &[
    ("brackets", |n| body(format!("o.x = {}u{};", "(-".repeat(n), ")".repeat(n)))),
    ("calls", |n| body(format!("o.x = {}u{};", "sin(".repeat(n), ")".repeat(n)))),
    ("indices", |n| body(format!("int a[2]; o.x = float({}k{});", "a[".repeat(n), "]".repeat(n)))),
    ("conditionals", |n| body(format!("o.x = {}u{};", "u > 0.0 ? ".repeat(n), " : o.y++".repeat(n)))),
    ("blocks", |n| body(format!("{}o.x = u;{}", "{".repeat(n), "}".repeat(n)))),
    ("ifs", |n| body(format!("{}o.x = u;", "if (u > 0.0) ".repeat(n)))),
    ("loops", |n| body(format!("{}o += texture(map, uv);", each(n, "for (int i@ = 0; i@ < k; i@++) ")))),
    ("do loops", |n| body(format!("{}o.x++;{}", "do ".repeat(n), " while (u > o.x);".repeat(n)))),
    ("switches", |n| body(format!("{}o.x = u;{}", "switch (k) { case 1: o.y++; default: ".repeat(n), "}".repeat(n)))),
    ("array sizes", |n| body(format!("float a[{}1{}];", "int[".repeat(n), "](1).length()".repeat(n)))),
];
