//! Imports run one way: a top-level module uses only those in the rows below its own.

use std::fs;
use std::path::{Path, PathBuf};

/// The rows of `docs/architecture.md`, from the top.
const LAYERS: &[&[&str]] = &[
    &["batch", "mozangle"],
    &["json", "report"],
    &["hlsl", "plugin", "write"],
    &["compiler"],
    &["back"],
    &["link"],
    &["reflect"],
    &["passes"],
    &["front"],
    &["tree"],
    &["diagnostic"],
    &["source"],
    &["config"],
];

fn rust_files(path: &Path, found: &mut Vec<PathBuf>) {
    if path.is_dir() {
        fs::read_dir(path).unwrap().for_each(|entry| rust_files(&entry.unwrap().path(), found));
    } else if path.extension().is_some_and(|extension| extension == "rs") {
        found.push(path.to_owned());
    }
}

fn row_of(module: &str) -> Option<usize> {
    LAYERS.iter().position(|row| row.contains(&module))
}

/// The first name of each path in `code` that starts at the crate's root, from a file `depth` modules below it.
/// A group in braces, or a name that the root only re-exports, gives a name that is in no row.
fn roots(code: &str, depth: usize) -> Vec<String> {
    let code: Vec<&str> = code.lines().map(|line| line.split("//").next().unwrap_or("")).collect();
    let code = code.join("\n").replace(&"super::".repeat(depth), "crate::");
    let name = |path: &str| path.chars().take_while(|&c| c.is_alphanumeric() || c == '_').collect();
    code.split("crate::").skip(1).map(name).collect()
}

#[test]
fn no_module_imports_one_above_it() {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut files = Vec::new();
    rust_files(&source, &mut files);
    for file in files {
        let path = file.strip_prefix(&source).unwrap().with_extension("");
        let parts: Vec<&str> = path.iter().filter_map(|part| part.to_str()).filter(|&part| part != "mod").collect();
        let own = parts[0];
        if matches!(own, "lib" | "bin") {
            continue;
        }
        let row = row_of(own).unwrap_or_else(|| panic!("`{own}` is in no layer"));
        let code = fs::read_to_string(&file).unwrap();
        for used in roots(code.split("#[cfg(test)]").next().unwrap_or(""), parts.len()) {
            // The top row stands on the public API, much of which the root re-exports.
            let is_below = row_of(&used).map_or(row == 0, |other| other > row);
            assert!(used == own || is_below, "{} imports `crate::{used}`", file.display());
        }
    }
}

#[test]
fn the_search_sees_each_way_to_the_root() {
    let code = "use crate::back::gl; // crate::compiler\nuse super::super::link::Passed; use super::sibling; use crate::{a, b};";
    assert_eq!(roots(code, 2), ["back", "link", ""]);
}
