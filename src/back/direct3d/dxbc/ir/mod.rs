//! The instruction list that the optimiser works on: flat, in static single assignment, with markers for `if` and
//! `loop`. The source's control flow is structured already, so there is no graph.

mod lane;
mod op;

use foldhash::HashMap;

pub use lane::{ALL_COMPONENTS, Id, Lane, Mask, Modifier, Vector, components};
pub use op::{Alu, Evaluation, Op, ReadOnly, Test, Texture, TextureOp};

#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Instruction {
    pub op: Op,
    /// Those that it lacks are empty.
    pub sources: [Vector; 3],
    /// The [`Region`] that it stands in. A marker that ends a region stands in that region.
    pub region: u32,
    /// Whether its value may differ between the pixels of a quad.
    pub is_varying: bool,
    pub saturates: bool,
}

impl Instruction {
    pub fn lanes(&self) -> impl Iterator<Item = Lane> + '_ {
        self.sources.iter().flat_map(|source| source.lanes())
    }
}

/// An arm of an `if`, a loop's body, or at 0 the whole program.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Region {
    /// The [`Op::If`] or [`Op::Loop`] that it belongs to.
    pub opener: Option<Id>,
}

/// The components in `mask` that the store or load `from` has kept may still be there at the store or load `to`.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Edge {
    pub to: Id,
    pub from: Id,
    pub mask: Mask,
}

/// A constant array that is indexed at run time.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Table {
    pub rows: Vec<[u32; 4]>,
    /// The components of its widest row.
    pub width: usize,
}

#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Program {
    pub instructions: Vec<Instruction>,
    pub regions: Vec<Region>,
    pub edges: Vec<Edge>,
    /// The length of each indexable array.
    pub arrays: Vec<u32>,
    pub tables: Vec<Table>,
    literals: Vec<u32>,
    known_literals: HashMap<u32, Lane>,
}

impl Program {
    pub fn with_capacity(instructions: usize) -> Program {
        let first = Lane::FIRST_LITERALS;
        Program {
            instructions: Vec::with_capacity(instructions),
            regions: vec![Region { opener: None }],
            edges: Vec::new(),
            arrays: Vec::new(),
            tables: Vec::new(),
            literals: first.to_vec(),
            // Of the two zeros, the later one stays.
            known_literals: first.into_iter().enumerate().map(|(at, bits)| (bits, Lane::literal(at))).collect(),
        }
    }

    /// The literal with these bits. Equal literals are equal lanes.
    pub fn literal(&mut self, bits: u32) -> Lane {
        *self.known_literals.entry(bits).or_insert_with(|| {
            self.literals.push(bits);
            Lane::literal(self.literals.len() - 1)
        })
    }

    pub fn bits(&self, lane: Lane) -> Option<u32> {
        lane.literal_position().map(|position| self.literals[position])
    }

    /// `vector`, as floats, with `modifier` applied.
    pub fn modified(&mut self, vector: Vector, modifier: Modifier) -> Vector {
        const SIGN: u32 = 1 << 31;
        let (cleared, flipped) = (SIGN * u32::from(modifier.is_absolute), SIGN * u32::from(modifier.is_negated));
        vector.map(|lane| match self.bits(lane) {
            Some(bits) => self.literal(bits & !cleared ^ flipped),
            None => lane.modified(modifier),
        })
    }

    /// The operands that made `lane`, if it is the unmodified result of `op`.
    pub fn operands_of(&self, op: Alu, lane: Lane) -> Option<[Lane; 3]> {
        let instruction = &self.instructions[lane.value().filter(|_| !lane.is_modified())?];
        (instruction.op == Op::Alu(op)).then(|| instruction.sources.map(|source| source[lane.component()]))
    }

    /// Its instructions and literals together.
    pub fn size(&self) -> usize {
        self.instructions.len() + self.literals.len()
    }
}
