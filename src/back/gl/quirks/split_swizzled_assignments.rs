//! Splits a statement that assigns an assignment to a swizzle. NVIDIA's drivers before 397.31 miscompile it.
//!
//! ```glsl
//! v.x = z = e;    // { float t = z = e;  v.x = t; }
//! ```

use crate::passes::rewrite::normalize::pin;
use crate::tree::{Cx, Edit, Flow, Has, Kind, Module, Node, Traverser, rewrite};

pub(crate) fn split_swizzled_assignments(module: &mut Module<'_>) {
    rewrite(module, &mut Split);
}

struct Split;

/// The targets of a chain of `=` up to the last swizzle that is given an assignment, and that assignment.
fn outer_targets<'a>(statement: &Node<'a>) -> Option<(Vec<Node<'a>>, Node<'a>)> {
    let (mut chain, mut current) = (Vec::new(), *statement);
    while let Kind::Assign(None, &[target, value]) = current.kind()
        && matches!(value.kind(), Kind::Assign(..))
    {
        chain.push((target, value));
        current = value;
    }
    let last = chain.iter().rposition(|(target, _)| matches!(target.kind(), Kind::Swizzle(..)))?;
    Some((chain[..=last].iter().map(|&(target, _)| target).collect(), chain[last].1))
}

impl<'a> Traverser<'a, Edit> for Split {
    fn pre(&mut self, node: &Node<'a>, _: &mut Cx<'_, 'a, Edit>) -> Flow {
        Flow::enter_if(node.has(Has::EFFECT))
    }

    fn post(&mut self, node: &Node<'a>, cx: &mut Cx<'_, 'a, Edit>) {
        if cx.parent().is_some_and(|parent| matches!(parent.kind(), Kind::Block(_)))
            && let Some((targets, assignment)) = outer_targets(node)
        {
            let targets: Vec<_> = targets.into_iter().map(|target| pin(target, cx)).collect();
            let value = cx.temporary(assignment);
            let mut statements = cx.take_inserted();
            statements.extend(targets.into_iter().rev().map(|target| cx.module.assign(target, value)));
            cx.replace(cx.module.block(&statements).at(node.span()));
        }
    }
}
