//! From the tokens of a `SHEX` chunk to declarations and instructions.

use std::collections::HashMap;

use super::Fault;
use super::opcodes::Opcode;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Bank {
    Temporary,
    Input,
    Output,
    Array,
    Literal([u32; 4]),
    Sampler,
    Resource,
    ConstantBuffer,
    ImmediateBuffer,
    Depth,
    Null,
    Rasteriser,
    CoverageOut,
    CoverageIn,
    Stream,
}

#[derive(Debug)]
pub struct Index {
    pub constant: u32,
    pub register: Option<Operand>,
}

#[derive(Debug)]
pub struct Operand {
    pub bank: Bank,
    pub indices: Vec<Index>,
    /// For a destination.
    pub mask: u8,
    /// For a source.
    pub swizzle: [usize; 4],
    pub is_negated: bool,
    pub is_absolute: bool,
}

impl Operand {
    /// The number after `t`, `s`, `cb` or `x`.
    pub fn slot(&self) -> u32 {
        self.indices[0].constant
    }
}

pub struct Instruction {
    pub opcode: Opcode,
    /// The first token, which has bits whose meaning depends on the opcode.
    pub token: u32,
    pub texel_offset: [i32; 3],
    pub destinations: Vec<Operand>,
    pub sources: Vec<Operand>,
}

pub struct PixelInput {
    pub register: usize,
    pub mask: u8,
    pub interpolation: u32,
}

pub struct Resource {
    pub dimension: u32,
    pub return_type: u32,
}

#[derive(Default)]
pub struct Code {
    pub instructions: Vec<Instruction>,
    pub temporaries: usize,
    /// The registers of each `x#` and `cb#`.
    pub array_lengths: HashMap<u32, u32>,
    pub buffer_lengths: HashMap<u32, u32>,
    pub immediate_buffer: Vec<u32>,
    pub resources: HashMap<u32, Resource>,
    /// Whether each `s#` compares.
    pub samplers: HashMap<u32, bool>,
    pub pixel_inputs: Vec<PixelInput>,
}

pub fn bits(token: u32, first: u32, count: u32) -> u32 {
    token >> first & ((1 << count) - 1)
}

const CUSTOM_DATA: u32 = 53;

pub fn decode(tokens: &[u32]) -> Result<Code, Fault> {
    if tokens.len() < 2 || bits(tokens[0], 0, 8) != 0x50 || tokens[1] as usize != tokens.len() {
        return Err("the code has the wrong version or length".into());
    }
    let (mut code, mut rest) = (Code::default(), &tokens[2..]);
    while let [first, others @ ..] = rest {
        let length = if bits(*first, 0, 11) == CUSTOM_DATA { others[0] } else { bits(*first, 24, 7) };
        let (whole, after) =
            rest.split_at_checked(length.max(1) as usize).ok_or("the last instruction is cut short")?;
        code.add(&mut Tokens(whole))?;
        rest = after;
    }
    Ok(code)
}

impl Code {
    fn add(&mut self, tokens: &mut Tokens<'_>) -> Result<(), Fault> {
        let token = tokens.take()?;
        let (number, control) = (bits(token, 0, 11), bits(token, 11, 5));
        match number {
            CUSTOM_DATA => self.immediate_buffer = tokens.0[1..].to_vec(),
            // dcl_resource
            88 => {
                let slot = tokens.operand()?.slot();
                self.resources.insert(slot, Resource { dimension: control, return_type: bits(tokens.take()?, 0, 4) });
            }
            // dcl_constantbuffer
            89 => {
                let buffer = tokens.operand()?;
                self.buffer_lengths.insert(buffer.slot(), buffer.indices[1].constant);
            }
            // dcl_sampler
            90 => drop(self.samplers.insert(tokens.operand()?.slot(), control == 1)),
            // dcl_input_ps, and its forms for system values
            98..=100 => {
                let input = tokens.operand()?;
                if input.bank == Bank::Input {
                    let register = input.slot() as usize;
                    self.pixel_inputs.push(PixelInput { register, mask: input.mask, interpolation: control });
                }
            }
            // dcl_temps
            104 => self.temporaries = tokens.take()? as usize,
            // dcl_indexableTemp
            105 => drop(self.array_lengths.insert(tokens.take()?, tokens.take()?)),
            // The other declarations repeat the signatures, or say nothing that a result depends on.
            91..=97 | 101..=103 | 106 | 143 | 206 => {}
            _ => {
                let opcode =
                    Opcode::numbered(number).ok_or_else(|| format!("the interpreter lacks opcode {number}"))?;
                self.instructions.push(tokens.instruction(opcode, token)?);
            }
        }
        Ok(())
    }
}

struct Tokens<'t>(&'t [u32]);

impl Tokens<'_> {
    fn take(&mut self) -> Result<u32, Fault> {
        self.0.split_off_first().copied().ok_or_else(|| "an operand goes past the end of its instruction".into())
    }

    /// The payload of the extended token of type 1, which is an opcode's texel offset or an operand's modifier.
    fn extension(&mut self, mut token: u32) -> Result<u32, Fault> {
        let mut wanted = 0;
        while bits(token, 31, 1) == 1 {
            token = self.take()?;
            wanted = if bits(token, 0, 6) == 1 { token } else { wanted };
        }
        Ok(wanted)
    }

    fn instruction(&mut self, opcode: Opcode, token: u32) -> Result<Instruction, Fault> {
        let controls = self.extension(token)?;
        let texel_offset = [9, 13, 17].map(|first| (bits(controls, first, 4) as i32) << 28 >> 28);
        let destinations = (0..opcode.destinations()).map(|_| self.operand()).collect::<Result<_, _>>()?;
        let mut sources = Vec::new();
        while !self.0.is_empty() {
            sources.push(self.operand()?);
        }
        Ok(Instruction { opcode, token, texel_offset, destinations, sources })
    }

    fn operand(&mut self) -> Result<Operand, Fault> {
        let token = self.take()?;
        let modifier = bits(self.extension(token)?, 6, 2);
        let has_four_components = bits(token, 0, 2) == 2;
        let (mask, swizzle) = match bits(token, 2, 2) {
            _ if !has_four_components => (bits(token, 0, 1) as u8, [0; 4]),
            0 => (bits(token, 4, 4) as u8, [0, 1, 2, 3]),
            1 => (0, [4, 6, 8, 10].map(|first| bits(token, first, 2) as usize)),
            _ => (0, [bits(token, 4, 2) as usize; 4]),
        };
        let indices = (0..bits(token, 20, 2)).map(|dimension| self.index(bits(token, 22 + 3 * dimension, 3)));
        let indices = indices.collect::<Result<_, _>>()?;
        let bank = match bits(token, 12, 8) {
            0 => Bank::Temporary,
            1 => Bank::Input,
            2 => Bank::Output,
            3 => Bank::Array,
            4 if has_four_components => Bank::Literal([self.take()?, self.take()?, self.take()?, self.take()?]),
            4 => Bank::Literal([self.take()?; 4]),
            6 => Bank::Sampler,
            7 => Bank::Resource,
            8 => Bank::ConstantBuffer,
            9 => Bank::ImmediateBuffer,
            12 | 38 | 39 => Bank::Depth,
            13 => Bank::Null,
            14 => Bank::Rasteriser,
            15 => Bank::CoverageOut,
            16 => Bank::Stream,
            35 => Bank::CoverageIn,
            other => return Err(format!("the interpreter lacks operand type {other}")),
        };
        Ok(Operand { bank, indices, mask, swizzle, is_negated: modifier & 1 != 0, is_absolute: modifier & 2 != 0 })
    }

    fn index(&mut self, form: u32) -> Result<Index, Fault> {
        match form {
            0 => Ok(Index { constant: self.take()?, register: None }),
            2 => Ok(Index { constant: 0, register: Some(self.operand()?) }),
            3 => Ok(Index { constant: self.take()?, register: Some(self.operand()?) }),
            _ => Err("an index has 64 bits".into()),
        }
    }
}
