//! Variables and their parts: fields, swizzles and subscripts that stay in range.

use super::Generator;
use super::effects::Variables;
use super::range::Range::{Small, Stored};
use super::scope::State;
use super::types::{INT, Scalar, Type};

impl Generator {
    pub fn read(&mut self, ty: &Type) -> Option<String> {
        let allowed = self.scope.readable().filter(|variable| {
            variable.bit & self.bans.reads == 0 && !(variable.state == State::Fractional && ty.has_matrix())
        });
        let variable = self.random.pick_if_any(allowed.filter(|variable| variable.ty.contains(ty)))?.clone();
        self.access.read(variable.bit);
        self.bans.writes |= variable.bit;
        let depth = usize::from(self.random.percent(20));
        let outer = std::mem::replace(&mut self.reads_uniform, variable.name.starts_with('u'));
        let part = variable.name + &self.path(&variable.ty, ty, depth);
        self.reads_uniform = outer;
        let needs_rounding = variable.state == State::Fractional && ty.scalar() == Some(Scalar::Float);
        Some(if needs_rounding { format!("floor({part})") } else { part })
    }

    pub fn can_write(&self, ty: &Type) -> bool {
        self.scope.readable().any(|variable| self.is_free(variable.state, variable.bit) && variable.ty.contains(ty))
    }

    fn is_free(&self, state: State, bit: Variables) -> bool {
        state == State::Writable && bit & (self.bans.reads | self.bans.writes) == 0
    }

    /// An l-value. The operands that follow it may read its variable, but not write to it or to its indices.
    pub fn target(&mut self, ty: &Type, depth: usize) -> Option<String> {
        self.target_banning(ty, depth, 0)
    }

    /// An l-value whose subscripts write nothing.
    pub fn pure_target(&mut self, ty: &Type) -> Option<String> {
        self.target_banning(ty, 0, Variables::MAX)
    }

    fn target_banning(&mut self, ty: &Type, depth: usize, writes: Variables) -> Option<String> {
        let free: Vec<_> =
            self.scope.readable().filter(|variable| self.is_free(variable.state, variable.bit)).collect();
        let variable = self.random.pick_if_any(free.into_iter().filter(|variable| variable.ty.contains(ty)))?.clone();
        self.access.read(variable.bit);
        self.access.writes |= variable.bit;
        self.bans.writes |= variable.bit | writes;
        let (path, indices) = self.tracked(|this| this.path(&variable.ty, ty, depth));
        self.bans.after_ordered(indices);
        Some(variable.name + &path)
    }

    /// A part of a value that need not be a variable, such as `f().m1[i]`.
    pub fn part_of_value(&mut self, ty: &Type, depth: usize) -> Option<String> {
        let larger = self.value_types().into_iter().filter(|whole| whole != ty && whole.contains(ty));
        let whole = self.random.pick_if_any(larger)?;
        let value = self.operand(&whole, Stored, depth + 1);
        Some(value + &self.path(&whole, ty, depth))
    }

    fn path(&mut self, whole: &Type, wanted: &Type, depth: usize) -> String {
        match (whole, wanted) {
            (&Type::Vector(_, size @ 2..), &Type::Vector(_, fewer)) if fewer > 1 || self.random.percent(50) => {
                let shuffled: String = self.random.shuffled("xyzw"[..size].chars()).into_iter().collect();
                match self.random.below(3) {
                    // In a block, Mesa takes `v.yx[1]` for `v[1]`.
                    0 if fewer == 1 && !self.reads_uniform => format!(".{shuffled}[{}]", self.index(size, depth)),
                    0 | 1 if fewer == size => String::new(),
                    _ => format!(".{}", &shuffled[..fewer]),
                }
            }
            _ if whole == wanted => String::new(),
            (Type::Struct { fields, .. }, _) => {
                let leading: Vec<usize> = (0..fields.len()).filter(|&at| fields[at].contains(wanted)).collect();
                let field = self.random.pick(&leading);
                format!(".m{field}{}", self.path(&fields[field], wanted, depth))
            }
            _ => {
                let parts = whole.parts();
                format!("[{}]{}", self.index(parts.len(), depth), self.path(&parts[0], wanted, depth))
            }
        }
    }

    fn index(&mut self, length: usize, depth: usize) -> String {
        let fits = |state| matches!(state, State::Counter(limit) if limit <= length);
        let counter = self.random.pick_if_any(self.scope.readable().filter(|variable| fits(variable.state)));
        match counter {
            Some(counter) if self.random.percent(60) => counter.name.clone(),
            // Appendix A of ESSL 1.00 allows only constants and loop indices.
            _ if !self.essl3 || self.random.percent(55 + 30 * self.open_subscripts) => {
                self.random.below(length).to_string()
            }
            _ => self.computed_index(length, depth),
        }
    }

    /// The call makes Mesa fix the index at once. It would otherwise find an `out` component only after the callee ran.
    fn computed_index(&mut self, length: usize, depth: usize) -> String {
        self.open_subscripts += 1;
        let (unsigned, last) = (Type::Vector(Scalar::Uint, 1), length - 1);
        let index = match self.random.below(10) {
            0 => format!("max({}, 1u) % {length}u", self.operand(&unsigned, Small, depth)),
            1 => format!("min({} - 2u, {last}u)", self.operand(&unsigned, Small, depth)),
            2 => format!("clamp({} - 6, 0, {last})", self.operand(&INT, Small, depth)),
            // These two overflow, and wrap.
            3 => format!("abs(({} + 2147483640) >> 31)", self.operand(&INT, Small, depth)),
            4 => format!("clamp({} * 1073741824, 0, {last})", self.operand(&INT, Small, depth)),
            _ => format!("abs({}) % {length}", self.operand(&INT, Stored, depth)),
        };
        self.open_subscripts -= 1;
        index
    }
}
