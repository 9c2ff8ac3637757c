//! Finished instructions, on Direct3D's registers. Only inputs and outputs still go by port, for the link to place.

use super::ir::{Alu, Mask, Modifier, Op, Test};

pub const MOVE: Op = Op::Alu(Alu::Move);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Register {
    None,
    Temporary(u32),
    Input(u32),
    Output(u32),
    Array {
        array: u32,
        register: u32,
    },
    Buffer {
        buffer: u8,
        register: u32,
    },
    /// In the immediate constant buffer.
    Table(u32),
    /// By its position in [`Program::literals`].
    Literal(u32),
}

#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Operand {
    pub register: Register,
    /// The first `count` are what it reads or writes, in the order in which operands correspond.
    pub components: [u8; 4],
    pub count: u8,
    pub modifier: Modifier,
    /// A temporary register and component to add to the register's number.
    pub index: Option<(u16, u8)>,
}

impl Operand {
    pub const NONE: Operand =
        Operand { register: Register::None, components: [0; 4], count: 0, modifier: Modifier::NONE, index: None };

    pub fn new(register: Register, components: impl IntoIterator<Item = usize>) -> Operand {
        let mut operand = Operand { register, ..Operand::NONE };
        for (slot, component) in operand.components.iter_mut().zip(components) {
            (*slot, operand.count) = (component as u8, operand.count + 1);
        }
        operand
    }

    pub fn components(&self) -> &[u8] {
        &self.components[..self.count.into()]
    }

    pub fn is_none(&self) -> bool {
        self.register == Register::None
    }
}

#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Instruction {
    pub op: Op,
    pub destination: Operand,
    pub sources: [Operand; 3],
    /// For a lookup: the components of its result that the destination gets, in order.
    pub results: Mask,
    pub saturates: bool,
    pub is_precise: bool,
}

impl Instruction {
    pub fn new<const N: usize>(op: Op, destination: Operand, sources: [Operand; N]) -> Instruction {
        let sources = std::array::from_fn(|at| sources.get(at).copied().unwrap_or(Operand::NONE));
        Instruction { op, destination, sources, results: 0, saturates: false, is_precise: false }
    }
}

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Program {
    pub instructions: Vec<Instruction>,
    pub literals: Vec<[u32; 4]>,
    pub table: Vec<[u32; 4]>,
    pub temporaries: u32,
    /// The length of each indexable array.
    pub arrays: Vec<u32>,
}

impl Program {
    pub fn with_capacity(instructions: usize) -> Program {
        Program { instructions: Vec::with_capacity(instructions), ..Program::default() }
    }

    pub fn literal(&mut self, values: impl IntoIterator<Item = u32>) -> Operand {
        let mut bits = [0; 4];
        let count = bits.iter_mut().zip(values).map(|(slot, value)| *slot = value).count();
        self.literals.push(bits);
        Operand::new(Register::Literal(self.literals.len() as u32 - 1), 0..count)
    }

    /// Appends an instruction, and tidies the markers round arms that have turned out empty or to be one jump.
    pub fn push(&mut self, instruction: Instruction) {
        match (&mut self.instructions[..], instruction.op) {
            ([.., Instruction { op: Op::If(test), .. }], Op::Else) => *test = !*test,
            ([.., Instruction { op: Op::Else, .. }], Op::EndIf) => {
                self.instructions.pop();
                self.push(instruction);
            }
            ([.., Instruction { op: Op::If(_), .. }], Op::EndIf) => drop(self.instructions.pop()),
            ([.., opener @ Instruction { op: Op::If(_), .. }, only], Op::EndIf) if is_plain_jump(only) => {
                opener.op =
                    with_test(only.op, if opener.op == Op::If(Test::Zero) { Test::Zero } else { Test::NonZero });
                self.instructions.pop();
            }
            (_, MOVE) if is_idle(&instruction) => {}
            _ => self.instructions.push(instruction),
        }
    }

    /// The most `if`s and loops round any instruction.
    pub fn nesting(&self) -> u64 {
        let depths = self.instructions.iter().scan(0, |depth, instruction| {
            *depth += u64::from(matches!(instruction.op, Op::If(_) | Op::Loop));
            *depth -= u64::from(matches!(instruction.op, Op::EndIf | Op::EndLoop));
            Some(*depth)
        });
        depths.max().unwrap_or(0)
    }
}

fn is_plain_jump(instruction: &Instruction) -> bool {
    matches!(instruction.op, Op::Break(_) | Op::Continue(_) | Op::Discard(_)) && instruction.sources[0].is_none()
}

fn with_test(jump: Op, test: Test) -> Op {
    match jump {
        Op::Break(_) => Op::Break(test),
        Op::Continue(_) => Op::Continue(test),
        _ => Op::Discard(test),
    }
}

/// Whether a move copies components onto themselves, as allocation can make it.
fn is_idle(Instruction { destination, sources: [source, ..], saturates, .. }: &Instruction) -> bool {
    let is_same = destination.register == source.register && destination.components() == source.components();
    is_same && source.modifier == Modifier::NONE && !saturates
}
