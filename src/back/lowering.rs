//! Runs a target's rewrites, and has the ones that every target starts with.

use super::Refusal;
use crate::config::{Config, Limits};
use crate::diagnostic::{Code, Diagnostic};
use crate::passes::analyze::{CallGraph, Usage};
use crate::passes::rewrite::emulate::emulate;
use crate::passes::rewrite::safety::*;
use crate::passes::validate::invariants;
use crate::tree::{Builtin, Has, Module, Node};

/// Is shown the tree after each rewrite, with that rewrite's name.
pub(crate) type Observer<'o> = dyn FnMut(&str, &Module<'_>) + 'o;

/// Runs passes one by one, checking the tree after each in debug builds.
pub(crate) struct Lowering<'m, 'a> {
    pub module: &'m mut Module<'a>,
    pub config: &'m Config,
    pub calls: CallGraph,
    pub usage: &'m Usage,
    pub observer: &'m mut Observer<'m>,
}

impl<'a> Lowering<'_, 'a> {
    /// Once the tree is too large nothing more is done to it, and the caller must refuse it.
    #[inline(never)]
    pub(super) fn run<T: Default>(&mut self, name: &str, pass: impl FnOnce(&mut Module<'a>, &CallGraph) -> T) -> T {
        let result = if self.module.is_too_large(0) { T::default() } else { pass(self.module, &self.calls) };
        self.conclude(name);
        result
    }

    /// Runs a pass that is only for trees with some of `what`. Most shaders need few passes, and for a small one even
    /// fetching a pass's code takes time.
    #[inline]
    pub(super) fn run_for<T: Default>(
        &mut self,
        what: Has,
        name: &str,
        pass: impl FnOnce(&mut Module<'a>, &CallGraph) -> T,
    ) -> T {
        if self.module.root.has(what) {
            return self.run(name, pass);
        }
        self.conclude(name);
        T::default()
    }

    #[inline(never)]
    fn conclude(&mut self, name: &str) {
        if self.module.is_too_large(0) {
            return;
        }
        if cfg!(debug_assertions)
            && let Err((span, fault)) = invariants::check(self.module)
        {
            panic!("after {name}, at {}: {fault}", self.module.locate(span));
        }
        (self.observer)(name, self.module);
    }

    /// What every target gets.
    pub(super) fn make_safe(&mut self, clamping: Clamping, zeroing: Zeroing, samplers: SamplerArguments) {
        let usage = self.usage;
        // First, so that no other pass spends time on what is never run.
        self.run("prune", |module, calls| prune(module, calls, usage));
        self.run("defer_initialisers", |module, _| defer_initialisers(module));
        // Before zeroing, which then gives the hoisted variables their value.
        self.run_for(Has::SWITCH, "hoist_case_declarations", |module, _| hoist_case_declarations(module));
        self.run_for(Has::DYNAMIC_INDEX, "clamp_indices", |module, _| clamp_indices(module, clamping));
        // After clamping, since its own indices need none.
        self.run("zero_variables", |module, _| zero_variables(module, usage, zeroing));
        self.run_for(Has::SAMPLER, "select_samplers", |module, _| select_samplers(module, usage, samplers));
    }

    /// Replaces the built-ins that the target `lacks` by functions.
    pub(super) fn emulate(&mut self, lacks: impl Fn(Builtin, &[Node<'_>]) -> bool) {
        self.run_for(Has::BUILTIN, "emulate", |module, _| emulate(module, lacks));
        self.order_new_functions();
    }

    /// Puts the functions that passes have added before their callers.
    pub(super) fn order_new_functions(&mut self) {
        if self.module.functions().len() > self.calls.functions() {
            let usage = self.usage;
            self.calls = CallGraph::new(self.module);
            self.run("prune", |module, calls| prune(module, calls, usage));
        }
    }

    /// Refuses a tree that has outgrown its limit.
    pub fn check_size(&self) -> Result<(), Refusal> {
        check_size(self.module, &self.config.limits)
    }
}

pub(crate) fn check_size(module: &Module<'_>, limits: &Limits) -> Result<(), Refusal> {
    if !module.is_too_large(0) {
        return Ok(());
    }
    let error = Diagnostic::unplaced(Code::OutputTooLarge, "the shader grows too large as it is rewritten");
    Err(error.limit("MaxTreeSize", limits.max_tree_size).into())
}
