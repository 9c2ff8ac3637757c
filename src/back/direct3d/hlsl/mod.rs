//! HLSL: the rewrites that it needs, in order, and then the writer.

mod demands;
mod flatten_blocks;
mod quirks;
mod simplify_stores;
mod writer;

pub(super) use writer::{Code, geometry_shader, lacks};

use super::entry::Entry;
use super::limits::Need;
use crate::back::{Lowering, Refusal};
use crate::passes::analyze::{CallGraph, inlined_size};
use crate::passes::rewrite::emulate::{emulate_indexing, emulate_operators};
use crate::passes::rewrite::normalize::*;
use crate::reflect::Bindings;
use crate::tree::Has;
use demands::demands;
use flatten_blocks::{BufferVariable, flatten_blocks};
use quirks::*;
use simplify_stores::simplify_stores;

/// Also lists the driver constants that the code reads, in `bindings`.
pub(super) fn compile<'a>(
    mut lowering: Lowering<'_, 'a>,
    entry: &Entry<'a>,
    bindings: &mut Bindings,
) -> Result<(Code, Vec<Need>), Refusal> {
    let buffers = lower(&mut lowering);
    lowering.check_size()?;
    let Lowering { module, config, usage, .. } = lowering;
    let limit = config.limits.max_inlined_size.into();
    let size = Need::new("nodes once every call is inlined", inlined_size(module, limit), limit);
    let needs = [size.set_by("MaxInlinedSize")].into_iter().chain(demands(module)).collect();
    Ok((writer::write(module, config, usage, entry, bindings, &buffers)?, needs))
}

fn lower(lowering: &mut Lowering<'_, '_>) -> Vec<BufferVariable> {
    let usage = lowering.usage;
    lowering.run_for(Has::AGGREGATE_INITIALISER, "defer_aggregates", |module, _| defer_aggregates(module));
    // While a block's arrays are still arrays.
    lowering.run_for(Has::AGGREGATE_OPERAND | Has::AGGREGATE_INITIALISER, "read_in_place", |module, calls| {
        read_in_place(module, calls, usage)
    });
    lowering.order_new_functions();
    let buffers = lowering.run_for(Has::BLOCK_VARIABLE, "flatten_blocks", |module, _| flatten_blocks(module));
    lowering.order_new_functions();
    lowering.run_for(Has::LOOP, "hide_indices", |module, _| hide_indices(module));
    lowering.run_for(Has::CALL, "mark_effects", |module, _| mark_effects(module, usage));
    let inlined = lowering.run("mark_users_of_large_arrays", Inlined::mark);
    lowering.run("unfold", |module, _| unfold_marked(module));
    // After unfolding, which would give their calls branches that they do not need.
    lowering.run_for(Has::FLOAT_TEST, "keep_nans", |module, _| keep_nans(module));
    lowering.run_for(Has::AGGREGATE_OPERAND | Has::MATRIX_CONVERSION, "emulate_operators", |module, _| {
        emulate_operators(module)
    });
    lowering.order_new_functions();
    lowering.run_for(Has::SWITCH, "lower_switches", |module, _| lower_switches(module));
    if !inlined.is_empty() {
        lowering
            .run("inline_users_of_large_arrays", |module, calls| inline_users_of_large_arrays(module, calls, &inlined));
        lowering.calls = CallGraph::new(lowering.module);
    }
    lowering.run_for(Has::LOOP, "flatten_chains", |module, _| flatten_chains(module, Chains::AroundLoops));
    lowering.run_for(Has::RETURN, "merge_returns", merge_early_returns);
    lowering.run_for(Has::LOOP, "replace_continues", |module, _| replace_continues(module));
    // After merging returns, which turns them into `break`s.
    lowering.run_for(Has::LOOP, "drop_else", |module, _| drop_else(module));
    lowering.run_for(Has::LOOP, "guard_jumps", |module, _| guard_jumps(module));
    lowering.run_for(Has::AGGREGATE_INITIALISER, "fill_arrays", |module, _| fill_arrays(module));
    lowering.run("split_copies", |module, _| split_copies(module));
    // These two after splitting, whose loops store at variable indices.
    lowering.run_for(Has::DYNAMIC_INDEX, "split_structs", |module, _| split_structs(module));
    lowering.run_for(Has::DYNAMIC_INDEX | Has::UPDATE, "simplify_stores", |module, _| simplify_stores(module));
    // After that, since it makes a read of `v[i] += x`. FXC would take a dot product, which spreads an infinity.
    lowering.run_for(Has::DYNAMIC_INDEX, "emulate_indexing", |module, _| emulate_indexing(module));
    lowering.order_new_functions();
    lowering.run_for(Has::DYNAMIC_INDEX, "hide_table_reads", |module, _| hide_table_reads(module));
    lowering.run_for(Has::DYNAMIC_INDEX, "guard_first_elements", |module, _| guard_first_elements(module));
    lowering.run_for(Has::SELECTION | Has::DYNAMIC_INDEX, "guard_signs", |module, _| guard_signs(module));
    lowering.run_for(Has::LOOP, "guard_carried_values", |module, _| guard_carried_values(module));
    // After that, which knows a mask by its literal.
    lowering.run_for(Has::BIT_MASK, "guard_masks", |module, _| guard_masks(module));
    lowering.run_for(Has::LOOP, "bound_loops", bound_loops);
    // Last, when every loop and branch is there.
    lowering.run_for(Has::LOOP, "add_flow_hints", add_flow_hints);
    buffers
}
