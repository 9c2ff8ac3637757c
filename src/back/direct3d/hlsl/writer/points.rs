//! The geometry shader that draws points.

use std::fmt::Write;

use super::entry_point::declare_struct;
use super::resources::declare_driver_constants;
use crate::back::direct3d::points::{self, CORNERS, LARGEST, SMALLEST};
use crate::back::direct3d::signature::{Semantic, Signatures};

pub(in crate::back::direct3d) fn geometry_shader(Signatures { inputs, outputs }: &Signatures) -> String {
    let mut out = String::new();
    declare_driver_constants(&mut out, &points::bindings().driver);
    declare_struct(&mut out, "Input", inputs);
    declare_struct(&mut out, "Output", outputs);
    let (count, corners) = (CORNERS.len(), CORNERS.map(|[s, t]| format!("float2({s}, {t})")).join(", "));
    let _ = write!(
        out,
        "
static const float2 corners[{count}] = {{{corners}}};

[maxvertexcount({count})]
void main(point Input input[1], inout TriangleStream<Output> stream) {{
    float2 radius = clamp(input[0].point_size, {SMALLEST:?}f, {LARGEST:?}f) / viewport.zw * input[0].position.w;
    [unroll] for (uint at = 0u; at < {count}u; at++) {{
        Output output;
"
    );
    for element in &outputs.elements {
        let _ = match element.semantic {
            Semantic::PointCoord => writeln!(out, "        output.{} = corners[at];", element.name),
            _ => writeln!(out, "        output.{0} = input[0].{0};", element.name),
        };
    }
    out.push_str("        output.position.xy += (corners[at] * 2.0f - 1.0f) * radius;\n");
    out.push_str("        stream.Append(output);\n    }\n}\n");
    out.trim_start().to_owned()
}
