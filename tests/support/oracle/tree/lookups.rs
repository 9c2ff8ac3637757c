//! The built-in functions that need a texture or the neighbouring pixels (ESSL 3.00 §8.8 and §8.9).

use std::array::from_fn;

use subtend::tree::{Builtin, Level, Lookup, Scalar, Shape};

use super::value::{Component, Value, from_number};
use super::{Invocations, Machine};
use crate::support::oracle::lanes::{Axis, derivative};
use crate::support::oracle::texture::{Detail, LEVELS, Texel, Texture};

/// The first three components in one invocation, filled up with zeros.
fn floats(value: &[Component], lane: usize) -> [f32; 3] {
    from_fn(|axis| value.get(axis).and_then(|it| it[lane]).map_or(0.0, Scalar::to_f32))
}

fn integers(value: &[Component], lane: usize) -> [i32; 3] {
    from_fn(|axis| value.get(axis).and_then(|it| it[lane]).map_or(0, |it| it.bits() as i32))
}

fn slope(component: &Component, axis: Axis, lane: usize) -> f32 {
    derivative(component.map(|scalar| scalar.map(Scalar::to_f32)), axis, lane)
}

fn scalars(texture: Texture, texel: Texel) -> Vec<Scalar> {
    texel.map(|number| from_number(number, texture.sampler.texel)).into()
}

impl Machine<'_, '_> {
    /// The result in one invocation, if `op` is such a function. Components past those of its type are dropped.
    pub(super) fn lookup(&self, op: Builtin, arguments: &[Value], lane: usize) -> Option<Vec<Scalar>> {
        let texture = || self.textures[integers(&arguments[0], lane)[0] as usize];
        let integers = |position: usize| arguments.get(position).map_or([0; 3], |it| integers(it, lane));
        let from_slopes = |compute: &dyn Fn(f32, f32, f32) -> f32| {
            let component = |it: &Component| {
                let [dx, dy] = [Axis::X, Axis::Y].map(|axis| slope(it, axis, lane));
                Scalar::Float(compute(floats(&[*it], lane)[0], dx, dy))
            };
            arguments[0].iter().map(component).collect()
        };
        Some(match op {
            Builtin::Dfdx | Builtin::DfdxFine => from_slopes(&|_, dx, _| dx),
            Builtin::Dfdy | Builtin::DfdyFine => from_slopes(&|_, _, dy| dy),
            Builtin::Fwidth => from_slopes(&|_, dx, dy| dx.abs() + dy.abs()),
            // The target has one sample, at the centre.
            Builtin::InterpolateAtCentroid | Builtin::InterpolateAtSample => from_slopes(&|center, _, _| center),
            Builtin::InterpolateAtOffset => {
                let [x, y, _] = floats(&arguments[1], lane);
                from_slopes(&|center, dx, dy| center + x * dx + y * dy)
            }
            Builtin::TextureLevels => vec![Scalar::Int(LEVELS)],
            Builtin::TextureSize => texture().size(integers(1)[0]).map(Scalar::Int).into(),
            Builtin::TexelFetch | Builtin::TexelFetchOffset => {
                let address = from_fn(|axis| integers(1)[axis].wrapping_add(integers(3)[axis]));
                scalars(texture(), texture().load(address, integers(2)[0]))
            }
            Builtin::Texture(lookup) => self.sample(texture(), lookup, &arguments[1], &arguments[2..], lane),
            _ => return None,
        })
    }

    /// `rest` is the level or gradients, the offset and the bias, as far as the lookup has them.
    fn sample(&self, texture: Texture, lookup: Lookup, coordinate: &Value, rest: &[Value], lane: usize) -> Vec<Scalar> {
        let divisor = coordinate[coordinate.len() - 1];
        let project = |component: &Component| -> Component {
            from_fn(|lane| Some(Scalar::Float(component[lane]?.to_f32() / divisor[lane]?.to_f32())))
        };
        let coordinate =
            if lookup.is_projective { coordinate.iter().map(project).collect() } else { coordinate.clone() };
        let is_flat = texture.sampler.shape == Shape::Flat;
        let point = &coordinate[..if is_flat { 2 } else { 3 }];

        let gradients =
            [Axis::X, Axis::Y].map(|axis| from_fn(|at| point.get(at).map_or(0.0, |it| slope(it, axis, lane))));
        let (detail, offset_position) = match lookup.level {
            Level::Implicit if matches!(self.invocations, Invocations::Vertices { .. }) => (Detail::Level(0.0), 0),
            Level::Implicit => (Detail::Gradients(gradients, 0.0), 0),
            Level::Bias => (Detail::Gradients(gradients, floats(&rest[rest.len() - 1], lane)[0]), 0),
            Level::Explicit => (Detail::Level(floats(&rest[0], lane)[0]), 1),
            Level::Gradient => (Detail::Gradients([floats(&rest[0], lane), floats(&rest[1], lane)], 0.0), 2),
        };
        let offset = if lookup.has_offset { integers(&rest[offset_position], lane) } else { [0; 3] };
        if texture.sampler.is_shadow {
            let reference = floats(&coordinate[point.len()..], lane)[0];
            return vec![Scalar::Float(texture.compare(floats(point, lane), detail, offset, reference))];
        }
        scalars(texture, texture.sample(floats(point, lane), detail, offset))
    }
}
