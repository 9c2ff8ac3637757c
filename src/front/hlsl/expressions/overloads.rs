//! How well arguments fit parameters, and choosing among the author's overloads.

use crate::diagnostic::Code;
use crate::front::hlsl::Builder;
use crate::tree::{Direction, FunctionId, Node, Span, Ty};

#[derive(Clone, Copy)]
pub(in crate::front::hlsl) struct Parameter {
    pub ty: Ty,
    pub direction: Direction,
}

impl Parameter {
    pub fn input(ty: Ty) -> Parameter {
        Parameter { ty, direction: Direction::In }
    }

    pub fn is_copied_in(self) -> bool {
        self.direction != Direction::Out
    }

    pub fn is_copied_out(self) -> bool {
        matches!(self.direction, Direction::Out | Direction::InOut)
    }
}

/// The overloads that fit best, and what each costs.
pub(in crate::front::hlsl) struct Choice {
    pub best: Vec<FunctionId>,
    pub cost: u64,
}

impl Choice {
    pub const NONE: Choice = Choice { best: Vec::new(), cost: u64::MAX };

    pub fn consider(&mut self, id: FunctionId, cost: u64) {
        if cost < self.cost {
            *self = Choice { best: vec![id], cost };
        } else if cost == self.cost {
            self.best.push(id);
        }
    }
}

impl<'a> Builder<'a, '_> {
    pub(super) fn argument_cost(&self, argument: Ty, parameter: Parameter) -> Option<u64> {
        let inward = if parameter.is_copied_in() { self.cost(argument, parameter.ty)? } else { 0 };
        if !parameter.is_copied_out() {
            return Some(inward);
        }
        let keeps_shape =
            argument.components() == parameter.ty.components() || parameter.ty.is_error() || argument.is_error();
        let outward = self.cost(parameter.ty, argument).filter(|_| keeps_shape)?;
        // The 1 lets `f(float)` win over `f(out float)`.
        Some(inward.max(outward) + 1)
    }

    pub(super) fn total_cost(&self, arguments: &[Node<'a>], parameters: &[Parameter]) -> Option<u64> {
        let mut costs = arguments.iter().zip(parameters).map(|(argument, &it)| self.argument_cost(argument.ty(), it));
        costs.try_fold(0u64, |sum, cost| Some(sum.saturating_add(cost?)))
    }

    /// Converts the arguments that are only read, and checks that the others can be written.
    pub(super) fn pass(&mut self, arguments: &mut [Node<'a>], parameters: &[Parameter]) {
        for (argument, &parameter) in arguments.iter_mut().zip(parameters) {
            if !parameter.is_copied_out() {
                *argument = self.coerce(*argument, parameter.ty);
            } else if self.argument_cost(argument.ty(), parameter).is_none() {
                let (wanted, found) = (self.quoted(parameter.ty), self.quoted(argument.ty()));
                let message = format!("the function writes {wanted} here, which {found} cannot take");
                self.sink.error(Code::TypeMismatch, argument.span(), message);
            } else {
                self.check_assignable(argument);
            }
        }
    }

    pub(in crate::front::hlsl) fn call_cost(&self, id: FunctionId, arguments: &[Node<'a>]) -> Option<u64> {
        let facts = self.facts.function(id);
        let takes_that_many = (facts.required..=facts.passing.len()).contains(&arguments.len());
        takes_that_many.then(|| self.total_cost(arguments, &facts.passing)).flatten()
    }

    /// Leaves templates out. Gives nothing once the limit on searching is passed.
    pub(super) fn choose(&mut self, sets: &[usize], arguments: &[Node<'a>], span: Span) -> Option<Choice> {
        let count: usize = sets.iter().map(|&set| self.functions.sets[set].len()).sum();
        if count > 1 {
            let key = (sets[0], arguments.iter().map(|argument| (argument.ty(), false)).collect());
            if let Some(&exact) = self.functions.by_parameters.get(&key) {
                return Some(Choice { best: vec![exact], cost: 0 });
            }
            if !self.charge_search(count * (1 + arguments.len()), span) {
                return None;
            }
        }
        let mut choice = Choice::NONE;
        for &id in sets.iter().flat_map(|&set| &self.functions.sets[set]) {
            if let Some(cost) = self.call_cost(id, arguments) {
                choice.consider(id, cost);
            }
        }
        Some(choice)
    }

    /// DXC cannot choose between `f(float)` and `f(inout float)` for an argument that either could take.
    pub(super) fn ambiguous_twin(&self, id: FunctionId, arguments: &[Node<'a>]) -> Option<FunctionId> {
        let twin = self.facts.function(id).twin.filter(|_| !self.options.profile.is_legacy())?;
        let is_writable =
            |node: &Node<'a>| node.root_variable().is_some_and(|id| self.module[id].storage.is_writable());
        let mut pairs = self.facts.function(twin).passing.iter().zip(arguments);
        let fits = pairs.all(|(parameter, argument)| !parameter.is_copied_out() || is_writable(argument));
        (fits && self.call_cost(twin, arguments).is_some()).then_some(twin)
    }
}
