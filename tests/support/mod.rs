//! What the integration tests share.

// `examples/fuzz_seeds.rs` uses only a part.
#![allow(dead_code)]

pub mod hlsl_verdicts;
pub mod invariants;
#[cfg(test)]
pub mod oracle;
pub mod shapes;
#[cfg(all(test, feature = "cli"))]
pub mod transcript;
pub mod verdicts;

use std::path::{Path, PathBuf};

use subtend::{Compiler, Extensions, Spec, Stage};

pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

pub fn read(path: impl AsRef<Path>) -> String {
    let path = root().join(path);
    std::fs::read_to_string(&path).unwrap_or_else(|error| panic!("{}: {error}", path.display()))
}

/// The files of `fixtures/<folder>`, in order.
pub fn fixtures(folder: &str) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(root().join("fixtures").join(folder)).unwrap();
    let mut paths: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    assert!(!paths.is_empty());
    paths
}

/// A valid shader, and a compiler that accepts it.
pub struct Sample {
    pub name: String,
    pub compiler: Compiler,
    pub stage: Stage,
    pub source: String,
}

/// Every valid shader among the fixtures.
pub fn samples() -> Vec<Sample> {
    let files = ["draw", "programs"].into_iter().flat_map(fixtures).map(|path| {
        let source = read(&path);
        Sample {
            name: path.file_name().unwrap().to_string_lossy().into_owned(),
            compiler: Compiler::new(Spec::for_source(&source)).extensions(Extensions::all()),
            stage: if path.extension().unwrap() == "vert" { Stage::Vertex } else { Stage::Fragment },
            source,
        }
    });
    files
        .chain(verdicts::cases().into_iter().filter(|case| case.verdict == "ok").flat_map(|case| case.stages))
        .collect()
}

pub fn updates_fixtures() -> bool {
    std::env::var_os("UPDATE_FIXTURES").is_some()
}

/// Returns a diff if the file does not hold `actual`. With `UPDATE_FIXTURES` set, rewrites the file instead.
pub fn compare_with_file(path: &Path, actual: &str) -> Option<String> {
    if updates_fixtures() {
        std::fs::write(path, actual).unwrap();
    }
    let expected = if path.exists() { read(path) } else { String::new() };
    let diff = || similar::TextDiff::from_lines(expected.as_str(), actual).unified_diff().to_string();
    (expected != actual).then(|| format!("{} differs; UPDATE_FIXTURES=1 accepts this:\n{}", path.display(), diff()))
}

#[track_caller]
pub fn assert_none(failures: impl IntoIterator<Item = String>) {
    let failures: Vec<String> = failures.into_iter().collect();
    assert!(failures.is_empty(), "{} failed:\n{}", failures.len(), failures.join("\n"));
}
