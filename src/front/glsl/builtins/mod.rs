//! Which built-ins a shader can see.

mod variables;

use crate::config::Version;
use crate::tree::Module;
use crate::tree::builtins::NAMES;
pub(super) use crate::tree::builtins::{Needs, overloads};
pub(crate) use variables::declare_builtin;
pub(super) use variables::has_highp;

pub(super) fn function_names(module: &Module<'_>) -> impl Iterator<Item = &'static str> {
    NAMES.iter().copied().filter(|name| overloads(name).iter().any(|overload| overload.needs.fits(module)))
}

pub(super) fn variable_names(module: &Module<'_>) -> impl Iterator<Item = &'static str> {
    variables::all().filter(|(_, needs)| needs.fits(module)).map(|(name, _)| name)
}

/// Advice on a name that is built in, but not in this version or stage.
pub(super) fn why_absent(name: &str, module: &Module<'_>) -> Option<String> {
    let of_variables = variables::all().filter(|&(known, _)| known == name).map(|(_, needs)| needs);
    let needs: Vec<Needs> = overloads(name).iter().map(|overload| overload.needs).chain(of_variables).collect();
    let in_this_version = needs.iter().find(|needs| needs.version.is_none_or(|it| Some(it) == module.version));
    Some(match (in_this_version, module.version?) {
        _ if needs.is_empty() => return None,
        (Some(needs), _) => format!("`{name}` exists only in {} shaders", needs.stage?),
        (None, Version::Es100) if name == "texture" => "ESSL 1.00 calls it `texture2D` or `textureCube`".into(),
        (None, Version::Es100) => format!("`{name}` exists only after `#version 300 es`"),
        (None, Version::Es300) => match (name, overloads(name).first()) {
            (_, Some(overload)) => format!("ESSL 3.00 calls it `{}`", overload.op),
            ("gl_FragDepthEXT", _) => "ESSL 3.00 calls it `gl_FragDepth`".into(),
            ("gl_FragColor" | "gl_FragData", _) => "in ESSL 3.00, declare an output such as `out vec4 color;`".into(),
            _ => format!("`{name}` exists only in ESSL 1.00"),
        },
    })
}
