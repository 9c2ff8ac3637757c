//! The pixel shader's part of the entry point.

use super::{Builder, Port, driver, push_vectors};
use crate::back::direct3d::limits::RENDER_TARGETS;
use crate::config::{Extension, Limits};
use crate::tree::BuiltinVariable::*;
use crate::tree::{BinaryOp, Builtin, DepthLayout, Node, Precision, Sampling, Storage, Ty, Variable};

impl<'a> Builder<'a, '_> {
    pub(super) fn fragment(&mut self, limits: &Limits) {
        self.entry.inputs = self.varyings(Storage::Input, |it| matches!(it, None | Some(ClipDistance | CullDistance)));
        let depth = self.active(FragDepth).map(|depth| (depth, self.module.depth_layout.unwrap_or(DepthLayout::Any)));
        let is_depth_bounded = matches!(depth, Some((_, DepthLayout::Greater | DepthLayout::Less)));
        self.frag_coord(is_depth_bounded);
        self.entry.inputs.extend(self.active(PointCoord).map(|coord| (Port::PointCoord, coord)));
        self.sample_variables();
        self.entry.inputs.extend(self.active(FrontFacing).map(|is_front| (Port::IsFrontFace, is_front)));

        self.targets(limits);
        if let Some((depth, layout)) = depth {
            let arguments = [depth, self.module.float(0.0), self.module.float(1.0)];
            self.entry.outputs.push((Port::Depth(layout), self.module.builtin(Builtin::Clamp, Ty::FLOAT, &arguments)));
        }
        if let Some(masks) = self.active(SampleMask) {
            // GL ignores the mask unless the target is multisampled, and Direct3D never does.
            let count = driver::SAMPLE_COUNT.read(self.module);
            let module = &mut *self.module;
            let is_multisampled = module.binary(BinaryOp::Greater, count, module.int(1));
            let mask = module.ternary(is_multisampled, module.index(masks, module.int(0)), module.int(-1));
            self.entry.outputs.push((Port::Coverage, mask));
        }
    }

    /// With a bounded depth, Direct3D gives only the centroid's position, so the pixel's centre is found again.
    fn frag_coord(&mut self, is_at_centroid: bool) {
        let Some(coord) = self.active(FragCoord) else { return };
        self.entry.inputs.push((Port::Position, coord));
        let w = self.components(coord, 3..4);
        let reciprocal = self.module.binary(BinaryOp::Divide, self.module.float(1.0), w);
        self.assign(w, reciprocal);
        if is_at_centroid {
            let xy = self.components(coord, 0..2);
            let corner = self.module.builtin(Builtin::Floor, Ty::VEC2, &[xy]);
            let centre = self.module.binary(BinaryOp::Add, corner, self.module.float(0.5));
            self.assign(xy, centre);
        }
    }

    fn sample_variables(&mut self) {
        let [id, position, masks] = [SampleId, SamplePosition, SampleMaskIn].map(|builtin| self.active(builtin));
        let has_sample_input =
            self.module.variables().any(|(id, it)| it.sampling == Sampling::Sample && self.usage.is_active(id));
        let needs_index = position.is_some() || masks.is_some() && has_sample_input;
        let index = id.or_else(|| needs_index.then(|| self.new_input("sample_index", Ty::INT)));
        self.entry.inputs.extend(index.map(|index| (Port::SampleIndex, index)));
        if let Some(position) = position {
            self.entry.inputs.push((Port::SampleOffset, position));
            self.entry.prologue.push(self.module.update(Some(BinaryOp::Add), position, self.module.float(0.5)));
        }
        let Some(masks) = masks else { return };
        let mask = self.module.index(masks, self.module.int(0));
        self.entry.inputs.push((Port::Coverage, mask));
        // When it runs for each sample, GL gives only that sample's bit.
        if let Some(index) = index {
            let own = self.module.binary(BinaryOp::ShiftLeft, self.module.int(1), index);
            self.entry.prologue.push(self.module.update(Some(BinaryOp::BitAnd), mask, own));
        }
    }

    fn new_input(&mut self, name: &str, ty: Ty) -> Node<'a> {
        let plain = Variable::new(self.module.intern(name), ty, Precision::High);
        let id = self.module.add_variable(Variable { storage: Storage::Input, is_global: true, ..plain });
        self.module.variable(id)
    }

    /// An output that the code never mentions still feeds its draw buffer, with zeros.
    fn targets(&mut self, limits: &Limits) {
        let mut sources: [Vec<(u32, Node<'a>)>; 2] = Default::default();
        for (id, variable) in self.module.variables().filter(|(_, it)| it.storage == Storage::Output) {
            let is_active = self.usage.is_active(id);
            let is_second_source = match variable.builtin {
                None => variable.blend_index == Some(1),
                Some(FragColor | FragData) if is_active => false,
                Some(SecondaryFragColor | SecondaryFragData) if is_active => true,
                Some(_) => continue,
            };
            // A link fails on a longer one.
            if u64::from(self.module.types.length(variable.ty)) > RENDER_TARGETS && variable.builtin.is_none() {
                continue;
            }
            let mut values = Vec::new();
            push_vectors(self.module, self.module.variable(id), &mut values);
            if variable.builtin == Some(FragColor) && self.module.extensions.contains(Extension::DrawBuffers) {
                values = values.repeat(limits.max_draw_buffers.clamp(1, RENDER_TARGETS as u32) as usize);
            }
            let values = values.into_iter().map(|value| if is_active { value } else { self.module.zero(value.ty()) });
            sources[usize::from(is_second_source)].extend((variable.location.unwrap_or(0)..).zip(values));
        }
        // Dual-source blending has one draw buffer, and its second source is target 1.
        let [mut targets, second_sources] = sources;
        if let Some(&(_, second)) = second_sources.first() {
            targets.retain(|&(location, _)| location == 0);
            targets.push((1, second));
        }
        targets.sort_by_key(|&(location, _)| location);
        self.entry.outputs.extend(targets.into_iter().map(|(location, value)| (Port::Target(location), value)));
    }
}
