//! Direct3D 11. This level has what its two targets share, as data or as tree: the entry point, signatures, point
//! sprites, driver constants and limits. `docs/direct3d.md` says what the code expects of its host.

mod driver;
mod dxbc;
mod entry;
mod hlsl;
mod interpolation;
mod limits;
mod lookups;
mod points;
mod signature;

pub(crate) use dxbc::listing;

use super::{Finished, Lowering, Refusal};
use crate::config::{Extension, Stage, Target};
use crate::diagnostic::Halt;
use crate::link::{Errors, Linked, Passed, declared_varyings, is_passed_on};
use crate::passes::rewrite::normalize::{drop_divergent_gradients, leave_loops_after_discard};
use crate::passes::rewrite::safety::{Clamping, SamplerArguments, Zeroing};
use crate::reflect::{Binding, Bindings, Interface};
use crate::tree::{Builtin, Has};
use entry::{Entry, Ports};
use limits::Need;
use signature::{BetweenStages, Signatures};

/// The constant buffer of the plain uniforms.
const UNIFORMS_REGISTER: u32 = 0;

/// A stage's code, with all but its signatures.
#[derive(Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Compiled {
    code: Code,
    ports: Ports,
    varying_vectors: u64,
    may_interpolate: bool,
    /// What the code needs of Direct3D.
    needs: Vec<Need>,
}

#[derive(Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
enum Code {
    Hlsl(hlsl::Code),
    Dxbc(Box<dxbc::Code>),
}

/// A compiled stage, as a link sees it.
#[derive(Clone, Copy)]
pub(crate) struct Unlinked<'s> {
    pub stage: Stage,
    pub interface: &'s Interface,
    pub bindings: &'s Bindings,
    pub compiled: &'s Compiled,
}

pub(super) fn compile(
    mut lowering: Lowering<'_, '_>,
    target: Target,
    interface: &Interface,
) -> Result<(Compiled, Bindings), Refusal> {
    let mut bindings = Bindings::new(interface, |block| block.is_active);
    let workarounds = lowering.config.workarounds;
    if workarounds.skip_constant_register_zero && lowering.module.stage == Some(Stage::Vertex) {
        bindings.skip_first_register();
    }
    // FXC and DXC delete bounds that they take to be needless: `fixtures/draw/index-extremes.frag`.
    let clamping =
        if target == Target::Hlsl { Clamping::Hidden(|module| driver::ZERO.read(module)) } else { Clamping::Exact };
    lowering.make_safe(clamping, Zeroing::Native, SamplerArguments::Single);
    lowering.run("simplify_interpolation", |module, _| interpolation::simplify_interpolation(module));
    let usage = lowering.usage;
    let drop_gradients = |lowering: &mut Lowering<'_, '_>| {
        lowering.order_new_functions();
        lowering.run_for(Has::LOOP, "drop_divergent_gradients", |module, calls| {
            drop_divergent_gradients(module, calls, usage)
        });
        lowering.order_new_functions();
    };
    drop_gradients(&mut lowering);
    let has_new_gradients = lowering
        .run_for(Has::SAMPLER, "simplify_lookups", |module, _| lookups::simplify_lookups(module, usage, &bindings));
    if has_new_gradients {
        drop_gradients(&mut lowering);
    }
    lowering.order_new_functions();
    if workarounds.measure_from_base_level {
        lowering.run("measure_from_base_level", |module, _| lookups::measure_from_base_level(module, &bindings));
    }
    // After that, since the exits that it adds are no reason to give up a gradient.
    lowering.run_for(Has::DISCARD, "leave_loops_after_discard", leave_loops_after_discard);
    let lacks = if target == Target::Dxbc { dxbc::lacks } else { hlsl::lacks };
    // Browsers multiply out whole powers here, so a negative base works.
    lowering.emulate(|op, arguments| op == Builtin::Pow || lacks(op, arguments));
    let entry = Entry::new(lowering.module, lowering.usage, &lowering.config.limits);
    let may_interpolate = lowering.module.extensions.contains(Extension::MultisampleInterpolation);
    let offsets = limits::texel_offsets(lowering.module, &lowering.config.limits);
    let (code, mut needs) = if target == Target::Dxbc {
        dxbc::compile(lowering, &entry, &mut bindings).map(|(code, needs)| (Code::Dxbc(code.into()), needs))?
    } else {
        hlsl::compile(lowering, &entry, &mut bindings).map(|(code, needs)| (Code::Hlsl(code), needs))?
    };
    needs.extend(offsets);
    Ok((
        Compiled { code, ports: entry.ports(), varying_vectors: entry.varying_vectors, may_interpolate, needs },
        bindings,
    ))
}

/// The code of the two stages, and of the geometry shader for points with its bindings.
pub(crate) type Program = ([Finished; 2], Option<(Finished, Bindings)>);

/// Also tells each captured name which outputs hold it.
pub(crate) fn link(
    [vertex, fragment]: [Unlinked<'_>; 2],
    linked: &mut Linked<'_>,
    errors: &mut Errors,
) -> Result<Program, Halt> {
    limits::check_interface(vertex, &linked.attributes, errors)?;
    limits::check_interface(fragment, &[], errors)?;
    [vertex, fragment].into_iter().try_for_each(|stage| limits::check(stage, &stage.compiled.needs, errors))?;
    let between = BetweenStages::new(Some(vertex), Some(fragment), &linked.passed, &mut linked.captured)
        .ok_or_else(|| limits::too_many_registers(errors))?;
    let [of_vertex, of_fragment] = [vertex, fragment].map(|stage| signatures(stage, &linked.attributes, &between));
    let draws_points = of_vertex.outputs.elements.iter().any(|it| it.semantic == signature::Semantic::PointSize);
    let geometry = draws_points.then(|| {
        let (signatures, bindings) = (points::signatures(&of_vertex.outputs), points::bindings());
        let code = match vertex.compiled.code {
            Code::Hlsl(_) => Finished::Text(hlsl::geometry_shader(&signatures)),
            Code::Dxbc(_) => Finished::Bytecode(dxbc::geometry_shader(&signatures, &bindings)),
        };
        (code, bindings)
    });
    Ok(([finish(vertex, &of_vertex, errors)?, finish(fragment, &of_fragment, errors)?], geometry))
}

/// A lone stage has every varying that it declares, by name, so that two which declare the same ones fit together.
/// If those are too many, it has the active ones.
pub(crate) fn alone(stage: Unlinked<'_>, attributes: &[Binding], errors: &mut Errors) -> Result<Finished, Halt> {
    limits::check_interface(stage, attributes, errors)?;
    // HLSL is left for its compiler to judge, but bytecode that is past a limit does not exist.
    if let Code::Dxbc(_) = stage.compiled.code {
        limits::check(stage, &stage.compiled.needs, errors)?;
    }
    let is_vertex = stage.stage == Stage::Vertex;
    let mut passed: Vec<Passed<'_>> = declared_varyings(stage.interface)
        .filter(|it| if is_vertex { it.variable.builtin.is_none() } else { is_passed_on(it.variable) })
        .map(|it| Passed { input: it, output: Some(it) })
        .collect();
    passed.sort_by_key(|it| &it.input.variable.name);
    let lay_out = |passed: &[Passed<'_>]| {
        BetweenStages::new(is_vertex.then_some(stage), (!is_vertex).then_some(stage), passed, &mut [])
    };
    let between = lay_out(&passed).or_else(|| {
        passed.retain(|it| it.input.variable.is_active);
        lay_out(&passed)
    });
    let between = between.ok_or_else(|| limits::too_many_registers(errors))?;
    finish(stage, &signatures(stage, attributes, &between), errors)
}

fn signatures(stage: Unlinked<'_>, attributes: &[Binding], between: &BetweenStages) -> Signatures {
    let ports = &stage.compiled.ports;
    match stage.stage {
        Stage::Vertex => {
            Signatures { inputs: signature::vertex_inputs(ports, attributes), outputs: between.vertex_outputs(ports) }
        }
        Stage::Fragment => {
            Signatures { inputs: between.fragment_inputs(ports), outputs: signature::fragment_outputs(ports) }
        }
    }
}

fn finish(stage: Unlinked<'_>, signatures: &Signatures, errors: &mut Errors) -> Result<Finished, Halt> {
    match &stage.compiled.code {
        Code::Hlsl(code) => Ok(Finished::Text(code.with_entry_point(&stage.compiled.ports, signatures))),
        Code::Dxbc(code) => match code.with_signatures(stage, signatures) {
            Ok(bytecode) => Ok(Finished::Bytecode(bytecode)),
            Err(need) => Err(limits::refuse(stage, need, errors)),
        },
    }
}
