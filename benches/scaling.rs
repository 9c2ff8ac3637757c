//! Compiles each growing shape at 1× and 10× its size, and fails if time or memory grows more than 12 times.
//!
//! Numbers in a shape get longer as it grows, so the 10× source is the one with ten times the bytes.

#[path = "../tests/support/shapes.rs"]
#[allow(dead_code)]
mod shapes;

use std::process::ExitCode;
use std::time::{Duration, Instant};

use peak_alloc::PeakAlloc;
use subtend::{Compiler, Limits, Spec, Stage, Target};

#[global_allocator]
static MEMORY: PeakAlloc = PeakAlloc;

const MOST_GROWTH: f64 = 12.0;
const RUNS: usize = 15;

/// The time and the peak bytes of one compile.
fn measure(compiler: &Compiler, source: &str) -> (Duration, usize) {
    MEMORY.reset_peak_usage();
    let (before, start) = (MEMORY.current_usage(), Instant::now());
    compiler.compile(Stage::Fragment, source).expect("every growing shape is valid");
    (start.elapsed(), MEMORY.peak_usage() - before)
}

fn main() -> ExitCode {
    let mut limits = Limits::default();
    (limits.max_expression_complexity, limits.max_call_depth, limits.max_total_private_size) =
        (u32::MAX, u32::MAX, u32::MAX);
    let filter = std::env::args().skip(1).find(|argument| !argument.starts_with('-')).unwrap_or_default();
    let mut worst: f64 = 0.0;
    println!(
        "{:22} {:6} {:>8} {:>8} {:>6} {:>8} {:>8} {:>6}",
        "shape", "target", "1× ms", "10× ms", "ratio", "1× MB", "10× MB", "ratio"
    );
    for shape in shapes::GROWING.iter().filter(|shape| shape.name.contains(&filter)) {
        let small = (shape.source)(shape.size);
        let too_large = (shape.source)(10 * shape.size).len();
        let large = (shape.source)(10 * shape.size * 10 * small.len() / too_large);
        for target in [Target::Hlsl, Target::Essl] {
            let compiler = Compiler::new(Spec::WebGl2).limits(limits.clone()).target(target);
            let runs: Vec<_> = (0..RUNS).map(|_| [measure(&compiler, &small), measure(&compiler, &large)]).collect();
            let times =
                [0, 1].map(|side| runs.iter().map(|run| run[side].0).min().unwrap_or_default().as_secs_f64() * 1e3);
            let bytes = runs[0].map(|(_, bytes)| bytes as f64 / 1e6);
            let [time, memory] = [times, bytes].map(|[a, b]| format!("{a:8.1} {b:8.1} {:6.1}", b / a));
            println!("{:22} {:6} {time} {memory}", shape.name, format!("{target:?}"));
            worst = worst.max(times[1] / times[0]).max(bytes[1] / bytes[0]);
        }
    }
    println!("the worst growth is {worst:.1}×");
    if worst <= MOST_GROWTH { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
