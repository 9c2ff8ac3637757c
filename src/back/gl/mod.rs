//! ESSL and desktop GLSL: the rewrites that they need, in order, and then the writer.

mod broadcast_color;
mod emulation;
mod flavor;
mod keep_precision;
mod quirks;
mod writer;
mod zero_unused_distances;

pub(crate) use writer::Written;

use super::{Lowering, Refusal};
use crate::config::{Config, Extension, GlslVersion, Limits, Spec, Stage, Target, Version};
use crate::diagnostic::Diagnostics;
use crate::passes::analyze::Usage;
use crate::passes::rewrite::safety::{Clamping, SamplerArguments, Zeroing};
use crate::reflect::naming::Naming;
use crate::reflect::{Bindings, Interface};
use crate::tree::{BuiltinVariable, Has, Module};
use broadcast_color::broadcast_color;
use flavor::Flavor;
use keep_precision::keep_precision;
use quirks::*;
use zero_unused_distances::zero_unused_distances;

/// Also gives the built-in variables of `interface` the names that they have in the code.
pub(super) fn compile(
    mut lowering: Lowering<'_, '_>,
    target: Target,
    naming: Naming<'_>,
    interface: &mut Interface,
) -> Result<(Written, Bindings), Refusal> {
    lower(&mut lowering, target);
    let flavor = match target {
        Target::Glsl(version) => Flavor::desktop(lowering.module, version)?,
        _ => Flavor::es(lowering.module, &lowering.config.limits)?,
    };
    // Only now is the version known.
    let workarounds = lowering.config.workarounds;
    if emulation::may_lack_any(&flavor, workarounds) {
        lowering.emulate(|op, arguments| emulation::lacks(&flavor, workarounds, op, arguments));
    }
    if workarounds.scalarize_constructors {
        // After the emulations, which have such constructors too.
        lowering.run("scalarize_constructors", |module, _| scalarize_constructors(module));
        lowering.order_new_functions();
    }
    lowering.check_size()?;
    let Lowering { module, config, usage, .. } = lowering;
    interface.name_builtins(|builtin| flavor.builtin_name(builtin));
    // A GL driver counts a std140 block as active whether or not it is used, and wants a buffer for it.
    let bindings = Bindings { driver: flavor.driver_uniforms(module, usage), ..Bindings::new(interface, |_| true) };
    Ok((writer::write(module, config, usage, &flavor, naming)?, bindings))
}

fn lower(lowering: &mut Lowering<'_, '_>, target: Target) {
    let config = lowering.config;
    let is_from_130 = !matches!(target, Target::Essl | Target::Glsl(GlslVersion::Compatibility));
    let clamps_integers = is_from_130 || lowering.module.version == Some(Version::Es300);
    lowering.make_safe(
        if clamps_integers { Clamping::Integers } else { Clamping::Floats },
        if config.workarounds.zero_without_loops { Zeroing::ByElements } else { Zeroing::ByParts },
        SamplerArguments::Aggregate,
    );
    lowering.order_new_functions();
    let active = |builtin| lowering.module.builtin_variable(builtin).filter(|&id| lowering.usage.is_active(id));
    let color = active(BuiltinVariable::FragColor)
        .filter(|_| is_from_130 && lowering.module.extensions.contains(Extension::DrawBuffers));
    let is_dual_source = active(BuiltinVariable::SecondaryFragColor).is_some();
    let distances = active(BuiltinVariable::ClipDistance).filter(|_| lowering.module.stage == Some(Stage::Vertex));
    if let Some(color) = color {
        let limits = &config.limits;
        let draw_buffers = if is_dual_source { limits.max_dual_source_draw_buffers } else { limits.max_draw_buffers };
        lowering.run("broadcast_color", |module, _| broadcast_color(module, color, draw_buffers.clamp(1, 32)));
    }
    if lowering.module.stage == Some(Stage::Vertex) && lowering.module.distance_counts != [0; 2] {
        let usage = lowering.usage;
        lowering.run("zero_unused_distances", |module, _| zero_unused_distances(module, usage));
    }
    if let Some(distances) = distances.filter(|_| !config.workarounds.trust_clip_distance_state) {
        lowering.run("gate_clip_distances", |module, _| gate_clip_distances(module, distances));
    }
    lowering.run("relax_varyings", |module, _| relax_varyings(module, target, config.workarounds));
    work_around(lowering, target);
    if target == Target::Essl {
        // Last, when nothing is left to fold.
        lowering.run_for(Has::PRECISE_CONSTANT, "keep_precision", |module, _| keep_precision(module));
    }
}

/// The passes that only the host's [`Workarounds`](crate::Workarounds) ask for.
fn work_around(lowering: &mut Lowering<'_, '_>, target: Target) {
    let (wanted, usage, stage) = (lowering.config.workarounds, lowering.usage, lowering.module.stage);
    let active = |module: &Module<'_>, builtin| module.builtin_variable(builtin).filter(|&id| usage.is_active(id));
    lowering.run("avoid_driver_faults", |module, _| avoid_driver_faults(module, wanted));
    if wanted.unswizzle_dynamic_indices {
        lowering.run("unswizzle_dynamic_indices", |module, _| unswizzle_dynamic_indices(module));
    }
    if wanted.split_swizzled_assignments {
        lowering.run("split_swizzled_assignments", |module, _| split_swizzled_assignments(module));
    }
    if wanted.use_unused_blocks {
        lowering.run("use_unused_blocks", |module, _| use_unused_blocks(module, usage));
    }
    if wanted.clamp_point_size
        && let Some(size) = active(lowering.module, BuiltinVariable::PointSize)
    {
        let largest = lowering.config.limits.max_point_size;
        lowering.run("clamp_point_size", |module, _| clamp_point_size(module, size, largest));
    }
    // Where it is active, it has been zeroed.
    if wanted.init_point_size
        && stage == Some(Stage::Vertex)
        && active(lowering.module, BuiltinVariable::PointSize).is_none()
    {
        lowering.run("init_point_size", |module, _| init_point_size(module));
    }
    if wanted.clamp_frag_depth
        && let Some(depth) = active(lowering.module, BuiltinVariable::FragDepth)
    {
        lowering.run("clamp_frag_depth", |module, _| clamp_frag_depth(module, depth));
    }
    let has_locations = || !matches!(target, Target::Glsl(version) if version.number().is_none_or(|it| it < 330));
    if wanted.explicit_output_locations && stage == Some(Stage::Fragment) && has_locations() {
        lowering.run("locate_output", |module, _| locate_output(module));
    }
}

/// The tree in the notation of GLSL ES, with the author's names, and with nothing checked, added or made safe.
pub fn source(module: &Module<'_>) -> Result<String, Diagnostics> {
    source_within(module, Limits::default().max_output_size)
}

/// The same, in at most `largest` bytes.
pub(crate) fn source_within(module: &Module<'_>, largest: u32) -> Result<String, Diagnostics> {
    let mut config = Config::new(Spec::Gles3);
    config.limits.max_output_size = largest;
    let written = Flavor::es(module, &config.limits)
        .and_then(|flavor| writer::write(module, &config, &Usage::default(), &flavor, Naming::Unprefixed));
    written.map(|it| it.code).map_err(|error| error.resolve(|span| module.locate(span)).into())
}
