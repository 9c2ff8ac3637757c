//! Each public analysis and rewrite, on its own. `fixtures/draw` checks the values that the rewrites give.

use subtend::passes::analyze::*;
use subtend::passes::{rewrite, validate};
use subtend::reflect::Interface;
use subtend::tree::*;
use subtend::{Code, Compiler, Extensions, Limits, Spec, Stage, write};

use crate::support;

fn with_tree<T>(stage: Stage, source: &str, look: impl FnOnce(&mut Module<'_>) -> T) -> T {
    let (arena, compiler) = (Arena::new(), Compiler::new(Spec::for_source(source)).extensions(Extensions::all()));
    look(&mut compiler.parse(&arena, stage, source).unwrap().0)
}

fn with_fragment<T>(globals: &str, body: &str, look: impl FnOnce(&mut Module<'_>) -> T) -> T {
    with_tree(Stage::Fragment, &support::shapes::shader(globals, body), look)
}

fn variable(module: &Module<'_>, name: &str) -> VariableId {
    module.variables().find(|(_, it)| module.text(it.name) == name).unwrap().0
}

fn statements<'a>(module: &Module<'a>) -> &'a [Node<'a>] {
    module.definitions().next_back().unwrap().1.children()
}

/// The body of `main`, on one line.
fn main_text(module: &Module<'_>) -> String {
    assert!(validate::check_tree(module).is_empty());
    let text = write::source(module).unwrap().split_whitespace().collect::<Vec<_>>().join(" ");
    text.split_once("void main() { ").unwrap().1.trim_end_matches('}').trim_end().to_owned()
}

#[test]
fn the_interface_tells_declared_from_used_from_active() {
    let source = "attribute vec4 a, unused; uniform float dead, live; void f() { dead; } void main() { gl_Position = a * live; }";
    let interface = with_tree(Stage::Vertex, source, |module| Interface::new(module));
    let all = interface.attributes.iter().chain(&interface.uniforms);
    let facts: Vec<_> = all.map(|it| (it.mapped_name.as_str(), it.is_statically_used, it.is_active)).collect();
    assert_eq!(
        facts,
        [("_ua", true, true), ("_uunused", false, false), ("_udead", true, false), ("_ulive", true, true)]
    );
}

#[test]
fn call_depth_follows_the_longest_chain() {
    with_fragment("void a() {} void b() { a(); } void c() { a(); b(); }", "a(); c();", |module| {
        let (graph, main) = (CallGraph::new(module), module.main().unwrap());
        let chain: Vec<_> = graph.deepest_chain(main).iter().map(|call| module.signature(call.callee)).collect();
        assert_eq!((graph.depth(main), chain.join(" ")), (4, "c() b() a()".into()));
        let mut limits = Limits::default();
        limits.max_call_depth = 4;
        assert!(validate::check_calls(module, &limits).is_empty());
        limits.max_call_depth = 3;
        assert_eq!(validate::check_calls(module, &limits)[0].code, Code::CallsTooDeep);
    });
}

#[test]
fn long_names_are_shortened_alike_and_kept_apart() {
    let (a, b) = ("n".repeat(80) + "a", "n".repeat(80) + "b");
    let shortened = |globals: String| with_fragment(&globals, "", |module| MappedNames::shortened(module, 64).unwrap());
    let (both, one) =
        (shortened(format!("float {a}, {b}, short_;")), shortened(format!("int other; uniform vec2 {b};")));
    assert!(both.replacement(&a, 0).unwrap().len() <= 64 && both.replacement("short_", 0).is_none());
    assert_ne!(both.replacement(&a, 0), both.replacement(&b, 0));
    assert_eq!(both.replacement(&b, 0), one.replacement(&b, 0));
    assert!(with_fragment("", "", |module| MappedNames::hashed(module, |_| 1).is_err()));
}

#[test]
fn renaming_covers_overloads_prototypes_and_calls() {
    with_fragment(
        "float f(float x); float f(int x) { return f(1.0); } float f(float x) { return x; }",
        "float g = f(k); o.x = f(g);",
        |module| {
            assert_eq!(rewrite::rename_function(module, "f", "h").len(), 2);
            assert!(search_symbol(module, &module.root, "f").is_empty());
            assert_eq!(search_symbol(module, &module.root, "h").len(), 3);
            assert_eq!(main_text(module), "highp float g = h(k); o.x = h_1(g);");
        },
    );
}

#[test]
fn a_search_finds_each_use_within_a_node() {
    with_fragment("", "o.x = u;\no.y = u * u;", |module| {
        let lines = |node| {
            search_symbol(module, node, "u").into_iter().map(|span| module.locate(span).line()).collect::<Vec<_>>()
        };
        assert_eq!(lines(&module.root), [5, 6, 6]);
        assert_eq!(lines(&statements(module)[0]), [5]);
    });
}

#[test]
fn only_code_that_can_run_writes() {
    let writes_size = |functions: &str| {
        with_tree(Stage::Vertex, &format!("void set(out float x) {{}} {functions}"), |module| {
            Writes::new(module, &CallGraph::new(module)).of_builtin(module, BuiltinVariable::PointSize).is_some()
        })
    };
    assert!(
        writes_size("void main() { set(gl_PointSize); }")
            && writes_size("void f() { gl_PointSize++; } void main() { f(); }")
    );
    assert!(!writes_size("void f() { gl_PointSize = 1.0; } void main() { gl_Position.x = gl_PointSize; }"));
    with_fragment("int a[2], i;", "a[i] = 1;", |module| {
        let writes = Writes::new(module, &CallGraph::new(module));
        assert_eq!(["a", "i"].map(|name| writes.of(variable(module, name)).is_some()), [true, false]);
    });
}

#[test]
fn constants_evaluate_through_aggregates() {
    with_fragment(
        "struct S { vec2 v; bool b; }; const S s = S(vec2(1, 2) * 2.0, 1 < 2);",
        "S[](s, S(s.v.yx, false)); u;",
        |module| {
            let values = evaluate(module, &statements(module)[0]).unwrap();
            assert_eq!(
                values.iter().map(Scalar::to_string).collect::<Vec<_>>(),
                ["2.0", "4.0", "true", "4.0", "2.0", "false"]
            );
            assert_eq!(evaluate(module, &statements(module)[1]), None);
        },
    );
}

#[test]
fn appendix_a_applies_to_any_tree() {
    let codes = |body| {
        with_fragment("", body, |module| {
            validate::check_appendix_a(module).iter().map(|it| it.code).collect::<Vec<_>>()
        })
    };
    assert_eq!(codes("for (int i = 0; i < 2; i++) o.x += uv[i];"), []);
    assert_eq!(codes("while (u > o.x) o.x += uv[k];"), [Code::LoopForm, Code::IndexForm]);
}

#[test]
fn the_glsl_version_is_the_lowest_that_has_everything() {
    let lowest = |source: &str| with_tree(Stage::Fragment, source, |module| GlslNeeds::new(module).lowest_version());
    let old = |text: &str| {
        lowest(&format!("#extension all : warn\nprecision highp float; uniform sampler2D s; uniform mat3 m; {text}"))
    };
    assert_eq!(["void main() {}", "void main() { texture2DLodEXT(s, vec2(0), 0.0); }"].map(old), [110; 2]);
    assert_eq!(
        [
            "void main() { gl_PointCoord; }",
            "void main() { mat2(m); }",
            "invariant varying float v;",
            "void f(out int a[2]) {}"
        ]
        .map(old),
        [120; 4]
    );
    let new = |globals: &str, body: &str| lowest(&support::shapes::shader(globals, body));
    assert_eq!([new("", ""), new("uniform B { float x; };", ""), new("", "floatBitsToInt(u);")], [130, 140, 330]);
}

#[test]
fn gradients_are_found_through_calls() {
    let globals =
        "float a() { return dFdx(u); } float b() { return a(); } float c() { return textureLod(map, uv, 0.0).x; }";
    with_fragment(globals, "while (u > o.x) o.x += b(); while (u > o.y) o.y += c();", |module| {
        let gradients = Gradients::new(module, &CallGraph::new(module));
        assert_eq!(
            module.definitions().map(|(id, _)| gradients.in_function(id)).collect::<Vec<_>>(),
            [true, true, false, true]
        );
        assert_eq!(statements(module).iter().map(|it| gradients.in_statement(it)).collect::<Vec<_>>(), [true, false]);
    });
}

#[test]
fn a_loop_is_discontinuous_only_if_its_exit_varies_by_pixel() {
    let is_discontinuous = |body: &str| {
        with_fragment(
            "void get(out float x) { x = uv.x; }",
            &format!("float x = u; for (int i = 0; i < k; i++) {{ {body} }}"),
            |module| Divergence::new(module, &DependencyGraph::new(module)).is_discontinuous(&statements(module)[1]),
        )
    };
    assert_eq!(
        ["if (x > 1.0) break;", "if (uv.x > 0.5) continue;", "if (uv.x > 0.5) o.x++;"].map(is_discontinuous),
        [false; 3]
    );
    let varying = [
        "if (uv.x > 0.5) break;",
        "if (x > 1.0) return; get(x);",
        "if (uv.x > 0.5) continue; break;",
        "if (uv.x > 0.5) i++;",
    ];
    assert_eq!(varying.map(is_discontinuous), [true; 4]);
}

#[test]
fn no_sampled_value_may_decide_the_time() {
    let errors = |body: &str| {
        let globals = "float g; void keep(float x) { g = x; } void get(out float x) { x = texture(map, uv).x; }";
        with_fragment(globals, &format!("float t = texture(map, uv).x, x; {body}"), |module| {
            validate::check_timing(module).len()
        })
    };
    assert_eq!(
        ["o = vec4(t) * texture(map, uv);", "if (u > 0.0) o.x = t;", "o.x = float(u > 0.0 && t > 0.0);"].map(errors),
        [0; 3]
    );
    let leaks = [
        "if (t > 0.0) discard;",
        "o.x = t > 0.0 ? 1.0 : u;",
        "for (int i = 0; i < int(t); i++) o.x++;",
        "o.x = float(t > 0.0 || u > 0.0);",
        "o = textureLod(map, uv, t);",
        "keep(t); switch (int(g)) { default: break; }",
        "get(x); o = texture(map, vec2(x));",
        "float a[2]; a[int(t)] = 1.0; while (a[0] > u) a[0]--;",
    ];
    assert_eq!(leaks.map(errors), [1; 8]);
    let source = "uniform sampler2D map; void main() { gl_Position = texture2D(map, vec2(0)); }";
    assert_eq!(with_tree(Stage::Vertex, source, |module| validate::check_timing(module)[0].code), Code::Timing);
}

#[test]
fn unfolding_gives_each_effect_a_statement() {
    with_fragment("", "int i; o.x = float(u > 0.0 && i++ > k);", |module| {
        rewrite::unfold(module);
        let expected =
            "mediump int i; bool t0 = u > 0.0; if (t0) { mediump int t1 = i; i++; t0 = t1 > k; } o.x = float(t0);";
        assert_eq!(main_text(module), expected);
    });
}

#[test]
fn a_folded_constant_keeps_a_precision_that_decides() {
    let source = "const highp float FAR = 1e6; uniform mediump float x; uniform highp float u;
        void main() { gl_Position.x = x * FAR + u * FAR; gl_Position.y = FAR; }";
    let shader = Compiler::new(Spec::WebGl1).target(subtend::Target::Essl).compile(Stage::Vertex, source).unwrap();
    let code = shader.code().unwrap();
    assert!(code.contains("const highp float _t0 = 1000000.0;"), "{code}");
    assert!(
        code.contains("gl_Position.x = _ux * _t0 + _uu * 1000000.0;") && code.contains(".y = 1000000.0;"),
        "{code}"
    );
}

#[derive(Default)]
struct Recorder {
    events: Vec<String>,
    max_depth: usize,
}

impl<'a> Traverser<'a> for Recorder {
    fn visit_binary(&mut self, visit: Visit, node: &Node<'a>, _: &mut Cx<'_, 'a>) -> Flow {
        let Kind::Binary(op, _) = node.kind() else { unreachable!() };
        self.events.push(format!("{visit:?}{}", op.symbol()));
        match op {
            BinaryOp::Subtract if visit == Visit::Pre => Flow::RightToLeft,
            BinaryOp::Divide => Flow::Skip,
            _ => Flow::Children,
        }
    }

    fn visit_symbol(&mut self, id: VariableId, _: &Node<'a>, cx: &mut Cx<'_, 'a>) -> Flow {
        self.events.push(format!("{}@{}", cx.module.text(cx.module[id].name), cx.ancestors().count()));
        self.max_depth = cx.max_depth();
        Flow::Skip
    }
}

#[test]
fn the_traverser_visits_in_the_order_that_it_is_told() {
    with_fragment("float a, b, c;", "(a - b) + c / a;", |module| {
        let mut recorder = Recorder::default();
        walk_node(module, &statements(module)[0], &mut recorder);
        assert_eq!(recorder.events.join(" "), "Pre+ Pre- b@2 Between(0)- a@2 Post- Between(1)+ Pre/ Post+");
        assert_eq!(recorder.max_depth, 2);
    });
}
