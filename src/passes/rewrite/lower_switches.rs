//! Rewrites `switch` into the forms that FXC takes: no fall-through (X3533), no `continue` (X3708), and never
//! `default` alone, whose body it skips when the selector is constant.
//!
//! Copying the bodies that a case falls into would grow quadratically, so they are guarded instead.
//!
//! ```glsl
//! switch (k) { case 1: a(); case 2: b(); break; default: continue; }
//! // becomes
//! int entry = 3;  bool skips = false;
//! switch (k) { case 1: { entry = 0; break; } case 2: { entry = 1; break; } default: { entry = 2; break; } }
//! do {
//!     if (entry <= 0) { a(); }
//!     if (entry <= 1) { b(); break; }
//!     if (entry <= 2) { skips = true; break; }
//! } while (false);
//! if (skips) continue;
//! ```

use crate::tree::{BinaryOp, Cx, Edit, Flow, Has, Hint, Kind, Module, Node, Precision, Traverser, Ty, rewrite};

/// Expects a pure selector, and no variable that is shared between cases.
/// Afterwards each run of labels is followed by one block, which ends in a jump.
pub fn lower_switches(module: &mut Module<'_>) {
    rewrite(module, &mut Lower { open: Vec::new() });
}

enum Open<'a> {
    Loop,
    /// With the flag that carries a `continue` out of it, once one has been met.
    Switch(Option<Node<'a>>),
}

struct Lower<'a> {
    open: Vec<Open<'a>>,
}

/// A run of labels, and the statements up to the next label.
struct Arm<'a> {
    labels: &'a [Node<'a>],
    body: &'a [Node<'a>],
}

fn arms<'a>(mut items: &'a [Node<'a>]) -> Vec<Arm<'a>> {
    let is_label = |item: &Node<'a>| matches!(item.kind(), Kind::Case(_));
    let mut arms = Vec::new();
    while !items.is_empty() {
        let (labels, rest) = items.split_at(items.iter().take_while(|item| is_label(item)).count());
        let (body, rest) = rest.split_at(rest.iter().take_while(|item| !is_label(item)).count());
        arms.push(Arm { labels, body });
        items = rest;
    }
    arms
}

fn switch<'a>(
    module: &Module<'a>,
    selector: Node<'a>,
    arms: &[Arm<'a>],
    body_of: impl Fn(usize) -> Vec<Node<'a>>,
) -> Node<'a> {
    let mut items = Vec::new();
    for (position, arm) in arms.iter().enumerate() {
        let mut body = body_of(position);
        if !body.last().is_some_and(|last| matches!(last.kind(), Kind::Break | Kind::Return(_))) {
            body.push(Node::statement(Kind::Break));
        }
        items.extend(arm.labels.iter().copied().chain([module.block(&body)]));
    }
    Node::statement(Kind::Switch(module.arena.array([selector, module.block(&items)])))
}

/// Statements that run once, and that `break` can leave. Without the hint, FXC warns of a loop with one turn.
fn breakable<'a>(module: &Module<'a>, statements: &[Node<'a>]) -> Node<'a> {
    let block = module.block(statements);
    if !block.has(Has::BREAK) {
        return block;
    }
    Node::statement(Kind::DoWhile(Hint::Unroll, module.arena.array([block, module.bool(false)])))
}

impl<'a> Lower<'a> {
    /// What `continue` becomes at this point.
    fn skip_turn(&mut self, module: &mut Module<'a>) -> Vec<Node<'a>> {
        let Some(Open::Switch(flag)) = self.open.last_mut() else { return vec![Node::statement(Kind::Continue)] };
        let flag = *flag.get_or_insert_with(|| {
            let id = module.temporary(Ty::BOOL, Precision::None);
            module.variable(id)
        });
        vec![module.assign(flag, module.bool(true)), Node::statement(Kind::Break)]
    }

    fn lower(selector: Node<'a>, arms: &[Arm<'a>], cx: &mut Cx<'_, 'a, Edit>) -> Node<'a> {
        let ends = |arm: &Arm<'a>| {
            arm.body.last().is_some_and(|last| last.always_jumps() || matches!(last.kind(), Kind::Discard))
        };
        match arms {
            [] => cx.module.block(&[]),
            [only] if only.labels.iter().any(|label| matches!(label.kind(), Kind::Case(None))) => {
                breakable(cx.module, only.body)
            }
            [others @ .., _] if others.iter().all(ends) => {
                switch(cx.module, selector, arms, |at| arms[at].body.to_vec())
            }
            _ => {
                let entry = cx.temporary(cx.module.int(arms.len() as i32));
                let module = &*cx.module;
                cx.insert_before(switch(module, selector, arms, |at| {
                    vec![module.assign(entry, module.int(at as i32))]
                }));
                let guarded = arms.iter().zip(0..).map(|(arm, at)| {
                    let has_entered = cx.module.binary(BinaryOp::LessEqual, entry, cx.module.int(at));
                    cx.module.if_else(has_entered, arm.body, &[])
                });
                let guarded: Vec<_> = guarded.collect();
                breakable(cx.module, &guarded)
            }
        }
    }
}

impl<'a> Traverser<'a, Edit> for Lower<'a> {
    fn pre(&mut self, node: &Node<'a>, cx: &mut Cx<'_, 'a, Edit>) -> Flow {
        match node.kind() {
            _ if !node.has(Has::SWITCH | Has::CONTINUE) => return Flow::Skip,
            Kind::Continue if matches!(self.open.last(), Some(Open::Switch(_))) => {
                self.skip_turn(cx.module).into_iter().for_each(|statement| cx.insert_before(statement));
                cx.remove();
            }
            Kind::Switch(_) => self.open.push(Open::Switch(None)),
            _ if node.is_loop() => self.open.push(Open::Loop),
            _ => {}
        }
        Flow::Children
    }

    fn post(&mut self, node: &Node<'a>, cx: &mut Cx<'_, 'a, Edit>) {
        let closed = self.open.pop_if(|_| node.is_loop() || matches!(node.kind(), Kind::Switch(_)));
        let (Kind::Switch([selector, block]), Some(Open::Switch(flag))) = (node.kind(), closed) else { return };
        if let Some((flag, id)) = flag.and_then(|flag| Some((flag, flag.as_variable()?))) {
            cx.insert_before(cx.module.declare(id, Some(cx.module.bool(false))));
            let skip = self.skip_turn(cx.module);
            cx.insert_after(cx.module.if_else(flag, &skip, &[]));
        }
        let lowered = Lower::lower(*selector, &arms(block.children()), cx);
        cx.replace(lowered.at(node.span()));
    }
}
