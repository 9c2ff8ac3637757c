//! A tree that a host hands in may have been read for another context.

use crate::config::{Config, Extension};
use crate::diagnostic::{Code, Diagnostic, Halt, Sink};
use crate::tree::{Module, Span};

/// Refuses a version or an extension that the compiler's context does not have.
pub(crate) fn check(module: &Module<'_>, config: &Config, sink: &mut Sink<Span>) -> Result<(), Halt> {
    let (_, version) = module.stage_and_version().map_err(|error| sink.fatal(*error))?;
    let spec = config.spec;
    let is_available =
        |extension: Extension| config.extensions.contains(extension) && extension.exists_in(spec, version);
    let message = if version > spec.newest_version() {
        format!("the tree is in {version}, which {} does not have", spec.name())
    } else if let Some(extension) = module.extensions.iter().find(|&it| !is_available(it)) {
        format!("the tree enables `{extension}`, which this compiler does not offer for {version}")
    } else {
        return Ok(());
    };
    Err(sink.fatal(Diagnostic::unplaced(Code::InvalidTree, message)))
}
