//! An interpreter of Direct3D 11 shader model 5.0 bytecode (Direct3D 11.3 Functional Specification, chapter 22).
//!
//! It is stricter than a driver: whatever Direct3D leaves undefined, such as a component that was never written or an
//! index out of range, is a fault.

mod arithmetic;
mod bindings;
mod container;
mod decode;
mod flow;
mod lookups;
mod opcodes;
mod registers;
mod stages;

use std::collections::HashMap;

use super::Fault;
use super::lanes::Mask;
use bindings::Bindings;
use decode::Code;
pub use stages::draw;

/// The most instructions that one run executes.
const STEP_BUDGET: u64 = 2_000_000;

/// Four components, each in four invocations; `None` where it was never written.
type Register = [[Option<u32>; 4]; 4];

const UNWRITTEN: Register = [[None; 4]; 4];

/// The most registers that one stage passes to the next.
const STAGE_REGISTERS: usize = 32;

/// One run of a shader, for four invocations.
struct Machine<'r> {
    code: &'r Code,
    bindings: &'r Bindings,
    inputs: Vec<Register>,
    outputs: Vec<Register>,
    depth: Register,
    coverage: Register,
    temporaries: Vec<Register>,
    arrays: HashMap<u32, Vec<Register>>,
    /// For a geometry shader: the outputs at each `emit`, and the invocations that ran it.
    emitted: Vec<(Mask, Vec<Register>)>,
    active: Mask,
    discarded: Mask,
}
