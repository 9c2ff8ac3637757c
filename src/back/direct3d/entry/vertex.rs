//! The vertex shader's part of the entry point.

use super::{Builder, Port, driver, push_vectors};
use crate::tree::BuiltinVariable::{ClipDistance, CullDistance, InstanceId, PointSize, Position, VertexId};
use crate::tree::{BinaryOp, Node, Scalar, Storage, Ty, UnaryOp, Variable};

impl<'a> Builder<'a, '_> {
    pub(super) fn vertex(&mut self) {
        self.attributes();
        if let Some(id) = self.active(VertexId) {
            self.entry.inputs.push((Port::VertexId, id));
            let first = driver::FIRST_VERTEX.read(self.module);
            self.entry.prologue.push(self.module.update(Some(BinaryOp::Add), id, first));
        }
        self.entry.inputs.extend(self.active(InstanceId).map(|id| (Port::InstanceId, id)));

        self.entry.outputs = self.varyings(Storage::Output, |_| true);
        if let Some(position) = self.active(Position) {
            let projected = self.project(position);
            self.entry.outputs.push((Port::Position, projected));
        }
        self.entry.outputs.extend(self.active(PointSize).map(|size| (Port::PointSize, size)));
        self.distances();
    }

    fn attributes(&mut self) {
        let is_attribute = |&(id, it): &(_, &Variable<'_>)| {
            it.storage == Storage::Input && it.builtin.is_none() && self.usage.is_active(id)
        };
        let mut columns = Vec::new();
        for (ordinal, (id, _)) in self.module.variables().filter(is_attribute).enumerate() {
            push_vectors(self.module, self.module.variable(id), &mut columns);
            let ports = (0..).map(|column| Port::Attribute { ordinal, column });
            self.entry.inputs.extend(ports.zip(columns.drain(..)));
        }
    }

    /// Direct3D's y points down, and its depth runs from 0 to w. `EXT_clip_control` can ask for either as it is.
    fn project(&mut self, position: Node<'a>) -> Node<'a> {
        let control = driver::CLIP_CONTROL.read(self.module);
        let [is_upper_left, is_zero_to_one] = [0, 1].map(|at| self.components(control, at..at + 1));
        let [x, y, z, w] = [0, 1, 2, 3].map(|at| self.components(position, at..at + 1));
        let module = &mut *self.module;
        let flipped = module.unary(UnaryOp::Negate, y);
        let sum = module.binary(BinaryOp::Add, z, w);
        let depth = module.binary(BinaryOp::Multiply, sum, module.float(0.5));
        module.construct(
            Ty::VEC4,
            &[x, module.ternary(is_upper_left, y, flipped), module.ternary(is_zero_to_one, z, depth), w],
        )
    }

    /// Direct3D always clips, where GL does so only for the distances that are turned on.
    fn distances(&mut self) {
        let [clip_count, cull_count] = self.module.distance_counts.map(|count| count.min(32));
        if let Some(distances) = self.active(ClipDistance) {
            let enabled = driver::CLIP_DISTANCES.read(self.module);
            for at in 0..clip_count {
                let module = &mut *self.module;
                let bit = module.binary(BinaryOp::BitAnd, enabled, module.scalar(Scalar::Uint(1 << at)));
                let is_on = module.binary(BinaryOp::NotEqual, bit, module.zero(Ty::UINT));
                let distance = module.ternary(is_on, module.index(distances, module.int(at as i32)), module.float(0.0));
                self.entry.outputs.push((Port::ClipDistance(at), distance));
            }
        }
        if let Some(distances) = self.active(CullDistance) {
            let element = |at: u32| (Port::CullDistance(at), self.module.index(distances, self.module.int(at as i32)));
            self.entry.outputs.extend((0..cull_count).map(element));
        }
    }
}
