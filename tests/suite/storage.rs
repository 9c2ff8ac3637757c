//! Shaders and programs as bytes, and the keys that a cache files them under.

use std::collections::HashSet;

use sha2::{Digest, Sha256};
use subtend::{
    Compiler, Extensions, GlslVersion, Limit, Limits, LinkOptions, LoadError, Program, Shader, Source, Spec, Stage,
    Target, Workarounds,
};

use crate::program::{FRAGMENT, VERTEX, options};

#[path = "../../examples/engine.rs"]
mod engine;

const TARGETS: [Option<Target>; 4] =
    [None, Some(Target::Glsl(GlslVersion::V330)), Some(Target::Hlsl), Some(Target::Dxbc)];

fn reload(shader: &Shader) -> Shader {
    Shader::from_bytes(&shader.to_bytes()).unwrap()
}

fn stages(compiler: &Compiler) -> [Shader; 2] {
    [(Stage::Vertex, VERTEX), (Stage::Fragment, FRAGMENT)].map(|(stage, text)| compiler.compile(stage, text).unwrap())
}

#[test]
fn the_engine_example_runs() {
    engine::main().unwrap();
}

#[test]
fn what_is_loaded_links_and_answers_as_the_original_does() {
    for target in TARGETS {
        let compiler = Compiler::new(Spec::WebGl2).target(target);
        let [vertex, fragment] = stages(&compiler);
        assert_eq!(format!("{:?}", reload(&vertex).interface()), format!("{:?}", vertex.interface()));
        // Capturing `gl_Position` makes the link finish bytecode again.
        for options in [options(), LinkOptions::default().capture(["gl_Position"], Default::default())] {
            let original = compiler.link(&vertex, &fragment, &options).unwrap();
            let relinked = compiler.link(&reload(&vertex), &reload(&fragment), &options).unwrap();
            let loaded: Program = serde_json::from_str(&serde_json::to_string(&relinked).unwrap()).unwrap();
            assert_eq!(loaded.to_bytes(), original.to_bytes());
            assert_eq!(
                (loaded.interface(), loaded.vertex.listing()),
                (original.interface(), original.vertex.listing())
            );
            assert_eq!(loaded.geometry.is_some(), target.is_some_and(Target::is_direct3d));
        }
    }
}

#[test]
fn a_loaded_shader_keeps_its_warnings_and_its_places() {
    let compiler = Compiler::new(Spec::WebGl1);
    let vertex = compiler.compile(Stage::Vertex, "\n#extension GL_x : warn\nvarying vec2 v; void main() {}").unwrap();
    let fragment =
        compiler.compile(Stage::Fragment, "#line 7\nvarying lowp vec4 v; void main() { gl_FragColor = v; }").unwrap();
    assert!(reload(&vertex).warnings().info_log().starts_with("WARNING: 0:2: "));
    let errors = compiler.link(&reload(&vertex), &reload(&fragment), &LinkOptions::default()).unwrap_err();
    assert!(errors.info_log().starts_with("ERROR: 0:7: "), "{errors}");
}

#[test]
fn a_struct_is_stored_once() {
    let level = |n: u32| format!("struct S{n} {{ S{} a, b, c; }};", n - 1);
    let source = format!(
        "struct S0 {{ float x; }}; {} uniform S12 s; void main() {{}}",
        (1..=12).map(level).collect::<String>()
    );
    let shader = Compiler::new(Spec::Gles2).compile(Stage::Vertex, &source).unwrap();
    assert!(reload(&shader).to_bytes().len() < 4096);
}

#[test]
fn damaged_and_foreign_bytes_are_errors() {
    let compiler = Compiler::new(Spec::WebGl1).target(Target::Dxbc);
    let bytes =
        compiler.compile(Stage::Vertex, "attribute vec4 a; void main() { gl_Position = a; }").unwrap().to_bytes();
    for at in 0..bytes.len() {
        let mut changed = bytes.clone();
        changed[at] ^= 1 << (at % 8);
        assert_eq!(Shader::from_bytes(&changed).err(), Some(LoadError::Damaged));
        assert_eq!(Shader::from_bytes(&bytes[..at]).err(), Some(LoadError::Damaged));
    }
    assert_eq!(Program::from_bytes(&bytes).err(), Some(LoadError::Damaged));
    assert!(serde_json::from_str::<Shader>("[1, 2, 3]").is_err());

    let heading = format!("shader {}\n", subtend::VERSION);
    let content = [b"shader 0.0.1\n", &bytes[32 + heading.len()..]].concat();
    let older = [&Sha256::digest(&content)[..], &content].concat();
    assert_eq!(Shader::from_bytes(&older).err(), Some(LoadError::OtherVersion));
}

#[test]
fn every_setting_and_input_changes_the_key() {
    let base = || Compiler::new(Spec::WebGl2);
    let mut workarounds = Workarounds::default();
    workarounds.emulate_isnan = true;
    let raised = |limit: &Limit| {
        let (mut limits, value) = (Limits::default(), limit.get(&Limits::default()));
        assert!(limit.set(&mut limits, value + 1));
        base().limits(limits)
    };
    let compilers = [
        base(),
        Compiler::new(Spec::WebGl1),
        base().target(Target::Essl),
        base().extensions(Extensions::all()),
        base().define("A", "1"),
        base().line_directives(true),
        base().workarounds(workarounds),
        base().hash_names(|_| 1),
        base().hash_names(|_| 2),
        base().longest_name(64),
        base().restrict_timing(true),
        base().refuse_double_underscores(true),
        base().check_uniform_packing(false),
        base().pass("mine", |_, _| ()),
    ];
    let mut keys: Vec<_> =
        compilers.into_iter().chain(Limits::ALL.iter().map(raised)).map(|it| it.cache_key()).collect();
    let shader = |stage, strings: [&str; 2]| base().shader_key(stage, &strings.map(Source::from));
    let [vertex, fragment] = [Stage::Vertex, Stage::Fragment].map(|stage| shader(stage, ["a", "b"]));
    keys.extend([vertex, fragment, shader(Stage::Vertex, ["ab", ""])]);
    keys.extend([options(), LinkOptions::default()].map(|options| base().program_key(vertex, fragment, &options)));
    assert_eq!(keys.iter().collect::<HashSet<_>>().len(), keys.len());
    assert_eq!(base().cache_key(), keys[0]);
}
