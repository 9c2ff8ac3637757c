//! Linear scan over components: gives each virtual register components of a temporary one, and writes the
//! instructions out with those.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::Coalesced;
use super::lifetimes::{OpenLoops, Positions, read_for};
use super::tables::{Columns, Corner};
use crate::back::direct3d::dxbc::ir::{ALL_COMPONENTS, Id, Lane, Mask, Op, ReadOnly, Vector, components};
use crate::back::direct3d::dxbc::machine::{self, Operand, Register};

/// When a virtual register is first written, and until when each component is needed.
#[derive(Clone, Copy)]
struct Lifetime {
    start: u32,
    ends: Positions,
    used: Mask,
}

/// A temporary register, and which of its components stands for each of a virtual one's.
#[derive(Clone, Copy, Default)]
struct Assignment {
    register: u32,
    components: [u8; 4],
}

/// The temporary registers, and what is free in them.
#[derive(Default)]
struct Temporaries {
    free: Vec<Mask>,
    /// For one to four components: a bit for each register that has that many free.
    with_room: [Vec<u64>; 4],
}

impl Temporaries {
    fn set_free(&mut self, register: usize, free: Mask) {
        self.free[register] = free;
        for (words, count) in self.with_room.iter_mut().zip(1..) {
            let word = &mut words[register / 64];
            *word = *word & !(1 << (register % 64)) | u64::from(free.count_ones() >= count) << (register % 64);
        }
    }

    /// Takes a component for each one in `used`, in the lowest register with room.
    fn take(&mut self, used: Mask) -> Assignment {
        let words = &self.with_room[used.count_ones() as usize - 1];
        let lowest = words.iter().position(|&word| word != 0).map(|at| 64 * at + words[at].trailing_zeros() as usize);
        let register = lowest.unwrap_or_else(|| {
            self.free.push(ALL_COMPONENTS);
            self.with_room.iter_mut().for_each(|words| words.resize(self.free.len().div_ceil(64), 0));
            self.free.len() - 1
        });
        let (mut assignment, mut free) =
            (Assignment { register: register as u32, components: [0; 4] }, self.free[register]);
        for component in components(used) {
            assignment.components[component] = free.trailing_zeros() as u8;
            free &= free - 1;
        }
        self.set_free(register, free);
        assignment
    }
}

/// Gives up, with a count past `most`, as soon as more temporary registers than that are needed.
pub fn allocate(coalesced: &Coalesced, is_precise: impl Fn(Id) -> bool, most: u32) -> machine::Program {
    let lifetimes = lifetimes(coalesced);
    let (mut temporaries, mut releases) = (Temporaries::default(), BinaryHeap::new());
    let mut writer = Writer {
        coalesced,
        assignments: vec![Assignment::default(); lifetimes.len()],
        arrays: vec![None; coalesced.program.arrays.len()],
        tables: vec![None; coalesced.program.tables.len()],
        columns: Columns::default(),
        program: machine::Program::with_capacity(coalesced.order.len()),
    };
    for (&id, position) in coalesced.order.iter().zip(0..) {
        let register = coalesced.homes[id].register;
        let Lifetime { start, ends, used } = lifetimes[register];
        if start == position {
            // An instruction reads its operands before it writes, so it may take their components.
            while let Some(&Reverse((_, register, component))) =
                releases.peek().filter(|it: &&Reverse<(u32, u32, u8)>| it.0.0 <= position)
            {
                temporaries.set_free(register as usize, temporaries.free[register as usize] | 1 << component);
                releases.pop();
            }
            let assignment = temporaries.take(used);
            releases
                .extend(components(used).map(|it| Reverse((ends[it], assignment.register, assignment.components[it]))));
            writer.assignments[register] = assignment;
            writer.program.temporaries = temporaries.free.len() as u32;
            if writer.program.temporaries > most {
                break;
            }
        }
        writer.instruction(id, is_precise(id));
    }
    writer.program
}

fn lifetimes(Coalesced { program, order, live, homes }: &Coalesced) -> Vec<Lifetime> {
    let mut lifetimes = vec![Lifetime { start: u32::MAX, ends: [0; 4], used: 0 }; homes.len()];
    let mut loops = OpenLoops::new(order.iter().map(|&id| program.instructions[id].op));
    for (&id, position) in order.iter().zip(0..) {
        let instruction = &program.instructions[id];
        loops.pass(instruction.op);
        let is_temporary =
            instruction.op.has_result() && !matches!(program.instructions[homes[id].register].op, Op::Output(_));
        let written = components(if is_temporary { live[id] } else { 0 }).map(|component| (id, component));
        for (value, component) in written.chain(instruction.lanes().filter_map(|lane| read_for(program, lane))) {
            let (lifetime, component) =
                (&mut lifetimes[homes[value].register], usize::from(homes[value].components[component]));
            lifetime.start = lifetime.start.min(position);
            lifetime.ends[component] = loops.needed_until(lifetime.start, position).max(lifetime.ends[component]);
            lifetime.used |= 1 << component;
        }
    }
    lifetimes
}

struct Writer<'c> {
    coalesced: &'c Coalesced,
    /// By virtual register.
    assignments: Vec<Assignment>,
    /// For each array and table that is used: its number, and where it starts in the immediate constant buffer.
    arrays: Vec<Option<u32>>,
    tables: Vec<Option<Corner>>,
    columns: Columns,
    program: machine::Program,
}

impl Writer<'_> {
    fn instruction(&mut self, id: Id, is_precise: bool) {
        let instruction = &self.coalesced.program.instructions[id];
        let result = Vector::of(id, 4).only(if instruction.op.has_result() { self.coalesced.live[id] } else { 0 });
        let (mut destination, mut sources) =
            (self.operand(result), instruction.sources.map(|source| self.operand(source)));
        match instruction.op {
            Op::ArrayLoad { array, register } => {
                sources[0] = self.element(array, register, instruction.sources[0][0], result.mask())
            }
            Op::ArrayStore { array, register } => {
                destination = self.element(array, register, instruction.sources[0][0], instruction.sources[1].mask());
                sources = [sources[1], Operand::NONE, Operand::NONE];
            }
            _ => {}
        }
        let op = if let Op::ArrayLoad { .. } | Op::ArrayStore { .. } = instruction.op {
            machine::MOVE
        } else {
            instruction.op
        };
        let (saturates, results) = (instruction.saturates, result.mask());
        self.program.push(machine::Instruction { op, destination, sources, results, saturates, is_precise });
    }

    /// The temporary register and component of an index.
    fn index(&self, lane: Lane) -> Option<(u16, u8)> {
        let home = self.coalesced.homes[lane.value()?];
        let assignment = self.assignments[home.register];
        Some((assignment.register as u16, assignment.components[usize::from(home.components[lane.component()])]))
    }

    fn element(&mut self, array: u32, register: u32, index: Lane, mask: Mask) -> Operand {
        let array = *self.arrays[array as usize].get_or_insert_with(|| {
            self.program.arrays.push(self.coalesced.program.arrays[array as usize]);
            self.program.arrays.len() as u32 - 1
        });
        Operand { index: self.index(index), ..Operand::new(Register::Array { array, register }, components(mask)) }
    }

    fn operand(&mut self, lanes: Vector) -> Operand {
        let Coalesced { program, homes, .. } = self.coalesced;
        let Some(first) = lanes.lanes().next() else { return Operand::NONE };
        let Some(value) = first.value() else {
            return self.program.literal(lanes.lanes().filter_map(|lane| program.bits(lane)));
        };
        let owner = &program.instructions[homes[value].register];
        let component =
            |lane: Lane| lane.value().map_or(0, |value| usize::from(homes[value].components[lane.component()]));
        let ((register, first_component), index) = match owner.op {
            Op::Read(read_only) => (self.read_only(read_only), self.index(owner.sources[0][0])),
            Op::Output(port) => ((Register::Output(port), 0), None),
            _ => {
                let Assignment { register, components } = self.assignments[homes[value].register];
                let components = lanes.lanes().map(|lane| components[component(lane)].into());
                return Operand {
                    modifier: first.modifier(),
                    ..Operand::new(Register::Temporary(register), components)
                };
            }
        };
        let components = lanes.lanes().map(|lane| first_component + component(lane));
        Operand { modifier: first.modifier(), index, ..Operand::new(register, components) }
    }

    /// The register, and the component at which the value starts in it.
    fn read_only(&mut self, register: ReadOnly) -> (Register, usize) {
        match register {
            ReadOnly::Input(port) => (Register::Input(port), 0),
            ReadOnly::Buffer { buffer, register } => (Register::Buffer { buffer, register }, 0),
            ReadOnly::Table { table, register } => {
                let corner = *self.tables[table as usize].get_or_insert_with(|| {
                    self.columns.place(&self.coalesced.program.tables[table as usize], &mut self.program.table)
                });
                (Register::Table(corner.register + register), corner.component)
            }
        }
    }
}
