//! Reading a shader from a file.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use subtend::{Source, Stage};

use crate::Failure;
use crate::arguments::Context;

pub struct Input {
    pub name: String,
    pub text: String,
    pub stage: Stage,
}

impl Input {
    pub fn read(path: &Path, context: &Context) -> Result<Input, Failure> {
        let (name, text) = read_named(path, context)?;
        if crate::hlsl::is_hlsl(path, context) {
            return Err(Failure::Usage(format!("{name} is HLSL, and this command takes only GLSL")));
        }
        let unknown = || {
            Failure::Usage(format!("cannot tell the stage of {name}: name it `.vert` or `.frag`, or give `--stage`"))
        };
        let stage = context.stage.or_else(|| split_stage(path).map(|(_, stage)| stage)).ok_or_else(unknown)?;
        Ok(Input { name, text, stage })
    }

    pub fn source(&self) -> Source<'_> {
        Source { name: &self.name, text: &self.text }
    }
}

/// The name that diagnostics give the file, and its text.
pub fn read_named(path: &Path, context: &Context) -> Result<(String, String), Failure> {
    let name = if path == Path::new("-") { "<stdin>".to_owned() } else { path.display().to_string() };
    match read_text(path, context.limits.0.max_source_size) {
        Ok(text) => Ok((name, text)),
        Err(error) => Err(Failure::Usage(format!("cannot read {name}: {error}"))),
    }
}

/// A byte order mark picks the encoding and is dropped. Bytes that are not valid become U+FFFD, which a comment may
/// hold.
pub fn read_text(path: &Path, limit: u32) -> std::io::Result<String> {
    let reader: Box<dyn Read> =
        if path == Path::new("-") { Box::new(std::io::stdin()) } else { Box::new(File::open(path)?) };
    let mut bytes = Vec::new();
    // Enough for the library to see that the limit is passed, in any encoding, even if the file never ends.
    reader.take(2 * u64::from(limit) + 8).read_to_end(&mut bytes)?;
    Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
}

/// The stage that a file's name gives, and the path without that part: `sky.vert.glsl` is `sky.glsl`, a vertex shader.
pub fn split_stage(path: &Path) -> Option<(std::path::PathBuf, Stage)> {
    let name = path.file_name()?.to_string_lossy().to_lowercase();
    let mut parts: Vec<&str> = name.split(['.', '_', '-']).collect();
    let stage_of = |part: &str| match part {
        "vert" | "vs" | "vsh" | "vertex" | "glslv" => Some(Stage::Vertex),
        "frag" | "fs" | "fsh" | "fragment" | "glslf" => Some(Stage::Fragment),
        _ => None,
    };
    let (position, stage) =
        parts.iter().enumerate().rev().take(2).find_map(|(position, part)| Some((position, stage_of(part)?)))?;
    parts.remove(position);
    Some((path.with_file_name(parts.join(".")), stage))
}
