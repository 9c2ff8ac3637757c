//! Leaves one `return` in each function that has a result and runs inside a loop, returns from in or beside a
//! loop, or has a long row of them.
//!
//! FXC keeps such a result in a register that it does not initialise, and then refuses its own bytecode (X8000) if an
//! early `return` is under a real branch. `fixtures/draw/returns-in-loops.frag` has the forms. It also nests all that
//! follows each one, and Direct3D has only 64 levels.
//!
//! ```glsl
//! int f() { if (c) return 1; g(); return 2; }
//! // becomes
//! int f() { int result = 0; bool runs = true; if (c) { result = 1; runs = false; } if (runs) { g(); result = 2; } return result; }
//! ```

use super::flatten_chains::LONGEST_CHAIN;
use super::guard_rest;
use crate::passes::analyze::Repetition;
use crate::tree::{Cx, Edit, Flow, Has, Kind, Module, Node, Precision, Traverser, Ty, UnaryOp, rewrite, rewrite_node};

/// Expects no `switch`.
pub(crate) fn merge_returns(module: &mut Module<'_>, repetition: &Repetition) {
    if module.root.has(Has::LOOP) {
        rewrite(module, &mut Merge { repetition });
    }
}

struct Merge<'r> {
    repetition: &'r Repetition,
}

impl<'a> Traverser<'a, Edit> for Merge<'_> {
    fn pre(&mut self, node: &Node<'a>, cx: &mut Cx<'_, 'a, Edit>) -> Flow {
        Flow::enter_if(cx.depth() < 2 && node.has(Has::RETURN))
    }

    fn post(&mut self, node: &Node<'a>, cx: &mut Cx<'_, 'a, Edit>) {
        let Kind::Function(id, body) = node.kind() else { return };
        let (ty, module) = (cx.module[id].result, &mut *cx.module);
        let is_early =
            |(at, it): (usize, &Node<'a>)| it.has(Has::RETURN) && (at > 0 || !matches!(it.kind(), Kind::Return(_)));
        let early = body.children().iter().rev().enumerate().filter(|&it| is_early(it)).count();
        let leaves_near_loop = body.children().iter().any(|it| it.has(Has::RETURN) && it.has(Has::LOOP));
        let is_at_risk = leaves_near_loop || early > 0 && ty != Ty::VOID && self.repetition.includes(id);
        if !is_at_risk && early <= LONGEST_CHAIN {
            return;
        }
        let result = (ty != Ty::VOID).then(|| module.temporary(ty, module[id].precision));
        let runs = module.temporary(Ty::BOOL, Precision::None);
        let mut statements = vec![module.declare(runs, Some(module.bool(true)))];
        statements.extend(result.map(|id| module.declare(id, Some(module.zero(ty)))));
        let (result, runs) = (result.map(|id| module.variable(id)), module.variable(runs));
        statements
            .extend(rewrite_node(module, body, &mut Returns { result, runs, blocks: Vec::new(), loops: 0 }).children());
        statements.extend(result.map(|result| module.return_value(result)));
        let definition = module.define(id, &statements);
        cx.replace(definition.at(node.span()));
    }
}

struct Returns<'a> {
    result: Option<Node<'a>>,
    runs: Node<'a>,
    /// The statements of each open block, as they were while they had their `return`s.
    blocks: Vec<&'a [Node<'a>]>,
    loops: u32,
}

impl<'a> Traverser<'a, Edit> for Returns<'a> {
    fn pre(&mut self, node: &Node<'a>, cx: &mut Cx<'_, 'a, Edit>) -> Flow {
        let module = &*cx.module;
        match node.kind() {
            _ if !node.has(Has::RETURN) => return Flow::Skip,
            Kind::Return(value) => {
                let store = self.result.zip(value).map(|(result, &value)| module.assign(result, value));
                let leave = (self.loops > 0).then(|| Node::statement(Kind::Break));
                let statements: Vec<_> =
                    store.into_iter().chain([module.assign(self.runs, module.bool(false))]).chain(leave).collect();
                cx.replace(module.block(&statements).at(node.span()));
            }
            Kind::Block(statements) => self.blocks.push(statements),
            _ => self.loops += u32::from(node.is_loop()),
        }
        Flow::Children
    }

    fn post(&mut self, node: &Node<'a>, cx: &mut Cx<'_, 'a, Edit>) {
        let module = &*cx.module;
        self.loops -= u32::from(node.is_loop());
        match self.blocks.pop_if(|_| matches!(node.kind(), Kind::Block(_))) {
            Some(originals) if self.loops == 0 => {
                cx.replace(guard_rest(module, node, originals, Has::RETURN, self.runs))
            }
            None if node.is_loop() && self.loops > 0 => {
                let leave = module.if_else(module.unary(UnaryOp::Not, self.runs), &[Node::statement(Kind::Break)], &[]);
                cx.replace(module.block(&[*node, leave]));
            }
            _ => {}
        }
    }
}
