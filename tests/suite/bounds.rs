//! No input overflows the stack, and what is past a limit is refused by that limit's name.

use subtend::{Code, Compiler, Limits, Spec, Stage, Target};

use crate::support;
use crate::support::invariants::{TARGETS, lifted_limits, translate};
use crate::support::shapes::{GROWING, NESTING, each, shader};

fn on_a_small_stack(work: impl FnOnce() + Send) {
    std::thread::scope(|scope| {
        std::thread::Builder::new().stack_size(512 << 10).spawn_scoped(scope, work).unwrap().join().unwrap()
    });
}

#[test]
fn the_deepest_accepted_input_fits_512_kib_of_stack() {
    let mut limits = Limits::default();
    limits.max_expression_complexity = u32::MAX;
    let compiler = Compiler::new(Spec::WebGl2).limits(limits.clone());
    on_a_small_stack(|| {
        for (name, source) in NESTING {
            let sizes: Vec<usize> = (0..2000).collect();
            let refused = sizes.partition_point(|&size| compiler.compile(Stage::Fragment, &source(size)).is_ok());
            assert!(refused >= limits.max_nesting as usize / 2 - 4, "{name} is refused at {refused}");
            let errors = compiler.compile(Stage::Fragment, &source(refused)).unwrap_err();
            assert!(errors.info_log().contains("MaxNesting"), "{name}: {errors}");
            for target in TARGETS {
                // Direct3D's own limit on nesting is lower.
                if let Err(errors) = translate(&compiler, target, Stage::Fragment, &source(refused - 1)) {
                    assert!(target.is_direct3d() && errors[0].code == Code::BeyondTarget, "{name}: {errors}");
                }
            }
            assert_eq!(compiler.compile(Stage::Fragment, &source(100_000)).unwrap_err()[0].code, Code::NestingTooDeep);
        }
    });
}

#[test]
fn a_fault_at_the_bottom_of_a_nest_is_found_at_once() {
    let compiler = Compiler::new(Spec::WebGl2);
    let invalid = [
        ("struct { ", "float x;", "} m;"),
        ("void f() { ", "", "}"),
        ("void f() { ", "+;", "}"),
        ("S f() { int a = 1, ", "", "}"),
    ];
    on_a_small_stack(|| {
        for depth in [100, 128, 250, 500] {
            let broken = NESTING.iter().map(|(_, source)| source(depth).replace("u;", "u +;").replace("u)", "u +)"));
            broken.for_each(|source| drop(compiler.compile(Stage::Fragment, &source)));
            for (open, middle, close) in invalid {
                let source = shader("", &[&open.repeat(depth), middle, &close.repeat(depth)].concat());
                assert!(compiler.compile(Stage::Fragment, &source).is_err());
            }
        }
    });
}

#[test]
fn a_tree_that_grows_too_large_is_refused_and_never_half_rewritten() {
    let source = shader("", &each(100, "o[k] += o[k + @];"));
    for target in TARGETS {
        let with_limit = |nodes| {
            let mut limits = Limits::default();
            limits.max_tree_size = nodes;
            translate(&Compiler::new(Spec::WebGl2).limits(limits), target, Stage::Fragment, &source)
        };
        let whole = with_limit(1 << 20).unwrap();
        assert!(with_limit(1000).is_err());
        for nodes in (0..12_000).step_by(150) {
            assert!(
                with_limit(nodes).map_or_else(|errors| errors.info_log().contains("MaxTreeSize"), |code| code == whole)
            );
        }
    }
}

#[test]
fn output_grows_linearly_on_a_small_stack() {
    let compiler = Compiler::new(Spec::WebGl2).limits(lifted_limits());
    on_a_small_stack(|| {
        for (shape, target) in GROWING.iter().flat_map(|shape| TARGETS[..2].iter().map(move |&target| (shape, target)))
        {
            let [small, large] = [shape.size / 10, shape.size].map(|size| {
                let code = translate(&compiler, target, Stage::Fragment, &(shape.source)(size));
                code.unwrap_or_else(|errors| panic!("{}: {errors}", shape.name)).len()
            });
            assert!(large <= 12 * small, "{} grows from {small} to {large} bytes of {target:?}", shape.name);
        }
    });
}

#[test]
fn a_short_source_that_stands_for_too_much_names_its_limit() {
    let doubling = |first: &str| shader(&format!("#define M0 {first}\n{}", each(40, "#define M@ M$ M$\n")), "M40");
    let wide = |inner: &str, outer: &str| format!("struct {outer} {{ {} }};", each(64, &format!("{inner} m@;")));
    let structs = [wide("float", "A"), wide("A", "B"), wide("B", "C"), wide("C", "D")].concat();
    let cases = [
        (doubling("o += u;"), "MaxTokens"),
        (doubling(""), "MaxMacroWork"),
        // Thirty million tokens, which must be refused before they are copied.
        (shader(&format!("#define F(x) {}", "x ".repeat(6000)), &format!("F({})", "u ".repeat(5000))), "MaxMacroWork"),
        (shader("", &"{}".repeat(1 << 20)), "MaxStatements"),
        (shader("", &each(300_000, "float a@;")), "MaxNames"),
        (shader("", &format!("float[]({}u);", "u,".repeat(1 << 18))), "MaxPrivateVariableSize"),
        (shader(&structs, "D d;"), "MaxPrivateVariableSize"),
        (shader(&format!("{structs} uniform D d;"), "o.x = d.m1.m1.m1.m1;"), "MaxFlattenedVariables"),
        (shader("", &each(100, "vec4 a@[60000];")), "MaxTotalPrivateSize"),
        (shader("uniform vec4 a[2000000000];", ""), "MaxVariableSize"),
        (shader("", &each(1000, "missing@;")), "MaxDiagnostics"),
    ];
    for (source, limit) in cases {
        let log = Compiler::new(Spec::WebGl2).compile(Stage::Fragment, &source).unwrap_err().info_log();
        assert!(log.contains(&format!("the limit {limit} is")), "{limit}: {log}");
    }
}

#[test]
fn every_byte_of_a_translation_counts_towards_its_limit() {
    let fields = each(20, "Inner m@;");
    let structs = format!("struct Inner {{ bool b; }}; struct Outer {{ {fields} }};");
    let sources = [
        shader(&structs, "Outer a, b; o.x = float(a == b);"),
        shader(&format!("{structs} uniform Block {{ {fields} }};"), "o.x = float(m3.b);"),
        shader(&each(20, "in vec2 v@; uniform sampler2D s@;"), &each(10, "o += texture(s@, v@);")),
    ];
    // For bytecode, `translate` gives a listing, whose length is not that of the output.
    let text_targets = || TARGETS.into_iter().filter(|&target| target != Target::Dxbc);
    for (source, target) in sources.iter().flat_map(|source| text_targets().map(move |target| (source, target))) {
        let with_limit = |bytes: usize| {
            let mut limits = Limits::default();
            limits.max_output_size = bytes as u32;
            translate(&Compiler::new(Spec::WebGl2).limits(limits), target, Stage::Fragment, source)
        };
        let whole = with_limit(1 << 20).unwrap();
        assert_eq!(with_limit(whole.len()).unwrap(), whole);
        for bytes in (0..whole.len()).rev().step_by(97) {
            assert!(with_limit(bytes).unwrap_err().info_log().contains("MaxOutputSize"));
        }
    }
}

#[test]
fn a_message_stays_short_whatever_signatures_it_names() {
    let (name, parameters) = ("Long".repeat(250), vec!["L"; 500].join(", "));
    let globals = format!("#define L {name}\nstruct L {{ bool b; }}; void f({parameters});");
    let log = Compiler::new(Spec::WebGl2).compile(Stage::Fragment, &shader(&globals, "f(1);")).unwrap_err().info_log();
    assert!(log.contains(", ...)") && log.len() < 2000, "{} bytes", log.len());
}

#[test]
fn twenty_four_doublings_of_an_empty_macro_are_admitted() {
    let source = shader(&format!("#define M0\n{}", each(24, "#define M@ M$ M$\n")), "M24");
    assert!(Compiler::new(Spec::WebGl2).compile(Stage::Fragment, &source).is_ok());
}

#[test]
fn the_docs_state_every_limit_with_its_default() {
    let (docs, defaults) = (support::read("docs/limits.md").replace(',', ""), Limits::default());
    let is_stated =
        |limit: &&subtend::Limit| docs.contains(&format!("| `{}` | {} |", limit.name, limit.get(&defaults)));
    support::assert_none(Limits::ALL.iter().filter(|limit| !is_stated(limit)).map(|limit| limit.name.to_owned()));
}
