//! The invariants of `support/invariants.rs`, on the fixtures, on random programs and on broken fixtures.

use subtend::{Compiler, Spec, Stage};

use crate::generator;
use crate::generator::Random;
use crate::support;
use crate::support::invariants::check;

#[test]
fn valid_fixtures_translate_to_every_target() {
    for sample in support::samples() {
        assert!(check(&sample.compiler, sample.stage, &sample.source), "{}", sample.name);
    }
}

#[test]
fn random_programs_are_valid_and_translate() {
    for seed in 0..150 {
        let program = generator::program(seed);
        let compiler = Compiler::new(Spec::ALL.into_iter().find(|spec| spec.name() == program.spec).unwrap());
        assert!(program.uniforms.iter().all(|uniform| !uniform.name.is_empty() && !uniform.values.is_empty()));
        assert!(
            check(&compiler, Stage::Vertex, &program.vertex) && check(&compiler, Stage::Fragment, &program.fragment),
            "seed {seed}"
        );
    }
}

/// Drops, repeats, swaps or replaces a few words and symbols.
fn mutate(source: &str, donor: &str, random: &mut Random) -> String {
    let split = |text| str::split_inclusive(text, |c: char| !c.is_alphanumeric() && c != '_').collect::<Vec<_>>();
    let (mut pieces, spare) = (split(source), split(donor));
    for _ in 0..=random.below(2) {
        let (at, other) = (random.below(pieces.len()), random.below(pieces.len()));
        match random.below(4) {
            0 => pieces[at] = "",
            1 => pieces.insert(at, pieces[other]),
            2 => pieces.swap(at, other),
            _ => pieces[at] = spare[random.below(spare.len())],
        }
    }
    pieces.concat()
}

#[test]
fn broken_fixtures_are_refused_cleanly_or_translate() {
    let (samples, mut random) = (support::samples(), Random::new(1));
    let valid = (0..6000).filter(|_| {
        let [sample, donor] = [(); 2].map(|()| &samples[random.below(samples.len())]);
        check(&sample.compiler, sample.stage, &mutate(&sample.source, &donor.source, &mut random))
    });
    let valid = valid.count();
    assert!((300..5000).contains(&valid), "{valid} valid mutants test too little of one side");
}
