//! Hosts' passes and plugins, through the examples and the public API alone.

#[path = "../../examples/cap_loops.rs"]
mod cap_loops;
#[path = "../../examples/lookups_in_loops.rs"]
mod lookups_in_loops;
#[path = "../../examples/member_count.rs"]
mod member_count;
#[path = "../../examples/saturate.rs"]
mod saturate;
#[path = "../../examples/static_assert.rs"]
mod static_assert;

use subtend::passes::rewrite::rename_function;
use subtend::plugin::{Declaration, Lowered, Plugin, RegistrationError};
use subtend::tree::{
    Arena, BinaryOp, Cx, Edit, Flow, Function, Kind, Module, Node, Precision, Traverser, Ty, UnaryOp, rewrite,
};
use subtend::{Code, Compiler, Diagnostic, Spec, Stage, Target, write};

use crate::support::invariants::{TARGETS, check};
use crate::support::oracle::Case;
use crate::{drawing, support};

fn extended(spec: Spec) -> Compiler {
    let compiler = Compiler::new(spec).target(Target::Essl);
    saturate::register(compiler).and_then(member_count::register).and_then(static_assert::register).unwrap()
}

fn code(compiler: &Compiler, source: &str) -> String {
    compiler.compile(Stage::Vertex, source).unwrap().code().unwrap().to_owned()
}

fn first_error(compiler: &Compiler, source: &str) -> Diagnostic {
    compiler.compile(Stage::Vertex, source).unwrap_err()[0].clone()
}

#[test]
fn the_examples_run() {
    cap_loops::main().unwrap();
    lookups_in_loops::main().unwrap();
    member_count::main().unwrap();
    saturate::main().unwrap();
    static_assert::main().unwrap();
    for name in ["built-ins", "capped-loops"] {
        let source = support::read(format!("fixtures/extending/{name}.frag"));
        assert!(check(&cap_loops::register(extended(Spec::WebGl2), 1000), Stage::Fragment, &source), "{name}");
    }
}

#[test]
fn the_lint_finds_only_the_lookup_in_the_loop() {
    let arena = Arena::new();
    let (module, _) = Compiler::new(Spec::WebGl1).parse(&arena, Stage::Fragment, lookups_in_loops::SHADER).unwrap();
    let lines: Vec<usize> =
        lookups_in_loops::lint(&module).into_iter().map(|span| module.locate(span).line()).collect();
    assert_eq!(lines, [5]);
}

#[test]
fn capped_loops_stay_valid_in_every_fixture() {
    for sample in support::samples() {
        assert!(check(&cap_loops::register(sample.compiler, 64), sample.stage, &sample.source), "{}", sample.name);
    }
}

#[test]
fn a_constant_from_a_plugin_sizes_an_array() {
    let source = "struct S { float a, b; }; uniform S s; uniform float x[member_count(S)], y[member_count(s) + 1]; void main() {}";
    let shader = extended(Spec::WebGl1).compile(Stage::Vertex, source).unwrap();
    assert_eq!(
        shader.interface().uniforms.iter().map(|it| it.array_size).collect::<Vec<_>>(),
        [None, Some(2), Some(3)]
    );
}

#[test]
fn misuses_are_reported() {
    let broken = Compiler::new(Spec::WebGl1).pass("empty", |module, _| module.root = module.block(&[module.int(1)]));
    let uses = [
        "static_assert(1 > 2); void main() {}",
        "uniform bool b; void main() { static_assert(b); }",
        "int a[member_count(vec3)]; void main() {}",
        "int a[member_count(float[2], 1)]; void main() {}",
        "void main() { saturate(1); }",
        "void main() { saturate(vec2); }",
        "float member_count; void main() {}",
        "saturate(1.0); void main() {}",
        "uniform float u; float x = saturate(u); void main() {}",
    ];
    let errors = uses.iter().map(|source| (*source, first_error(&extended(Spec::WebGl1), source)));
    let errors =
        errors.chain([("a pass that leaves an expression at file scope", first_error(&broken, "void main() {}"))]);
    let text: String =
        errors.map(|(source, error)| format!("{source}\n    error[{}]: {error}\n", error.code)).collect();
    support::assert_none(support::compare_with_file(&support::root().join("fixtures/extending/messages.txt"), &text));
}

#[test]
fn an_authors_own_function_hides_a_plugins() {
    let source =
        "float saturate(float x) { return x; } void main() { gl_Position = saturate(vec4(saturate(gl_PointSize))); }";
    assert!(
        code(&extended(Spec::WebGl1), source)
            .contains("gl_Position = clamp(vec4(_usaturate(gl_PointSize)), 0.0, 1.0);")
    );
}

#[test]
fn a_use_stays_in_the_tree_under_its_id() {
    let arena = Arena::new();
    let source = "static_assert(true); uniform float u; void main() { gl_PointSize = saturate(u); }";
    let (module, _) = extended(Spec::WebGl1).parse(&arena, Stage::Vertex, source).unwrap();
    let dump = write::dump(&module);
    assert!(
        dump.contains("Plugin example.static_assert : void") && dump.contains("Plugin example.saturate : highp float"),
        "{dump}"
    );
    assert_eq!(Compiler::new(Spec::WebGl1).compile_module(module).unwrap_err()[0].code, Code::InvalidTree);
}

struct Helper(&'static str);

impl Plugin for Helper {
    fn lower<'a>(&self, _: &Node<'a>, _: &mut Cx<'_, 'a, Edit>) -> Lowered<'a> {
        Lowered::Helper(self.0.to_owned())
    }
}

fn scalar_function(name: &str) -> Declaration {
    Declaration::function(name, name).overload(Ty::FLOAT, &[Ty::FLOAT])
}

#[test]
fn a_helper_is_added_once_in_a_scope_of_its_own_and_made_safe() {
    let helper = Helper(
        "#define N 2\nuniform float table[N];\nfloat pick(float x) { float y; return table[int(x)] + y + gl_PointSize; }",
    );
    let compiler = Compiler::new(Spec::WebGl1).target(Target::Essl).plugin(scalar_function("pick"), helper).unwrap();
    let source = "float table; void main() { gl_PointSize = pick(table) + pick(1.0); }";
    let shader = compiler.compile(Stage::Vertex, source).unwrap();
    let code = shader.code().unwrap();
    assert_eq!(code.matches("float _upick(").count(), 1);
    assert!(
        code.contains("_uy = 0.0;") && code.contains("_uwebgl_table[int(clamp(") && code.contains("_upick(_utable)"),
        "{code}"
    );
    assert_eq!(shader.interface().mapped_name("webgl_table").unwrap(), "_uwebgl_table");
    assert!(check(&compiler, Stage::Vertex, source));
}

#[test]
fn a_helper_escapes_no_rule() {
    let verdict = |helper| {
        let compiler = Compiler::new(Spec::WebGl1).plugin(scalar_function("f"), Helper(helper)).unwrap();
        first_error(&compiler, "void main() { gl_PointSize = f(1.0); }")
    };
    assert_eq!(verdict("float f(float x) { return f(x); }").code, Code::Recursion);
    assert_eq!(verdict("vec2 f(float x) { return vec2(x); }").code, Code::InvalidTree);
    assert_eq!(verdict("float f(int x) { return 0.0; }").code, Code::InvalidTree);
    assert_eq!(verdict("#if\n").code, Code::InvalidTree);
    assert_eq!(verdict("float f(float x) {\n  return y;\n}").at.unwrap().to_string(), "<f>:2:10");
}

struct Square;

impl Plugin for Square {
    fn lower<'a>(&self, node: &Node<'a>, cx: &mut Cx<'_, 'a, Edit>) -> Lowered<'a> {
        let x = cx.temporary(node.children()[0]);
        Lowered::Tree(cx.module.binary(BinaryOp::Multiply, x, x))
    }
}

#[test]
fn a_plugins_temporary_is_evaluated_where_the_use_is() {
    let declaration = scalar_function("square").only_in(Stage::Vertex);
    let compiler = Compiler::new(Spec::WebGl2).target(Target::Essl).plugin(declaration, Square).unwrap();
    let source = "#version 300 es\nvoid main() { highp float x; while (x < 9.0 && square(square(x++)) < 5.0); }";
    assert!(code(&compiler, source).contains("while (_ux < 9.0 && (_t1 = (_t0 = _ux++, _t0 * _t0), _t1 * _t1) < 5.0)"));
    assert_eq!(compiler.compile(Stage::Fragment, source).unwrap_err()[0].code, Code::Plugin);
}

#[test]
fn a_name_that_clashes_is_refused_at_registration() {
    let refusal = |declaration| extended(Spec::WebGl1).plugin(declaration, Square).unwrap_err();
    for name in ["texture", "texture2D", "uint", "half", "gl_Mine", "main", "a__b", "saturate"] {
        assert_eq!(refusal(scalar_function(name)), RegistrationError::NameTaken(name.into()));
    }
    for name in ["", "2x", "a b"] {
        assert_eq!(refusal(scalar_function(name)), RegistrationError::InvalidName(name.into()));
    }
    assert_eq!(
        refusal(Declaration::keyword("example.saturate", "fresh")),
        RegistrationError::IdTaken("example.saturate".into())
    );
    assert_eq!(refusal(Declaration::function("id", "fresh")), RegistrationError::BadOverloads("fresh".into()));
}

#[test]
fn plugins_change_nothing_for_a_shader_that_uses_none() {
    let source = support::read("fixtures/programs/skinned.vert");
    assert_eq!(
        code(&extended(Spec::WebGl2), &source),
        code(&Compiler::new(Spec::WebGl2).target(Target::Essl), &source)
    );
}

/// Gives the shader a new `main`, with the body that `body` makes of a call of the old one.
fn wrap_main<'a>(module: &mut Module<'a>, body: impl FnOnce(&mut Module<'a>, Node<'a>) -> Vec<Node<'a>>) {
    let inner = rename_function(module, "main", "inner")[0];
    let name = module.intern("main");
    let main = module.add_function(Function::new(name, vec![], Ty::VOID, Precision::None));
    let body = body(module, module.call(inner, &[]));
    module.root = module.block(&[module.root.children(), &[module.define(main, &body)]].concat());
}

#[test]
fn the_safety_passes_follow_a_hosts_pass() {
    let compiler = Compiler::new(Spec::WebGl2).target(Target::Essl).pass("scale", |module, _| {
        wrap_main(module, |module, inner| {
            let ty = module.types.array(Ty::VEC4, 3);
            let (table, index) = (module.temporary(ty, Precision::High), module.temporary(Ty::INT, Precision::High));
            let position = module.position();
            let scale =
                module.assign(module.variable(position), module.index(module.variable(table), module.variable(index)));
            let step = module.unary(UnaryOp::PreIncrement, module.variable(index));
            vec![inner, module.declare(table, Some(module.zero(ty))), module.declare(index, None), step, scale]
        });
    });
    let source = "#version 300 es\nvoid main() {}";
    let code = code(&compiler, source);
    assert!(code.contains("_uinner();") && code.contains("[clamp(") && code.contains("] = vec4(0.0);"), "{code}");
    assert!(check(&compiler, Stage::Vertex, source));
}

#[test]
fn what_a_pass_leaves_is_checked() {
    let verdict = |pass: fn(&mut Module<'_>)| {
        first_error(
            &Compiler::new(Spec::WebGl1).pass("mine", move |module, _| pass(module)),
            "uniform int k; void main() {}",
        )
        .code
    };
    assert_eq!(verdict(|module| drop(rename_function(module, "main", "other"))), Code::MissingMain);
    assert_eq!(verdict(|module| drop(rename_function(module, "main", "a() {} void main"))), Code::InvalidTree);
    assert_eq!(
        verdict(|module| wrap_main(module, |module, _| vec![module.assign(module.int(1), module.int(2))])),
        Code::InvalidTree
    );
    let shifts = |module: &mut Module<'_>| {
        let k = module.variable(module.variables().next().unwrap().0);
        let shift = module.binary(BinaryOp::ShiftLeft, k, k);
        wrap_main(module, |_, _| vec![shift]);
    };
    assert_eq!(verdict(shifts), Code::InvalidTree);
    let recurses = |module: &mut Module<'_>| {
        let main = module.main().unwrap();
        module.root = module.block(&[module.define(main, &[module.call(main, &[])])]);
    };
    assert_eq!(verdict(recurses), Code::Recursion);
}

#[test]
fn a_pass_can_warn_and_refuse() {
    let compiler = Compiler::new(Spec::WebGl1).pass("lint", |module, findings| {
        let report = if module.stage == Some(Stage::Fragment) { Diagnostic::warning } else { Diagnostic::error };
        findings.push(report(Code::Plugin, module.root.children()[0].span(), "a finding"));
    });
    assert_eq!(
        compiler.compile(Stage::Fragment, "void main() {}").unwrap().warnings().info_log(),
        "WARNING: 0:1: a finding\n"
    );
    assert_eq!(compiler.compile(Stage::Vertex, "\nvoid main() {}").unwrap_err().info_log(), "ERROR: 0:2: a finding\n");
}

struct DropDiscards;

impl<'a> Traverser<'a, Edit> for DropDiscards {
    fn pre(&mut self, node: &Node<'a>, cx: &mut Cx<'_, 'a, Edit>) -> Flow {
        if let Kind::Discard = node.kind() {
            cx.remove();
        }
        Flow::Children
    }
}

#[test]
fn one_rewritten_tree_serves_every_target() {
    let (arena, compiler, source) =
        (Arena::new(), Compiler::new(Spec::WebGl2), support::read("fixtures/programs/skinned.frag"));
    let (mut module, _) = compiler.parse(&arena, Stage::Fragment, &source).unwrap();
    assert!(write::source(&module).unwrap().contains("discard;"));
    rewrite(&mut module, &mut DropDiscards);
    for target in TARGETS {
        let expected =
            support::invariants::translate(&compiler, target, Stage::Fragment, &source.replace("discard;", ";"));
        assert_eq!(write::translate(&compiler, &module, target).unwrap(), expected.unwrap());
    }
}

#[test]
fn extended_fixtures_draw_what_they_expect() {
    let compiler = cap_loops::register(extended(Spec::WebGl2), 1000);
    drawing::assert_all_draw(drawing::fixtures("extending").map(|case| Case {
        compiler: compiler.clone(),
        first_pass: "prune",
        ..case
    }));
}
