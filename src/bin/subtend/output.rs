//! Where a translation goes: to standard output, or to the files that `-o` names.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;
use same_file::Handle;

use crate::Failure;
use crate::arguments::Translate;

/// Some output, with its stage's name if it is one of a program's.
pub type Part = (Option<&'static str>, Vec<u8>);

/// None of `sources` is written over.
pub fn write(parts: &[Part], sources: &[PathBuf], arguments: &Translate) -> Result<(), Failure> {
    match arguments.output.as_deref().filter(|path| *path != Path::new("-")) {
        None => Ok(print(parts, io::stdout().lock())?),
        Some(path) if is_device_or_pipe(path) => {
            File::create(path).and_then(|stream| print(parts, stream)).map_err(|error| cannot_write(path, error))
        }
        Some(path) => save(parts, path, sources, arguments),
    }
}

fn is_device_or_pipe(path: &Path) -> bool {
    path.exists() && !path.is_file() && !path.is_dir()
}

fn cannot_write(path: &Path, reason: impl std::fmt::Display) -> Failure {
    Failure::Usage(format!("cannot write {}: {reason}", path.display()))
}

fn print(parts: &[Part], mut out: impl Write) -> io::Result<()> {
    for (position, (stage, text)) in parts.iter().enumerate() {
        if let Some(stage) = stage {
            writeln!(out, "{}// ---- {stage} shader ----", if position == 0 { "" } else { "\n" })?;
        }
        out.write_all(text)?;
    }
    out.flush()
}

/// Every plain file is written in full beside its path before any is moved there, so that a failure leaves nothing
/// partial. Moving would replace a link or a device, so those are written through.
fn save(parts: &[Part], given: &Path, sources: &[PathBuf], arguments: &Translate) -> Result<(), Failure> {
    let (mut staged, mut direct) = (Vec::new(), Vec::new());
    for (stage, text) in parts {
        let path = stage.map_or_else(|| given.to_owned(), |stage| path_of_stage(given, stage, arguments));
        if sources.iter().any(|input| is_same_file(input, &path)) {
            return Err(cannot_write(&path, "it is an input"));
        }
        if path.is_symlink() || path.exists() && !path.is_file() {
            direct.push((text, path));
            continue;
        }
        let file = AtomicWriteFile::open(&path).and_then(|mut file| file.write_all(text).map(|()| file));
        staged.push((file.map_err(|error| cannot_write(&path, error))?, path));
    }
    for (text, path) in direct {
        std::fs::write(&path, text).map_err(|error| cannot_write(&path, error))?;
    }
    staged.into_iter().try_for_each(|(file, path)| file.commit().map_err(|error| cannot_write(&path, error)))
}

/// `out`, `out.hlsl` and a folder give `out.vert.hlsl`, `out.vert.hlsl` and a file in it named after the first input.
fn path_of_stage(given: &Path, stage: &str, arguments: &Translate) -> PathBuf {
    let language = arguments.target.to.as_str();
    let mut base = given.to_owned();
    if base.is_dir() {
        base.push(arguments.files[0].file_stem().unwrap_or_default());
    }
    if base.extension().is_some_and(|extension| extension == language) {
        base.set_extension("");
    }
    base.as_mut_os_string().push(format!(".{}.{language}", &stage[..4]));
    base
}

/// By identity, whatever links lead there. Only plain files are opened, since opening a pipe can wait for ever.
fn is_same_file(input: &Path, output: &Path) -> bool {
    let open = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok()).flatten();
    let input = if input == Path::new("-") { Handle::stdin().ok() } else { open(input) };
    input.is_some() && input == open(output)
}
