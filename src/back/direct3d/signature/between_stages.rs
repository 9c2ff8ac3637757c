//! The vertex shader's outputs and the pixel shader's inputs.
//!
//! Direct3D joins stages by register, so both start with the same elements: the position, the varyings and the point's
//! coordinate. What only one of them has comes after those.

use super::varyings::{Group, Varyings};
use super::{Element, FLAT, SMOOTH, Semantic, Signature, Wire, find};
use crate::back::direct3d::Unlinked;
use crate::back::direct3d::entry::{Port, Ports};
use crate::back::direct3d::limits::SIGNATURE_REGISTERS;
use crate::config::Stage;
use crate::link::{Captured, FeedbackPiece, Passed};
use crate::tree::{BuiltinVariable, DepthLayout, Interpolation, Sampling, Ty};

pub(in crate::back::direct3d) struct BetweenStages {
    varyings: Varyings,
    has_point_coord: bool,
    is_position_invariant: bool,
    /// Whether only the vertex shader declares the position, which leaves the pixel shader one more register.
    is_position_unshared: bool,
}

fn is_distance(port: Port) -> bool {
    matches!(port, Port::ClipDistance(_) | Port::CullDistance(_))
}

fn is_generated(port: Port) -> bool {
    matches!(port, Port::SampleIndex | Port::IsFrontFace)
}

fn group_name(group: Group) -> &'static str {
    use {Interpolation::*, Sampling::*};
    match group {
        Group::Passed((Smooth, Center)) => "values",
        Group::Passed((Smooth, Centroid)) => "centroid_values",
        Group::Passed((Smooth, Sample)) => "sample_values",
        Group::Passed((NoPerspective, Center)) => "linear_values",
        Group::Passed((NoPerspective, Centroid)) => "linear_centroid_values",
        Group::Passed((NoPerspective, Sample)) => "linear_sample_values",
        Group::Passed((Flat, _)) => "flat_values",
        Group::Captured => "captured_values",
    }
}

impl BetweenStages {
    /// Either stage may be missing. Also fills in the pieces of `captured`. Returns nothing if the registers are too few.
    pub fn new(
        vertex: Option<Unlinked<'_>>,
        fragment: Option<Unlinked<'_>>,
        passed: &[Passed<'_>],
        captured: &mut [Captured],
    ) -> Option<BetweenStages> {
        let outputs = vertex.map_or(&[][..], |stage| &stage.compiled.ports.outputs);
        let inputs = fragment.map_or(&[][..], |stage| &stage.compiled.ports.inputs);
        let count = |ports: &[(Port, Ty)], is_counted: fn(Port) -> bool| {
            ports.iter().filter(|it| is_counted(it.0)).count() as u32
        };
        let has_point_coord = find(inputs, Port::PointCoord).is_some();
        let point_registers = u32::from(has_point_coord || find(outputs, Port::PointSize).is_some());
        let (distance_registers, generated) = (count(outputs, is_distance).div_ceil(4), count(inputs, is_generated));
        let position = vertex.and_then(|stage| stage.interface.builtin(BuiltinVariable::Position));
        let is_position_invariant = position.is_some_and(|position| position.is_invariant);

        let mut varyings = Varyings::new(passed, captured, vertex.map(|stage| stage.interface))?;
        let can_drop_position = fragment.is_some() && find(inputs, Port::Position).is_none();
        // `interpolateAt…` needs the input itself, and not what has been evaluated of it.
        let can_merge_centroid = fragment.is_some_and(|stage| !stage.compiled.may_interpolate);
        // Each step costs instructions, so it is taken only if it must be.
        for (may_split, merges_centroid) in [(false, false), (true, false), (true, can_merge_centroid)] {
            if merges_centroid {
                varyings.merge_centroid_groups();
            }
            varyings.pack(may_split);
            let written = 1 + varyings.registers() + point_registers + distance_registers;
            let read = varyings.registers_before(Group::Captured) + u32::from(has_point_coord) + generated.min(1);
            let is_position_unshared = read == SIGNATURE_REGISTERS && can_drop_position;
            if written.max(read + u32::from(!is_position_unshared)) <= SIGNATURE_REGISTERS {
                varyings.fill_pieces(captured);
                return Some(BetweenStages { varyings, has_point_coord, is_position_invariant, is_position_unshared });
            }
        }
        None
    }

    pub fn vertex_outputs(&self, ports: &Ports) -> Signature {
        let ports = &ports.outputs;
        let (mut signature, point_register) = self.shared(ports, Stage::Vertex);
        let size = find(ports, Port::PointSize);
        let mut first_distance = point_register + u32::from(self.has_point_coord || size.is_some());
        if self.is_position_unshared {
            self.add_position(&mut signature, ports, first_distance);
            first_distance += 1;
        }
        let first_captured = add_distances(&mut signature, ports, first_distance);
        if size.is_some() {
            let element = Element::new("point_size", Semantic::PointSize, Ty::FLOAT, point_register);
            signature.add(Element { first_component: if self.has_point_coord { 2 } else { 0 }, ..element }, size);
        }
        if let Some((Group::Captured, taken)) = self.varyings.groups.last() {
            self.add_group(&mut signature, Group::Captured, taken, first_captured, ports, Stage::Vertex);
        }
        signature
    }

    pub fn fragment_inputs(&self, ports: &Ports) -> Signature {
        let (mut signature, register) = self.shared(&ports.inputs, Stage::Fragment);
        // Direct3D demands this of a shader that bounds its depth.
        if !self.is_position_unshared
            && ports
                .outputs
                .iter()
                .any(|(port, _)| matches!(port, Port::Depth(DepthLayout::Greater | DepthLayout::Less)))
        {
            signature.elements[0].mode = (Interpolation::NoPerspective, Sampling::Centroid);
        }
        let mut first_component = 0;
        let generated = [
            (Port::SampleIndex, "sample_index", Semantic::SampleIndex, Ty::UINT),
            (Port::IsFrontFace, "is_front", Semantic::IsFrontFace, Ty::BOOL),
        ];
        for (port, name, semantic, ty) in generated {
            if let port @ Some(_) = find(&ports.inputs, port) {
                signature
                    .add(Element { first_component, mode: FLAT, ..Element::new(name, semantic, ty, register) }, port);
                first_component += 1;
            }
        }
        if let port @ Some(_) = find(&ports.inputs, Port::Coverage) {
            signature.add(Element::new("coverage", Semantic::Coverage, Ty::UINT, None), port);
        }
        signature
    }

    /// The elements that both stages have, and the register after the last varying that the pixel shader reads. For
    /// the pixel shader, that is the one after the point's coordinate.
    fn shared(&self, ports: &[(Port, Ty)], stage: Stage) -> (Signature, u32) {
        let mut signature = Signature::default();
        let mut register = u32::from(!self.is_position_unshared);
        if !self.is_position_unshared {
            self.add_position(&mut signature, ports, 0);
        }
        for (group, taken) in self.varyings.groups.iter().filter(|(group, _)| *group != Group::Captured) {
            self.add_group(&mut signature, *group, taken, register, ports, stage);
            register += taken.len() as u32;
        }
        if self.has_point_coord {
            let port = find(ports, Port::PointCoord);
            signature.add(Element::new("point_coord", Semantic::PointCoord, Ty::VEC2, register), port);
            register += u32::from(port.is_some());
        }
        (signature, register)
    }

    fn add_position(&self, signature: &mut Signature, ports: &[(Port, Ty)], register: u32) {
        let position = Element::new("position", Semantic::Position, Ty::VEC4, register);
        signature.add(Element { is_invariant: self.is_position_invariant, ..position }, find(ports, Port::Position));
    }

    /// Adds the group's registers as an array, since FXC cannot index a copy of separate inputs (X4576).
    fn add_group(
        &self,
        signature: &mut Signature,
        group: Group,
        taken: &[u32],
        register: u32,
        ports: &[(Port, Ty)],
        stage: Stage,
    ) {
        let vectors = self.varyings.vectors.iter().filter(|vector| vector.group == group);
        let (mode, index) =
            (if let Group::Passed(mode) = group { mode } else { FLAT }, self.varyings.registers_before(group));
        let ty = if mode == FLAT { Ty::UINT } else { Ty::FLOAT };
        let element = signature.elements.len();
        signature.elements.push(Element {
            array_size: Some(taken.len() as u32),
            index: Some(index),
            mode,
            is_invariant: vectors.clone().any(|vector| vector.is_invariant),
            is_only_captured: group == Group::Captured,
            ..Element::new(group_name(group), Semantic::TexCoord, ty.with_size(4), register)
        });
        for vector in vectors {
            let (own_port, is_at_centroid) = match stage {
                Stage::Vertex => (vector.output, false),
                Stage::Fragment => (vector.input, vector.is_at_centroid),
            };
            let (port, mut from) = (own_port.and_then(|port| find(ports, port)), 0);
            for &FeedbackPiece { index: row, component, count } in &vector.pieces {
                signature.wires.push(Wire { port, from, count, element, row, component, is_at_centroid });
                from += count;
            }
        }
    }
}

/// Adds the clip and cull distances, four to a register. Returns the register after them.
fn add_distances(signature: &mut Signature, ports: &[(Port, Ty)], first_register: u32) -> u32 {
    let distances = ports.iter().enumerate().filter(|(_, (port, _))| is_distance(*port));
    let mut count = 0;
    for (position, (port, _)) in distances {
        let (semantic, stem) = match port {
            Port::ClipDistance(_) => (Semantic::ClipDistance, "clip"),
            _ => (Semantic::CullDistance, "cull"),
        };
        let (register, first_component) = (first_register + count / 4, count % 4);
        let element = signature.elements.len() - 1;
        let last = &mut signature.elements[element];
        if last.semantic == semantic && last.register == Some(register) {
            let component = last.ty.rows();
            last.ty = last.ty.with_size(component + 1);
            signature.wires.push(Wire { component, ..Wire::whole(Some(position), 1, element) });
        } else {
            let index = u32::from(last.semantic == semantic);
            let plain = Element::new(format!("{stem}{index}"), semantic, Ty::FLOAT, register);
            signature.add(Element { index: Some(index), first_component, mode: SMOOTH, ..plain }, Some(position));
        }
        count += 1;
    }
    first_register + count.div_ceil(4)
}
