//! Where the link has put each port.

use super::Encoder;
use crate::back::direct3d::dxbc::ir::{Evaluation, Mask, Op};
use crate::back::direct3d::dxbc::machine::{Instruction, MOVE, Operand, Register};
use crate::back::direct3d::dxbc::tokens::{Bank, Opcode, SystemValue};
use crate::back::direct3d::signature::{Element, Semantic, Signature, Wire};
use crate::tree::DepthLayout;

/// One register's part of an element: an entry of the container's signature.
pub(super) struct Row<'s> {
    pub element: &'s Element,
    pub index: u32,
    pub register: Option<u32>,
    pub mask: Mask,
    /// For an input, the components that the code reads.
    pub read: Mask,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Placement {
    /// By component of the port: the row, and the component of its register.
    pub components: [(usize, u8); 4],
    /// The temporary register that stands for it, if it is split across registers or has to be evaluated.
    pub stand_in: Option<u32>,
}

pub(super) struct Placed<'s> {
    signature: &'s Signature,
    /// By element: its first row.
    first_rows: Vec<usize>,
    pub rows: Vec<Row<'s>>,
    pub ports: Vec<Placement>,
}

pub fn needs_stand_in(wire: &Wire) -> bool {
    wire.from > 0 || wire.is_at_centroid
}

impl<'s> Placed<'s> {
    pub fn new(signature: &'s Signature, temporaries: &mut u32) -> Placed<'s> {
        let mut placed = Placed { signature, first_rows: Vec::new(), rows: Vec::new(), ports: Vec::new() };
        for element in &signature.elements {
            placed.first_rows.push(placed.rows.len());
            placed.rows.extend((0..element.array_size.unwrap_or(1)).map(|row| {
                let (index, register) = (element.index.unwrap_or(0) + row, element.register.map(|first| first + row));
                Row { element, index, register, mask: 0, read: 0 }
            }));
        }
        for wire in &signature.wires {
            let (row, first) = placed.start_of(wire);
            placed.rows[row].mask |= ((1 << wire.count) - 1) << first;
            let Some(port) = wire.port else { continue };
            placed.ports.resize(placed.ports.len().max(port + 1), Placement::default());
            let placement = &mut placed.ports[port];
            (0..wire.count).for_each(|at| placement.components[(wire.from + at) as usize] = (row, first + at as u8));
            if needs_stand_in(wire) && placement.stand_in.is_none() {
                placement.stand_in = Some(*temporaries);
                *temporaries += 1;
            }
        }
        placed
    }

    fn start_of(&self, wire: &Wire) -> (usize, u8) {
        let first = self.signature.elements[wire.element].first_component + wire.component;
        (self.first_rows[wire.element] + wire.row as usize, first as u8)
    }

    /// The positions of the rows, in the order of their registers and components.
    pub fn order(&self) -> Vec<usize> {
        let mut order: Vec<usize> = (0..self.rows.len()).collect();
        order.sort_by_key(|&at| (self.rows[at].register.unwrap_or(u32::MAX), self.rows[at].mask.trailing_zeros()));
        order
    }
}

impl Row<'_> {
    pub fn system_value(&self) -> Option<SystemValue> {
        match self.element.semantic {
            Semantic::Position => Some(SystemValue::Position),
            Semantic::ClipDistance => Some(SystemValue::ClipDistance),
            Semantic::CullDistance => Some(SystemValue::CullDistance),
            Semantic::VertexId => Some(SystemValue::VertexId),
            Semantic::InstanceId => Some(SystemValue::InstanceId),
            Semantic::IsFrontFace => Some(SystemValue::IsFrontFace),
            Semantic::SampleIndex => Some(SystemValue::SampleIndex),
            Semantic::TexCoord | Semantic::PointCoord | Semantic::PointSize => None,
            Semantic::Coverage | Semantic::Target | Semantic::Depth(_) => None,
        }
    }

    pub fn output_bank(&self) -> Bank {
        match self.element.semantic {
            Semantic::Coverage => Bank::CoverageOut,
            Semantic::Depth(DepthLayout::Greater) => Bank::DepthGreater,
            Semantic::Depth(DepthLayout::Less) => Bank::DepthLess,
            Semantic::Depth(_) => Bank::Depth,
            _ => Bank::Output,
        }
    }
}

/// The components of a port that a wire carries, in the port's own register and in its stand-in.
fn ends(wire: &Wire, own: Register, stand_in: u32) -> [Operand; 2] {
    [own, Register::Temporary(stand_in)]
        .map(|it| Operand::new(it, wire.from as usize..(wire.from + wire.count) as usize))
}

impl Encoder<'_> {
    /// Fills the temporary registers that stand for inputs.
    pub(super) fn assemble_inputs(&mut self) {
        for (wire, port) in self.inputs.signature.wires.iter().filter_map(|wire| Some((wire, wire.port?))) {
            let Some(stand_in) = self.inputs.ports[port].stand_in.take() else { continue };
            let [input, temporary] = ends(wire, Register::Input(port as u32), stand_in);
            let op = if wire.is_at_centroid { Op::Evaluate(Evaluation::Centroid) } else { MOVE };
            self.instruction(&Instruction::new(op, temporary, [input]));
            self.inputs.ports[port].stand_in = Some(stand_in);
        }
    }

    /// Empties the temporary registers that stand for outputs, and zeroes the outputs that the code has no value for.
    pub(super) fn distribute_outputs(&mut self) {
        for wire in &self.outputs.signature.wires {
            let Some(port) = wire.port else {
                let (row, first) = self.outputs.start_of(wire);
                let components: Vec<u8> = (first..first + wire.count as u8).collect();
                self.emit(Opcode::Mov, 0, |encoder| {
                    encoder.output(row, &components);
                    encoder.literal([0; 4], components.len() == 1);
                });
                continue;
            };
            let Some(stand_in) = self.outputs.ports[port].stand_in.take() else { continue };
            let [output, temporary] = ends(wire, Register::Output(port as u32), stand_in);
            self.instruction(&Instruction::new(MOVE, output, [temporary]));
            self.outputs.ports[port].stand_in = Some(stand_in);
        }
    }
}
