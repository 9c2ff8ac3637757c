//! The rules that need the whole tree. The front end has checked those that need only one declaration or expression.

mod appendix_a;
mod calls;
mod complexity;
mod endless_loops;
pub(crate) mod invariants;
mod outputs;

use super::analyze::CallGraph;
use crate::config::{Config, Version};
use crate::diagnostic::{Halt, Sink};
use crate::tree::{Module, Span};

pub(crate) fn validate(
    module: &Module<'_>,
    calls: &CallGraph,
    config: &Config,
    sink: &mut Sink<Span>,
) -> Result<(), Halt> {
    calls::check_main(module, sink);
    calls::check(module, calls, &config.limits, sink);
    complexity::check(module, &config.limits, sink);
    outputs::check(module, &config.limits, sink);
    if config.spec.is_webgl() {
        match module.version {
            Version::Es100 => appendix_a::check(module, sink),
            Version::Es300 => endless_loops::check(module, sink),
        }
    }
    sink.check()
}
