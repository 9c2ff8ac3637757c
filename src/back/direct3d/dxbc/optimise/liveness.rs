//! Finds what the outputs and effects need, component by component. All else is dead, branches and loops included.

use crate::back::direct3d::dxbc::ir::{ALL_COMPONENTS, Id, Mask, Op, Program, components};

/// What an instruction needs beside its operands.
#[derive(Clone, Copy)]
struct Link {
    from: u32,
    mask: Mask,
    next: u32,
}

const END: u32 = u32::MAX;

/// For each instruction, and then for each array, a list of others: the origins of a store or load, the jumps of a
/// loop, or the stores into an array.
pub struct Needs {
    first: Vec<u32>,
    links: Vec<Link>,
    discards: Vec<Id>,
    /// With their ports.
    outputs: Vec<(Id, usize)>,
}

impl Needs {
    pub fn new(program: &Program) -> Needs {
        let count = program.instructions.len();
        let first = vec![END; count + program.arrays.len()];
        let mut needs =
            Needs { first, links: Vec::with_capacity(program.edges.len()), discards: Vec::new(), outputs: Vec::new() };
        program.edges.iter().for_each(|edge| needs.link(edge.to, edge.from, edge.mask));
        let mut loops = Vec::new();
        for (id, instruction) in program.instructions.iter().enumerate() {
            match instruction.op {
                Op::Loop => loops.push(id),
                Op::EndLoop => drop(loops.pop()),
                Op::Break(_) | Op::Continue(_) => {
                    loops.last().into_iter().for_each(|&it| needs.link(it, id, ALL_COMPONENTS))
                }
                Op::ArrayStore { array, .. } => needs.link(count + array as usize, id, ALL_COMPONENTS),
                Op::Discard(_) => needs.discards.push(id),
                Op::Output(port) => needs.outputs.push((id, port as usize)),
                _ => {}
            }
        }
        needs
    }

    fn link(&mut self, to: usize, from: Id, mask: Mask) {
        self.links.push(Link { from: from as u32, mask, next: self.first[to] });
        self.first[to] = self.links.len() as u32 - 1;
    }

    fn of(&self, to: usize) -> impl Iterator<Item = (Id, Mask)> {
        let link = |at: u32| self.links.get(at as usize);
        std::iter::successors(link(self.first[to]), move |earlier| link(earlier.next))
            .map(|it| (it.from as Id, it.mask))
    }
}

/// By instruction.
pub struct Liveness {
    /// The components of its result or effect that are needed.
    pub live: Vec<Mask>,
    /// For a store or load: the components of its register that a load reads, there or later.
    pub carried: Vec<Mask>,
}

impl Liveness {
    /// What the output ports that `is_wanted` picks need. With `has_effects`, also what decides on a `discard`.
    pub fn new(program: &Program, needs: &Needs, is_wanted: impl Fn(usize) -> bool, has_effects: bool) -> Liveness {
        let count = program.instructions.len();
        let liveness = Liveness { live: vec![0; count], carried: vec![0; count] };
        let mut marker =
            Marker { program, needs, liveness, is_array_read: vec![false; program.arrays.len()], pending: Vec::new() };
        needs
            .outputs
            .iter()
            .filter(|&&(_, port)| is_wanted(port))
            .for_each(|&(id, _)| marker.use_result(id, ALL_COMPONENTS));
        needs.discards.iter().filter(|_| has_effects).for_each(|&id| marker.use_result(id, ALL_COMPONENTS));
        while let Some(task) = marker.pending.pop() {
            match task {
                Task::Live(id, mask) => marker.follow_result(id, mask),
                Task::Carried(id, mask) => marker.follow_register(id, mask),
            }
        }
        marker.liveness
    }
}

/// Components that have just been marked, and whose own needs have not.
enum Task {
    Live(Id, Mask),
    Carried(Id, Mask),
}

struct Marker<'p> {
    program: &'p Program,
    needs: &'p Needs,
    liveness: Liveness,
    is_array_read: Vec<bool>,
    pending: Vec<Task>,
}

/// Adds `mask` to `marked`, and returns what is new.
fn mark(marked: &mut Mask, mask: Mask) -> Option<Mask> {
    let new = mask & !*marked;
    *marked |= new;
    (new != 0).then_some(new)
}

impl Marker<'_> {
    fn use_result(&mut self, id: Id, mask: Mask) {
        self.pending.extend(mark(&mut self.liveness.live[id], mask).map(|new| Task::Live(id, new)));
    }

    fn use_register(&mut self, id: Id, mask: Mask) {
        self.pending.extend(mark(&mut self.liveness.carried[id], mask).map(|new| Task::Carried(id, new)));
    }

    fn follow_register(&mut self, id: Id, mask: Mask) {
        let needs = self.needs;
        self.use_result(id, mask & self.program.instructions[id].sources[0].mask());
        needs.of(id).for_each(|(origin, passed)| self.use_register(origin, mask & passed));
    }

    fn follow_result(&mut self, id: Id, mask: Mask) {
        let (program, needs) = (self.program, self.needs);
        let instruction = &program.instructions[id];
        let used = if instruction.op.is_component_wise() { mask } else { ALL_COMPONENTS };
        for source in instruction.sources.iter().filter(|source| source.mask() & used != 0) {
            // Most operands are of one value, which then takes one task.
            if let Some(value) = source.only(used).only_value() {
                self.use_result(value, source.only(used).lanes().fold(0, |mask, lane| mask | 1 << lane.component()));
                continue;
            }
            for lane in components(used).map(|component| source[component]) {
                lane.value().into_iter().for_each(|value| self.use_result(value, 1 << lane.component()));
            }
        }
        if let Some(opener) = program.regions[instruction.region as usize].opener {
            self.use_result(opener, ALL_COMPONENTS);
        }
        let list = match instruction.op {
            Op::Load => return self.use_register(id, mask),
            Op::Loop => id,
            Op::ArrayLoad { array, .. } if !std::mem::replace(&mut self.is_array_read[array as usize], true) => {
                program.instructions.len() + array as usize
            }
            _ => return,
        };
        needs.of(list).for_each(|(effect, _)| self.use_result(effect, ALL_COMPONENTS));
    }
}
