//! HLSL: the rewrites that it needs, in order, and then the writer.

mod demands;
mod flatten_blocks;
mod quirks;
mod simplify_stores;
mod writer;

pub(super) use writer::{Code, geometry_shader, lacks};

use super::entry::Entry;
use super::limits::{NESTING, Need, REGISTERS};
use crate::back::{Lowering, Refusal};
use crate::passes::analyze::Repetition;
use crate::passes::rewrite::emulate::emulate_operators;
use crate::passes::rewrite::normalize::*;
use crate::reflect::Bindings;
use demands::Demands;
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
    let demands = Demands::new(module);
    let needs = vec![
        Need::new("levels of nested branches and loops", demands.loop_nesting, NESTING),
        Need::new("registers for arrays that it indexes at run time", demands.array_registers, REGISTERS),
        Need::new("registers for a constant array that it indexes at run time", demands.constant_registers, REGISTERS),
    ];
    Ok((writer::write(module, config, usage, entry, bindings, &buffers)?, needs))
}

fn lower(lowering: &mut Lowering<'_, '_>) -> Vec<BufferVariable> {
    let usage = lowering.usage;
    lowering.run("defer_aggregates", |module, _| defer_aggregates(module));
    let buffers = lowering.run("flatten_blocks", |module, _| flatten_blocks(module));
    lowering.order_new_functions();
    lowering.run("mark_effects", |module, _| mark_effects(module, usage));
    lowering.run("unfold", |module, _| unfold_marked(module));
    lowering.run("simplify_stores", |module, _| simplify_stores(module));
    // After unfolding, which would give their calls branches that they do not need.
    lowering.run("keep_nans", |module, _| keep_nans(module));
    lowering.run("emulate_operators", |module, _| emulate_operators(module));
    lowering.order_new_functions();
    lowering.run("lower_switches", |module, _| lower_switches(module));
    lowering.run("flatten_chains", |module, _| flatten_chains(module, Chains::AroundLoops));
    let repetition = Repetition::new(lowering.module);
    lowering.run("merge_returns", |module, calls| merge_returns_near_loops(module, calls, &repetition));
    // After merging returns, which turns them into `break`s.
    lowering.run("drop_else", |module, _| drop_else(module));
    lowering.run("fill_arrays", |module, _| fill_arrays(module));
    lowering.run("guard_first_elements", |module, _| guard_first_elements(module));
    lowering.run("guard_signs", |module, _| guard_signs(module));
    lowering.run("guard_carried_values", |module, _| guard_carried_values(module, &repetition));
    lowering.run("bound_loops", |module, _| bound_loops(module));
    // Last, when every loop and branch is there.
    lowering.run("add_flow_hints", add_flow_hints);
    buffers
}
