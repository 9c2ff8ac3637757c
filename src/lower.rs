//! The rewrites that each target needs, in order.

use crate::config::{Config, Extension, GlslVersion, Stage, Target, Version};
use crate::passes::analyze::{CallGraph, Repetition, Usage};
use crate::passes::rewrite::*;
use crate::passes::validate::invariants;
use crate::tree::{BuiltinVariable, Module};

/// Is shown the tree after each rewrite, with that rewrite's name.
pub(crate) type Observer<'o> = dyn FnMut(&str, &Module<'_>) + 'o;

/// Runs passes one by one, checking the tree after each in debug builds.
pub(crate) struct Lowering<'m, 'a> {
    pub module: &'m mut Module<'a>,
    pub calls: CallGraph,
    pub usage: &'m Usage,
    pub observer: &'m mut Observer<'m>,
}

impl<'a> Lowering<'_, 'a> {
    /// Once the tree is too large nothing more is done to it, and the caller must refuse it.
    fn run<T: Default>(&mut self, name: &str, pass: impl FnOnce(&mut Module<'a>, &CallGraph) -> T) -> T {
        let result = if self.module.is_too_large(0) { T::default() } else { pass(self.module, &self.calls) };
        if self.module.is_too_large(0) {
            return result;
        }
        if cfg!(debug_assertions)
            && let Err((span, fault)) = invariants::check(self.module)
        {
            panic!("after {name}, at {}: {fault}", self.module.locate(span));
        }
        (self.observer)(name, self.module);
        result
    }

    /// What every target gets.
    fn make_safe(&mut self, clamping: Clamping, zeroing: Zeroing, samplers: SamplerArguments) {
        let usage = self.usage;
        // First, so that no other pass spends time on what is never run.
        self.run("prune", |module, calls| prune(module, calls, usage));
        self.run("defer_initialisers", |module, _| defer_initialisers(module));
        // Before zeroing, which then gives the hoisted variables their value.
        self.run("hoist_case_declarations", |module, _| hoist_case_declarations(module));
        self.run("clamp_indices", |module, _| clamp_indices(module, clamping));
        // After clamping, since its own indices need none.
        self.run("zero_variables", |module, _| zero_variables(module, usage, zeroing));
        self.run("select_samplers", |module, _| select_samplers(module, usage, samplers));
    }

    /// Puts the functions that passes have added before their callers.
    fn order_new_functions(&mut self) {
        if self.module.functions().len() > self.calls.functions() {
            let usage = self.usage;
            self.calls = CallGraph::new(self.module);
            self.run("prune", |module, calls| prune(module, calls, usage));
        }
    }

    pub fn for_hlsl(&mut self) -> Vec<BufferVariable> {
        let usage = self.usage;
        self.make_safe(Clamping::Integers, Zeroing::Native, SamplerArguments::Single);
        self.run("defer_aggregates", |module, _| defer_aggregates(module));
        let buffers = self.run("flatten_blocks", |module, _| flatten_blocks(module));
        self.order_new_functions();
        self.run("mark_effects", |module, _| mark_effects(module, usage));
        self.run("unfold", |module, _| unfold(module));
        self.run("simplify_stores", |module, _| simplify_stores(module));
        self.run("lower_switches", |module, _| lower_switches(module));
        self.run("flatten_chains", |module, _| flatten_chains(module));
        let repetition = Repetition::new(self.module);
        self.run("merge_returns", |module, _| merge_returns(module, &repetition));
        // After merging returns, which turns them into `break`s.
        self.run("drop_else", |module, _| drop_else(module));
        self.run("fill_arrays", |module, _| fill_arrays(module));
        self.run("guard_first_elements", |module, _| guard_first_elements(module));
        self.run("guard_signs", |module, _| guard_signs(module));
        self.run("guard_carried_values", |module, _| guard_carried_values(module, &repetition));
        self.run("bound_loops", |module, _| bound_loops(module));
        // Last, when every loop and branch is there.
        self.run("add_flow_hints", add_flow_hints);
        buffers
    }

    pub fn for_glsl(&mut self, target: Target, config: &Config) {
        let is_from_130 = !matches!(target, Target::Essl | Target::Glsl(GlslVersion::Compatibility));
        let clamps_integers = is_from_130 || self.module.version == Version::Es300;
        self.make_safe(
            if clamps_integers { Clamping::Integers } else { Clamping::Floats },
            Zeroing::ByParts,
            SamplerArguments::Aggregate,
        );
        self.order_new_functions();
        let active = |builtin| self.module.builtin_variable(builtin).filter(|&id| self.usage.is_active(id));
        let color = active(BuiltinVariable::FragColor)
            .filter(|_| is_from_130 && self.module.extensions.contains(Extension::DrawBuffers));
        let distances = active(BuiltinVariable::ClipDistance).filter(|_| self.module.stage == Stage::Vertex);
        if let Some(color) = color {
            self.run("broadcast_color", |module, _| {
                broadcast_color(module, color, config.limits.max_draw_buffers.clamp(1, 32))
            });
        }
        if let Some(distances) = distances.filter(|_| !config.workarounds.trust_clip_distance_state) {
            self.run("gate_clip_distances", |module, _| gate_clip_distances(module, distances));
        }
        self.run("relax_varyings", |module, _| relax_varyings(module, target, config.workarounds));
        self.run("avoid_driver_faults", |module, _| avoid_driver_faults(module, config.workarounds));
        if target == Target::Essl {
            // Last, when nothing is left to fold.
            self.run("keep_precision", |module, _| keep_precision(module));
        }
    }
}
