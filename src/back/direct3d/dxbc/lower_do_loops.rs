//! Gives a `do` loop its test at the top, where FXC has it. After a loop that ends in its test, Mesa's Vulkan driver for
//! the CPU can give a pixel that left early the values of a later iteration.
//!
//! ```glsl
//! do { … } while (c);
//! // becomes
//! for (bool again = true; again; again = c) { … }
//! ```

use crate::tree::{Cx, Edit, Flow, Has, Kind, Module, Node, Precision, Traverser, Ty, Visit, rewrite};

/// Afterwards there is no `do`.
pub(super) fn lower_do_loops(module: &mut Module<'_>) {
    rewrite(module, &mut Lower);
}

struct Lower;

impl<'a> Traverser<'a, Edit> for Lower {
    fn pre(&mut self, node: &Node<'a>, _: &mut Cx<'_, 'a, Edit>) -> Flow {
        Flow::enter_if(node.has(Has::LOOP))
    }

    fn visit_loop(&mut self, visit: Visit, node: &Node<'a>, cx: &mut Cx<'_, 'a, Edit>) -> Flow {
        if let (Visit::Post, Kind::DoWhile(_, [body, condition])) = (visit, node.kind()) {
            let module = &mut *cx.module;
            let flag = module.temporary(Ty::BOOL, Precision::None);
            let again = module.variable(flag);
            let header = [module.declare(flag, Some(module.bool(true))), again, module.assign(again, *condition)];
            let lowered = module.for_loop(header, body.children());
            cx.replace(lowered.at(node.span()));
        }
        Flow::Children
    }
}
