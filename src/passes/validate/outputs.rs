//! A stage's outputs fit together, and fit the context.

use crate::config::{Limits, Stage};
use crate::diagnostic::{Code, Diagnostic, Sink, counted};
use crate::tree::BuiltinVariable::{
    self, ClipDistance, CullDistance, FragColor, FragData, SecondaryFragColor, SecondaryFragData,
};
use crate::tree::{Module, Span, Storage, Variable};

pub(super) fn check(module: &Module<'_>, limits: &Limits, sink: &mut Sink<Span>) {
    let used = |builtin: BuiltinVariable| {
        module.builtin_variable(builtin).map(|id| &module[id]).filter(|it| it.is_statically_used)
    };
    // ESSL 1.00 §7.2.
    if let (Some(single), Some(array)) =
        (used(FragColor).or(used(SecondaryFragColor)), used(FragData).or(used(SecondaryFragData)))
    {
        let message =
            format!("a shader cannot use both `{}` and `{}`", module.text(single.name), module.text(array.name));
        sink.report(
            Diagnostic::error(Code::OutputConflict, array.span, message).label(single.span, "the other is used here"),
        );
    }
    check_distances(module, limits, sink);
    if module.stage == Some(Stage::Fragment) {
        check_locations(module, limits, sink);
    }
}

/// `GL_ANGLE_clip_cull_distance`. A context without cull distances has a combined limit of 0, so that binds only a
/// shader with both kinds.
fn check_distances(module: &Module<'_>, limits: &Limits, sink: &mut Sink<Span>) {
    let [clip, cull] = module.distance_counts;
    let combined = if clip > 0 && cull > 0 { clip.saturating_add(cull) } else { 0 };
    let rules = [
        (ClipDistance, clip, "clip", "MaxClipDistances", limits.max_clip_distances),
        (CullDistance, cull, "cull", "MaxCullDistances", limits.max_cull_distances),
        (
            CullDistance,
            combined,
            "clip and cull",
            "MaxCombinedClipAndCullDistances",
            limits.max_combined_clip_and_cull_distances,
        ),
    ];
    if let Some((builtin, count, kind, name, limit)) = rules.into_iter().find(|&(_, count, .., limit)| count > limit) {
        let span = module.builtin_variable(builtin).map_or(Span::NONE, |id| module[id].span);
        let message = format!("the shader has {}", counted(count, &format!("{kind} distance")));
        sink.report(Diagnostic::error(Code::OutputConflict, span, message).limit(name, limit));
    }
}

/// ESSL 3.00 §4.3.8.2.
fn check_locations(module: &Module<'_>, limits: &Limits, sink: &mut Sink<Span>) {
    let is_output = |variable: &&Variable<'_>| variable.storage == Storage::Output && variable.builtin.is_none();
    let mut outputs: Vec<&Variable<'_>> = module.variables().map(|(_, variable)| variable).filter(is_output).collect();
    let is_dual_source = outputs.iter().any(|output| output.blend_index == Some(1));
    let first = |output: &Variable<'_>| (output.blend_index.unwrap_or(0), u64::from(output.location.unwrap_or(0)));
    let end = |output: &Variable<'_>| (first(output).0, first(output).1 + u64::from(module.types.length(output.ty)));
    outputs.sort_by_key(|output| first(output));
    let mut furthest: Option<&Variable<'_>> = None;
    for &output in &outputs {
        let name = module.text(output.name);
        let error = |message: String| Diagnostic::error(Code::BadLocation, output.span, message);
        let (limit_name, limit) = match is_dual_source && output.blend_index == Some(1) {
            true => ("MaxDualSourceDrawBuffersEXT", limits.max_dual_source_draw_buffers),
            false => ("MaxDrawBuffers", limits.max_draw_buffers),
        };
        if output.location.is_none() && outputs.len() > 1 {
            sink.report(
                error(format!("`{name}` needs a location, since there are several outputs"))
                    .help("add `layout(location = N)`"),
            );
            continue;
        } else if end(output).1 > limit.into() {
            sink.report(error(format!("`{name}` needs draw buffer {}", end(output).1 - 1)).limit(limit_name, limit));
        } else if let Some(other) = furthest.filter(|other| end(other) > first(output)) {
            sink.report(
                error(format!("`{name}` shares location {} with another output", first(output).1))
                    .label(other.span, "this one"),
            );
        }
        furthest = furthest.filter(|other| end(other) > end(output)).or(Some(output));
    }
}
