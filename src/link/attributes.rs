//! Gives each attribute its locations (OpenGL ES 3.0 §2.12.5, WebGL 1.0 §6.31, WebGL 2.0 §6.17).

use std::collections::BTreeMap;

use foldhash::HashMap;

use super::Errors;
use super::Linkable;
use crate::config::{Limits, Version};
use crate::diagnostic::{Code, Diagnostic};
use crate::reflect::{Binding, ShaderVariable};

/// The active attributes. A `layout` comes first, then the host's binding, then the lowest locations that are free.
pub(super) fn locate(
    shader: Linkable<'_>,
    bound: &[(String, u32)],
    limits: &Limits,
    errors: &mut Errors,
) -> Vec<Binding> {
    // ESSL 3.00 §12.46: attributes may not alias even if they are never used.
    let needs_location = |it: &&ShaderVariable| {
        it.builtin.is_none() && (it.is_active || it.is_statically_used || shader.version == Version::Es300)
    };
    let attributes: Vec<&ShaderVariable> = shader.interface.attributes.iter().filter(needs_location).collect();
    if attributes.is_empty() {
        return Vec::new();
    }
    let bound: HashMap<&str, u32> = bound.iter().map(|(name, location)| (name.as_str(), *location)).collect();
    let mut locations: Vec<Option<u32>> =
        attributes.iter().map(|it| it.location.or_else(|| bound.get(it.name.as_str()).copied())).collect();
    let limit = limits.max_vertex_attribs;
    let width = |attribute: &ShaderVariable| attribute.basic_type().map_or(1, |ty| ty.columns());
    let mut taken: BTreeMap<u32, &ShaderVariable> = BTreeMap::new();

    let (fixed, free): (Vec<usize>, Vec<usize>) = (0..attributes.len()).partition(|&at| locations[at].is_some());
    for at in fixed.into_iter().chain(free.into_iter().filter(|&at| attributes[at].is_active)) {
        let (attribute, count) = (attributes[at], width(attributes[at]));
        let first = *locations[at].get_or_insert_with(|| lowest_free_run(taken.keys().copied(), count));
        let error = |code, message: String| Diagnostic::error(code, attribute.declared_at.clone(), message);
        if first.saturating_add(count) > limit {
            errors.report(
                error(Code::TooManyAttributes, format!("no location is left for the attribute `{}`", attribute.name))
                    .limit("MaxVertexAttribs", limit),
            );
            break;
        }
        if let Some((location, other)) =
            (first..first + count).find_map(|location| Some((location, taken.insert(location, attribute)?)))
        {
            let message = format!("the attributes `{}` and `{}` share location {location}", other.name, attribute.name);
            errors.report(error(Code::AttributeAlias, message).label(other.declared_at.clone(), "the other one"));
        }
    }
    let binding = |(attribute, location): (&ShaderVariable, Option<u32>)| {
        let unplaced =
            Binding::new(attribute.name.clone(), attribute.mapped_name.clone(), attribute.basic_type()?, None);
        Some(Binding { slot: location?, precision: attribute.precision, ..unplaced })
    };
    attributes.into_iter().zip(locations).filter(|(attribute, _)| attribute.is_active).filter_map(binding).collect()
}

/// Where the first `count` free locations in a row start. `taken` is in rising order.
fn lowest_free_run(taken: impl Iterator<Item = u32>, count: u32) -> u32 {
    let mut first = 0;
    for used in taken {
        if used >= first + count {
            break;
        }
        first = used + 1;
    }
    first
}
