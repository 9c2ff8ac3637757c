//! The rewrites that each target needs, in order.

use crate::passes::analyze::{CallGraph, Usage};
use crate::passes::rewrite::*;
use crate::passes::validate::invariants;
use crate::tree::Module;

/// Runs passes one by one, checking the tree after each in debug builds.
pub(crate) struct Lowering<'m, 'a> {
    pub module: &'m mut Module<'a>,
    pub calls: CallGraph,
    pub usage: &'m Usage,
}

impl<'a> Lowering<'_, 'a> {
    fn run<T>(&mut self, name: &str, pass: impl FnOnce(&mut Module<'a>, &CallGraph) -> T) -> T {
        let result = pass(self.module, &self.calls);
        if cfg!(debug_assertions)
            && let Err((span, fault)) = invariants::check(self.module)
        {
            panic!("after {name}, at {}: {fault}", self.module.locate(span));
        }
        result
    }

    pub fn for_hlsl(&mut self) -> Vec<BufferVariable> {
        let (usage, functions) = (self.usage, self.module.functions().len());
        // First, so that no other pass spends time on what is never run.
        self.run("prune", |module, calls| prune(module, calls, usage));
        self.run("defer_initialisers", |module, _| defer_initialisers(module));
        // Before zeroing, which then gives the hoisted variables their value.
        self.run("hoist_case_declarations", |module, _| hoist_case_declarations(module));
        self.run("clamp_indices", |module, _| clamp_indices(module));
        // After clamping, since its own indices need none.
        self.run("zero_variables", |module, _| zero_variables(module, usage, Zeroing::Native));
        self.run("select_samplers", |module, _| select_samplers(module, usage));
        let buffers = self.run("flatten_blocks", |module, _| flatten_blocks(module));
        if self.module.functions().len() > functions {
            self.calls = CallGraph::new(self.module);
            self.run("prune", |module, calls| prune(module, calls, usage));
        }
        self.run("mark_effects", |module, _| mark_effects(module, usage));
        self.run("unfold", |module, _| unfold(module));
        self.run("simplify_stores", |module, _| simplify_stores(module));
        self.run("lower_switches", |module, _| lower_switches(module));
        self.run("bound_loops", |module, _| bound_loops(module));
        // Last, when every loop and branch is there.
        self.run("add_flow_hints", add_flow_hints);
        buffers
    }
}
