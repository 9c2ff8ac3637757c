//! Compiles each growing shape at 1× and 10× its size, and fails if time or memory grows more than 12 times.
//!
//! Each compile has a process of its own: in a shared one, the allocator would keep a small compile's pages for the
//! next and give a large one's back, so that only the large one paid for faulting them in. Memory is read from Linux.

#[path = "../tests/support/shapes.rs"]
#[allow(dead_code)]
mod shapes;

use std::process::{Command, ExitCode};
use std::time::Instant;
use std::{env, fs};

use subtend::{Compiler, Limits, Spec, Stage, Target};
use tempfile::NamedTempFile;

const MOST_GROWTH: f64 = 12.0;
const RUNS: usize = 21;
const TARGETS: [(&str, Target); 2] = [("hlsl", Target::Hlsl), ("essl", Target::Essl)];

fn peak_resident_megabytes() -> f64 {
    let status = fs::read_to_string("/proc/self/status").expect("this benchmark needs Linux");
    let kilobytes = status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.strip_suffix("kB"));
    kilobytes.unwrap().trim().parse::<f64>().unwrap() / 1024.0
}

/// The child's side: prints the milliseconds and megabytes of one compile.
fn compile_once(path: &str, target: Target) {
    let mut limits = Limits::default();
    (limits.max_expression_complexity, limits.max_call_depth, limits.max_total_private_size) =
        (u32::MAX, u32::MAX, u32::MAX);
    let (compiler, source) = (Compiler::new(Spec::WebGl2).limits(limits).target(target), fs::read_to_string(path));
    let (before, start) = (peak_resident_megabytes(), Instant::now());
    compiler.compile(Stage::Fragment, source.unwrap().as_str()).expect("every growing shape is valid");
    println!("{} {}", start.elapsed().as_secs_f64() * 1e3, peak_resident_megabytes() - before);
}

fn measure(source: &NamedTempFile, target: &str) -> [f64; 2] {
    let child = Command::new(env::current_exe().unwrap()).args(["--once", target]).arg(source.path()).output().unwrap();
    let printed = String::from_utf8(child.stdout).unwrap();
    let (time, memory) = printed.trim().split_once(' ').expect("the compile failed");
    [time, memory].map(|figure| figure.parse().unwrap())
}

/// Numbers in a shape get longer as it grows, so the 10× source is the one with ten times the bytes.
fn sources(shape: &shapes::Shape) -> [NamedTempFile; 2] {
    let small = (shape.source)(shape.size);
    let too_large = (shape.source)(10 * shape.size).len();
    let large = (shape.source)(10 * shape.size * 10 * small.len() / too_large);
    [small, large].map(|source| {
        let file = NamedTempFile::new().unwrap();
        fs::write(&file, source).unwrap();
        file
    })
}

fn main() -> ExitCode {
    let arguments: Vec<String> = env::args().skip(1).collect();
    if let [flag, target, path] = &arguments[..]
        && flag == "--once"
    {
        compile_once(path, TARGETS.iter().find(|(name, _)| name == target).unwrap().1);
        return ExitCode::SUCCESS;
    }
    let filter = arguments.iter().find(|argument| !argument.starts_with('-')).map_or("", String::as_str);
    let mut worst: f64 = 0.0;
    println!("{:22} target    1× ms   10× ms  ratio    1× MB   10× MB  ratio", "shape");
    for shape in shapes::GROWING.iter().filter(|shape| shape.name.contains(filter)) {
        let sources = sources(shape);
        for (target, _) in TARGETS {
            let runs: Vec<_> = (0..RUNS).map(|_| sources.each_ref().map(|source| measure(source, target))).collect();
            let [time, memory] = [0, 1].map(|figure| {
                let mut pairs: Vec<_> = runs.iter().map(|run| run.map(|size| size[figure])).collect();
                // The median pair: the two of a pair run back to back, so a slow spell of the machine takes both.
                pairs.sort_by(|a, b| (a[1] / a[0]).total_cmp(&(b[1] / b[0])));
                let [small, large] = pairs[RUNS / 2];
                worst = worst.max(large / small);
                format!("{small:8.1} {large:8.1} {:6.1}", large / small)
            });
            println!("{:22} {target:6} {time} {memory}", shape.name);
        }
    }
    println!("the worst growth is {worst:.1}×");
    if worst <= MOST_GROWTH { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
