//! Inlines calls. That also settles which sampler a parameter is.

use super::locations::{Location, Space};
use super::{DEEPEST_CALLS, Selector, TooLarge, Value};
use crate::back::direct3d::dxbc::ir::Lane;
use crate::tree::{FunctionId, Node, Ty, VariableId};

impl<'a> Selector<'a, '_> {
    /// Replaces the arguments, which have been evaluated, by the result.
    pub(super) fn inline(&mut self, id: FunctionId, arguments: &[Node<'a>]) {
        if self.results.len() >= DEEPEST_CALLS {
            self.failure.get_or_insert(TooLarge::Calls);
            return;
        }
        let first_argument = self.values.len() - arguments.len();
        let slots = self.begin_call(id, first_argument);
        if let Some(body) = self.bodies[id.index()] {
            self.evaluate(body);
        }
        if self.failure.is_none() {
            self.end_call(id, first_argument, slots);
        }
    }

    /// Returns the number of slots that outlive the call.
    #[inline(never)]
    fn begin_call(&mut self, id: FunctionId, first_argument: usize) -> usize {
        let function = &self.module[id];
        let result = self.filled_slots(function.result, Lane::UNWRITTEN);
        self.results.push(result);
        let slots = self.slots.len();
        for (&parameter, argument) in function.parameters.iter().zip(first_argument..) {
            match self.values[argument] {
                Value::Sampler(register) => self.samplers[parameter.index()] = register,
                Value::At(location) if self.is_passed_by_reference(parameter, location) => {
                    self.locations[parameter.index()] = Some(location);
                }
                value => self.declare(parameter, Some(value)),
            }
        }
        slots
    }

    /// Unfolding has made sure that nothing else changes an `out` argument, an array or a struct during the call.
    fn is_passed_by_reference(&self, parameter: VariableId, argument: Location) -> bool {
        let (variable, uses) = (&self.module[parameter], self.survey.variables[parameter.index()]);
        let can_be_indexed = !uses.is_indexed || argument.space != Space::Slots;
        let is_only_read = !uses.is_written && variable.ty.is_aggregate();
        can_be_indexed && argument.is_whole() && (is_only_read || variable.storage.is_copied_out())
    }

    #[inline(never)]
    fn end_call(&mut self, id: FunctionId, first_argument: usize, slots: usize) {
        let function = &self.module[id];
        for (&parameter, argument) in function.parameters.iter().zip(first_argument..) {
            let variable = &self.module[parameter];
            if let (Value::At(target), Some(own)) = (self.values[argument], self.locations[parameter.index()])
                && variable.storage.is_copied_out()
                && !self.is_passed_by_reference(parameter, target)
            {
                self.write(target, Value::At(own), variable.ty);
            }
        }
        self.values.truncate(first_argument);
        self.slots.truncate(slots);
        let result = self.results.pop().filter(|_| function.result != Ty::VOID);
        self.values.push(result.map_or(Value::Nothing, Value::At));
    }
}
