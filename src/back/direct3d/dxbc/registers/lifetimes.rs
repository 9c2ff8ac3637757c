//! What coalescing must know in advance: which stores and loads share a register, and how long each value is needed.

use crate::back::direct3d::dxbc::ir::{Id, Lane, Op, Program, components};
use crate::back::direct3d::dxbc::optimise::Liveness;

/// A position in the list for each component.
pub(super) type Positions = [u32; 4];

/// The loops that are open at a point of a walk through the list.
pub(super) struct OpenLoops {
    /// The start and end of each loop, in order of the start; and which of them are open, outermost first.
    extents: Vec<(u32, u32)>,
    next: usize,
    open: Vec<(u32, u32)>,
}

impl OpenLoops {
    pub fn new(ops: impl Iterator<Item = Op>) -> OpenLoops {
        let (mut extents, mut open) = (Vec::new(), Vec::new());
        for (op, position) in ops.zip(0..) {
            match op {
                Op::Loop => {
                    open.push(extents.len());
                    extents.push((position, position));
                }
                Op::EndLoop => open.pop().into_iter().for_each(|it| extents[it].1 = position),
                _ => {}
            }
        }
        OpenLoops { extents, next: 0, open: Vec::new() }
    }

    /// Call it with each operation in order.
    pub fn pass(&mut self, op: Op) {
        match op {
            Op::Loop => {
                self.open.push(self.extents[self.next]);
                self.next += 1;
            }
            Op::EndLoop => drop(self.open.pop()),
            _ => {}
        }
    }

    /// Until when something that exists from `start` is needed for a use at `position`: in a loop that it comes
    /// into from outside, the next iteration needs it too.
    pub fn needed_until(&self, start: u32, position: u32) -> u32 {
        self.open.get(self.open.partition_point(|&(first, _)| first < start)).map_or(position, |&(_, last)| last)
    }
}

/// By instruction.
pub(super) struct Lifetimes {
    /// For a store or load: the first of those that share its register.
    pub webs: Vec<Id>,
    /// For a store or load: the next store into that register.
    pub next_store: Vec<Positions>,
    pub last_use: Vec<Positions>,
    /// The first instruction that uses it.
    pub first_user: Vec<u32>,
}

fn find(webs: &mut [Id], mut id: Id) -> Id {
    while webs[id] != id {
        webs[id] = webs[webs[id]];
        id = webs[id];
    }
    id
}

impl Lifetimes {
    pub fn new(program: &Program, liveness: &Liveness) -> Lifetimes {
        let count = program.instructions.len();
        let mut webs: Vec<Id> = (0..count).collect();
        for edge in program.edges.iter().filter(|edge| liveness.carried[edge.to] & edge.mask != 0) {
            let [a, b] = [edge.to, edge.from].map(|id| find(&mut webs, id));
            webs[a.max(b)] = a.min(b);
        }
        // The entry of a web's first member serves as its running state, and is final when the walk gets there.
        let mut next_store = vec![[u32::MAX; 4]; count];
        for id in (0..count).rev().filter(|&id| liveness.carried[id] != 0) {
            let web = find(&mut webs, id);
            (webs[id], next_store[id]) = (web, next_store[web]);
            if id != web && program.instructions[id].op == Op::Store {
                components(liveness.live[id]).for_each(|component| next_store[web][component] = id as u32);
            }
        }
        let mut lifetimes =
            Lifetimes { webs, next_store, last_use: vec![[0; 4]; count], first_user: vec![u32::MAX; count] };
        let mut loops = OpenLoops::new(program.instructions.iter().map(|instruction| instruction.op));
        for (id, instruction) in program.instructions.iter().enumerate() {
            loops.pass(instruction.op);
            for lane in instruction.lanes().filter(|_| liveness.live[id] != 0) {
                if let Some((value, component)) = read_for(program, lane) {
                    let last = &mut lifetimes.last_use[value][component];
                    *last = loops.needed_until(value as u32, id as u32).max(*last);
                    lifetimes.first_user[value] = lifetimes.first_user[value].min(id as u32);
                }
            }
        }
        lifetimes
    }
}

/// The value and component that an instruction reads from a temporary register to get `lane`: itself, or its index.
pub(super) fn read_for(program: &Program, lane: Lane) -> Option<(Id, usize)> {
    let instruction = &program.instructions[lane.value()?];
    let read = if let Op::Read(_) = instruction.op { instruction.sources[0][0] } else { lane };
    Some((read.value()?, read.component()))
}
