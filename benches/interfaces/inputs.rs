//! One small, one ordinary and one heavy program, each also as HLSL.

use std::fs;
use std::path::{Path, PathBuf};

pub struct Input {
    pub vertex: String,
    pub fragment: String,
    pub hlsl: String,
    /// Where it is saved, without the extension.
    pub path: PathBuf,
}

const CORNER: &str = "#version 300 es\nin vec4 corner; void main() { gl_Position = corner; }";
const TINT: &str = "#version 300 es\nuniform lowp vec4 tint; out lowp vec4 color; void main() { color = tint; }";
const LAYERS: usize = 1000;

/// Also saves them in `folder`, for the ways in that read files.
pub fn inputs(folder: &Path) -> [Input; 3] {
    let skinned =
        [include_str!("../../fixtures/programs/skinned.vert"), include_str!("../../fixtures/programs/skinned.frag")];
    let programs = [("small", CORNER, TINT), ("ordinary", skinned[0], skinned[1]), ("heavy", CORNER, &layers())];
    fs::create_dir_all(folder).unwrap();
    programs.map(|(name, vertex, fragment)| {
        let compiler = subtend::Compiler::new(subtend::Spec::WebGl2).target(subtend::Target::Hlsl);
        let shader = compiler.compile(subtend::Stage::Fragment, fragment).unwrap();
        let hlsl = compiler.translate_alone(&shader, &Default::default()).unwrap().code().to_owned();
        let path = folder.join(name);
        for (extension, text) in [("vert", vertex), ("frag", fragment), ("hlsl", &hlsl)] {
            fs::write(path.with_extension(extension), text).unwrap();
        }
        Input { vertex: vertex.to_owned(), fragment: fragment.to_owned(), hlsl, path }
    })
}

fn layers() -> String {
    let function = |n| {
        format!(
            "vec4 layer{n}(vec2 at) {{
    vec4 sum = vec4(0);
    for (int i = 0; i < 3; i++) sum += texture(map, at * {n}.0 + float(i)) * weights[i];
    return sum.a > 0.5 ? normalize(sum) : mix(sum, weights[3], fract(at.x));
}}\n"
        )
    };
    let functions: String = (1..=LAYERS).map(function).collect();
    let calls: String = (1..=LAYERS).map(|n| format!("    color += layer{n}(gl_FragCoord.xy);\n")).collect();
    let globals = "precision highp float; uniform sampler2D map; uniform vec4 weights[4]; out vec4 color;";
    format!("#version 300 es\n{globals}\n{functions}void main() {{\n    color = vec4(0);\n{calls}}}\n")
}
