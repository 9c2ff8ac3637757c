//! `subtend check`.

mod folders;
mod pairs;
mod report;
mod sarif;

use std::path::Path;

use rayon::prelude::*;
use subtend::tree::Language;
use subtend::{LinkOptions, Shader, Stage};

use crate::arguments::{Check, Format};
use crate::includes::{Files, OpenFiles};
use crate::input::{Input, read_preludes};
use crate::{Failure, hlsl};
use report::{Report, Reports};

/// Files are checked this many at a time, on every core, and printed in order.
const BATCH: usize = 256;

pub struct Checked<'p> {
    path: &'p Path,
    stage: Stage,
    /// Kept only for `--link`.
    shader: Option<Shader>,
}

pub fn run(arguments: &Check) -> Result<(), Failure> {
    let context = &arguments.context;
    // Said once here, and not for every shader.
    read_preludes(context, &Files::new(Language::Glsl, context, OpenFiles::default())).map_err(Failure::Usage)?;
    let (mut paths, mut checked, mut reports) = (Vec::new(), Vec::new(), Reports::new(arguments.format()));
    for given in &arguments.files {
        if !folders::is_folder(given) {
            paths.push(given.clone());
            continue;
        }
        for found in folders::shaders_in(given, context) {
            found.map_or_else(|message| reports.complain(message), |path| paths.push(path));
        }
    }
    for batch in paths.chunks(BATCH) {
        for outcome in batch.par_iter().map(|path| check_file(path, arguments)).collect::<Vec<_>>() {
            match outcome {
                Ok((file, report)) => {
                    checked.extend(file);
                    reports.add(report);
                }
                Err(Failure::Invalid) => {}
                Err(Failure::Usage(message)) => reports.complain(message),
            }
        }
    }
    if arguments.link && !reports.has_complaints() {
        for [vertex, fragment] in pairs::pairs(&checked)? {
            if let (Some(a), Some(b)) = (&vertex.shader, &fragment.shader) {
                let errors = context.compiler([]).link(a, b, &LinkOptions::default()).err().unwrap_or_default();
                reports.add(Report::new(arguments, &[vertex.path, fragment.path], errors.to_vec()));
            }
        }
    }
    if arguments.files.iter().any(|given| folders::is_folder(given)) {
        reports.print_count();
    }
    reports.finish()
}

/// HLSL has nothing to link, and so gives only a report.
fn check_file<'p>(path: &'p Path, arguments: &Check) -> Result<(Option<Checked<'p>>, Report), Failure> {
    if hlsl::is_hlsl(path, &arguments.context) {
        let checked = hlsl::Input::read(path, &arguments.context)?.check();
        let diagnostics = checked.as_ref().map_or_else(|errors| errors, |shader| &shader.warnings);
        let mut report = Report::new(arguments, &[path], diagnostics.to_vec());
        if let (Ok(shader), Format::Json) = (&checked, arguments.format()) {
            report.add_fields(subtend::json::hlsl_shader(shader));
        }
        return Ok((None, report));
    }
    let input = Input::read(path, &arguments.context)?;
    let (diagnostics, shader) = input.check();
    let report = Report::new(arguments, &[path], diagnostics);
    Ok((Some(Checked { path, stage: input.stage, shader: shader.filter(|_| arguments.link) }), report))
}
