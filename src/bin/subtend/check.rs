//! `subtend check`.

use std::io::Write;
use std::path::Path;

use rayon::prelude::*;
use serde_json::{Value, json};
use subtend::{Diagnostics, LinkOptions, Shader, Stage};

use crate::arguments::Check;
use crate::input::{Input, split_stage};
use crate::{Failure, escape, hlsl, json, render};

/// Files are checked this many at a time, on every core, and printed in order.
const BATCH: usize = 256;

/// The verdict on a file or a link, ready to print.
struct Report {
    is_valid: bool,
    rendered: String,
    data: Value,
}

impl Report {
    fn new(arguments: &Check, files: &[&Path], outcome: Result<&Diagnostics, &Diagnostics>) -> Report {
        let (is_valid, diagnostics) = (outcome.is_ok(), outcome.unwrap_or_else(|errors| errors));
        if !arguments.json {
            let mut rendered = render::render(diagnostics);
            if diagnostics.iter().any(|diagnostic| diagnostic.at.is_none()) {
                let names: Vec<String> = files.iter().map(|file| escape::line(&file.to_string_lossy())).collect();
                rendered = format!("{}\n --> {}\n\n", rendered.trim_end(), names.join(", "));
            }
            return Report { is_valid, rendered, data: Value::Null };
        }
        let names: Vec<_> = files.iter().map(|file| file.to_string_lossy()).collect();
        let mut data =
            json!({"ok": is_valid, "diagnostics": diagnostics.iter().map(json::diagnostic).collect::<Vec<_>>()});
        if let [name] = &names[..] {
            data["file"] = json!(name)
        } else {
            data["link"] = json!(names)
        }
        Report { is_valid, rendered: String::new(), data }
    }
}

struct Checked<'p> {
    path: &'p Path,
    stage: Stage,
    /// Kept only for `--link`.
    shader: Option<Shader>,
}

pub fn run(arguments: &Check) -> Result<(), Failure> {
    let (mut checked, mut data, mut is_valid, mut was_unreadable) = (Vec::new(), Vec::new(), true, false);
    let mut publish = |report: Report| {
        render::print_rendered(&report.rendered);
        is_valid &= report.is_valid;
        data.extend(arguments.json.then_some(report.data));
    };
    for paths in arguments.files.chunks(BATCH) {
        for outcome in paths.par_iter().map(|path| check_file(path, arguments)).collect::<Vec<_>>() {
            match outcome {
                Ok((file, report)) => {
                    checked.extend(file);
                    publish(report);
                }
                Err(Failure::Invalid) => {}
                Err(Failure::Usage(message)) => {
                    render::complain(&message);
                    was_unreadable = true;
                }
            }
        }
    }
    if arguments.link && !was_unreadable {
        for [vertex, fragment] in pairs(&checked)? {
            if let (Some(a), Some(b)) = (&vertex.shader, &fragment.shader) {
                let linked = arguments.context.compiler("").link(a, b, &LinkOptions::default());
                publish(Report::new(
                    arguments,
                    &[vertex.path, fragment.path],
                    linked.as_ref().and(Ok(&Diagnostics::default())),
                ));
            }
        }
    }
    if arguments.json {
        writeln!(std::io::stdout(), "{}", escape::lines(&format!("{:#}", Value::Array(data))))?;
    }
    match (was_unreadable, is_valid) {
        (true, _) => Err(Failure::Usage(String::new())),
        (_, false) => Err(Failure::Invalid),
        _ => Ok(()),
    }
}

/// HLSL has nothing to link, and so gives only a report.
fn check_file<'p>(path: &'p Path, arguments: &Check) -> Result<(Option<Checked<'p>>, Report), Failure> {
    if hlsl::is_hlsl(path, &arguments.context) {
        let checked = hlsl::Input::read(path, &arguments.context)?.check();
        let mut report = Report::new(arguments, &[path], checked.as_ref().map(|shader| &shader.warnings));
        checked.iter().filter(|_| arguments.json).for_each(|shader| hlsl::json::add(&mut report.data, shader));
        return Ok((None, report));
    }
    let input = Input::read(path, &arguments.context)?;
    let compiled = arguments.context.compiler(&input.text).compile(input.stage, input.source());
    let report = Report::new(arguments, &[path], compiled.as_ref().map(Shader::warnings));
    Ok((Some(Checked { path, stage: input.stage, shader: compiled.ok().filter(|_| arguments.link) }), report))
}

/// Each file with the file of the same name for the other stage, or with the only file of that stage.
fn pairs<'c, 'p>(files: &'c [Checked<'p>]) -> Result<Vec<[&'c Checked<'p>; 2]>, Failure> {
    let (vertices, fragments): (Vec<_>, Vec<_>) = files.iter().partition(|file| file.stage == Stage::Vertex);
    if let ([_], [_, ..]) | ([_, ..], [_]) = (&vertices[..], &fragments[..]) {
        return Ok(vertices
            .iter()
            .flat_map(|&vertex| fragments.iter().map(move |&fragment| [vertex, fragment]))
            .collect());
    }
    let stem = |file: &Checked<'_>| split_stage(file.path).map(|(stem, _)| stem);
    let by_stem: std::collections::HashMap<_, _> = files.iter().map(|file| ((stem(file), file.stage), file)).collect();
    let partner = |file: &Checked<'_>, stage| {
        let missing = || Failure::Usage(format!("there is no {stage} shader to link {} with", file.path.display()));
        by_stem.get(&(stem(file), stage)).copied().ok_or_else(missing)
    };
    fragments.iter().try_for_each(|fragment| partner(fragment, Stage::Vertex).map(drop))?;
    vertices.into_iter().map(|vertex| Ok([vertex, partner(vertex, Stage::Fragment)?])).collect()
}
