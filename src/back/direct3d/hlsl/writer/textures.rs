//! Lookups. Each form, for each sampler type, is a function of the texture, its state and GLSL's other arguments.
//!
//! Direct3D cannot sample a texture of integers, so those lookups choose the level, wrap and load by hand. Their
//! state is the three wrap modes, from a driver constant.

use super::helpers::Helper;
use super::{Hlsl, numeric_name};
use crate::back::text::printer::function_text;
use crate::config::Stage;
use crate::tree::{Builtin, Level, Lookup, Node, Sampler, Shape, Ty};

pub(super) fn texture_type(sampler: Sampler) -> String {
    let shape = if is_layered(sampler) { "2DArray" } else { sampler.shape.name() };
    ["Texture", shape, "<", numeric_name(Ty::vector(sampler.texel, if sampler.is_shadow { 1 } else { 4 })), ">"]
        .concat()
}

pub(super) fn state_type(sampler: Sampler) -> &'static str {
    match sampler {
        _ if sampler.texel.is_integer() => "int3",
        _ if sampler.is_shadow => "SamplerComparisonState",
        _ => "SamplerState",
    }
}

/// A cube cannot be loaded from, so one of integers is bound as six layers.
fn is_layered(sampler: Sampler) -> bool {
    sampler.shape == Shape::Layers || sampler.shape == Shape::Cube && sampler.texel.is_integer()
}

/// Statements that put the size of mip level `level` in `size`, and the number of levels in `levels`.
fn measure(sampler: Sampler, level: &str) -> String {
    let depth = if is_layered(sampler) || sampler.shape == Shape::Volume { "size.z, " } else { "" };
    format!("uint3 size = 1u;\nuint levels;\nt.GetDimensions({level}, size.x, size.y, {depth}levels);\n")
}

fn parameter_names(op: Builtin) -> Vec<&'static str> {
    let Builtin::Texture(Lookup { level, has_offset, .. }) = op else {
        return if op == Builtin::TextureSize { vec!["lod"] } else { vec!["p", "lod", "offset"] };
    };
    let mut names = match level {
        Level::Explicit => vec!["p", "lod"],
        Level::Gradient => vec!["p", "dx", "dy"],
        Level::Implicit | Level::Bias => vec!["p"],
    };
    names.extend(has_offset.then_some("offset").into_iter().chain((level == Level::Bias).then_some("bias")));
    names
}

fn sample(lookup: Lookup, sampler: Sampler, has_gradients: bool, coordinates: &str) -> String {
    let offset = if lookup.has_offset { ", offset" } else { "" };
    if sampler.is_shadow {
        // Direct3D 11 compares only at the level that the derivatives give, or at level 0.
        let method = if has_gradients && matches!(lookup.level, Level::Implicit | Level::Bias) {
            "SampleCmp"
        } else {
            "SampleCmpLevelZero"
        };
        let reference = if sampler.shape == Shape::Flat { "z" } else { "w" };
        return format!("return t.{method}(s, {coordinates}, p.{reference}{offset});");
    }
    let (method, level) = match lookup.level {
        Level::Implicit if has_gradients => ("Sample", ""),
        Level::Implicit => ("SampleLevel", ", 0.0f"),
        Level::Bias => ("SampleBias", ", bias"),
        Level::Explicit => ("SampleLevel", ", lod"),
        Level::Gradient => ("SampleGrad", ", dx, dy"),
    };
    format!("return t.{method}(s, {coordinates}{level}{offset});")
}

const WRAP: &str = "\
float period = mode == 2 ? 2.0f * size : size;
float within = texel - period * floor((texel + 0.5f) / period);
return int(mode == 1 ? clamp(texel, 0.0f, size - 1.0f) : within < size ? within : period - 1.0f - within);";

/// A direction in the axes of a cube's face: s, t, and the distance along the face's normal (OpenGL ES 3.0 table 3.21).
const CUBE_FACE: &str = "\
float side = (face & 1) == 0 ? 1.0f : -1.0f;
return face < 2 ? float3(-side * v.z, -v.y, side * v.x)
    : face < 4 ? float3(v.x, side * v.z, side * v.y) : float3(side * v.x, -v.y, side * v.z);";

impl<'a> Hlsl<'a, '_> {
    pub(super) fn texture_helper(
        &mut self,
        op: Builtin,
        sampler: Sampler,
        result: Ty,
        arguments: &[Node<'a>],
    ) -> &'a str {
        let (sampler_type, point) = (arguments[0].ty(), arguments[1].ty());
        let is_projective = matches!(op, Builtin::Texture(lookup) if lookup.is_projective);
        self.helper(Helper::Builtin(op), &[sampler_type, point][..1 + usize::from(is_projective)], |hlsl, name| {
            let mut header =
                [numeric_name(result), " ", name, "(", &texture_type(sampler), " t, ", state_type(sampler), " s"]
                    .concat();
            for (argument, name) in arguments[1..].iter().zip(parameter_names(op)) {
                header.extend([", ", numeric_name(argument.ty()), " ", name]);
            }
            let body = match op {
                Builtin::Texture(lookup) => hlsl.lookup(lookup, sampler, point),
                Builtin::TextureSize => format!(
                    "{}return {}(size.{});",
                    measure(sampler, "uint(lod)"),
                    numeric_name(result),
                    &"xyz"[..result.rows() as usize]
                ),
                _ => {
                    let offset = match (op, sampler.shape) {
                        (Builtin::TexelFetch, _) => "",
                        (_, Shape::Layers) => " + int3(offset, 0)",
                        _ => " + offset",
                    };
                    format!("return t.Load(int{}(p{offset}, lod));", point.rows() + 1)
                }
            };
            function_text(&(header + ")"), &body)
        })
    }

    fn lookup(&mut self, lookup: Lookup, sampler: Sampler, point: Ty) -> String {
        let has_gradients = self.module.stage == Stage::Fragment;
        let count = sampler.shape.coordinates();
        let coordinates = if count == point.rows() { "p" } else { &"p.xyz"[..2 + count as usize] };
        let divide = if lookup.is_projective { ["p /= p.z;\n", "p /= p.w;\n"][point.rows() as usize - 3] } else { "" };
        let rest = if sampler.texel.is_integer() {
            self.load(lookup, sampler, has_gradients)
        } else {
            sample(lookup, sampler, has_gradients, coordinates)
        };
        [divide, &rest].concat()
    }

    /// OpenGL ES 3.0 §3.8.10, for the nearest texel of the nearest level.
    fn load(&mut self, lookup: Lookup, sampler: Sampler, has_gradients: bool) -> String {
        let mut body = measure(sampler, "0u");
        let is_cube = sampler.shape == Shape::Cube;
        let (given, axes) =
            (&"xyz"[..sampler.shape.dimensions() as usize], if sampler.shape == Shape::Volume { "xyz" } else { "xy" });
        let takes_gradients = has_gradients && matches!(lookup.level, Level::Implicit | Level::Bias);
        if takes_gradients {
            body += &format!("float{0} dx = ddx(p.{given}), dy = ddy(p.{given});\n", given.len());
        }
        if is_cube {
            let on_face = self.helper(Helper::CubeFace, &[], |_, name| {
                function_text(&format!("float3 {name}(float3 v, int face)"), CUBE_FACE)
            });
            body += "float3 a = abs(p);\n";
            body += "int face = a.z >= max(a.x, a.y) ? 4 + int(p.z < 0.0f) : a.y >= a.x ? 2 + int(p.y < 0.0f) : int(p.x < 0.0f);\n";
            body += &format!("p = {on_face}(p, face);\n");
            for gradient in ["dx", "dy"].into_iter().filter(|_| takes_gradients || lookup.level == Level::Gradient) {
                body += &format!(
                    "{gradient} = {on_face}({gradient}, face);\n{gradient} = 0.5f * ({gradient} * p.z - p * {gradient}.z) / (p.z * p.z);\n"
                );
            }
            body += "p = 0.5f * p / p.z + 0.5f;\n";
        }
        body += &match lookup.level {
            Level::Explicit => String::new(),
            Level::Implicit if !has_gradients => "float lod = 0.0f;\n".to_owned(),
            level => {
                let bias = if level == Level::Bias { " + bias" } else { "" };
                format!(
                    "float lod = log2(max(max(length(dx.{axes} * size.{axes}), length(dy.{axes} * size.{axes})), 1e-9f)){bias};\n"
                )
            }
        };
        body += "uint level = uint(clamp(ceil(lod - 0.5f), 0.0f, float(levels) - 1.0f));\n";
        body += &format!("float{0} extent = float{0}(max(size.{axes} >> level, 1u));\n", axes.len());
        body += &format!(
            "float{} texel = floor(p.{axes} * extent){};\n",
            axes.len(),
            if lookup.has_offset { " + offset" } else { "" }
        );
        let wrap = self.helper(Helper::Wrap, &[], |_, name| {
            function_text(&format!("int {name}(float texel, float size, int mode)"), WRAP)
        });
        let wrapped = |axis: char| {
            format!("{wrap}(texel.{axis}, extent.{axis}, {}), ", if is_cube { "1".into() } else { format!("s.{axis}") })
        };
        let layer = match sampler.shape {
            Shape::Cube => "face, ",
            Shape::Layers => "clamp(floor(p.z + 0.5f), 0.0f, float(size.z) - 1.0f), ",
            _ => "",
        };
        body + &format!(
            "return t.Load(int{}({}{layer}level));",
            sampler.shape.coordinates() + 1,
            axes.chars().map(wrapped).collect::<String>()
        )
    }
}
