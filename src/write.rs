//! Trees as text. [`source`] and [`dump`] show a tree as it is; [`translate`] gives code that a driver may be handed.

pub use crate::back::dump::{Description, dump};
use crate::back::glsl::{self, Flavor};
use crate::config::{Config, Spec, Target};
use crate::diagnostic::Diagnostics;
use crate::naming::Naming;
use crate::passes::analyze::Usage;
use crate::passes::validate::host_changes;
use crate::tree::Module;
use crate::{Compiler, LinkOptions};

/// The tree in the notation of GLSL ES, with the author's names, and with nothing checked, added or made safe.
pub fn source(module: &Module<'_>) -> Result<String, Diagnostics> {
    let config = Config::new(Spec::Gles3);
    let written = host_changes::check_language(module).and_then(|()| {
        glsl::write(module, &config, &Usage::default(), &Flavor::es(module, &config.limits), Naming::Plain)
    });
    written.map(|it| it.code).map_err(|error| error.resolve(|span| module.locate(span)).into())
}

/// Complete code for one stage, checked and made safe, with `compiler`'s rules and for `target`. The tree stays as it is.
pub fn translate(compiler: &Compiler, module: &Module<'_>, target: Target) -> Result<String, Diagnostics> {
    let compiler = compiler.clone().target(target);
    Ok(compiler.translate_alone(&compiler.compile_module(module.clone())?, &LinkOptions::default())?.code)
}
