//! Leaves a function at most one `return`, as its last statement.
//!
//! Where an arm of an `if` always returns, the rest of the block moves into the other arm. Elsewhere, and where that
//! would nest too deeply, a flag skips the rest.
//!
//! ```glsl
//! int f() { if (c) return 1; g(); return 2; }
//! int h() { while (c) { if (d) return 1; } return 2; }
//! // becomes
//! int f() { int result; if (c) { result = 1; } else { g(); result = 2; } return result; }
//! int h() {
//!     bool is_running = true;  int result = 0;
//!     while (c) { if (d) { result = 1; is_running = false; break; } }
//!     if (is_running) { result = 2; }
//!     return result;
//! }
//! ```

use super::guard_rest;
use crate::passes::analyze::CallGraph;
use crate::tree::{
    Cx, Edit, Flow, FunctionId, Has, Kind, Module, Node, Precision, Traverser, Ty, UnaryOp, rewrite_node,
};

/// The levels of nesting that early returns may add to one function, and to a whole chain of calls. Direct3D has 64.
const LEVELS_IN_FUNCTION: usize = 8;
const LEVELS_IN_CHAIN: usize = 32;

/// Treats each function that has an early `return` and that `is_wanted` picks, given its body. It also treats those
/// with a long row of them, which would nest too deeply once they are inlined.
///
/// Expects no `switch`.
pub(crate) fn merge_returns<'a>(
    module: &mut Module<'a>,
    calls: &CallGraph,
    is_wanted: impl Fn(&Module<'a>, FunctionId, &Node<'a>) -> bool,
) {
    let functions = module.definitions().filter(|(_, body)| early_returns(body) > 0).count();
    if functions == 0 {
        return;
    }
    let longest_chain = module.main().map_or(1, |main| calls.depth(main) as usize).clamp(1, functions);
    let levels = (LEVELS_IN_CHAIN / longest_chain).min(LEVELS_IN_FUNCTION);
    let mut items = module.root.children().to_vec();
    for item in &mut items {
        let Kind::Function(id, body) = item.kind() else { continue };
        let count = early_returns(body);
        if count > levels || count > 0 && is_wanted(module, id, body) {
            *item = merge(module, id, body, levels).at(item.span());
        }
    }
    module.root = module.block(&items);
}

/// How many of a body's statements hold a `return`, apart from a last one that is just that.
fn early_returns(body: &Node<'_>) -> usize {
    let statements = match body.children() {
        _ if !body.has(Has::RETURN) => &[],
        [earlier @ .., last] if matches!(last.kind(), Kind::Return(_)) => earlier,
        all => all,
    };
    statements.iter().filter(|statement| statement.has(Has::RETURN)).count()
}

fn merge<'a>(module: &mut Module<'a>, id: FunctionId, body: &Node<'a>, levels: usize) -> Node<'a> {
    let ty = module[id].result;
    let result = (ty != Ty::VOID).then(|| module.temporary(ty, module[id].precision));
    let flag = module.temporary(Ty::BOOL, Precision::None);
    let mut pass = ReplaceReturns {
        result: result.map(|id| module.variable(id)),
        is_running: module.variable(flag),
        uses_flag: false,
        path: Vec::new(),
    };
    let nested = module.block(&nest_in_else(module, body.children(), levels));
    let replaced = rewrite_node(module, &nested, &mut pass);

    let mut statements = Vec::from_iter(pass.uses_flag.then(|| module.declare(flag, Some(module.bool(true)))));
    let is_always_assigned = !pass.uses_flag && nested.always_jumps();
    statements.extend(result.map(|id| module.declare(id, (!is_always_assigned).then(|| module.zero(ty)))));
    statements.extend(replaced.children());
    statements.extend(pass.result.map(|result| module.return_value(result)));
    module.define(id, &statements)
}

/// `statements`, which end the function, with what follows an `if` that returns in one arm moved into the other.
fn nest_in_else<'a>(module: &Module<'a>, statements: &[Node<'a>], levels: usize) -> Vec<Node<'a>> {
    let mut statements = reachable_statements(statements);
    let has_returning_arm = |statement: &Node<'a>| match statement.kind() {
        Kind::If(_, [_, then, otherwise]) => then.always_jumps() || otherwise.always_jumps(),
        _ => false,
    };
    // A row that is too long needs the flag anyway, and is then best left flat.
    if levels == 0 || statements.iter().filter(|it| has_returning_arm(it)).count() > levels {
        return statements;
    }
    let position = statements.iter().position(has_returning_arm).unwrap_or(statements.len().saturating_sub(1));
    let Some(branch) = statements.get(position).copied().filter(|it| it.has(Has::RETURN)) else { return statements };
    let Kind::If(_, [condition, then, otherwise]) = branch.kind() else { return statements };
    let rest = statements.split_off(position + 1);
    let [then, otherwise] = [then, otherwise].map(|arm| {
        let rest = if arm.always_jumps() { &[] } else { &rest[..] };
        nest_in_else(module, &[arm.children(), rest].concat(), levels - 1)
    });
    statements[position] = module.if_else(*condition, &then, &otherwise).at(branch.span());
    statements
}

/// `statements` up to the first plain `return`, without braces around any that return. Names are unique.
fn reachable_statements<'a>(statements: &[Node<'a>]) -> Vec<Node<'a>> {
    let mut pending: Vec<_> = statements.iter().rev().collect();
    let mut reachable = Vec::new();
    while let Some(statement) = pending.pop() {
        match statement.kind() {
            Kind::Block(inner) if statement.has(Has::RETURN) => pending.extend(inner.iter().rev()),
            Kind::Return(_) => {
                reachable.push(*statement);
                break;
            }
            _ => reachable.push(*statement),
        }
    }
    reachable
}

struct ReplaceReturns<'a> {
    result: Option<Node<'a>>,
    is_running: Node<'a>,
    uses_flag: bool,
    /// The statement being visited, and those around it.
    path: Vec<Position<'a>>,
}

#[derive(Clone, Copy, Default)]
struct Position<'a> {
    /// The statement's children, as they were while they had their `return`s.
    originals: &'a [Node<'a>],
    /// The loops around the statement, itself included.
    loops: u32,
    /// Whether more would run after a `return` here, even once it has left its innermost loop.
    has_more_to_skip: bool,
}

impl<'a> Traverser<'a, Edit> for ReplaceReturns<'a> {
    fn pre(&mut self, node: &Node<'a>, cx: &mut Cx<'_, 'a, Edit>) -> Flow {
        if !node.has(Has::RETURN) {
            return Flow::Skip;
        }
        let outer = self.path.last().copied().unwrap_or_default();
        let is_in_block = cx.parent().is_some_and(|parent| matches!(parent.kind(), Kind::Block(_)));
        let is_followed = is_in_block && outer.loops == 0 && cx.position() + 1 < outer.originals.len();
        let loops = outer.loops + u32::from(node.is_loop());
        let has_more_to_skip = outer.has_more_to_skip || is_followed || loops > 1;
        let Kind::Return(value) = node.kind() else {
            self.path.push(Position { originals: node.children(), loops, has_more_to_skip });
            return Flow::Children;
        };
        let module = &*cx.module;
        let store = self.result.zip(value).map(|(result, &value)| module.assign(result, value));
        let clear_flag = has_more_to_skip.then(|| module.assign(self.is_running, module.bool(false)));
        let leave_loop = (loops > 0).then(|| Node::statement(Kind::Break));
        self.uses_flag |= has_more_to_skip;
        let statements: Vec<_> = [store, clear_flag, leave_loop].into_iter().flatten().collect();
        cx.replace(module.block(&statements).at(node.span()));
        Flow::Skip
    }

    fn post(&mut self, node: &Node<'a>, cx: &mut Cx<'_, 'a, Edit>) {
        let Some(Position { originals, loops, .. }) = self.path.pop() else { return };
        if matches!(node.kind(), Kind::Block(_)) && loops == 0 {
            let guarded = guard_rest(cx.module, node, originals, Has::RETURN, self.is_running);
            cx.replace(guarded);
        } else if node.is_loop() && loops > 1 {
            let has_returned = cx.module.unary(UnaryOp::Not, self.is_running);
            let leave_outer_loop = cx.module.if_else(has_returned, &[Node::statement(Kind::Break)], &[]);
            cx.replace(cx.module.block(&[*node, leave_outer_loop]));
        }
    }
}
