//! Which variables the code that can run uses, and what each function does to the world outside it.

use super::CallGraph;
use crate::tree::{Cx, Flow, FunctionId, Has, Kind, Module, Node, Traverser, VariableId, walk};

/// What `main`, the functions that it reaches and the global initialisers touch.
///
/// The default counts every variable as active.
#[derive(Default)]
pub struct Usage {
    is_active: Vec<bool>,
    has_effects: Vec<bool>,
}

impl Usage {
    /// Gathers the facts in one walk.
    pub fn new(module: &Module<'_>, calls: &CallGraph) -> Usage {
        let usage = Usage {
            is_active: vec![false; module.variables().len()],
            has_effects: vec![false; module.functions().len()],
        };
        let mut collector = Collector { usage, calls };
        walk(module, &mut collector);
        let mut usage = collector.usage;
        for &id in calls.callees_first() {
            usage.has_effects[id.index()] |= calls.calls(id).iter().any(|call| usage.has_effects(call.callee));
        }
        usage
    }

    /// Whether code that can run mentions the variable. One that was added since counts as active.
    pub fn is_active(&self, id: VariableId) -> bool {
        self.is_active.get(id.index()).is_none_or(|&is_active| is_active)
    }

    /// Whether calling the function may write a global variable or discard the fragment.
    pub fn has_effects(&self, id: FunctionId) -> bool {
        self.has_effects.get(id.index()).is_some_and(|&has_effects| has_effects)
    }
}

struct Collector<'g> {
    usage: Usage,
    calls: &'g CallGraph,
}

impl<'a> Traverser<'a> for Collector<'_> {
    #[inline(always)]
    fn pre(&mut self, node: &Node<'a>, cx: &mut Cx<'_, 'a>) -> Flow {
        match node.kind() {
            Kind::Variable(id) => {
                self.usage.is_active[id.index()] = true;
                let variable = &cx.module[id];
                if variable.is_global
                    && variable.storage.is_writable()
                    && cx.is_written()
                    && let Some(function) = cx.function()
                {
                    self.usage.has_effects[function.index()] = true;
                }
                Flow::Skip
            }
            Kind::Function(id, body) => {
                self.usage.has_effects[id.index()] = body.has(Has::DISCARD);
                Flow::enter_if(self.calls.is_reachable(id))
            }
            _ => Flow::Children,
        }
    }
}
