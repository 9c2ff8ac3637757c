//! A program with a second source for blending has fewer draw buffers (`GL_EXT_blend_func_extended`).

use super::Errors;
use crate::config::Limits;
use crate::diagnostic::{Code, Diagnostic};
use crate::reflect::Interface;

pub(super) fn check(fragment: &Interface, limits: &Limits, errors: &mut Errors) {
    let Some(second_source) = fragment.active_second_source() else { return };
    let limit = limits.max_dual_source_draw_buffers;
    if let Some(output) = fragment.color_outputs().find(|output| output.draw_buffers_needed() > limit) {
        let last = output.draw_buffers_needed() - 1;
        let message = format!("`{}` reaches draw buffer {last}, which dual-source blending does not have", output.name);
        let error = Diagnostic::error(Code::BadLocation, output.declared_at.clone(), message);
        let error = error.label(second_source.declared_at.clone(), "this is a second source");
        errors.report(error.limit("MaxDualSourceDrawBuffersEXT", limit));
    }
}
