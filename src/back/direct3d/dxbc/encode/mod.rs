//! Finished instructions and their signatures to a container. Every rule about the forms of operands is here.
//!
//! Drivers are tested on FXC's output alone, so this writes only forms that FXC writes.

mod container;
mod declarations;
mod instructions;
mod operands;
mod ports;

use super::machine::Program;
use super::tokens::{LENGTH_SHIFT, Opcode, ProgramType, SHADER_MODEL};
use crate::back::direct3d::signature::Signatures;
use crate::reflect::Bindings;
use declarations::Used;
use ports::Placed;
pub(super) use ports::needs_stand_in;

struct Encoder<'p> {
    program: &'p Program,
    stage: ProgramType,
    inputs: Placed<'p>,
    outputs: Placed<'p>,
    used: Used,
    tokens: Vec<u32>,
}

pub(super) fn encode(program: &Program, stage: ProgramType, signatures: &Signatures, bindings: &Bindings) -> Vec<u8> {
    let mut temporaries = program.temporaries;
    let [inputs, outputs] = [&signatures.inputs, &signatures.outputs].map(|it| Placed::new(it, &mut temporaries));
    let tokens = Vec::with_capacity(32 + 10 * program.instructions.len());
    let mut encoder = Encoder { program, stage, inputs, outputs, used: Used::default(), tokens };
    encoder.assemble_inputs();
    program.instructions.iter().for_each(|instruction| encoder.instruction(instruction));
    encoder.distribute_outputs();
    encoder.emit(Opcode::Ret, 0, |_| ());

    // The declarations come first, and depend on what the instructions use.
    let code = std::mem::replace(&mut encoder.tokens, Vec::with_capacity(128));
    encoder.tokens.extend([(stage as u32) << 16 | SHADER_MODEL, 0]);
    encoder.declarations(temporaries, bindings);
    encoder.tokens[1] = (encoder.tokens.len() + code.len()) as u32;
    container::assemble(stage, &encoder.inputs, &encoder.outputs, [&encoder.tokens, &code])
}

impl Encoder<'_> {
    /// Appends an instruction, of which `rest` writes all but the first token.
    fn emit(&mut self, opcode: Opcode, flags: u32, rest: impl FnOnce(&mut Self)) {
        let start = self.tokens.len();
        self.tokens.push(opcode as u32 | flags);
        rest(self);
        self.tokens[start] |= ((self.tokens.len() - start) as u32) << LENGTH_SHIFT;
    }
}
