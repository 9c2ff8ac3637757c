//! How well arguments fit parameters, and choosing among the author's overloads.

use crate::diagnostic::{Code, Diagnostic};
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
pub(super) struct Choice {
    pub best: Vec<FunctionId>,
    pub cost: u64,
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

    /// Gives nothing once the limit on searching is passed.
    pub(super) fn choose(&mut self, set: usize, arguments: &[Node<'a>], span: Span) -> Option<Choice> {
        let overloads = &self.functions.sets[set];
        if overloads.len() > 1 {
            let key = (set, arguments.iter().map(|argument| (argument.ty(), false)).collect());
            if let Some(&exact) = self.functions.by_parameters.get(&key) {
                return Some(Choice { best: vec![exact], cost: 0 });
            }
            let (before, limit) = (self.functions.work, self.options.limits.max_search_work);
            self.functions.work += overloads.len() as u64 * (1 + arguments.len() as u64);
            if self.functions.work > limit.into() {
                let error =
                    Diagnostic::error(Code::TooMuchSearching, span, "choosing among overloads takes too much work");
                if before <= limit.into() {
                    self.sink.report(
                        error.limit("MaxSearchWork", limit).help("give arguments their parameters' exact types"),
                    );
                }
                return None;
            }
        }
        let mut choice = Choice { best: Vec::new(), cost: u64::MAX };
        for &id in overloads {
            let facts = self.facts.function(id);
            let takes_that_many = (facts.required..=facts.passing.len()).contains(&arguments.len());
            match takes_that_many.then(|| self.total_cost(arguments, &facts.passing)).flatten() {
                Some(cost) if cost < choice.cost => choice = Choice { best: vec![id], cost },
                Some(cost) if cost == choice.cost => choice.best.push(id),
                _ => {}
            }
        }
        Some(choice)
    }
}
