//! Appends instructions, and optimises as it does: it folds constants, applies identities, and reuses an equal
//! value that is still in reach. Copies never arise, since an operand names the origin of each component.

mod arithmetic;
mod arrays;
mod fold;
mod identities;

use foldhash::HashMap;

use super::ir::{Alu, Id, Instruction, Lane, Op, Program, ReadOnly, Region, Test, Vector};
use arrays::StoredConstants;

pub struct Builder {
    pub program: Program,
    /// The regions that are open, innermost last, and by region whether it is.
    open: Vec<u32>,
    is_open: Vec<bool>,
    /// What has been computed: component by component, and for the other pure operations as a whole.
    known_lanes: HashMap<(Alu, [Lane; 3]), Lane>,
    known_values: HashMap<(Op, [Vector; 3]), Id>,
    known_registers: HashMap<(ReadOnly, Lane), Id>,
    stored_constants: StoredConstants,
}

fn padded<const N: usize>(given: [Vector; N]) -> [Vector; 3] {
    std::array::from_fn(|at| given.get(at).copied().unwrap_or(Vector::EMPTY))
}

impl Builder {
    pub fn with_capacity(instructions: usize) -> Builder {
        Builder {
            program: Program::with_capacity(instructions),
            open: vec![0],
            is_open: vec![true],
            known_lanes: HashMap::with_capacity_and_hasher(2 * instructions, Default::default()),
            known_values: HashMap::default(),
            known_registers: HashMap::default(),
            stored_constants: StoredConstants::default(),
        }
    }

    /// Appends an instruction exactly as given.
    pub fn push<const N: usize>(&mut self, op: Op, sources: [Vector; N]) -> Id {
        let is_varying = matches!(op, Op::Read(ReadOnly::Input(_)) | Op::Load | Op::ArrayLoad { .. })
            || sources.iter().any(|&source| self.is_varying(source));
        let region = self.open[self.open.len() - 1];
        self.program.instructions.push(Instruction {
            op,
            sources: padded(sources),
            region,
            is_varying,
            saturates: false,
        });
        self.program.instructions.len() - 1
    }

    pub fn is_varying(&self, vector: Vector) -> bool {
        vector.0.iter().filter_map(|lane| lane.value()).any(|value| self.program.instructions[value].is_varying)
    }

    /// Whether `value` is computed on every way here.
    fn is_in_reach(&self, value: Id) -> bool {
        self.is_open[self.program.instructions[value].region as usize]
    }

    /// The result of an operation without effects that is not [`Op::Alu`].
    pub fn pure<const N: usize>(&mut self, op: Op, sources: [Vector; N], size: usize) -> Vector {
        let key = (op, padded(sources));
        let known = self.known_values.get(&key).copied().filter(|&value| self.is_in_reach(value));
        let value = known.unwrap_or_else(|| {
            let value = self.push(op, sources);
            self.known_values.insert(key, value);
            value
        });
        Vector::of(value, size)
    }

    /// The four components of a register that the shader only reads, `index` registers further on.
    pub fn read(&mut self, register: ReadOnly, index: Option<Lane>) -> Vector {
        let key = (register, index.unwrap_or(Lane::NONE));
        let known = self.known_registers.get(&key).copied().filter(|&value| self.is_in_reach(value));
        let value = known.unwrap_or_else(|| {
            let index = self.in_temporary(index);
            let value = self.push(Op::Read(register), [index]);
            if index == Vector::EMPTY {
                self.program.instructions[value].region = 0;
            }
            self.known_registers.insert(key, value);
            value
        });
        Vector::of(value, 4)
    }

    /// An index as an operand. Only a temporary register can be one.
    pub fn in_temporary(&mut self, index: Option<Lane>) -> Vector {
        let Some(index) = index else { return Vector::EMPTY };
        match index.value().map(|value| self.program.instructions[value].op) {
            None | Some(Op::Read(_)) => self.alu(Alu::Move, [index.into()]),
            Some(_) => index.into(),
        }
    }

    /// `op` on each component. A scalar operand stands for itself in every component.
    pub fn alu<const N: usize>(&mut self, op: Alu, sources: [Vector; N]) -> Vector {
        let size = sources.iter().map(|source| source.len()).max().unwrap_or(0);
        let sources = padded(sources.map(|it| if it[1] == Lane::NONE { Vector::splat(it[0], size) } else { it }));
        self.component_wise(op, &sources, size)
    }

    fn component_wise(&mut self, op: Alu, sources: &[Vector; 3], size: usize) -> Vector {
        let operands = |at: usize| sources.map(|source| source[at]);
        let key = |at: usize| match operands(at) {
            [a, b, c] if op.commutes() && b < a => (op, [b, a, c]),
            in_order => (op, in_order),
        };
        let mut result = Vector::EMPTY;
        for at in 0..size {
            result[at] = self.simplified(op, operands(at)).unwrap_or(Lane::NONE);
        }
        let open = (0..size).filter(move |&at| result[at] == Lane::NONE);
        let mut reused = result;
        let is_known = open.clone().all(|at| {
            let known = self.known_lanes.get(&key(at)).filter(|it| it.value().is_some_and(|it| self.is_in_reach(it)));
            known.map(|&lane| reused[at] = lane).is_some()
        });
        if is_known {
            return reused;
        }
        // One instruction computes all that is left, and each different component once.
        let (value, mut distinct, mut count) = (self.program.instructions.len(), [Vector::EMPTY; 3], 0);
        for at in open {
            let wanted = operands(at);
            let component = (0..count).find(|&earlier| distinct.map(|it| it[earlier]) == wanted).unwrap_or_else(|| {
                distinct.iter_mut().zip(wanted).for_each(|(source, lane)| source[count] = lane);
                self.known_lanes.insert(key(at), Lane::of(value, count));
                count += 1;
                count - 1
            });
            result[at] = Lane::of(value, component);
        }
        self.push(Op::Alu(op), distinct);
        result
    }

    fn simplified(&mut self, op: Alu, operands: [Lane; 3]) -> Option<Lane> {
        if op == Alu::Move || operands.iter().any(|lane| lane.value().is_some()) {
            return self.identity(op, operands);
        }
        let bits = operands.map(|lane| self.program.bits(lane).unwrap_or(0));
        Some(self.program.literal(fold::fold(op, bits)))
    }

    /// The number of regions around the next instruction, apart from the program itself.
    pub fn depth(&self) -> usize {
        self.open.len() - 1
    }

    pub fn open_if(&mut self, condition: Lane) {
        let (condition, test) = self.condition(condition);
        let opener = self.push(Op::If(test), [condition.into()]);
        self.open_region(Some(opener));
    }

    pub fn open_else(&mut self) {
        let opener = self.close_region(Op::Else);
        self.open_region(opener);
    }

    pub fn open_loop(&mut self) {
        let opener = self.push(Op::Loop, []);
        self.open_region(Some(opener));
    }

    fn open_region(&mut self, opener: Option<Id>) {
        self.stored_constants.forget();
        self.open.push(self.program.regions.len() as u32);
        self.is_open.push(true);
        self.program.regions.push(Region { opener });
    }

    /// Ends the innermost region with `marker`, and returns the instruction that it belongs to.
    pub fn close_region(&mut self, marker: Op) -> Option<Id> {
        self.push(marker, []);
        self.stored_constants.forget();
        let region = self.open.pop()? as usize;
        self.is_open[region] = false;
        self.program.regions[region].opener
    }

    /// Appends the jump that `op` makes of a test, to be taken if `condition` holds.
    pub fn jump_if(&mut self, op: fn(Test) -> Op, condition: Lane) {
        if condition == Lane::TRUE {
            self.push(op(Test::NonZero), []);
        } else if !condition.is_zero() {
            let (condition, test) = self.condition(condition);
            self.push(op(test), [condition.into()]);
        }
    }
}
