//! From values to registers: first virtual ones, so that each operand lies in one, then Direct3D's own.

mod allocate;
mod coalesce;
mod gather;
mod lifetimes;
mod tables;

pub use allocate::allocate;
pub use coalesce::coalesce;

use super::ir::{Id, Mask, Program};

/// Where a value lies.
#[derive(Clone, Copy)]
struct Home {
    /// A virtual register has the id of the value that first had it, be that an output or a register that is only read.
    register: Id,
    /// By component of the value.
    components: [u8; 4],
}

/// A program in which every operand lies in one virtual register, and has one modifier.
pub struct Coalesced {
    program: Program,
    /// The instructions that are left, in order. Stores, loads and outputs have become moves, or nothing.
    order: Vec<Id>,
    live: Vec<Mask>,
    homes: Vec<Home>,
}
