//! Reads the GLSL that a plugin supplies into a module that is already built.

use std::sync::Arc;

use super::parse_items;
use crate::config::{Config, Version};
use crate::diagnostic::{Code, Diagnostic, Diagnostics, Halt, Sink};
use crate::front::preprocess::{Preprocessed, preprocess};
use crate::source::{Source, Token};
use crate::tree::{Module, Node, Span};

/// The helper's declarations and definitions. `id` is the plugin's, and `used_at` is where the author used it.
pub(crate) fn parse_helper<'a>(
    module: &mut Module<'a>,
    config: &Config,
    id: &str,
    source: &str,
    used_at: Span,
    sink: &mut Sink<Span>,
) -> Result<&'a [Node<'a>], Halt> {
    let config = Config { defines: Vec::new(), includes: None, preludes: Vec::new(), lints: false, ..config.clone() };
    let (stage, version) = module.stage_and_version().map_err(|error| sink.fatal(*error))?;
    let directive = if version == Version::Es300 { "#version 300 es\n#line 1\n" } else { "" };
    let (name, text) = (module.arena.text(&format!("<{id}>")), module.arena.text(&[directive, source].concat()));
    let mut diagnostics = Diagnostics::default();
    let Ok(Preprocessed { sources, names, declared }) =
        preprocess(&config, stage, module.arena, &[Source { name, text }], &mut diagnostics)
    else {
        let error = Diagnostic::error(Code::InvalidTree, used_at, format!("the helper of `{id}` is not valid"));
        return Err(sink.fatal(diagnostics.iter().fold(error, |error, it| error.note(it.to_string()))));
    };

    let first = module.sources.tokens.len();
    let base = Arc::make_mut(&mut module.sources.map).add_unnumbered(name, text);
    for token in sources.tokens {
        let name = module.names.intern(names.text(token.name));
        module.sources.tokens.push(Token { name, offset: token.offset + base, site: token.site + base, ..token });
    }
    module.extensions = module.extensions.iter().chain(declared.enabled.iter()).collect();
    let items = parse_items(module, &config, &[], declared, first, sink)?;
    sink.check().map(|()| items.children())
}
