//! What the writers print for the drawn fixtures. Nothing runs HLSL or desktop GLSL here, so a change to either shows
//! only as a change to `fixtures/snapshots`. Draw it with `examples/direct3d/run` before you accept it.

use std::path::{Path, PathBuf};

use subtend::{GlslVersion, LinkOptions, Stage, Target};

use crate::support::oracle::Case;
use crate::{drawing, support};

/// The GL targets share most of their writer with ESSL, which is read back in and drawn. These have what differs.
const FOR_GL: [&str; 10] = [
    "block-row-major",
    "built-in-functions",
    "clip-distances-off",
    "derivatives",
    "draw-buffers-broadcast",
    "fragment-depth",
    "index-clamping-essl1",
    "packing-functions",
    "texture-essl1-forms",
    "varyings",
];

const GL_TARGETS: [(&str, Target); 3] = [
    ("essl", Target::Essl),
    ("compatibility.glsl", Target::Glsl(GlslVersion::Compatibility)),
    ("330.glsl", Target::Glsl(GlslVersion::V330)),
];

/// The linked stages, without the vertex shader if it is the one that most fixtures share.
fn text(case: &Case, has_own_vertex_shader: bool, target: Target) -> String {
    let compiler = case.compiler.clone().target(target);
    let compile = |stage, source: &str| compiler.compile(stage, source).unwrap();
    let (vertex, fragment) = (compile(Stage::Vertex, &case.vertex), compile(Stage::Fragment, &case.fragment));
    let program = compiler.link(&vertex, &fragment, &LinkOptions::default()).unwrap();
    let stages = [
        ("vertex", has_own_vertex_shader.then_some(program.vertex)),
        ("geometry", program.geometry),
        ("fragment", Some(program.fragment)),
    ];
    stages.into_iter().filter_map(|(name, stage)| Some(format!("// ---- {name}\n{}", stage?.code()))).collect()
}

fn snapshots(case: Case) -> Vec<(PathBuf, String)> {
    let name = case.name.trim_end_matches(".frag");
    let path = |folder: &str, extension: &str| support::root().join(format!("fixtures/{folder}/{name}.{extension}"));
    let for_gl = GL_TARGETS.into_iter().filter(|_| FOR_GL.contains(&name));
    let snapshot =
        |(extension, target)| (path("snapshots", extension), text(&case, path("draw", "vert").exists(), target));
    [("hlsl", Target::Hlsl)].into_iter().chain(for_gl).map(snapshot).collect()
}

fn report_stale(path: &Path) -> Option<String> {
    if support::updates_fixtures() {
        std::fs::remove_file(path).unwrap();
    }
    path.exists().then(|| format!("{} belongs to no fixture; UPDATE_FIXTURES=1 removes it", path.display()))
}

#[test]
fn the_writers_print_what_is_recorded() {
    let snapshots: Vec<_> = drawing::fixtures("draw").flat_map(snapshots).collect();
    let mut failures: Vec<_> =
        snapshots.iter().flat_map(|(path, text)| support::compare_with_file(path, text)).collect();
    let stale = support::fixtures("snapshots").into_iter().filter(|path| snapshots.iter().all(|it| it.0 != *path));
    failures.extend(stale.filter_map(|path| report_stale(&path)));
    support::assert_none(failures);
    assert_eq!(snapshots.iter().filter(|(path, _)| path.extension().unwrap() == "essl").count(), FOR_GL.len());
}
