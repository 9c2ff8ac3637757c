//! Which shaders `--link` links.

use std::collections::HashMap;

use subtend::Stage;

use super::Checked;
use crate::Failure;
use crate::input::split_stage;

/// Each file with the file of the same name for the other stage, or with the only file of that stage.
pub fn pairs<'c, 'p>(files: &'c [Checked<'p>]) -> Result<Vec<[&'c Checked<'p>; 2]>, Failure> {
    let (vertices, fragments): (Vec<_>, Vec<_>) = files.iter().partition(|file| file.stage == Stage::Vertex);
    if let ([_], [_, ..]) | ([_, ..], [_]) = (&vertices[..], &fragments[..]) {
        return Ok(vertices
            .iter()
            .flat_map(|&vertex| fragments.iter().map(move |&fragment| [vertex, fragment]))
            .collect());
    }
    let stem = |file: &Checked<'_>| split_stage(file.path).map(|(stem, _)| stem);
    let by_stem: HashMap<_, _> = files.iter().map(|file| ((stem(file), file.stage), file)).collect();
    let partner = |file: &Checked<'_>, stage| {
        let missing = || Failure::Usage(format!("there is no {stage} shader to link {} with", file.path.display()));
        by_stem.get(&(stem(file), stage)).copied().ok_or_else(missing)
    };
    fragments.iter().try_for_each(|fragment| partner(fragment, Stage::Vertex).map(drop))?;
    vertices.into_iter().map(|vertex| Ok([vertex, partner(vertex, Stage::Fragment)?])).collect()
}
