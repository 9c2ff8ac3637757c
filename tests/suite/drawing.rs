//! What shaders compute, after every pass of every target and as they are written.
//!
//! `FIXTURE=texture` draws only the fixtures with that in their name, and `SEEDS=0..5000` other random programs.

use std::ops::Range;

use subtend::{Compiler, Extensions, Spec, Stage, Target, Workarounds};

use crate::support::invariants::TARGETS;
use crate::support::oracle::{self, Case, Expectation, Scene};
use crate::{generator, support};

pub fn assert_all_draw(cases: impl Iterator<Item = Case> + Send) {
    assert_all_draw_on(cases, &TARGETS);
}

/// The interpreter recurses on the tree, so it gets a stack of its own.
fn assert_all_draw_on(cases: impl Iterator<Item = Case> + Send, targets: &[Target]) {
    let failures = |case: Case| targets.iter().filter_map(move |&target| oracle::check(&case, target).err());
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(256 << 20);
        let failures = thread.spawn_scoped(scope, || cases.flat_map(failures).collect::<Vec<_>>());
        support::assert_none(failures.unwrap().join().unwrap());
    });
}

pub fn fixtures(folder: &str) -> impl Iterator<Item = Case> + use<> {
    let paths = support::fixtures(folder).into_iter().filter(|path| path.extension().unwrap() == "frag");
    paths.map(|path| Case::of_fixture(&path))
}

#[test]
fn fixtures_draw_what_they_expect() {
    let wanted = std::env::var("FIXTURE").unwrap_or_default();
    assert_all_draw(fixtures("draw").filter(|case| case.name.contains(&wanted)));
}

#[test]
fn all_workarounds_together_change_no_picture() {
    let cases = fixtures("draw").chain(seeds().step_by(4).map(random_case));
    let cases = cases.map(|case| Case { compiler: case.compiler.workarounds(Workarounds::all()), ..case });
    assert_all_draw_on(cases, &[Target::Essl, Target::Hlsl, Target::Dxbc]);
}

pub fn seeds() -> Range<u64> {
    let Ok(range) = std::env::var("SEEDS") else { return 0..100 };
    let (first, end) = range.split_once("..").expect("SEEDS is a range, such as 0..5000");
    first.parse().unwrap()..end.parse().unwrap()
}

fn random_case(seed: u64) -> Case {
    let generator::Program { vertex, fragment, uniforms, .. } = generator::program(seed);
    let compiler = Compiler::new(Spec::for_source(&fragment)).extensions(Extensions::all());
    let mut scene = Scene::default();
    for uniform in uniforms {
        scene.uniforms.insert(uniform.name, uniform.values.into_iter().map(f64::from).collect());
    }
    for (stage, source) in [(Stage::Vertex, &vertex), (Stage::Fragment, &fragment)] {
        let shader = compiler.compile(stage, source.as_str()).unwrap_or_else(|errors| panic!("seed {seed}: {errors}"));
        shader.interface().blocks.iter().for_each(|block| scene.fill_from_uniforms(block));
    }
    Case {
        name: format!("seed {seed}"),
        compiler,
        vertex,
        fragment,
        scene,
        expectation: Expectation::AsParsed,
        first_pass: "parse",
    }
}

#[test]
fn random_programs_draw_as_they_were_parsed() {
    assert_all_draw(seeds().map(random_case));
}
