//! Reading a shader from a file.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use subtend::tree::Language;
use subtend::{Compiler, Diagnostic, Diagnostics, IncludedFile, Severity, Shader, Source, Stage};

use crate::arguments::Context;
use crate::includes::{Files, OpenFiles};
use crate::{Failure, render, shadertoy};

/// A GLSL file, and the compiler that the options ask for.
pub struct Input {
    pub name: String,
    pub text: String,
    pub stage: Stage,
    pub compiler: Compiler,
    pub files: Files,
    has_prelude: bool,
}

impl Input {
    pub fn read(path: &Path, context: &Context) -> Result<Input, Failure> {
        let (name, text) = read_named(path, context)?;
        if crate::hlsl::is_hlsl(path, context) {
            return Err(Failure::Usage(format!("{name} is HLSL, and this command takes only GLSL")));
        }
        Input::new(name, text, context, OpenFiles::default()).map_err(Failure::Usage)
    }

    pub fn new(name: String, text: String, context: &Context, open: OpenFiles) -> Result<Input, String> {
        let stage = stage_of(Path::new(&name), context).ok_or_else(|| match shadertoy::is_like(&text) {
            true => format!("cannot tell the stage of {name}; {}", shadertoy::HINT),
            false => format!("cannot tell the stage of {name}: name it `.vert` or `.frag`, or give `--stage`"),
        })?;
        let files = Files::new(Language::Glsl, context, open);
        let preludes = read_preludes(context, &files)?;
        let texts = preludes.iter().map(|prelude| prelude.text.as_str()).chain([text.as_str()]);
        let mut compiler = context.compiler(texts).includes(files.clone());
        for IncludedFile { name, text } in &preludes {
            compiler = compiler.prelude(Source { name, text });
        }
        Ok(Input { name, text, stage, compiler, files, has_prelude: !preludes.is_empty() })
    }

    pub fn source(&self) -> Source<'_> {
        Source { name: &self.name, text: &self.text }
    }

    /// What `check` and the language server report, and the shader if it is valid.
    pub fn check(&self) -> (Vec<Diagnostic>, Option<Shader>) {
        let compiled = self.compiler.clone().lint(true).compile(self.stage, self.source());
        (self.explained(compiled.as_ref().map_or_else(|errors| errors, Shader::warnings)), compiled.ok())
    }

    /// The diagnostics, with what the command knows of their cause.
    pub fn explained(&self, diagnostics: &Diagnostics) -> Vec<Diagnostic> {
        let mut diagnostics = diagnostics.to_vec();
        if let Some(first) = diagnostics.iter_mut().find(|it| it.severity == Severity::Error)
            && !self.has_prelude
            && shadertoy::is_like(&self.text)
        {
            first.help = Some(shadertoy::HINT.to_owned());
        }
        diagnostics
    }

    /// Prints the diagnostics of a step that failed.
    pub fn refuse(&self, errors: Diagnostics) -> Failure {
        render::print(&self.explained(&errors));
        Failure::Invalid
    }
}

/// From `--stage`, or the file's name, or a prelude's.
fn stage_of(path: &Path, context: &Context) -> Option<Stage> {
    let by_name = |path: &Path| split_stage(path).map(|(_, stage)| stage);
    let by_prelude =
        |prelude: &Path| if shadertoy::is_named_by(prelude) { Some(Stage::Fragment) } else { by_name(prelude) };
    context.stage.or_else(|| by_name(path)).or_else(|| context.preludes.iter().find_map(|it| by_prelude(it)))
}

pub fn read_preludes(context: &Context, files: &Files) -> Result<Vec<IncludedFile>, String> {
    let read = |path: &Path| match shadertoy::is_named_by(path) {
        true => Ok(shadertoy::prelude()),
        false => files.read(path).map_err(|error| format!("cannot read the prelude {}: {error}", path.display())),
    };
    context.preludes.iter().map(|path| read(path)).collect()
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
    let (position, stage) =
        parts.iter().enumerate().rev().take(2).find_map(|(position, part)| Some((position, stage_named(part)?)))?;
    parts.remove(position);
    Some((path.with_file_name(parts.join(".")), stage))
}

/// The stage that a part of a file's name stands for, in lower case.
pub fn stage_named(part: &str) -> Option<Stage> {
    match part {
        "vert" | "vs" | "vsh" | "vertex" | "glslv" => Some(Stage::Vertex),
        "frag" | "fs" | "fsh" | "fragment" | "glslf" => Some(Stage::Fragment),
        _ => None,
    }
}
