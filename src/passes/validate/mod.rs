//! The rules that need the whole tree. The front end has checked those that need only one declaration or expression.
//!
//! A compile applies all that its spec calls for. The functions here apply one to a tree of your own.

mod appendix_a;
pub(crate) mod calls;
mod complexity;
pub(crate) mod context;
mod endless_loops;
pub(crate) mod host_changes;
pub(crate) mod invariants;
mod outputs;
mod timing;

use super::analyze::CallGraph;
use crate::config::{Config, Limits, Version};
use crate::diagnostic::{Code, Diagnostics, Halt, Sink};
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
            Some(Version::Es100) => appendix_a::check(module, sink),
            Some(Version::Es300) | None => endless_loops::check(module, sink),
        }
    }
    if config.restricts_timing {
        timing::check(module, sink);
    }
    sink.check()
}

/// What breaks the limits on loops and indices in Appendix A of ESSL 1.00.
pub fn check_appendix_a(module: &Module<'_>) -> Diagnostics {
    findings(module, &Limits::default(), |sink| appendix_a::check(module, sink))
}

/// Calls of undefined functions, recursion, and a chain of calls deeper than [`Limits::max_call_depth`].
pub fn check_calls(module: &Module<'_>, limits: &Limits) -> Diagnostics {
    findings(module, limits, |sink| calls::check(module, &CallGraph::new(module), limits, sink))
}

/// What could make the running time depend on a texel: any lookup in a vertex shader; and in a fragment shader, a
/// sampled value that reaches a condition, a loop's test, the left of `&&` or `||`, or another lookup's coordinates.
pub fn check_timing(module: &Module<'_>) -> Diagnostics {
    findings(module, &Limits::default(), |sink| timing::check(module, sink))
}

/// The tree checker: the first invariant of `docs/architecture.md` that a tree read from GLSL ES breaks.
pub fn check_tree(module: &Module<'_>) -> Diagnostics {
    let fault = invariants::check(module).err();
    findings(module, &Limits::default(), |sink| {
        fault.into_iter().for_each(|(span, fault)| sink.error(Code::InvalidTree, span, fault))
    })
}

fn findings(module: &Module<'_>, limits: &Limits, check: impl FnOnce(&mut Sink<Span>)) -> Diagnostics {
    let (mut sink, mut diagnostics) = (Sink::new(limits), Diagnostics::default());
    check(&mut sink);
    sink.resolve_into(&mut diagnostics, |span| module.locate(span));
    diagnostics
}
