//! Finding the shaders in a folder.

use std::path::{Path, PathBuf};

use ignore::WalkBuilder;

use crate::arguments::Context;
use crate::includes::simplified;
use crate::input::{read_text, split_stage, stage_named};
use crate::shadertoy;

pub fn is_folder(given: &Path) -> bool {
    given != Path::new("-") && given.is_dir()
}

/// In the order of their paths, among the complaints about what cannot be read.
pub fn shaders_in(folder: &Path, context: &Context) -> Vec<Result<PathBuf, String>> {
    let entries = WalkBuilder::new(folder).sort_by_file_name(Ord::cmp).build();
    let found: Vec<_> = entries
        .map(|entry| entry.map(|entry| simplified(entry.path())).map_err(|error| error.to_string()))
        .filter(|entry| entry.as_ref().map_or(true, |path| is_shader(path, context)))
        .collect();
    if found.is_empty() {
        let rule = "a GLSL shader's name gives its stage, as `sky.frag` and `sky.frag.glsl` do";
        return vec![Err(format!("there is no shader in {}: {rule}", folder.display()))];
    }
    found
}

/// Headers are checked as part of the shaders that include them.
fn is_shader(path: &Path, context: &Context) -> bool {
    let is_for_shadertoy = || {
        context.preludes.iter().any(|prelude| shadertoy::is_named_by(prelude))
            && read_text(path, context.limits.0.max_source_size).is_ok_and(|text| shadertoy::is_like(&text))
    };
    let is_prelude = || context.preludes.iter().any(|prelude| same_file::is_same_file(prelude, path).unwrap_or(false));
    let is_named_so = || match path.extension().unwrap_or_default().to_string_lossy().to_lowercase().as_str() {
        "hlsl" | "fx" => true,
        "glsl" | "essl" => split_stage(path).is_some() || is_for_shadertoy(),
        other => stage_named(other).is_some(),
    };
    path.is_file() && is_named_so() && !is_prelude()
}
