//! A comment that names the colour outputs of an ESSL 1.00 shader.
//!
//! Firefox learns them by searching the code for `(gl_FragColor`, `(gl_FragData` and, for several draw buffers,
//! `(gl_FragData[1]`, or the same with `webgl_`. It leaves alone the buffers that it finds no output for.

use super::Flavor;
use crate::config::{Extension, Limits};
use crate::passes::analyze::Usage;
use crate::tree::BuiltinVariable::{FragColor, FragData};
use crate::tree::Module;

pub(super) fn push_color_note(out: &mut String, module: &Module<'_>, usage: &Usage, flavor: &Flavor, limits: &Limits) {
    let is_active = |&builtin: &_| module.builtin_variable(builtin).is_some_and(|id| usage.is_active(id));
    let Some(output) = [FragColor, FragData].into_iter().find(is_active) else { return };
    out.extend(["// Writes (", flavor.builtin_name(output), ")"]);
    if module.extensions.contains(Extension::DrawBuffers) && limits.max_draw_buffers > 1 {
        out.extend([", which also reaches (", flavor.builtin_name(FragData), "[1]) and on"]);
    }
    out.push('\n');
}
