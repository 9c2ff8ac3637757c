//! The time of each phase of a compile, on the README's program.

use std::hint::black_box;
use std::time::{Duration, Instant};

use criterion::{Criterion, criterion_group, criterion_main};
use subtend::passes::{rewrite, validate};
use subtend::reflect::Interface;
use subtend::tree::{Arena, Module};
use subtend::{Compiler, Limits, Spec, Stage};

const FRAGMENT: &str = include_str!("../fixtures/programs/skinned.frag");

/// Times `phase` alone, on a fresh tree each time.
fn on_tree<T>(criterion: &mut Criterion, name: &str, phase: impl Fn(&mut Module<'_>) -> T) {
    let once = || {
        let arena = Arena::new();
        let (mut module, _) = Compiler::new(Spec::WebGl2).parse(&arena, Stage::Fragment, FRAGMENT).unwrap();
        let start = Instant::now();
        black_box(phase(&mut module));
        start.elapsed()
    };
    criterion.bench_function(name, |bencher| bencher.iter_custom(|count| (0..count).map(|_| once()).sum::<Duration>()));
}

fn phases(criterion: &mut Criterion) {
    let compiler = Compiler::new(Spec::WebGl2);
    criterion.bench_function("preprocess", |bencher| bencher.iter(|| compiler.preprocess(Stage::Fragment, FRAGMENT)));
    criterion.bench_function("preprocess, parse and type", |bencher| {
        bencher.iter(|| compiler.parse(&Arena::new(), Stage::Fragment, FRAGMENT).is_ok());
    });
    on_tree(criterion, "validate", |module| {
        (validate::check_calls(module, &Limits::default()), validate::check_appendix_a(module))
    });
    on_tree(criterion, "reflect", |module| Interface::new(module));
    on_tree(criterion, "unfold", rewrite::unfold);
    on_tree(criterion, "write", |module| subtend::write::source(module));
}

criterion_group!(benches, phases);
criterion_main!(benches);
