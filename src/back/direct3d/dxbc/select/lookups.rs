//! Lookups and `interpolateAt…`, each of which the shared passes have made one Direct3D operation.

use super::{Selector, Value};
use crate::back::direct3d::dxbc::ir::{Alu, Evaluation, Lane, Op, Texture, TextureOp, Vector};
use crate::tree::{Builtin, Kind, Level, Node, Ty};

impl<'a> Selector<'a, '_> {
    pub(super) fn lookup(&mut self, builtin: Builtin, ty: Ty, arguments: &[Node<'a>], first: usize) -> Vector {
        let (Value::Sampler(register), Some(sampler)) = (self.values[first], arguments[0].ty().as_sampler()) else {
            return Vector::splat(Lane::ZERO, ty.rows() as usize);
        };
        let mut offset = [0; 3];
        if let Some(Kind::Constant(values)) = builtin.offset_argument().map(|position| arguments[position].kind()) {
            offset.iter_mut().zip(values).for_each(|(axis, value)| *axis = value.to_i64() as i8);
        }
        let [point, second, third] = self.arguments(&arguments[1..], first + 1);
        let coordinates: Vector = point.lanes().take(sampler.shape.coordinates() as usize).collect();
        let (op, sources) = match builtin {
            Builtin::Texture(lookup) if sampler.is_shadow => {
                let op = if lookup.level == Level::Explicit { TextureOp::CompareLevelZero } else { TextureOp::Compare };
                (op, [coordinates, point[coordinates.len()].into(), Vector::EMPTY])
            }
            Builtin::Texture(lookup) => match lookup.level {
                Level::Implicit => (TextureOp::Sample, [coordinates, Vector::EMPTY, Vector::EMPTY]),
                Level::Bias => (
                    TextureOp::SampleBias,
                    [coordinates, if lookup.has_offset { third } else { second }, Vector::EMPTY],
                ),
                Level::Explicit => (TextureOp::SampleLevel, [coordinates, second, Vector::EMPTY]),
                Level::Gradient => (TextureOp::SampleGradient, [coordinates, second, third]),
            },
            Builtin::TextureLevels => (TextureOp::Size, [Lane::ZERO.into(), Vector::EMPTY, Vector::EMPTY]),
            Builtin::TextureSize => (TextureOp::Size, [point, Vector::EMPTY, Vector::EMPTY]),
            _ => (TextureOp::Load, [point.lanes().chain([second[0]; 2]).collect(), Vector::EMPTY, Vector::EMPTY]),
        };
        let texture = Texture { op, register: register.try_into().unwrap_or(u8::MAX), sampler, offset };
        let result = self.code.pure(Op::Texture(texture), sources, 4);
        if builtin == Builtin::TextureLevels {
            result[3].into()
        } else {
            result.lanes().take(ty.rows() as usize).collect()
        }
    }

    pub(super) fn interpolate(&mut self, builtin: Builtin, arguments: &[Node<'a>], first: usize) -> Vector {
        let [value, position, _] = self.arguments(arguments, first);
        // The variable may have been copied to an array, so its input is looked for by name.
        let path = |node: &Node<'a>| {
            (node.root_variable(), node.children().get(1).and_then(Node::as_scalar).map(|it| it.to_i64()))
        };
        self.charge(self.entry.inputs.len());
        let Some(port) = self.entry.inputs.iter().position(|(_, lvalue)| path(lvalue) == path(&arguments[0])) else {
            return value;
        };
        let (evaluation, position) = match builtin {
            Builtin::InterpolateAtOffset => {
                let sixteenths = self.code.scale(position, 16.0);
                (Evaluation::Offset, self.code.alu(Alu::FloatToInt, [sixteenths]))
            }
            Builtin::InterpolateAtSample => (Evaluation::Sample, position),
            _ => (Evaluation::Centroid, position),
        };
        // One component at a time, since the link may split a varying across registers.
        self.input(port, arguments[0].ty().rows())
            .map(|lane| self.code.pure(Op::Evaluate(evaluation), [lane.into(), position], 1)[0])
    }
}
