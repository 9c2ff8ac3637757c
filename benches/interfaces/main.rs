//! Times each feature through each way in that Cargo builds. `benches/interfaces/run` adds C, C++ and JavaScript.

mod inputs;
mod processes;

use std::hint::black_box;
use std::path::Path;
use std::time::{Duration, Instant};

use inputs::Input;
use subtend::hlsl::Checker;
use subtend::mozangle::{BuiltInResources, Output, ShaderValidator};
use subtend::{Compiler, GlslVersion, LinkOptions, Program, Spec, Stage, Target};

const TARGETS: [(&str, Target); 4] =
    [("essl", Target::Essl), ("glsl", Target::Glsl(GlslVersion::V330)), ("hlsl", Target::Hlsl), ("dxbc", Target::Dxbc)];

struct Table([Input; 3]);

impl Table {
    /// Prints the microseconds that the work takes at best, for each input. `prepare` is not timed.
    fn row<'i, Work: FnMut() -> T, T>(&'i self, way_in: &str, feature: &str, prepare: impl Fn(&'i Input) -> Work) {
        let times = self.0.each_ref().map(|input| {
            let (mut work, start, mut best) = (prepare(input), Instant::now(), Duration::MAX);
            while start.elapsed() < Duration::from_millis(300) {
                let start = Instant::now();
                black_box(work());
                best = best.min(start.elapsed());
            }
            format!("{:.1}", best.as_secs_f64() * 1e6)
        });
        println!("| {way_in} | {feature} | {} |", times.join(" | "));
    }
}

fn rust(table: &Table) {
    let (checker, options) = (&Compiler::new(Spec::WebGl2), &LinkOptions::default());
    table.row("Rust", "check", |input| || checker.compile(Stage::Fragment, &input.fragment[..]).unwrap());
    for (name, target) in TARGETS {
        let compiler = &checker.clone().target(target);
        let compile = |stage, source: &String| compiler.compile(stage, &source[..]).unwrap();
        let stages = |input: &Input| [compile(Stage::Vertex, &input.vertex), compile(Stage::Fragment, &input.fragment)];
        table.row("Rust", name, |input| {
            || compiler.translate_alone(&compile(Stage::Fragment, &input.fragment), options).unwrap()
        });
        if target == Target::Hlsl || target == Target::Dxbc {
            table.row("Rust", &format!("link {name}"), |input| {
                let [vertex, fragment] = stages(input);
                move || compiler.link(&vertex, &fragment, options).unwrap()
            });
        }
        if target == Target::Dxbc {
            table.row("Rust", "load a cached program", |input| {
                let [vertex, fragment] = stages(input);
                let bytes = compiler.link(&vertex, &fragment, options).unwrap().to_bytes();
                move || Program::from_bytes(&bytes).unwrap()
            });
        }
    }
    let checker = &Checker::new("ps_5_0".parse().unwrap());
    table.row("Rust", "check HLSL", |input| || checker.check(&input.hlsl[..]).unwrap());
}

fn mozangle(table: &Table) {
    let resources = BuiltInResources { FragmentPrecisionHigh: 1, MaxFragmentUniformVectors: 224, ..Default::default() };
    table.row("mozangle", "essl", |input| {
        || {
            let validator = ShaderValidator::for_webgl2(Stage::Fragment.gl_enum(), Output::Essl, &resources).unwrap();
            (validator.compile_and_translate(&[&input.fragment]).unwrap(), validator.uniform_name_map())
        }
    });
}

fn main() {
    let table = Table(inputs::inputs(&Path::new(env!("CARGO_TARGET_TMPDIR")).join("inputs")));
    println!("| way in | feature | small | ordinary | heavy |\n|---|---|---|---|---|");
    rust(&table);
    mozangle(&table);
    processes::batch(&table);
    processes::command(&table);
    processes::language_server(&table);
}
