//! What a host's pass or plugin adds to a shader: globals, hidden values, built-in variables and statements of `main`.

use subtend::passes::rewrite::{
    add_global, add_uniform, append_to_main, builtin_variable, ensure_main, host_constant, prepend_to_main,
};
use subtend::plugin::{Declaration, Lowered, Plugin};
use subtend::tree::{BinaryOp, BuiltinVariable, Cx, Edit, Module, Node, Precision, Storage, Ty};
use subtend::{Code, Compiler, Extension, Extensions, Limits, LinkOptions, Program, Spec, Stage, Target};

use crate::drawing;
use crate::support::invariants::TARGETS;
use crate::support::oracle::Case;

fn link(compiler: &Compiler, vertex: &str, fragment: &str) -> Program {
    let [vertex, fragment] =
        [(Stage::Vertex, vertex), (Stage::Fragment, fragment)].map(|(stage, it)| compiler.compile(stage, it).unwrap());
    compiler.link(&vertex, &fragment, &LinkOptions::default()).unwrap()
}

/// `tint = viewport; main(); gl_FragColor += tint + lift;`, of which the last two are the host's to set.
fn add_tint(module: &mut Module<'_>) {
    let Some(color) = builtin_variable(module, BuiltinVariable::FragColor, &Limits::default()) else { return };
    let tint = add_global(module, "tint", Ty::VEC4, Precision::High, None);
    let uniform = add_uniform(module, "tint", Ty::VEC4, Precision::High);
    let [color, tint, uniform] = [color, tint, uniform].map(|id| module.variable(id));
    let lift = host_constant(module, "lift", Ty::FLOAT, Precision::High);
    let sum = module.binary(BinaryOp::Add, tint, lift);
    prepend_to_main(module, &[module.assign(tint, uniform)]);
    append_to_main(module, &[module.update(Some(BinaryOp::Add), color, sum)]);
}

const TINTED: &str = "\
// The author has the same names, and returns early.
// uniform webgl_tint = 0 1 0 0
// uniform tint = 0 0 0 1
uniform lowp vec4 tint;
uniform lowp float host_lift;
void main() { gl_FragColor = tint + host_lift; if (tint.a > 0.5) return; gl_FragColor.r = 1.0; }";

#[test]
fn additions_draw_on_every_target() {
    let mut case = Case::of_fragment("tinted", TINTED);
    (case.compiler, case.first_pass) = (case.compiler.pass("add_tint", |module, _| add_tint(module)), "add_tint");
    drawing::assert_all_draw([case].into_iter());
}

#[test]
fn the_host_sees_its_values_and_the_page_does_not() {
    for target in TARGETS {
        let compiler = Compiler::new(Spec::WebGl1).target(target).pass("add_tint", |module, _| add_tint(module));
        let program = link(&compiler, "void main() {}", TINTED);
        let of_page: Vec<_> = program.interface().uniforms.iter().map(|it| &it.name).collect();
        assert_eq!(of_page, ["tint", "host_lift"]);
        assert_eq!(program.fragment.uniforms()[2].name, "webgl_tint");
        let lift = program.fragment.driver_constants().last().unwrap();
        let expected = if target.is_direct3d() { ("host_lift", 1344) } else { ("webgl_host_lift", 0) };
        assert_eq!((lift.name.as_str(), (lift.mapped_name.as_str(), lift.offset)), ("host_lift", expected));
        assert!(target == Target::Dxbc || program.fragment.code().matches(&lift.mapped_name).count() >= 2);
    }
}

#[test]
fn a_host_constant_is_a_scalar_or_vector_with_a_plain_name() {
    for (name, ty) in [("m", Ty::matrix(2, 2)), ("a; b", Ty::FLOAT), ("_a", Ty::FLOAT)] {
        let compiler = Compiler::new(Spec::WebGl1)
            .pass("bad", move |module, _| _ = host_constant(module, name, ty, Precision::High));
        assert_eq!(compiler.compile(Stage::Vertex, "void main() {}").unwrap_err()[0].code, Code::InvalidTree);
    }
}

#[test]
fn a_tree_without_main_gets_one_only_on_request() {
    let compiler = Compiler::new(Spec::WebGl1).target(Target::Essl);
    let without = compiler.clone().pass("add_tint", |module, _| add_tint(module));
    assert_eq!(without.compile(Stage::Fragment, "void f() {}").unwrap_err()[0].code, Code::MissingMain);
    let with = compiler.pass("add_main", |module, _| {
        assert!(!prepend_to_main(module, &[]) && !append_to_main(module, &[]));
        assert_eq!(ensure_main(module), ensure_main(module));
        add_tint(module);
    });
    assert!(with.compile(Stage::Fragment, "void f() {}").unwrap().code().unwrap().contains("gl_FragColor +="));
}

/// Reads or writes the first part of `builtin`, if the stage has it.
fn mention(module: &mut Module<'_>, builtin: BuiltinVariable) {
    Extension::ALL.iter().for_each(|&extension| module.extensions.set(extension, true));
    let Some(id) = builtin_variable(module, builtin, &Limits::default()) else { return };
    let whole = module.variable(id);
    let part = match whole.ty() {
        ty if ty.is_array() => module.index(whole, module.int(0)),
        ty if ty.is_struct() => module.field(whole, 0),
        _ => whole,
    };
    let statement = match module[id].storage {
        Storage::Output => module.assign(part, module.zero(part.ty())),
        _ => {
            let copy = module.temporary(part.ty(), Precision::High);
            module.declare(copy, Some(part))
        }
    };
    prepend_to_main(module, &[statement]);
}

#[test]
fn every_builtin_variable_can_be_named() {
    for &builtin in BuiltinVariable::ALL {
        let mut is_named = false;
        for (start, stage) in ["", "#version 300 es\n"].map(|it| [(it, Stage::Vertex), (it, Stage::Fragment)]).concat()
        {
            let source = format!("{start}void main() {{}}");
            let compiler = Compiler::new(Spec::for_source(&source)).extensions(Extensions::all());
            let compiler = compiler.pass("mention", move |module, _| mention(module, builtin));
            for target in [Target::Essl, Target::Hlsl, Target::Dxbc] {
                let shader = compiler.clone().target(target).compile(stage, source.as_str()).unwrap();
                let it = shader.interface();
                let mut all = [&it.attributes, &it.uniforms, &it.varyings, &it.outputs].into_iter().flatten();
                let found = all.find(|it| it.builtin == Some(builtin));
                assert!(found.is_none_or(|it| it.is_active && it.array_size != Some(0)), "{builtin:?}");
                is_named |= found.is_some();
            }
        }
        assert!(is_named, "{builtin:?}");
    }
}

struct Helper(&'static str);

impl Plugin for Helper {
    fn lower<'a>(&self, _: &Node<'a>, _: &mut Cx<'_, 'a, Edit>) -> Lowered<'a> {
        Lowered::Helper(self.0.to_owned())
    }
}

#[test]
fn a_helpers_globals_clash_with_nothing() {
    let first = "uniform float gain; uniform Block { float member; }; float f() { return gain + member; }";
    let second = "uniform int gain; in float weight; float g() { return float(gain) + weight; }";
    let vertex = "#version 300 es\nuniform vec2 gain; uniform Block { int member; }; in vec2 weight;
        void main() { gl_Position = vec4(f() + g(), member, gain * weight); }";
    // Only the other stage has the helpers.
    let fragment = "#version 300 es\nuniform highp vec2 gain; out lowp vec2 color; void main() { color = gain; }";
    for target in [Target::Essl, Target::Hlsl, Target::Dxbc] {
        let compiler =
            [("f", first), ("g", second)].into_iter().try_fold(Compiler::new(Spec::WebGl2), |it, (name, text)| {
                it.plugin(Declaration::function(name, name).overload(Ty::FLOAT, &[]), Helper(text))
            });
        let program = link(&compiler.unwrap().target(target), vertex, fragment);
        let of_host: Vec<_> = program.vertex.uniforms().iter().map(|it| &it.name).collect();
        assert_eq!(of_host, ["gain", "webgl_gain", "webgl_gain_2"]);
        let of_page: Vec<_> = program.interface().uniforms.iter().map(|it| &it.name).collect();
        assert_eq!(of_page, ["gain", "member", "webgl_member"]);
    }
}
