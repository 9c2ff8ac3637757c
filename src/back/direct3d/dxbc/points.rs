//! The geometry shader that draws points. Its ports are the wires of its signatures.

use super::ir::{Alu, Op};
use super::machine::{Instruction, MOVE, Operand, Program, Register};
use crate::back::direct3d::driver;
use crate::back::direct3d::points::{CORNERS, LARGEST, SMALLEST};
use crate::back::direct3d::signature::{Semantic, Signatures};

/// The program, and `signatures` with a port for each wire.
pub(super) fn program(signatures: &Signatures) -> (Program, Signatures) {
    let [inputs, outputs] = [&signatures.inputs, &signatures.outputs].map(|signature| {
        let mut signature = signature.clone();
        signature.wires.iter_mut().enumerate().for_each(|(port, wire)| (wire.port, wire.from) = (Some(port), 0));
        signature
    });
    let input = |semantic: Semantic, components: &[usize]| {
        let port = inputs.wires.iter().position(|wire| inputs.elements[wire.element].semantic == semantic).unwrap_or(0);
        Operand::new(Register::Input(port as u32), components.iter().copied())
    };
    let mut program = Program { temporaries: 1, ..Program::default() };
    let temporary = |components: &[usize]| Operand::new(Register::Temporary(0), components.iter().copied());
    let (size, radius) = (temporary(&[0]), temporary(&[0, 1]));
    let viewport = Register::Buffer { buffer: driver::REGISTER as u8, register: driver::VIEWPORT.offset / 16 };
    let [smallest, largest] = [SMALLEST, LARGEST].map(|limit| program.literal([limit.to_bits()]));
    program.instructions.extend([
        Instruction::new(Op::Alu(Alu::Max), size, [input(Semantic::PointSize, &[0]), smallest]),
        Instruction::new(Op::Alu(Alu::Min), size, [size, largest]),
        Instruction::new(Op::Alu(Alu::Divide), radius, [temporary(&[0, 0]), Operand::new(viewport, 2..4)]),
        Instruction::new(Op::Alu(Alu::Multiply), radius, [radius, input(Semantic::Position, &[3, 3])]),
    ]);
    for corner in CORNERS {
        // Each output wire has the position of the input wire that it passes on.
        for (wire, port) in outputs.wires.iter().zip(0..) {
            let mut copied = 0..wire.count as usize;
            match outputs.elements[wire.element].semantic {
                Semantic::Position => {
                    let direction = program.literal(corner.map(|it| (2.0 * it - 1.0).to_bits()));
                    let sources = [radius, direction, Operand::new(Register::Input(port), 0..2)];
                    program.push(Instruction::new(
                        Op::Alu(Alu::MultiplyAdd),
                        Operand::new(Register::Output(port), 0..2),
                        sources,
                    ));
                    copied.start = 2;
                }
                Semantic::PointCoord => {
                    let coordinate = program.literal(corner.map(f32::to_bits));
                    program.push(Instruction::new(MOVE, Operand::new(Register::Output(port), copied), [coordinate]));
                    continue;
                }
                _ => {}
            }
            let [destination, source] =
                [Register::Output, Register::Input].map(|it| Operand::new(it(port), copied.clone()));
            program.push(Instruction::new(MOVE, destination, [source]));
        }
        program.push(Instruction::new(Op::Emit, Operand::NONE, []));
    }
    (program, Signatures { inputs, outputs })
}
