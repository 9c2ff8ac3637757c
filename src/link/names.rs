//! No two names of a program have the same hash. A driver would take them for one uniform or varying.

use foldhash::HashMap;

use super::Errors;
use crate::diagnostic::{Code, Diagnostic};
use crate::reflect::Interface;
use crate::source::Location;

/// Each name at file scope that was replaced rather than prefixed, as: replacement, name, declaration.
fn replaced(interface: &Interface) -> impl Iterator<Item = (&str, (&str, &Location))> {
    let variables =
        interface.global_variables().map(|it| (it.mapped_name.as_str(), (it.name.as_str(), &it.declared_at)));
    let blocks = interface.blocks.iter().map(|it| (it.mapped_name.as_str(), (it.name.as_str(), &it.declared_at)));
    variables.chain(blocks).filter(|(mapped, _)| mapped.starts_with("webgl_") || mapped.starts_with("_h"))
}

pub(super) fn check(vertex: &Interface, fragment: &Interface, errors: &mut Errors) {
    let in_vertex: HashMap<_, _> = replaced(vertex).collect();
    for (mapped, (name, at)) in replaced(fragment) {
        if let Some((other, other_at)) = in_vertex.get(mapped).filter(|(other, _)| *other != name) {
            let error =
                Diagnostic::error(Code::BeyondTarget, at.clone(), format!("`{other}` and `{name}` have the same hash"));
            return errors.report(error.label((*other_at).clone(), "in the vertex shader"));
        }
    }
}
