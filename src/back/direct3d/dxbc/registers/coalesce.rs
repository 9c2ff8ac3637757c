//! Turns stores, loads and outputs into moves, and avoids most of those moves: a loaded value stays in the register
//! if nothing overwrites it there too soon, and a stored one is computed into the register if nothing still needs that.

use foldhash::HashMap;

use super::lifetimes::{Lifetimes, Positions, read_for};
use super::{Coalesced, Home};
use crate::back::direct3d::dxbc::ir::{
    ALL_COMPONENTS, Alu, Id, Instruction, Lane, Mask, Op, Program, Vector, components,
};
use crate::back::direct3d::dxbc::optimise::Liveness;

pub(super) const IN_PLACE: [u8; 4] = [0, 1, 2, 3];

pub(super) struct Coalescer {
    pub result: Coalesced,
    lifetimes: Lifetimes,
    /// By virtual register: its components that are taken; and whether it takes no values but its own kind.
    pub taken: Vec<Mask>,
    pub is_reserved: Vec<bool>,
    /// By a web's first member: its register. By that register: when each component was last read or written.
    web_registers: HashMap<Id, Id>,
    last_access: HashMap<Id, Positions>,
    /// By register and lane: a copy of the lane there. By lane: the register of its latest copy.
    pub copies: HashMap<(Id, Lane), Lane>,
    pub latest_copies: HashMap<Lane, Id>,
    pub is_closed: Vec<bool>,
    /// The instruction being looked at, and the last jump before it.
    pub position: Id,
    last_jump: Id,
}

pub fn coalesce(program: Program, liveness: Liveness) -> Coalesced {
    let (count, lifetimes) = (program.instructions.len(), Lifetimes::new(&program, &liveness));
    let homes = (0..count).map(|register| Home { register, components: IN_PLACE }).collect();
    let is_reserved = program.instructions.iter().map(|it| matches!(it.op, Op::Read(_) | Op::Output(_))).collect();
    let mut coalescer = Coalescer {
        lifetimes,
        taken: liveness.live.clone(),
        is_reserved,
        web_registers: HashMap::default(),
        last_access: HashMap::default(),
        copies: HashMap::default(),
        latest_copies: HashMap::default(),
        is_closed: vec![false; program.regions.len()],
        position: 0,
        last_jump: 0,
        result: Coalesced { program, order: Vec::with_capacity(count), live: liveness.live, homes },
    };
    (0..count).for_each(|id| coalescer.visit(id));
    coalescer.result
}

impl Coalescer {
    fn visit(&mut self, id: Id) {
        let Instruction { op, mut sources, region, .. } = self.result.program.instructions[id];
        self.position = id;
        if let Op::Else | Op::EndIf | Op::EndLoop = op {
            self.is_closed[region as usize] = true;
            let opener = self.result.program.regions[region as usize].opener;
            return self.result.order.extend(opener.filter(|&opener| self.result.live[opener] != 0).map(|_| id));
        }
        if self.result.live[id] == 0 {
            return;
        }
        sources.iter().flat_map(|source| source.lanes()).for_each(|lane| self.note_read(lane));
        match op {
            Op::Read(_) => return,
            Op::Load => return self.load(id),
            Op::Store => return self.store(id, sources[0]),
            Op::Output(_) => return self.output(id, sources[0]),
            Op::ArrayStore { .. } => return self.store_in_array(op, sources[0], sources[1]),
            Op::Break(_) | Op::Continue(_) => self.last_jump = id,
            _ => {}
        }
        for source in sources.iter_mut().filter(|source| **source != Vector::EMPTY) {
            *source = self.gather(*source);
        }
        self.result.program.instructions[id].sources = sources;
        self.result.order.push(id);
    }

    fn note_read(&mut self, lane: Lane) {
        let Some((value, component)) = read_for(&self.result.program, lane) else { return };
        let home = self.result.homes[value];
        if self.is_reserved[home.register]
            && let Some(positions) = self.last_access.get_mut(&home.register)
        {
            positions[usize::from(home.components[component])] = self.position as u32;
        }
    }

    /// Adds an instruction, which is not yet in the order, with a virtual register of its own.
    pub(super) fn add(&mut self, op: Op, sources: [Vector; 2], live: Mask) -> Id {
        let Coalesced { program, homes, .. } = &mut self.result;
        let (id, sources) = (program.instructions.len(), [sources[0], sources[1], Vector::EMPTY]);
        program.instructions.push(Instruction { op, sources, saturates: false, ..program.instructions[self.position] });
        homes.push(Home { register: id, components: IN_PLACE });
        self.result.live.push(live);
        self.taken.push(live);
        self.is_reserved.push(false);
        id
    }

    /// Appends a move of each lane of the legal operand `source` to the same component of `register`.
    pub(super) fn copy(&mut self, source: Vector, register: Id) -> Id {
        let copy = self.add(Op::Alu(Alu::Move), [source, Vector::EMPTY], source.mask());
        self.result.homes[copy].register = register;
        self.result.order.push(copy);
        copy
    }

    /// The register of a store or load. It is also a value: what that register holds.
    fn web_register(&mut self, member: Id) -> Id {
        let web = self.lifetimes.webs[member];
        self.web_registers.get(&web).copied().unwrap_or_else(|| {
            let register = self.add(Op::Load, [Vector::EMPTY; 2], ALL_COMPONENTS);
            self.is_reserved[register] = true;
            self.web_registers.insert(web, register);
            self.last_access.insert(register, [0; 4]);
            register
        })
    }

    fn load(&mut self, id: Id) {
        let (register, live) = (self.web_register(id), self.result.live[id]);
        let (last_use, next_store) = (self.lifetimes.last_use[id], self.lifetimes.next_store[id]);
        if components(live).all(|component| last_use[component] <= next_store[component]) {
            self.result.homes[id].register = register;
            return;
        }
        let held = Vector::of(register, 4).only(live);
        held.lanes().for_each(|lane| self.note_read(lane));
        let instruction = &mut self.result.program.instructions[id];
        (instruction.op, instruction.sources[0]) = (Op::Alu(Alu::Move), held);
        self.result.order.push(id);
    }

    /// Whether `value` has a virtual register all to itself, and so can move to another.
    pub(super) fn is_alone(&self, value: Id) -> bool {
        self.result.homes[value].register == value
            && !self.is_reserved[value]
            && self.taken[value] == self.result.live[value]
    }

    /// The value that could be computed straight into the components of another register that `part` goes to.
    fn redirectable(&self, part: Vector) -> Option<Id> {
        let (value, instructions) = (part.only_value()?, &self.result.program.instructions);
        let read = part.lanes().fold(0, |mask: Mask, lane| mask | 1 << lane.component());
        let is_one_to_one = read == self.result.live[value] && read.count_ones() as usize == part.len();
        let is_always_stored =
            instructions[value].region == instructions[self.position].region && self.last_jump <= value;
        (is_one_to_one && is_always_stored && self.is_alone(value) && !part.lanes().any(Lane::is_modified))
            .then_some(value)
    }

    fn redirect(&mut self, value: Id, part: Vector, register: Id) {
        let home = &mut self.result.homes[value];
        home.register = register;
        components(part.mask()).for_each(|target| home.components[part[target].component()] = target as u8);
    }

    fn store(&mut self, id: Id, mut lanes: Vector) {
        let register = self.web_register(id);
        for component in components(lanes.mask()) {
            if self.location(lanes[component]) == Some((register, component)) && !lanes[component].is_modified() {
                lanes[component] = Lane::NONE;
            }
        }
        // What comes from the register itself must be read before any of it is overwritten.
        let own = lanes.map(|lane| if self.reads_from(lane, register) { lane } else { Lane::NONE });
        if own != Vector::EMPTY {
            let gathered = self.gather(own);
            self.copy(gathered, register);
        }
        let (accessed, next_store) = (self.last_access[&register], self.lifetimes.next_store[id]);
        let mut rest = lanes.only(!own.mask());
        while let Some(part) = self.take_part(&mut rest) {
            let is_free_meanwhile = |&value: &Id| {
                components(part.mask()).all(|target| {
                    let last_use = self.lifetimes.last_use[value][part[target].component()];
                    accessed[target] <= value as u32 && last_use <= next_store[target]
                })
            };
            match self.redirectable(part).filter(is_free_meanwhile) {
                Some(value) => self.redirect(value, part, register),
                None => drop(self.copy(part, register)),
            }
        }
        Vector::of(register, 4).only(self.result.live[id]).lanes().for_each(|lane| self.note_read(lane));
    }

    fn reads_from(&self, lane: Lane, register: Id) -> bool {
        read_for(&self.result.program, lane).is_some_and(|(value, _)| self.result.homes[value].register == register)
    }

    /// An output register cannot be read, so only a value with no other use is computed there.
    fn output(&mut self, id: Id, mut lanes: Vector) {
        let whole = lanes;
        while let Some(part) = self.take_part(&mut lanes) {
            let has_no_other_use = |&value: &Id| {
                let is_last = self.lifetimes.last_use[value].iter().all(|&last| last <= id as u32);
                let uses_here = whole.lanes().filter(|lane| lane.value() == Some(value)).count();
                self.lifetimes.first_user[value] == id as u32 && is_last && uses_here == part.len()
            };
            match self.redirectable(part).filter(has_no_other_use) {
                Some(value) => self.redirect(value, part, id),
                None => drop(self.copy(part, id)),
            }
        }
    }

    fn store_in_array(&mut self, op: Op, index: Vector, mut lanes: Vector) {
        while let Some(part) = self.take_part(&mut lanes) {
            let store = self.add(op, [index, part], part.mask());
            self.result.order.push(store);
        }
    }
}
