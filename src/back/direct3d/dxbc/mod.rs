//! Shader model 5.0 bytecode, with no FXC in between.
//!
//! ```text
//! tree → select (and build) → ir → optimise → registers → machine → encode, at link → container
//! ```
//!
//! A driver optimises the bytecode again, so each step is simple and linear.

mod build;
mod encode;
mod ir;
mod listing;
mod lower_do_loops;
mod machine;
mod optimise;
mod points;
mod registers;
mod select;
mod tokens;

pub(crate) use listing::listing;
pub(super) use select::lacks;

use super::entry::{Entry, Port};
use super::limits::{NESTING, Need, REGISTERS};
use super::signature::Signatures;
use super::{Unlinked, driver};
use crate::back::{Lowering, Refusal};
use crate::config::Stage;
use crate::passes::rewrite::normalize::*;
use crate::reflect::Bindings;
use crate::tree::{BuiltinVariable, Has, Module, Storage};
use lower_do_loops::lower_do_loops;
use optimise::{Liveness, Needs};
use select::{DEEPEST_CALLS, TooLarge};
use tokens::ProgramType;

/// A stage's instructions. A link only places their inputs and outputs, unless it wants other outputs.
#[derive(Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Code {
    finished: machine::Program,
    /// By output port.
    is_written: Vec<bool>,
    is_invariant: Vec<bool>,
    /// For a vertex shader: its instructions before dead code was dropped.
    unfinished: Option<ir::Program>,
}

/// Also lists the driver constants that the code reads, in `bindings`.
pub(super) fn compile<'a>(
    mut lowering: Lowering<'_, 'a>,
    entry: &Entry<'a>,
    bindings: &mut Bindings,
) -> Result<(Code, Vec<Need>), Refusal> {
    lower(&mut lowering);
    lowering.check_size()?;
    let Lowering { module, config, usage, .. } = lowering;
    bindings.driver = driver::bindings(module);
    let largest = config.limits.max_inlined_size;
    let program = match select::select(module, usage, entry, bindings, largest) {
        Ok(program) => program,
        Err(TooLarge::Inlined) => {
            let need = Need::past("nodes once every call is inlined", largest.into());
            return Ok((Code::default(), vec![need.set_by("MaxInlinedSize")]));
        }
        Err(TooLarge::Calls) => {
            let need = Need::past("levels of calls", DEEPEST_CALLS as u64);
            return Ok((Code::default(), vec![need.set_by("the most that can be inlined")]));
        }
    };
    let (is_written, is_invariant) = describe_outputs(module, entry);
    let unfinished = (module.stage == Some(Stage::Vertex)).then(|| program.clone());
    let finished = finish(program, &is_written, &is_invariant);
    Ok((Code { finished, is_written, is_invariant, unfinished }, Vec::new()))
}

fn lower(lowering: &mut Lowering<'_, '_>) {
    let usage = lowering.usage;
    lowering.order_new_functions();
    lowering.run_for(Has::CALL, "mark_effects", |module, _| mark_effects(module, usage));
    // Before unfolding, which would leave some with their test at the end.
    lowering.run_for(Has::LOOP, "lower_do_loops", |module, _| lower_do_loops(module));
    lowering.run("unfold", |module, _| unfold_marked(module));
    // Some drivers get `switch` wrong.
    lowering.run_for(Has::SWITCH, "lower_switches", |module, _| lower_switches(module));
    lowering.run_for(Has::SELECTION, "flatten_chains", |module, _| flatten_chains(module, Chains::All));
    lowering.run_for(Has::RETURN, "merge_returns", |module, calls| merge_returns(module, calls, |_, _, _| true));
}

/// By output port: whether a link is likely to want it, and whether it is `invariant`.
fn describe_outputs(module: &Module<'_>, entry: &Entry<'_>) -> (Vec<bool>, Vec<bool>) {
    let outputs: Vec<_> = module.variables().map(|(_, it)| it).filter(|it| it.storage == Storage::Output).collect();
    let describe = |(port, expression): &(Port, crate::tree::Node<'_>)| match *port {
        // Only transform feedback wants a built-in as GL has it.
        Port::Varying { position, .. } => (outputs[position].builtin.is_none(), outputs[position].is_invariant),
        Port::Position => {
            (true, module.builtin_variable(BuiltinVariable::Position).is_some_and(|id| module[id].is_invariant))
        }
        _ => (true, expression.root_variable().is_some_and(|id| module[id].is_invariant)),
    };
    entry.outputs.iter().map(describe).unzip()
}

fn finish(mut program: ir::Program, is_wanted: &[bool], is_invariant: &[bool]) -> machine::Program {
    let needs = Needs::new(&program);
    let mut liveness = Liveness::new(&program, &needs, |port| is_wanted[port], true);
    // All that feeds an invariant output is computed exactly as written, here and in the driver.
    let precise =
        is_invariant.contains(&true).then(|| Liveness::new(&program, &needs, |port| is_invariant[port], false));
    let is_precise = |id: ir::Id| precise.as_ref().and_then(|it| it.live.get(id)).is_some_and(|&mask| mask != 0);
    optimise::fuse(&mut program, &mut liveness.live, is_precise);
    registers::allocate(&registers::coalesce(program, liveness), is_precise, REGISTERS as u32)
}

fn needs(program: &machine::Program, Signatures { inputs, outputs }: &Signatures) -> [Need; 3] {
    let stand_ins =
        inputs.wires.iter().chain(&outputs.wires).filter(|wire| encode::needs_stand_in(wire)).count() as u64;
    let arrays: u64 = program.arrays.iter().map(|&length| u64::from(length)).sum();
    let registers = u64::from(program.temporaries) + stand_ins + arrays;
    [
        Need::new("registers for its values and the arrays that it indexes at run time", registers, REGISTERS),
        Need::new(
            "registers for the constant arrays that it indexes at run time",
            program.table.len() as u64,
            REGISTERS,
        ),
        Need::new("levels of nested branches and loops", program.nesting(), NESTING),
    ]
}

impl Code {
    /// The container; or a need that is past its limit with these signatures.
    pub fn with_signatures(&self, stage: Unlinked<'_>, signatures: &Signatures) -> Result<Vec<u8>, Need> {
        let mut is_wanted = vec![false; self.is_written.len()];
        signatures.outputs.wires.iter().filter_map(|wire| wire.port).for_each(|port| is_wanted[port] = true);
        let unfinished = self.unfinished.as_ref().filter(|_| is_wanted != self.is_written);
        let refinished = unfinished.map(|program| finish(program.clone(), &is_wanted, &self.is_invariant));
        let program = refinished.as_ref().unwrap_or(&self.finished);

        if let Some(need) = needs(program, signatures).into_iter().find(|need| need.count > need.limit) {
            return Err(need);
        }
        let program_type = if stage.stage == Stage::Vertex { ProgramType::Vertex } else { ProgramType::Pixel };
        Ok(encode::encode(program, program_type, signatures, stage.bindings))
    }
}

pub(super) fn geometry_shader(signatures: &Signatures, bindings: &Bindings) -> Vec<u8> {
    let (program, signatures) = points::program(signatures);
    encode::encode(&program, ProgramType::Geometry, &signatures, bindings)
}
