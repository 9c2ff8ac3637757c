//! Brings the lanes of an operand into one register. A value that has a register to itself is simply computed into
//! the other's spare components; anything else is copied there.

use super::coalesce::Coalescer;
use crate::back::direct3d::dxbc::ir::{Id, Lane, Mask, Op, Vector, components};

impl Coalescer {
    /// The virtual register and component of a lane that is no literal.
    pub(super) fn location(&self, lane: Lane) -> Option<(Id, usize)> {
        let home = self.result.homes[lane.value()?];
        Some((home.register, home.components[lane.component()].into()))
    }

    fn register_of(&self, lane: Lane) -> Option<Id> {
        self.location(lane).map(|(register, _)| register)
    }

    /// Takes out of `lanes` the first, and all that can be in one operand with it.
    pub(super) fn take_part(&self, lanes: &mut Vector) -> Option<Vector> {
        let origin = |lane: Lane| self.register_of(lane).map(|register| (register, lane.modifier()));
        let first = origin(lanes.lanes().next()?);
        let part = lanes.map(|lane| if origin(lane) == first { lane } else { Lane::NONE });
        *lanes = lanes.only(!part.mask());
        Some(part)
    }

    /// An operand with the same value, all in one register.
    pub(super) fn gather(&mut self, operand: Vector) -> Vector {
        if self.take_part(&mut { operand }) == Some(operand) {
            return operand;
        }
        // A modifier that they all have stays on the operand. Any other is applied by a copy.
        let modifier = operand.only_modifier();
        let wanted = if modifier.is_some() { operand.map(Lane::unmodified) } else { operand };
        let register = self.best_register(wanted).unwrap_or_else(|| self.add(Op::Load, [Vector::EMPTY; 2], 0));
        self.bring(wanted, register);
        wanted.map(|lane| self.found_in(register, lane).unwrap_or(lane).modified(modifier.unwrap_or_default()))
    }

    /// `lane` itself or a copy of it, if `register` has that.
    fn found_in(&self, register: Id, lane: Lane) -> Option<Lane> {
        if !lane.is_modified() && self.register_of(lane) == Some(register) {
            return Some(lane);
        }
        let is_in_reach = |copy: Id| !self.is_closed[self.result.program.instructions[copy].region as usize];
        self.copies.get(&(register, lane)).copied().filter(|copy| copy.value().is_some_and(is_in_reach))
    }

    /// The different lanes of `wanted` that `register` lacks.
    fn missing_in(&self, register: Id, wanted: Vector) -> Vector {
        let is_new = |&(at, lane): &(usize, Lane)| !wanted.0[..at].contains(&lane) && lane != Lane::NONE;
        let different = wanted.0.into_iter().enumerate().filter(is_new).map(|(_, lane)| lane);
        different.filter(|&lane| self.found_in(register, lane).is_none()).collect()
    }

    fn room(&self, register: Id) -> usize {
        if self.is_reserved[register] { 0 } else { 4 - self.taken[register].count_ones() as usize }
    }

    /// Among the registers that have some of `wanted` and room for the rest, the one that lacks least.
    fn best_register(&self, wanted: Vector) -> Option<Id> {
        let homes = wanted.lanes().filter(|lane| !lane.is_modified()).filter_map(|lane| self.register_of(lane));
        let with_copies = wanted.lanes().filter_map(|lane| self.latest_copies.get(&lane).copied());
        let candidates = homes.chain(with_copies).map(|register| (self.missing_in(register, wanted).len(), register));
        let helps = |&(missing, register): &(usize, Id)| {
            missing <= self.room(register) && wanted.lanes().any(|lane| self.found_in(register, lane).is_some())
        };
        candidates.filter(helps).min().map(|(_, register)| register)
    }

    fn take_component(&mut self, register: Id) -> usize {
        let component = self.taken[register].trailing_ones();
        self.taken[register] |= 1 << component;
        component as usize
    }

    fn bring(&mut self, wanted: Vector, register: Id) {
        let mut missing = self.missing_in(register, wanted);
        while let Some(part) = self.take_part(&mut missing) {
            let fits_whole = |&value: &Id| {
                let size = self.result.live[value].count_ones() as usize;
                !part.lanes().any(Lane::is_modified)
                    && self.is_alone(value)
                    && size + missing.len() <= self.room(register)
            };
            if let Some(value) = part.only_value().filter(fits_whole) {
                self.result.homes[value].register = register;
                for component in components(self.result.live[value]) {
                    self.result.homes[value].components[component] = self.take_component(register) as u8;
                }
                continue;
            }
            let mut source = Vector::EMPTY;
            part.lanes().for_each(|lane| source[self.take_component(register)] = lane);
            let (copy, mask): (Id, Mask) = (self.copy(source, register), source.mask());
            for component in components(mask) {
                self.copies.insert((register, source[component]), Lane::of(copy, component));
                self.latest_copies.insert(source[component], register);
            }
        }
    }
}
