//! Lookups. Each form, for each sampler type, is a function of the texture, its state and GLSL's other arguments, which
//! calls one method. `lookups` has left no other kind.

use super::helpers::Helper;
use super::{Hlsl, numeric_name};
use crate::back::text::printer::function_text;
use crate::tree::{Builtin, Level, Lookup, Node, Sampler, Shape, Ty};

pub(super) fn texture_type(sampler: Sampler) -> String {
    let shape = if is_layered(sampler) { "2DArray" } else { sampler.shape.name() };
    ["Texture", shape, "<", numeric_name(Ty::vector(sampler.texel, if sampler.is_shadow { 1 } else { 4 })), ">"]
        .concat()
}

/// A texture of integers is only loaded from, so it has none.
pub(super) fn state_type(sampler: Sampler) -> Option<&'static str> {
    (!sampler.texel.is_integer()).then_some(if sampler.is_shadow { "SamplerComparisonState" } else { "SamplerState" })
}

/// A cube cannot be loaded from, so one of integers is bound as six layers.
fn is_layered(sampler: Sampler) -> bool {
    sampler.shape == Shape::Layers || sampler.shape == Shape::Cube && sampler.texel.is_integer()
}

/// Statements that put the size of mip level `level` in `size`, and the number of levels in `levels`.
///
/// They are floats, which hold any size exactly. Wine gives floats even for integers once FXC has marked the instruction
/// `precise`, as it does all that leads to a test for NaN: `fixtures/draw/texture-size-precise.frag`.
fn measure(sampler: Sampler, level: &str) -> String {
    let depth = if is_layered(sampler) || sampler.shape == Shape::Volume { "size.z, " } else { "" };
    format!("float3 size = 1.0f;\nfloat levels;\nt.GetDimensions({level}, size.x, size.y, {depth}levels);\n")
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

fn sample(lookup: Lookup, sampler: Sampler) -> String {
    let offset = if lookup.has_offset { ", offset" } else { "" };
    if sampler.is_shadow {
        let method = if lookup.level == Level::Implicit { "SampleCmp" } else { "SampleCmpLevelZero" };
        let point_and_reference = if sampler.shape == Shape::Flat { "p.xy, p.z" } else { "p.xyz, p.w" };
        return format!("return t.{method}(s, {point_and_reference}{offset});");
    }
    let (method, level) = match lookup.level {
        Level::Implicit => ("Sample", ""),
        Level::Bias => ("SampleBias", ", bias"),
        Level::Explicit => ("SampleLevel", ", lod"),
        Level::Gradient => ("SampleGrad", ", dx, dy"),
    };
    format!("return t.{method}(s, p{level}{offset});")
}

fn load(sampler: Sampler, has_offset: bool) -> String {
    let offset = match sampler.shape {
        _ if !has_offset => "",
        Shape::Layers => " + int3(offset, 0)",
        Shape::Flat | Shape::Volume | Shape::Cube => " + offset",
    };
    format!("return t.Load(int{}(p{offset}, lod));", sampler.shape.coordinates() + 1)
}

impl<'a> Hlsl<'a, '_> {
    pub(super) fn texture_helper(&mut self, op: Builtin, result: Ty, arguments: &[Node<'a>]) -> &'a str {
        let Some(sampler) = arguments[0].ty().as_sampler() else { return op.name() };
        self.helper(Helper::Builtin(op), &[arguments[0].ty()], |_, name| {
            let mut header = [numeric_name(result), " ", name, "(", &texture_type(sampler), " t"].concat();
            header.extend(state_type(sampler).into_iter().flat_map(|state| [", ", state, " s"]));
            for (argument, name) in arguments[1..].iter().zip(parameter_names(op)) {
                header.extend([", ", numeric_name(argument.ty()), " ", name]);
            }
            let body = match op {
                Builtin::Texture(lookup) => sample(lookup, sampler),
                Builtin::TextureSize => {
                    let axes = &"xyz"[..result.rows() as usize];
                    format!("{}return {}(size.{axes});", measure(sampler, "uint(lod)"), numeric_name(result))
                }
                Builtin::TextureLevels => measure(sampler, "0u") + "return int(levels);",
                Builtin::TexelFetch | Builtin::TexelFetchOffset => load(sampler, op.offset_argument().is_some()),
                _ => unreachable!("`{op}` is no lookup"),
            };
            function_text(&(header + ")"), &body)
        })
    }
}
