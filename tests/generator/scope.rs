//! The variables in scope, and which of them hold a value.

use super::effects::Variables;
use super::types::Type;

#[derive(Clone, Copy, PartialEq)]
pub enum State {
    Writable,
    ReadOnly,
    /// A uniform that holds a matrix. A harness may fill those with fractions, so its floats are rounded as they are read.
    Fractional,
    /// A read-only `int` that stays at or above 0, and below this in its loop's body.
    Counter(usize),
    /// It hides outer variables of its name, but must be assigned before it is read.
    Undefined,
}

#[derive(Clone)]
pub struct Variable {
    pub name: String,
    pub ty: Type,
    pub state: State,
    pub bit: Variables,
}

#[derive(Default)]
pub struct Scope {
    variables: Vec<Variable>,
    block_starts: Vec<usize>,
    names_made: usize,
}

/// Stands for the digest, which only `note` touches.
pub const DIGEST: Variables = 1;

impl Scope {
    pub fn enter(&mut self) {
        self.block_starts.push(self.variables.len());
    }

    pub fn leave(&mut self) {
        self.variables.truncate(self.block_start());
        self.block_starts.pop();
    }

    pub fn fresh_name(&mut self, prefix: &str) -> String {
        self.names_made += 1;
        format!("{prefix}{}", self.names_made)
    }

    pub fn declare(&mut self, name: &str, ty: &Type, state: State) {
        let bit = DIGEST << (1 + self.variables.len());
        self.variables.push(Variable { name: name.to_owned(), ty: ty.clone(), state, bit });
    }

    /// The variables that are not hidden and hold a value.
    pub fn readable(&self) -> impl Iterator<Item = &Variable> {
        let hidden = |at: usize| self.variables[at + 1..].iter().any(|later| later.name == self.variables[at].name);
        let visible = (0..self.variables.len()).filter(move |&at| !hidden(at)).map(|at| &self.variables[at]);
        visible.filter(|variable| variable.state != State::Undefined)
    }

    /// The variables of enclosing blocks whose names the current block may declare again.
    pub fn shadowable(&self) -> impl Iterator<Item = &Variable> {
        let (outer, own) = self.variables.split_at(self.block_start());
        outer.iter().filter(move |variable| own.iter().all(|taken| taken.name != variable.name))
    }

    pub fn current_block(&mut self) -> &mut [Variable] {
        let start = self.block_start();
        &mut self.variables[start..]
    }

    pub fn everything(&self) -> Variables {
        self.variables.iter().fold(DIGEST, |all, variable| all | variable.bit)
    }

    fn block_start(&self) -> usize {
        self.block_starts.last().copied().unwrap_or(0)
    }
}
