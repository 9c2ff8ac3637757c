//! Writes the fixtures into a folder as seeds for the targets in `fuzz/`, with a dictionary of their words.

#[path = "../tests/support/mod.rs"]
mod support;

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::{fs, io};

use subtend::{Stage, Target};

fn main() -> io::Result<()> {
    let folder = PathBuf::from(std::env::args_os().nth(1).ok_or(io::Error::other("usage: fuzz_seeds FOLDER"))?);
    let (glsl, hlsl) = (glsl_seeds(), hlsl_seeds());
    for (target, seeds) in [("preprocess", &glsl), ("glsl", &glsl), ("pipeline", &glsl), ("hlsl", &hlsl)] {
        fs::create_dir_all(folder.join(target))?;
        for (number, seed) in seeds.iter().enumerate() {
            fs::write(folder.join(target).join(format!("seed-{number}")), seed)?;
        }
    }
    let words = glsl.iter().chain(&hlsl).flat_map(|seed| seed.split(|c: char| !c.is_ascii_alphanumeric() && c != '_'));
    let words: BTreeSet<&str> = words.filter(|word| (2..64).contains(&word.len())).collect();
    fs::write(folder.join("words.dict"), words.iter().map(|word| format!("\"{word}\"\n")).collect::<String>())
}

/// The targets take the stage from the last byte.
fn glsl_seeds() -> Vec<String> {
    let refused = support::verdicts::cases().into_iter().filter(|case| case.verdict != "ok");
    let samples = support::samples().into_iter().chain(refused.flat_map(|case| case.stages));
    samples.map(|sample| sample.source + if sample.stage == Stage::Vertex { "\n " } else { "\n" }).collect()
}

/// The target takes the profile from a last comment.
fn hlsl_seeds() -> Vec<String> {
    let cases = support::hlsl_verdicts::cases().into_iter().map(|case| (case.source, case.profile));
    let programs = support::fixtures("hlsl/programs").into_iter().map(|path| (support::read(path), "lib_6_5".into()));
    let emitted = support::samples().into_iter().filter_map(|sample| {
        let code = support::invariants::translate(&sample.compiler, Target::Hlsl, sample.stage, &sample.source).ok()?;
        Some((code, if sample.stage == Stage::Vertex { "vs_5_0" } else { "ps_5_0" }.into()))
    });
    cases
        .chain(programs)
        .chain(emitted)
        .map(|(source, profile): (_, String)| format!("{source}\n//{profile}"))
        .collect()
}
