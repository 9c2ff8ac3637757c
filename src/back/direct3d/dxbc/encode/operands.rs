//! The tokens of operands.

use super::Encoder;
use crate::back::direct3d::dxbc::ir::{Mask, Modifier};
use crate::back::direct3d::dxbc::machine::{Operand, Register};
use crate::back::direct3d::dxbc::tokens::*;

pub(super) fn mask_of(components: &[u8]) -> Mask {
    components.iter().fold(0, |mask, component| mask | 1 << component)
}

pub(super) fn by_mask(mask: Mask) -> u32 {
    BY_MASK | u32::from(mask) << COMPONENTS_SHIFT
}

/// Which component of a source goes to each position of the swizzle.
#[derive(Clone, Copy)]
pub(super) struct Choice {
    components: [u8; 4],
    is_scalar: bool,
}

impl Choice {
    /// Each of `components` goes to the corresponding one of `positions`. The other positions repeat one that is used.
    pub fn new(components: &[u8], positions: &[u8]) -> Choice {
        let mut choice = Choice { components: [components[0]; 4], is_scalar: components.len() == 1 };
        positions
            .iter()
            .zip(components)
            .for_each(|(&position, &component)| choice.components[usize::from(position)] = component);
        choice
    }

    pub fn swizzle(self) -> u32 {
        BY_SWIZZLE
            | self.components.iter().rfold(0, |bits, &component| bits << 2 | u32::from(component)) << COMPONENTS_SHIFT
    }

    fn token(self) -> u32 {
        if self.is_scalar { BY_SELECTION | u32::from(self.components[0]) << COMPONENTS_SHIFT } else { self.swizzle() }
    }
}

impl Encoder<'_> {
    /// A register with constant indices.
    pub(super) fn register(&mut self, bank: Bank, components: u32, indices: &[u32]) {
        self.indexed_register(bank, components, indices, None, Modifier::NONE);
    }

    /// `added` is a temporary register and component that is added to the last index.
    fn indexed_register(
        &mut self,
        bank: Bank,
        components: u32,
        indices: &[u32],
        added: Option<(u16, u8)>,
        modifier: Modifier,
    ) {
        let start = self.tokens.len();
        self.tokens.push(components | (bank as u32) << BANK_SHIFT | (indices.len() as u32) << INDEX_COUNT_SHIFT);
        if modifier != Modifier::NONE {
            self.tokens[start] |= IS_EXTENDED;
            self.tokens.push(
                MODIFIER | (NEGATED * u32::from(modifier.is_negated)) | (ABSOLUTE * u32::from(modifier.is_absolute)),
            );
        }
        self.tokens.extend_from_slice(indices);
        if let Some((register, component)) = added {
            let form = if self.tokens.pop_if(|constant| *constant == 0).is_some() {
                REGISTER_INDEX
            } else {
                CONSTANT_PLUS_REGISTER_INDEX
            };
            self.tokens[start] |= form << (INDEX_FORM_SHIFT + 3 * (indices.len() as u32 - 1));
            self.register(Bank::Temporary, Choice::new(&[component], &[]).token(), &[register.into()]);
        }
    }

    pub(super) fn literal(&mut self, values: [u32; 4], is_scalar: bool) {
        self.register(Bank::Literal, if is_scalar { ONE_COMPONENT } else { BY_MASK }, &[]);
        self.tokens.extend_from_slice(&values[..if is_scalar { 1 } else { 4 }]);
    }

    pub(super) fn output(&mut self, row: usize, components: &[u8]) {
        match self.outputs.rows[row].register {
            Some(register) => self.register(Bank::Output, by_mask(mask_of(components)), &[register]),
            None => self.register(self.outputs.rows[row].output_bank(), ONE_COMPONENT, &[]),
        }
    }

    /// The same operand, with a port replaced by its stand-in, or by its row and that row's components.
    pub(super) fn placed(&self, operand: &Operand, takes_stand_in: bool) -> Operand {
        let (placement, in_row): (_, fn(u32) -> Register) = match operand.register {
            Register::Input(port) => (self.inputs.ports[port as usize], Register::Input),
            Register::Output(port) => (self.outputs.ports[port as usize], Register::Output),
            _ => return *operand,
        };
        let components = operand.components().iter().map(|&component| usize::from(component));
        let placed = match placement.stand_in.filter(|_| takes_stand_in) {
            Some(stand_in) => Operand::new(Register::Temporary(stand_in), components),
            None => {
                let (row, _) = placement.components[usize::from(operand.components()[0])];
                Operand::new(in_row(row as u32), components.map(|component| placement.components[component].1.into()))
            }
        };
        Operand { modifier: operand.modifier, ..placed }
    }

    /// Takes an operand that has been [`placed`](Self::placed).
    pub(super) fn destination(&mut self, operand: &Operand) {
        match operand.register {
            Register::Output(row) => self.output(row as usize, operand.components()),
            _ => self.in_register(operand, by_mask(mask_of(operand.components()))),
        }
    }

    /// Takes an operand that has been [`placed`](Self::placed). Its components go to `positions`.
    pub(super) fn source(&mut self, operand: &Operand, positions: &[u8]) {
        let choice = Choice::new(operand.components(), positions);
        match operand.register {
            Register::Literal(position) => {
                // A literal takes no modifier, and only an integer subtraction would give it one.
                let signed = |value: u32| if operand.modifier.is_negated { value.wrapping_neg() } else { value };
                let values = self.program.literals[position as usize].map(signed);
                let mut placed = [0; 4];
                let positions = if choice.is_scalar { &[0] } else { positions };
                positions
                    .iter()
                    .zip(operand.components())
                    .for_each(|(&at, &from)| placed[usize::from(at)] = values[usize::from(from)]);
                self.literal(placed, choice.is_scalar);
            }
            _ => self.in_register(operand, choice.token()),
        }
    }

    fn in_register(&mut self, operand: &Operand, components: u32) {
        let (bank, indices): (Bank, &[u32]) = match operand.register {
            Register::Temporary(register) => (Bank::Temporary, &[register]),
            Register::Array { array, register } => (Bank::Array, &[array, register]),
            Register::Table(register) => (Bank::Table, &[register]),
            Register::Buffer { buffer, register } => {
                self.used.read_buffer(buffer, register, operand.index.is_some());
                (Bank::Buffer, &[buffer.into(), register])
            }
            Register::Input(row) => {
                let row = &mut self.inputs.rows[row as usize];
                row.read |= mask_of(operand.components());
                match row.register {
                    Some(register) if self.stage == ProgramType::Geometry => (Bank::Input, &[0, register]),
                    Some(register) => (Bank::Input, &[register]),
                    None => (Bank::CoverageIn, &[]),
                }
            }
            Register::None | Register::Output(_) | Register::Literal(_) => {
                unreachable!("{operand:?} is in no such register")
            }
        };
        self.indexed_register(bank, components, indices, operand.index, operand.modifier);
    }
}
