//! Passes that change a tree. Each keeps its meaning, or gives one to what GLSL leaves undefined.

mod avoid_driver_faults;
mod bound_loops;
mod broadcast_color;
mod clamp_indices;
mod defer_initialisers;
mod drop_else;
mod fill_arrays;
mod flatten_blocks;
mod flatten_chains;
mod flow_hints;
mod gate_clip_distances;
mod guard_carried_values;
mod guard_first_elements;
mod guard_signs;
mod hoist_case_declarations;
mod keep_precision;
mod lower_switches;
mod mark_effects;
mod merge_returns;
mod prune;
mod relax_varyings;
mod rename_function;
mod select_samplers;
mod simplify_loops;
mod simplify_stores;
mod unfold;
mod zero_variables;

pub(crate) use avoid_driver_faults::avoid_driver_faults;
pub use bound_loops::bound_loops;
pub(crate) use broadcast_color::broadcast_color;
pub use clamp_indices::{Clamping, clamp_indices};
pub(crate) use defer_initialisers::defer_aggregates;
pub use defer_initialisers::defer_initialisers;
pub(crate) use drop_else::drop_else;
pub(crate) use fill_arrays::fill_arrays;
pub(crate) use flatten_blocks::{BufferVariable, flatten_blocks};
pub(crate) use flatten_chains::flatten_chains;
pub use flow_hints::add_flow_hints;
pub(crate) use gate_clip_distances::gate_clip_distances;
pub(crate) use guard_carried_values::guard_carried_values;
pub(crate) use guard_first_elements::guard_first_elements;
pub(crate) use guard_signs::guard_signs;
pub use hoist_case_declarations::hoist_case_declarations;
pub use keep_precision::keep_precision;
pub use lower_switches::lower_switches;
pub use mark_effects::mark_effects;
pub(crate) use merge_returns::merge_returns;
pub use prune::prune;
pub(crate) use relax_varyings::relax_varyings;
pub use rename_function::rename_function;
pub(crate) use select_samplers::sampler_number;
pub use select_samplers::{SamplerArguments, select_samplers};
pub use simplify_stores::simplify_stores;
pub use unfold::unfold;
pub use zero_variables::{Zeroing, zero_variables};

use crate::tree::{BinaryOp, Builtin, Cx, Edit, Function, Has, Kind, Module, Node, Precision, Ty, UnaryOp};

/// Puts `statements` at the start of `main`.
fn prepend_to_main<'a>(module: &mut Module<'a>, statements: &[Node<'a>]) {
    if statements.is_empty() {
        return;
    }
    let main = module.main();
    let extended = |item: &Node<'a>| match item.kind() {
        Kind::Function(id, body) if Some(id) == main => {
            module.define(id, &[statements, body.children()].concat()).at(item.span())
        }
        _ => *item,
    };
    module.root = module.block(&module.root.children().iter().map(extended).collect::<Vec<_>>());
}

/// Makes `statements` run after `main`, wherever it returns, by making it an ordinary function that a new one calls.
fn append_to_main<'a>(module: &mut Module<'a>, statements: &[Node<'a>]) {
    let Some(shade) = module.main() else { return };
    let name = module[shade].name;
    rename_function(module, "main", "shade");
    let main = module.add_function(Function::new(name, Vec::new(), Ty::VOID, Precision::None));
    let definition = module.define(main, &[&[module.call(shade, &[])], statements].concat());
    module.root = module.block(&[module.root.children(), &[definition]].concat());
}

/// `block`, with all that follows a statement which had a `jump` put under `if (runs)`. `originals` are its statements
/// as they were before each such jump became `runs = false`.
fn guard_rest<'a>(
    module: &Module<'a>,
    block: &Node<'a>,
    originals: &[Node<'a>],
    jump: Has,
    runs: Node<'a>,
) -> Node<'a> {
    // Last first: the statements since the latest jump, and the guarded runs after them.
    let (mut run, mut later) = (Vec::new(), Vec::new());
    for (statement, original) in block.children().iter().zip(originals).rev() {
        if original.has(jump) && !run.is_empty() {
            // What a run declares must stay in scope for the later ones. Otherwise they stand beside it, and nest no deeper.
            let declares = run.iter().any(|it: &Node<'a>| matches!(it.kind(), Kind::Declare(..)));
            let inside: Vec<_> =
                run.drain(..).rev().chain(later.drain(..if declares { later.len() } else { 0 }).rev()).collect();
            later.push(module.if_else(runs, &inside, &[]));
        }
        match statement.kind() {
            // What stands for the jump itself needs no braces.
            Kind::Block(parts) if !matches!(original.kind(), Kind::Block(_)) => run.extend(parts.iter().rev()),
            _ => run.push(*statement),
        }
    }
    module.block(&later.into_iter().chain(run).rev().collect::<Vec<_>>()).at(block.span())
}

/// Whether the current value is stored, passed, returned or selected as it is.
fn is_copied(cx: &Cx<'_, '_, Edit>) -> bool {
    let passes_on = |parent: &&Node<'_>| {
        parent.base().is_some() || matches!(parent.kind(), Kind::Construct(_) | Kind::Unary(UnaryOp::Plus, _))
    };
    let user = cx.ancestors().find(|parent| !passes_on(parent)).map(Node::kind);
    matches!(
        user,
        Some(
            Kind::Declare(..)
                | Kind::Assign(None, _)
                | Kind::Return(_)
                | Kind::Call(..)
                | Kind::Ternary(_)
                | Kind::Binary(BinaryOp::And, _)
                | Kind::Builtin(Builtin::Select, _)
        )
    )
}

fn hidden<'a>(module: &Module<'a>, value: Node<'a>) -> Node<'a> {
    Node::new(Kind::Builtin(Builtin::Hidden, module.arena.array([value])), value.ty()).with_precision(value.precision())
}
