//! Direct3D 11 draws a point as one pixel, so a geometry shader turns each into a square.

use std::sync::Arc;

use super::line;
use super::signature::Signature;
use crate::back::hlsl::driver;
use crate::reflect::Bindings;
use crate::shader::Translation;

const START: &str = "
[maxvertexcount(4)]
void main(point Input input[1], inout TriangleStream<Output> stream) {
    float2 radius = clamp(input[0].point_size, 1.0f, 1024.0f) / viewport.zw * input[0].position.w;
    [unroll] for (uint at = 0u; at < 4u; at++) {
        float2 corner = float2(at >> 1u, at & 1u);
        Output output;
";

/// The corners go clockwise, so that a point faces the front. The y axis is flipped, so t is 0 at GL's top.
pub(super) fn geometry_shader(signature: &Signature) -> Translation {
    let bindings = Bindings { driver: vec![driver::binding(driver::VIEWPORT)], ..Bindings::default() };
    let (mut code, mut members) = (String::new(), String::new());
    driver::declare(&mut code, &bindings.driver);
    let shared = signature.declare_shared(&mut members, false);
    let distances = signature.declare_distances(&mut members);
    code.extend([
        "\nstruct Input {\n",
        &members,
        "    float point_size : POINTSIZE;\n};\n\nstruct Output {\n",
        &members,
        "};\n",
        START,
    ]);
    for name in shared.into_iter().chain(distances.iter().map(|(name, ..)| name.as_str())) {
        line(&mut code, &["    output.", name, " = input[0].", name]);
    }
    line(&mut code, &["    output.position.xy += (corner * 2.0f - 1.0f) * radius"]);
    if signature.has_point_coord {
        line(&mut code, &["    output.point_coord = corner"]);
    }
    code.push_str("        stream.Append(output);\n    }\n}\n");
    Translation { code: code.split_off(1), attributes: Vec::new(), bindings: Arc::new(bindings) }
}
