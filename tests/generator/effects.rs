//! Keeps side effects to where their order is defined.
//!
//! Operands are generated from left to right, and each bans those after it from the variables that they could clash on.

use super::Generator;
use super::range::Range;
use super::types::Type;

/// One bit for each variable in scope.
pub type Variables = u128;

#[derive(Clone, Copy, Default)]
pub struct Access {
    pub reads: Variables,
    pub writes: Variables,
    /// Reads that Mesa puts off until the value is used, so that it would see a later argument's write. Only calls
    /// and assignments make it take the value at once.
    pub late_reads: Variables,
}

#[derive(Clone, Copy, Default)]
pub struct Bans {
    pub reads: Variables,
    pub writes: Variables,
}

impl Access {
    pub fn read(&mut self, variables: Variables) {
        self.reads |= variables;
        self.late_reads |= variables;
    }

    pub fn include(&mut self, other: Access) {
        self.reads |= other.reads;
        self.writes |= other.writes;
        self.late_reads |= other.late_reads;
    }
}

impl Bans {
    pub fn allow(self, access: Access) -> bool {
        self.reads & access.reads == 0 && self.writes & access.writes == 0
    }

    /// For operands that may be evaluated in any order, such as those of `+`.
    pub fn after_unordered(&mut self, earlier: Access) {
        self.reads |= earlier.writes;
        self.writes |= earlier.reads | earlier.writes;
    }

    /// For operands that are evaluated from left to right and used afterwards, such as arguments.
    pub fn after_ordered(&mut self, earlier: Access) {
        self.writes |= earlier.late_reads;
    }
}

impl Generator {
    /// Also returns what `generate` used. The bans that it adds end with it.
    pub fn tracked<T>(&mut self, generate: impl FnOnce(&mut Self) -> T) -> (T, Access) {
        let (before, bans) = (std::mem::take(&mut self.access), self.bans);
        let result = generate(self);
        let own = self.access;
        self.access.include(before);
        self.bans = bans;
        (result, own)
    }

    pub fn operand(&mut self, ty: &Type, range: Range, depth: usize) -> String {
        let (text, access) = self.tracked(|this| this.expression(ty, range, depth));
        self.bans.after_unordered(access);
        text
    }

    pub fn argument(&mut self, ty: &Type, range: Range, depth: usize) -> String {
        let (text, access) = self.tracked(|this| this.expression(ty, range, depth));
        self.bans.after_ordered(access);
        text
    }
}
