//! Reads the crate's own GLSL, which emulations are written in.

use super::parse;
use crate::config::{Config, Spec, Stage, Version};
use crate::diagnostic::{Diagnostics, Sink};
use crate::front::preprocess::{Declared, Preprocessed, preprocess};
use crate::source::Source;
use crate::tree::{Arena, Module};

/// `text` is part of a fragment shader in ESSL 3.00, at `highp`. It may define a function with a built-in one's name,
/// and may call the built-in functions that only lowering makes. `macros` are `NAME BODY` lines.
pub(crate) fn parse_library<'a>(arena: &'a Arena<'a>, text: &str, macros: Vec<String>) -> Module<'a> {
    let config = Config { defines: macros, ..Config::new(Spec::Gles3) };
    let (source, mut diagnostics) = (Source { name: "", text: arena.text(text) }, Diagnostics::default());
    let Ok(Preprocessed { sources, names, declared }) =
        preprocess(&config, Stage::Fragment, arena, &[source], &mut diagnostics)
    else {
        unreachable!("the library is valid: {diagnostics}");
    };
    let declared = Declared { version: Version::Es300, is_library: true, ..declared };
    let mut module = Module::glsl(arena, names, sources, Stage::Fragment, declared.version);
    let mut sink = Sink::new(&config.limits);
    let outcome = parse(&mut module, &config, &[], declared, &mut sink);
    if let Err(errors) = sink.conclude(outcome, diagnostics, |span| module.locate(span)) {
        unreachable!("the library is valid: {errors}");
    }
    module
}
