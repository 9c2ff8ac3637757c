//! Calls of the program's own functions.

use super::Generator;
use super::effects::Access;
use super::range::{MAX_STEPS, Range};
use super::types::Type;

/// No call may take a function's inlined size past this.
const MAX_SIZE: usize = 700;

#[derive(Clone, Copy, PartialEq)]
pub enum Direction {
    In,
    Out,
    InOut,
}

#[derive(Clone)]
pub struct Function {
    pub name: String,
    pub parameters: Vec<(Direction, Type)>,
    pub result: Option<Type>,
    /// The globals that it uses.
    pub access: Access,
    pub size: usize,
    pub steps: usize,
}

impl Generator {
    pub fn call_for_value(&mut self, ty: &Type, depth: usize) -> Option<String> {
        self.affordable_call(depth, |function| function.result.as_ref() == Some(ty))
    }

    pub fn affordable_call(&mut self, depth: usize, suits: impl Fn(&Function) -> bool) -> Option<String> {
        let turns = self.surroundings.turns();
        let candidates = self.functions.iter().filter(|function| {
            let affordable = self.size + function.size <= MAX_SIZE && self.steps + function.steps * turns <= MAX_STEPS;
            affordable && suits(function) && self.bans.allow(function.access)
        });
        let function = self.random.pick_if_any(candidates)?.clone();
        self.call(&function, depth)
    }

    /// `None` if there are too few variables for its `out` parameters. Each of those gets a different one, as the order
    /// of copying back is undefined, but it may be an `in` argument too, or a global that the function uses.
    pub fn call(&mut self, function: &Function, depth: usize) -> Option<String> {
        self.tracked(|this| {
            let mut arguments = Vec::new();
            for (direction, ty) in &function.parameters {
                arguments.push(match direction {
                    Direction::In => this.argument(ty, Range::Stored, depth),
                    Direction::Out | Direction::InOut => this.target(ty, depth)?,
                });
            }
            this.access.include(function.access);
            this.access.late_reads = 0;
            this.size += function.size;
            this.steps += function.steps * this.surroundings.turns();
            Some(format!("{}({})", function.name, arguments.join(", ")))
        })
        .0
    }
}
