//! Hostile HLSL is refused by a named limit, or checked in little stack; none of it panics.

use subtend::hlsl::{Checker, Include, IncludedFile, Profile};
use subtend::tree::{Arena, Cx, Flow, Kind, Node, Traverser, walk};
use subtend::{Diagnostics, Limits};

use crate::support;

fn checker() -> Checker {
    Checker::new(Profile::LIBRARY)
}

fn on_small_stack(checker: Checker, source: String) -> Result<(), Diagnostics> {
    let thread = std::thread::Builder::new().stack_size(512 << 10);
    thread.spawn(move || checker.check(&source).map(drop)).unwrap().join().unwrap()
}

#[track_caller]
fn assert_stopped_by(limit: &str, checker: Checker, source: String) {
    let log = on_small_stack(checker, source).expect_err(limit).info_log();
    assert!(log.contains(&format!("the limit {limit} is")), "{limit}: {log:.400}");
}

fn numbered(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(line).collect()
}

/// What goes before, each level's opening, the middle, each level's closing, and what goes after.
const NESTS: [[&str; 5]; 16] = [
    ["void f() {", "{", "", "}", "}"],
    ["void f(bool b) {", "if (b) ", ";", "", "}"],
    ["void f(bool b) {", "[branch] if (b) ; else ", ";", "", "}"],
    ["void f(bool b) {", "[loop] for (;b;) ", ";", "", "}"],
    ["void f(bool b) {", "while (b) ", ";", "", "}"],
    ["void f(bool b) {", "do ", ";", " while (b);", "}"],
    ["void f(int i) {", "[branch] switch (i) { default: ", ";", "}", "}"],
    ["static float x = ", "(1 + ", "1", ")", ";"],
    ["static float x = ", "(float)(-", "1", ")", ";"],
    ["static float x = ", "abs(", "1", ")", ";"],
    ["int a[2]; static int x = ", "a[", "1", "]", ";"],
    ["Buffer<int> b; static int x = ", "b.Load(", "1", ")", ";"],
    ["static int x = ", "true ? ", "1", " : 0", ";"],
    ["static int x = ", "{", "1", "}", ";"],
    ["static int x = ", "vector<int, ", "1", ">(1)", ";"],
    ["", "[[a]] cbuffer B {", "", "}", ""],
];

fn nested([before, open, middle, close, after]: [&str; 5], depth: usize) -> String {
    [before, &open.repeat(depth), middle, &close.repeat(depth), after].concat()
}

#[test]
fn the_deepest_input_fits_a_small_stack() {
    let limit = Limits::default().max_nesting as usize;
    for nest in NESTS {
        let is_too_deep = |depth: &usize| {
            on_small_stack(checker(), nested(nest, *depth)).is_err_and(|errors| {
                assert!(errors.info_log().contains("the limit MaxNesting is"), "{nest:?}: {:.300}", errors.info_log());
                true
            })
        };
        let deepest = Vec::from_iter(1..=limit + 1).partition_point(|depth| !is_too_deep(depth));
        assert!((limit / 4 - 2..=limit).contains(&deepest), "{nest:?}: {deepest}");
    }
}

#[test]
fn a_fault_at_the_bottom_of_a_nest_is_found_in_linear_time() {
    for [before, open, _, close, after] in NESTS.into_iter().chain([["static int x = ", "(x) ++ -(", "", ")", ";"]]) {
        assert!(on_small_stack(checker(), nested([before, open, "1 1", close, after], 200)).is_err());
    }
}

#[test]
fn types_and_namespaces_have_a_depth() {
    for nest in
        [["", "struct {", "int x;", "} s;", ""], ["", "namespace N {", "", "}", ""], ["int x", "[1]", "", "", ";"]]
    {
        assert!(on_small_stack(checker(), nested(nest, 16)).is_ok());
        assert_stopped_by("MaxStructNesting", checker(), nested(nest, 17));
        assert_stopped_by("MaxStructNesting", checker(), nested(nest, 120));
    }
    let inheriting = numbered(40, |it| format!("struct S{} : S{it} {{}};", it + 1));
    assert_stopped_by("MaxStructNesting", checker(), format!("struct S0 {{}}; {inheriting}"));
    assert!(
        on_small_stack(checker(), nested(["", "void f() {", "", "}", ""], 250))
            .is_err_and(|it| it[0].code.name() == "bad-function")
    );
}

#[test]
fn long_chains_and_wide_scopes_are_no_burden() {
    const N: usize = 50_000;
    let sources = [
        format!("int f(int x) {{ return x{}; }}", " + x".repeat(N)),
        format!("int f(int x) {{ return {}x; }}", "(int)-".repeat(N)),
        format!("void f(int x) {{ {}x; {}1; }}", "++".repeat(N), "x = ".repeat(N)),
        format!("int f(int x) {{ {} return 0; }}", "if (x) return 1; else ".repeat(N)),
        format!("int f(int x) {{ switch (x) {{ {} }} }}", numbered(N, |it| format!("case {it}: return 1;"))),
        format!("void f() {{ {} }}", numbered(N, |it| format!("int x{it} = {it};"))),
        format!(
            "struct S {{ {} }}; void f(S s) {{ {} }}",
            numbered(N, |it| format!("int x{it};")),
            numbered(N, |it| format!("s.x{it}++;"))
        ),
        numbered(N, |it| format!("struct S{it} {{}}; void f(S{it} s) {{}} void g{it}(S{it} s) {{ f(s); }}")),
        format!("tbuffer B {{ {} }}", numbered(N, |it| format!("int x{it} : packoffset(c{it});"))),
        format!("#if {}1{}\n#endif", "1 ? ".repeat(N), " : 0".repeat(N)),
    ];
    for source in sources {
        let start = format!("{source:.60}");
        on_small_stack(checker(), source).unwrap_or_else(|errors| panic!("{start}: {:.300}", errors.info_log()));
    }
}

#[test]
fn flattening_is_bounded() {
    let doubling = |leaf: &str| {
        format!("struct S0 {{ {leaf} }}; {}", numbered(12, |it| format!("struct S{} {{ S{it} a, b, c, d; }};", it + 1)))
    };
    for leaf in ["", "float x;"] {
        assert_stopped_by("MaxFlattenedVariables", checker(), doubling(leaf) + "S12 s;");
        assert_stopped_by(
            "MaxFlattenedVariables",
            checker(),
            doubling(leaf) + "[shader(\"vertex\")] void f(S12 s : A) {}",
        );
    }
    assert!(
        on_small_stack(checker(), doubling("float x;") + "static S12 s = (S12)0, t = { s }; static int n = sizeof(s);")
            .is_ok()
    );
    assert_stopped_by("MaxVariableSize", checker(), "static float x[65536][65536];".into());
    let heirs = numbered(1000, |it| format!("struct T{it} : S {{}};"));
    assert_stopped_by(
        "MaxFlattenedVariables",
        checker(),
        format!("struct S {{ {} }}; {heirs}", numbered(1000, |it| format!("int x{it};"))),
    );
}

#[test]
fn searching_is_bounded() {
    let mut limits = Limits::default();
    limits.max_search_work = 100_000;
    let overloads = numbered(1000, |it| {
        format!("struct S{it} {{}}; void f(S{it} s, float x) {{}} void g{it}(S{it} s) {{ f(s, 1); }}")
    });
    assert_stopped_by("MaxSearchWork", checker().limits(limits.clone()), overloads);
    let callees = numbered(1000, |it| format!("void f{it}() {{}}"));
    let entries = numbered(1000, |it| format!("[shader(\"pixel\")] void e{it}() {{ all_of_them(); }}"));
    let source = format!("{callees} void all_of_them() {{ {} }} {entries}", numbered(1000, |it| format!("f{it}();")));
    assert_stopped_by("MaxSearchWork", checker().limits(limits), source);
}

#[test]
fn macros_are_bounded() {
    let mut limits = Limits::default();
    (limits.max_macro_work, limits.max_source_size) = (1 << 20, 1 << 20);
    let bounded = || checker().limits(limits.clone());
    let twice = |definitions: &str| nested([definitions, "TWICE(", "a", ")", ""], 60);
    assert_stopped_by("MaxMacroWork", bounded(), twice("#define QUOTE(x) #x\n#define TWICE(x) QUOTE(x x)\n"));
    assert_stopped_by(
        "MaxMacroWork",
        bounded(),
        format!("#define JOIN(x) x{}\n{}", "##x".repeat(1000), "JOIN(a) ".repeat(1000)),
    );
    let pasted = on_small_stack(bounded(), twice("#define JOIN(x) x##x\n#define TWICE(x) JOIN(x)\n"));
    assert_eq!(pasted.unwrap_err()[0].code.name(), "token-too-long");
    assert_stopped_by(
        "MaxSourceSize",
        bounded(),
        format!("#define S \"{}\"\nstring s = {};", "a".repeat(10_000), "S ".repeat(1000)),
    );
}

#[test]
fn includes_are_bounded() {
    let serving = |text: String| {
        checker().includes(move |it: Include<'_>| Ok(IncludedFile { name: it.path.into(), text: text.clone() }))
    };
    let include = "#include \"a\"\n";
    assert_stopped_by("MaxIncludeDepth", serving(include.into()), include.into());
    assert_stopped_by("MaxIncludes", serving(String::new()), include.repeat(5000));
    assert_stopped_by("MaxSourceSize", serving(format!("/*{}*/", " ".repeat(1 << 20))), include.repeat(40));
}

/// Panics at a node that stands for a reported expression, which no accepted tree may have.
struct Soundness;

impl<'a> Traverser<'a> for Soundness {
    fn pre(&mut self, node: &Node<'a>, _: &mut Cx<'_, 'a>) -> Flow {
        assert!(!(matches!(node.kind(), Kind::Empty | Kind::TypeArgument) && node.is_expression()));
        Flow::Children
    }
}

/// `HLSL_MUTANTS` sets how many are made of each program.
#[test]
fn damaged_programs_never_panic() {
    let count = std::env::var("HLSL_MUTANTS").map_or(1500, |count| count.parse().unwrap());
    let mut state = 0x9E37_79B9_7F4A_7C15u64;
    let mut below = |bound: usize| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (state >> 33) as usize % bound
    };
    let texts: Vec<String> =
        ["hlsl/programs", "hlsl/verdicts"].into_iter().flat_map(support::fixtures).map(support::read).collect();
    let split = |text: &'_ str| -> Vec<String> {
        let is_word = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'_' || !byte.is_ascii();
        text.as_bytes()
            .chunk_by(|a, b| is_word(a) && is_word(b))
            .map(|it| String::from_utf8_lossy(it).into_owned())
            .collect()
    };
    let pool: Vec<String> = texts.iter().flat_map(|text| split(text)).filter(|word| word != " ").collect();
    let (checkers, mut accepted) = (["lib_6_6", "lib_5_0"].map(|it| Checker::new(it.parse().unwrap())), 0);
    for path in support::fixtures("hlsl/programs") {
        let words = split(&support::read(path));
        for round in 0..count {
            let mut mutant: Vec<&str> = words.iter().map(String::as_str).collect();
            for _ in 0..=below(2) {
                let (at, from) = (below(mutant.len() - 4), below(pool.len() - 4));
                let (removed, added) = (below(3), pool[from..from + below(4)].iter().map(String::as_str));
                mutant.splice(at..at + removed, added);
            }
            let (source, arena, checker) = (mutant.concat(), Arena::new(), &checkers[usize::from(round % 4 == 0)]);
            match checker.parse(&arena, &source) {
                Ok(parsed) => {
                    walk(&parsed.module, &mut Soundness);
                    accepted += usize::from(checker.finish(&parsed).is_ok());
                }
                Err(errors) => assert!(errors.has_errors() && !errors.info_log().is_empty()),
            }
        }
    }
    assert!(accepted > 0 && accepted < 2 * count, "{accepted} mutants were accepted");
}

#[test]
fn templates_have_a_depth() {
    let endless = [
        "template<int N> struct A { static const int v = A<N + 1>::v; }; static int x = A<0>::v;",
        "template<typename T> struct A : A<T> {}; A<int> a;",
        "template<typename T> struct A { struct B { struct C { A<A<T> > f(); }; }; }; A<int> a;",
        "template<int N> struct A { template<typename T> int f(T x = A<N + 1>::g()); static int g(int x = A<N + 1>::g()); }; A<0> a;",
    ];
    for source in endless {
        assert_stopped_by("MaxTemplateDepth", checker(), source.to_owned());
    }
}

#[test]
fn templates_have_a_budget() {
    let mut limits = Limits::default();
    limits.max_template_work = 20_000;
    let endless = [
        "template<int N> void f() { f<N + 1>(); } void g() { f<0>(); }",
        "template<typename T> struct P {}; template<typename T> void f(T x) { P<T> p; f(p); } void g() { f(1); }",
        "template<int N, int M> struct A { static const int v = A<N - 1, 2 * M>::v + A<N - 1, 2 * M + 1>::v; };
         template<int M> struct A<0, M> { static const int v = 1; }; static int x = A<20, 0>::v;",
    ];
    for source in endless {
        assert_stopped_by("MaxTemplateWork", checker().limits(limits.clone()), source.to_owned());
    }
}
