//! Hides from FXC the value with which a variable enters a loop that may keep it or set it to zero.
//!
//! If that value is a constant, and an iteration comes down to `c ? itself : 0`, FXC concludes that the variable never
//! changes, and silently drops the loop: `fixtures/draw/carried-values.frag`. Since it finds that out after folding,
//! every store counts but those that plainly make a new value. A variable that enters as zero is safe.
//!
//! ```glsl
//! float lit = 1.0;  for (…) lit = mix(lit, 0.0, shade);
//! // becomes
//! float lit = 1.0;  lit = hidden(lit);  for (…) lit = mix(lit, 0.0, shade);
//! ```
//!
//! A global is hidden before its innermost loop, or else at the start of a function that some loop calls.

use foldhash::{HashMap, HashSet};

use super::hidden::{ALL_PARTS, Parts, hide, part_at};
use super::large_arrays::is_large;
use crate::passes::analyze::Repetition;
use crate::tree::{
    BinaryOp, Builtin, Cx, Direction, Edit, Flow, Has, Kind, Module, Node, NodeKey, Storage, Traverser, VariableId,
    rewrite, walk,
};

/// Expects [`unfold`](crate::passes::rewrite::unfold) to have run, so that each store is a statement.
pub(crate) fn guard_carried_values(module: &mut Module<'_>) {
    let histories = vec![History::default(); module.variables().len()];
    let repetition = Repetition::new(module);
    let mut search = Search { repetition, clock: 0, histories, open: Vec::new(), found: Found::default() };
    walk(module, &mut search);
    if !search.found.guards.is_empty() {
        rewrite(module, &mut Guard { found: search.found, open: Vec::new() });
    }
}

/// Times count the loops and functions that the search has entered.
#[derive(Clone, Copy, Default)]
struct History {
    written_at: u32,
    /// When a store that may keep or zero it was last seen.
    at_risk_at: u32,
    parts_at_risk: Parts,
    /// FXC does not follow an array that is written at a variable index.
    is_in_memory: bool,
    start: Start,
    /// Whether nothing has been stored since `start`.
    is_untouched: bool,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Start {
    #[default]
    Value,
    Zero,
    Unwritten,
}

/// A loop, or a function that a loop calls.
struct Repeated {
    entered_at: u32,
    /// The variables that may enter it as constants, and that it writes.
    carried: Vec<VariableId>,
}

#[derive(Default)]
struct Found {
    /// By loop or function.
    guards: HashMap<NodeKey, Vec<(VariableId, Parts)>>,
    /// The guarded variables that start without a value, and that a guard might read so.
    unwritten: HashSet<VariableId>,
}

struct Search {
    repetition: Repetition,
    clock: u32,
    histories: Vec<History>,
    open: Vec<Repeated>,
    found: Found,
}

fn is_zero(value: &Node<'_>) -> bool {
    match value.kind() {
        Kind::Constant(parts) => parts.iter().all(|part| !part.is_true()),
        kind => matches!(kind, Kind::Construct([])),
    }
}

fn has_no_zero(value: &Node<'_>) -> bool {
    matches!(value.kind(), Kind::Constant(parts) if parts.iter().all(|part| part.is_true()))
}

/// Whether no folding can turn `value` into a choice between some variable and zero.
fn is_new_value(value: &Node<'_>) -> bool {
    use Builtin::*;
    let scales = |factor: &Node<'_>| matches!(factor.kind(), Kind::Constant(parts) if parts.iter().all(|it| it.is_true() && it.to_f32() != 1.0));
    // Unfolding has bounded the depth of an expression, and so of this recursion.
    let source = value.access_chain().last().unwrap_or(value);
    match source.kind() {
        Kind::Binary(BinaryOp::Add | BinaryOp::Subtract, terms) => terms.iter().any(is_new_value),
        Kind::Binary(BinaryOp::Multiply, factors) => factors.iter().any(scales),
        Kind::Binary(BinaryOp::BitAnd | BinaryOp::Remainder, [left, right]) => has_no_zero(right) && is_new_value(left),
        Kind::Builtin(op, _) => op.reads_texels() || matches!(op, Normalize | Sin | Cos | Fract | Mod | Exp | Exp2),
        _ => has_no_zero(source),
    }
}

fn may_keep_or_zero(op: Option<BinaryOp>, value: &Node<'_>, cx: &Cx<'_, '_>) -> bool {
    match op {
        Some(BinaryOp::Add | BinaryOp::Subtract) => false,
        Some(BinaryOp::Multiply | BinaryOp::Divide) => !has_no_zero(value),
        Some(_) => true,
        // FXC makes no selection of a loop's step, or of an arm that leaves the loop.
        None if value.is_constant() && !has_no_zero(value) => match cx.parent().map(Node::kind) {
            Some(Kind::Block([.., last])) => !matches!(last.kind(), Kind::Break),
            _ => false,
        },
        None => !is_new_value(value),
    }
}

fn written_parts(target: &Node<'_>) -> Parts {
    match target.access_chain().filter(|access| access.base().is_some()).last().map(Node::kind) {
        Some(Kind::Field(position, _)) => part_at(position.into()),
        Some(Kind::Index([_, index])) => part_at(index.as_scalar().map_or(0, |it| it.to_i64() as u64)),
        _ => ALL_PARTS,
    }
}

impl Search {
    fn enter(&mut self) {
        self.clock += 1;
        self.open.push(Repeated { entered_at: self.clock, carried: Vec::new() });
    }

    fn leave(&mut self, node: &Node<'_>) {
        let Some(Repeated { entered_at, carried }) = self.open.pop() else { return };
        for id in carried {
            let history = self.histories[id.index()];
            if history.at_risk_at >= entered_at && !history.is_in_memory {
                self.found.guards.entry(node.key()).or_default().push((id, history.parts_at_risk));
                self.found.unwritten.extend((history.start == Start::Unwritten).then_some(id));
            }
        }
    }

    fn declare(&mut self, id: VariableId, start: Start) {
        self.histories[id.index()] =
            History { written_at: self.clock, start, is_untouched: true, ..History::default() };
    }

    fn store(&mut self, target: &Node<'_>, is_at_risk: bool, module: &Module<'_>) {
        let Some(id) = target.root_variable().filter(|&id| !is_large(module, module[id].ty)) else { return };
        let history = &mut self.histories[id.index()];
        // The outermost loop that it enters after its last store. The deeper ones get the value that is hidden there.
        let first = self.open.partition_point(|it| it.entered_at <= history.written_at);
        let first = if module[id].is_global { first.max(self.open.len().saturating_sub(1)) } else { first };
        let may_be_constant = history.start == Start::Value || !history.is_untouched;
        if let Some(repeated) = self.open.get_mut(first).filter(|_| may_be_constant) {
            repeated.carried.push(id);
        }
        (history.written_at, history.is_untouched) = (self.clock, false);
        history.is_in_memory |= target.has(Has::DYNAMIC_INDEX);
        if is_at_risk {
            history.at_risk_at = self.clock;
            history.parts_at_risk |= written_parts(target);
        }
    }
}

impl<'a> Traverser<'a> for Search {
    fn pre(&mut self, node: &Node<'a>, cx: &mut Cx<'_, 'a>) -> Flow {
        let module = cx.module;
        match node.kind() {
            Kind::Function(id, _) => {
                if self.repetition.includes(id) {
                    self.enter();
                } else if node.has(Has::LOOP) {
                    self.clock += 1;
                } else {
                    return Flow::Skip;
                }
                for &parameter in &module[id].parameters {
                    let is_out = module[parameter].storage == Storage::Parameter(Direction::Out);
                    self.declare(parameter, if is_out { Start::Unwritten } else { Start::Value });
                }
            }
            Kind::Declare(id, _) if module[id].is_global => {}
            Kind::Declare(id, None) => self.declare(id, Start::Unwritten),
            Kind::Declare(id, Some(value)) => self.declare(id, if is_zero(value) { Start::Zero } else { Start::Value }),
            Kind::Assign(op, [target, value]) => self.store(target, may_keep_or_zero(op, value, cx), module),
            Kind::Unary(op, target) if op.step().is_some() => self.store(target, false, module),
            Kind::Call(id, arguments) => {
                for (argument, &parameter) in arguments.iter().zip(&module[id].parameters) {
                    if module[parameter].storage.is_copied_out() {
                        self.store(argument, self.histories[parameter.index()].at_risk_at > 0, module);
                    }
                }
            }
            Kind::Builtin(Builtin::Modf, [_, whole]) => self.store(whole, true, module),
            Kind::While(..) | Kind::DoWhile(..) => self.enter(),
            _ => {}
        }
        Flow::enter_if(
            node.has(Has::EFFECT | Has::DECLARATION | Has::LOOP) || matches!(node.kind(), Kind::Function(..)),
        )
    }

    fn between(&mut self, node: &Node<'a>, next: usize, _: &mut Cx<'_, 'a>) -> Flow {
        // The first statement of a `for` runs before the loop.
        if let (Kind::For(..), 1) = (node.kind(), next) {
            self.enter();
        }
        Flow::Children
    }

    fn post(&mut self, node: &Node<'a>, _: &mut Cx<'_, 'a>) {
        if node.is_loop() || matches!(node.kind(), Kind::Function(..)) {
            self.leave(node);
        }
    }
}

struct Guard {
    found: Found,
    /// The key that each open loop and function had before its children changed.
    open: Vec<NodeKey>,
}

impl Guard {
    /// Whether the first statement of a `for` may give a value to a variable that is guarded there.
    fn starts_guarded(&self, start: &Node<'_>, key: NodeKey) -> bool {
        let mut guarded = self.found.guards.get(&key).into_iter().flatten();
        start.has(Has::EFFECT) || guarded.any(|&(id, _)| matches!(start.kind(), Kind::Declare(it, _) if it == id))
    }

    fn zeroing<'a>(&self, module: &Module<'a>, id: VariableId) -> Option<Node<'a>> {
        self.found.unwritten.contains(&id).then(|| module.assign(module.variable(id), module.zero(module[id].ty)))
    }
}

impl<'a> Traverser<'a, Edit> for Guard {
    fn pre(&mut self, node: &Node<'a>, cx: &mut Cx<'_, 'a, Edit>) -> Flow {
        if let Kind::Declare(id, None) = node.kind()
            && let Some(zeroing) = self.zeroing(cx.module, id)
        {
            // Before, and not after: the declaration may be the first statement of a `for`.
            cx.insert_before(*node);
            cx.insert_before(zeroing);
            cx.remove();
            return Flow::Skip;
        }
        if node.is_loop() || matches!(node.kind(), Kind::Function(..)) {
            self.open.push(node.key());
            return Flow::Children;
        }
        Flow::enter_if(node.has(Has::LOOP | Has::BARE_DECLARATION))
    }

    fn post(&mut self, node: &Node<'a>, cx: &mut Cx<'_, 'a, Edit>) {
        let Some(key) = self.open.pop_if(|_| node.is_loop() || matches!(node.kind(), Kind::Function(..))) else {
            return;
        };
        let mut guards = Vec::new();
        for &(id, parts) in self.found.guards.get(&key).into_iter().flatten() {
            hide(cx.module, cx.module.variable(id), parts, &mut guards);
        }
        match node.kind() {
            Kind::Function(id, body) => {
                guards.extend(cx.module[id].parameters.iter().filter_map(|&it| self.zeroing(cx.module, it)));
                if !guards.is_empty() {
                    cx.replace(cx.module.define(id, &[&guards, body.children()].concat()).at(node.span()));
                }
                return;
            }
            _ if guards.is_empty() => return,
            Kind::For(_, [start, rest @ ..]) if self.starts_guarded(start, key) => {
                cx.insert_before(*start);
                let parts = [&[Node::statement(Kind::Empty)], rest.as_slice()].concat();
                cx.replace(node.with_children(cx.module.arena, &parts));
            }
            _ => {}
        }
        guards.into_iter().for_each(|guard| cx.insert_before(guard.at(node.span())));
    }
}
