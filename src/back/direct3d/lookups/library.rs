//! Puts together the GLSL for the lookups on one type of sampler.

use crate::back::direct3d::driver;
use crate::passes::rewrite::emulate::Source;
use crate::reflect::{Binding, Bindings};
use crate::tree::{Sampler, ScalarKind, Shape, Ty};

const STATE: &str = include_str!("glsl/state.glsl");
const TEXELS: &str = include_str!("glsl/texels.glsl");
const GRADIENTS: &str = include_str!("glsl/gradients.glsl");

/// For an integer or shadow sampler.
pub(super) fn source<'a>(sampler: Sampler, bindings: &Bindings) -> Source<'a> {
    let files: &[&str] = match (sampler.shape, sampler.is_shadow) {
        (Shape::Cube, true) => &[include_str!("glsl/shadow_cube.glsl")],
        (Shape::Cube, false) => &[STATE, include_str!("glsl/integer_cube.glsl")],
        (_, true) => &[STATE, TEXELS, include_str!("glsl/shadow.glsl"), GRADIENTS],
        (_, false) => &[STATE, TEXELS, include_str!("glsl/integer.glsl"), GRADIENTS],
    };
    let has_state =
        |binding: &&Binding| binding.ty.as_sampler().is_some_and(|it| it.is_shadow || it.texel.is_integer());
    let length = bindings.samplers.iter().rfind(has_state).map_or(1, |last| last.slot + last.size());
    Source::new(files, macros(sampler)).with_uniforms(move |module, name| {
        let constant = driver::SAMPLER_STATE.iter().find(|it| it.name == name);
        constant.expect("the library declares only driver constants").read_array(module, length)
    })
}

fn macros(sampler: Sampler) -> Vec<String> {
    let axes = if sampler.shape == Shape::Volume { 3 } else { 2 };
    let point = sampler.shape.coordinates() + u32::from(sampler.is_shadow);
    let types = [
        ("gsampler", Ty::sampler(sampler)),
        ("texelType", Ty::vector(sampler.texel, if sampler.is_shadow { 1 } else { 4 })),
        ("pointType", Ty::vector(ScalarKind::Float, point)),
        // These have a component for each axis of one level, layer or face.
        ("genType", Ty::vector(ScalarKind::Float, axes)),
        ("genIType", Ty::vector(ScalarKind::Int, axes)),
    ];
    let mut macros: Vec<String> = types.iter().map(|(name, ty)| format!("{name} {ty}")).collect();
    macros.push(format!("AXES {}", &"xyz"[..axes as usize]));
    macros.push(format!("FOUR_AXES {}", if axes == 3 { "xyzz" } else { "xyyy" }));
    macros.push(format!("REFERENCE {}", if point == 4 { 'w' } else { 'z' }));
    macros.extend((sampler.shape == Shape::Layers).then(|| "LAYERED 1".to_owned()));
    macros
}
