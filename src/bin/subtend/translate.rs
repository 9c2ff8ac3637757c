//! `subtend translate`.

use std::io::Write;
use std::path::{Path, PathBuf};

use subtend::{FeedbackMode, LinkOptions, Stage, Translation};

use crate::arguments::Translate;
use crate::input::Input;
use crate::{Failure, render};

pub fn run(arguments: &Translate) -> Result<(), Failure> {
    let inputs: Vec<Input> =
        arguments.files.iter().map(|path| Input::read(path, &arguments.context)).collect::<Result<_, _>>()?;
    if matches!(&inputs[..], [a, b] if a.stage == b.stage) {
        return Err(Failure::Usage("two files must be a vertex shader and a fragment shader".into()));
    }
    let compiler_for = |input: &Input| {
        arguments
            .context
            .compiler(&input.text)
            .target(arguments.target.target())
            .line_directives(arguments.line_directives)
    };
    let stages = [Stage::Vertex, Stage::Fragment].map(|stage| {
        inputs.iter().find(|input| input.stage == stage).map(|input| compiler_for(input).compile(stage, input.source()))
    });
    for compiled in stages.iter().flatten() {
        render::print(compiled.as_ref().map_or_else(|errors| errors, |shader| shader.warnings()));
    }
    let options = LinkOptions::default().capture(&arguments.capture, FeedbackMode::Interleaved);
    let options =
        arguments.bind.iter().fold(options, |options, (name, location)| options.bind_attribute(name, *location));
    let compiler = compiler_for(&inputs[0]);

    let is_printed = arguments.output.as_ref().is_none_or(|path| path == Path::new("-"));
    let contents = |translation: &Translation| match translation.bytecode() {
        bytecode @ [_, ..] if !is_printed => bytecode.to_vec(),
        _ => translation.listing().into_owned().into_bytes(),
    };

    // Each part has its stage's name, if there are several.
    let parts: Vec<(Option<&str>, Vec<u8>)> = match &stages {
        _ if stages.iter().flatten().any(Result::is_err) => return Err(Failure::Invalid),
        _ if arguments.json => {
            let reply = subtend::batch::reply(&compiler, &stages, &options).map_err(render::refuse)?;
            vec![(None, [reply, vec![b'\n']].concat())]
        }
        [Some(Ok(vertex)), Some(Ok(fragment))] => {
            let program = compiler.link(vertex, fragment, &options).map_err(render::refuse)?;
            let named = [
                ("vertex", Some(program.vertex)),
                ("geometry", program.geometry),
                ("fragment", Some(program.fragment)),
            ];
            named.into_iter().filter_map(|(stage, part)| Some((Some(stage), contents(&part?)))).collect()
        }
        [Some(Ok(shader)), _] | [_, Some(Ok(shader))] => {
            vec![(None, contents(&compiler.translate_alone(shader, &options).map_err(render::refuse)?))]
        }
        _ => Vec::new(),
    };
    match &arguments.output {
        Some(path) if path != Path::new("-") => save(path, &parts, arguments),
        _ => print(&parts),
    }
}

fn print(parts: &[(Option<&str>, Vec<u8>)]) -> Result<(), Failure> {
    let mut out = std::io::stdout().lock();
    for (position, (stage, text)) in parts.iter().enumerate() {
        if let Some(stage) = stage {
            writeln!(out, "{}// ---- {stage} shader ----", if position == 0 { "" } else { "\n" })?;
        }
        out.write_all(text)?;
    }
    Ok(out.flush()?)
}

/// Every file is written in full beside its place before any is moved there, so that a failure leaves nothing partial.
fn save(path: &Path, parts: &[(Option<&str>, Vec<u8>)], arguments: &Translate) -> Result<(), Failure> {
    let language = arguments.target.to.as_str();
    let place = |stage: Option<&str>| match stage {
        None => path.to_owned(),
        Some(stage) => {
            let base = if path.is_dir() {
                path.join(arguments.files[0].file_stem().unwrap_or_default())
            } else {
                path.to_owned()
            };
            let base = if base.extension().is_some_and(|extension| extension == language) {
                base.with_extension("")
            } else {
                base
            };
            let mut name = base.into_os_string();
            name.push(format!(".{}.{language}", &stage[..4]));
            PathBuf::from(name)
        }
    };
    let failure =
        |place: &Path, error: std::io::Error| Failure::Usage(format!("cannot write {}: {error}", place.display()));
    let mut written = Vec::new();
    for (stage, text) in parts {
        let place = place(*stage);
        // A device or pipe, such as /dev/null, must not be replaced.
        if place.exists() && !place.is_file() {
            std::fs::write(&place, text).map_err(|error| failure(&place, error))?;
            continue;
        }
        let file =
            atomic_write_file::AtomicWriteFile::open(&place).and_then(|mut file| file.write_all(text).map(|()| file));
        written.push((file.map_err(|error| failure(&place, error))?, place));
    }
    written.into_iter().try_for_each(|(file, place)| file.commit().map_err(|error| failure(&place, error)))
}
