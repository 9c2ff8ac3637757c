//! Operands. Each component names its own origin, so swizzles, constructors and negation cost no instruction.

use std::ops::{Index, IndexMut};

/// An instruction, and the value that it makes: its position in [`Program::instructions`](super::Program).
pub type Id = usize;

/// A set of the four components, with `x` as the lowest bit.
pub type Mask = u8;

pub const ALL_COMPONENTS: Mask = 0xF;

pub fn components(mask: Mask) -> impl Iterator<Item = usize> + Clone {
    (0..4).filter(move |component| mask & 1 << component != 0)
}

/// One 32-bit component: a literal, or a component of a value, which as a float may be negated or made absolute.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Lane(u32);

const COMPONENT: u32 = 0b11;
const NEGATED: u32 = 1 << 2;
const ABSOLUTE: u32 = 1 << 3;
const LITERAL: u32 = 1 << 4;
/// Above the flags is the value's id, or the literal's position in the program's table.
const INDEX_SHIFT: u32 = 5;

impl Lane {
    /// No more values or literals can be told apart.
    pub const MOST_VALUES: usize = (u32::MAX >> INDEX_SHIFT) as usize - 1;

    /// A gap in a [`Vector`].
    pub const NONE: Lane = Lane(u32::MAX);

    /// What a variable holds before it is written. It reads as zero, and a selection may take anything for it.
    pub const UNWRITTEN: Lane = Lane::literal(0);
    pub const ZERO: Lane = Lane::literal(1);
    pub const TRUE: Lane = Lane::literal(2);
    pub const ONE: Lane = Lane::literal(3);
    pub const MINUS_ONE: Lane = Lane::literal(4);
    /// The bits of those five, with which each program's table starts.
    pub(super) const FIRST_LITERALS: [u32; 5] = [0, 0, u32::MAX, 1f32.to_bits(), (-1f32).to_bits()];

    pub(super) const fn literal(position: usize) -> Lane {
        Lane((position as u32) << INDEX_SHIFT | LITERAL)
    }

    pub fn of(value: Id, component: usize) -> Lane {
        Lane((value as u32) << INDEX_SHIFT | component as u32)
    }

    pub(super) fn literal_position(self) -> Option<usize> {
        (self.0 & LITERAL != 0 && self != Lane::NONE).then_some((self.0 >> INDEX_SHIFT) as usize)
    }

    pub fn is_literal(self) -> bool {
        self.literal_position().is_some()
    }

    pub fn is_zero(self) -> bool {
        self == Lane::ZERO || self == Lane::UNWRITTEN
    }

    /// The value that it is a component of, unless it is a literal or a gap.
    pub fn value(self) -> Option<Id> {
        (self.0 & LITERAL == 0).then_some((self.0 >> INDEX_SHIFT) as Id)
    }

    pub fn component(self) -> usize {
        (self.0 & COMPONENT) as usize
    }

    pub fn modifier(self) -> Modifier {
        Modifier { is_negated: self.0 & NEGATED != 0, is_absolute: self.0 & ABSOLUTE != 0 }
    }

    pub fn is_modified(self) -> bool {
        self.0 & (LITERAL | NEGATED | ABSOLUTE) != 0 && self.0 & LITERAL == 0
    }

    pub fn unmodified(self) -> Lane {
        if self.is_modified() { Lane(self.0 & !(NEGATED | ABSOLUTE)) } else { self }
    }

    /// `modifier` applied to a lane that is no literal.
    pub fn modified(self, modifier: Modifier) -> Lane {
        let absolute = if modifier.is_absolute { self.0 & !NEGATED | ABSOLUTE } else { self.0 };
        Lane(if modifier.is_negated { absolute ^ NEGATED } else { absolute })
    }
}

/// What an instruction does to an operand before it uses it: first `abs`, then `-`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Modifier {
    pub is_negated: bool,
    pub is_absolute: bool,
}

impl Modifier {
    pub const NONE: Modifier = Modifier { is_negated: false, is_absolute: false };
    pub const NEGATE: Modifier = Modifier { is_negated: true, is_absolute: false };
    pub const ABSOLUTE: Modifier = Modifier { is_negated: false, is_absolute: true };
}

/// Up to four lanes. A value of the shader has its gaps at the end; an instruction's operand may have them anywhere.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Vector(pub [Lane; 4]);

impl Vector {
    pub const EMPTY: Vector = Vector([Lane::NONE; 4]);

    pub fn of(value: Id, size: usize) -> Vector {
        (0..size).map(|component| Lane::of(value, component)).collect()
    }

    pub fn splat(lane: Lane, size: usize) -> Vector {
        std::iter::repeat_n(lane, size).collect()
    }

    pub fn lanes(self) -> impl Iterator<Item = Lane> + Clone {
        self.0.into_iter().filter(|&lane| lane != Lane::NONE)
    }

    pub fn len(self) -> usize {
        self.lanes().count()
    }

    pub fn mask(self) -> Mask {
        (0..4).map(|at| Mask::from(self.0[at] != Lane::NONE) << at).sum()
    }

    /// The same, with gaps outside `mask`.
    pub fn only(self, mask: Mask) -> Vector {
        Vector(std::array::from_fn(|at| if mask & 1 << at != 0 { self.0[at] } else { Lane::NONE }))
    }

    pub fn map(self, mut change: impl FnMut(Lane) -> Lane) -> Vector {
        Vector(self.0.map(|lane| if lane == Lane::NONE { lane } else { change(lane) }))
    }

    pub fn is_literal(self) -> bool {
        self.lanes().all(Lane::is_literal)
    }

    /// The value that all its lanes are components of.
    pub fn only_value(self) -> Option<Id> {
        let value = self.lanes().next()?.value()?;
        self.lanes().all(|lane| lane.value() == Some(value)).then_some(value)
    }

    /// The modifier that all its lanes have, if none is a literal.
    pub fn only_modifier(self) -> Option<Modifier> {
        let modifier = self.lanes().next()?.modifier();
        self.lanes().all(|lane| !lane.is_literal() && lane.modifier() == modifier).then_some(modifier)
    }
}

impl From<Lane> for Vector {
    fn from(lane: Lane) -> Vector {
        Vector([lane, Lane::NONE, Lane::NONE, Lane::NONE])
    }
}

impl FromIterator<Lane> for Vector {
    /// Takes the first four.
    fn from_iter<I: IntoIterator<Item = Lane>>(lanes: I) -> Vector {
        let mut vector = Vector::EMPTY;
        vector.0.iter_mut().zip(lanes).for_each(|(slot, lane)| *slot = lane);
        vector
    }
}

impl Index<usize> for Vector {
    type Output = Lane;

    fn index(&self, component: usize) -> &Lane {
        &self.0[component]
    }
}

impl IndexMut<usize> for Vector {
    fn index_mut(&mut self, component: usize) -> &mut Lane {
        &mut self.0[component]
    }
}
