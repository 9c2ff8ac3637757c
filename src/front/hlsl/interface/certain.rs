//! What an entry point does that no optimisation can remove.
//!
//! This looks only at the function's outermost statements, last to first, and into no call. Whatever it misses stays a
//! warning.

use foldhash::HashSet;

use crate::tree::{Cx, Direction, Flow, Kind, Module, Node, Storage, Traverser, Ty, VariableId, walk_node};

/// Calls `visit` for each node of `body` that reaches an output or has an effect.
pub(super) fn visit_certain<'a>(module: &Module<'a>, body: &'a Node<'a>, mut visit: impl FnMut(&Node<'a>)) {
    let statements = body.children();
    let is_jump = |statement: &Node<'a>| matches!(statement.kind(), Kind::Discard) || statement.always_jumps();
    let end = statements.iter().position(is_jump).map_or(statements.len(), |last| last + 1);
    let (mut live, mut overwritten) = (HashSet::default(), HashSet::default());
    for statement in statements[..end].iter().rev() {
        let mut pending: Vec<&Node<'a>> = match statement.kind() {
            Kind::Return(_) | Kind::Discard => vec![statement],
            Kind::Intrinsic(..) if statement.ty() == Ty::VOID => vec![statement],
            Kind::Declare(id, value) => value.filter(|_| live.remove(&id)).into_iter().collect(),
            Kind::Assign(op, [target, value]) => {
                let Some(id) = target.root_variable() else { continue };
                let variable = &module[id];
                let is_output = match variable.storage {
                    Storage::Parameter(direction) => {
                        matches!(direction, Direction::Out | Direction::InOut) && !overwritten.contains(&id)
                    }
                    storage => storage == Storage::Uniform,
                };
                let is_needed = is_output || live.contains(&id);
                if op.is_none() && target.as_variable().is_some() {
                    live.remove(&id);
                    overwritten.insert(id);
                }
                let written = Some(target).filter(|_| variable.storage == Storage::Uniform);
                written.into_iter().chain([value]).filter(|_| is_needed).collect()
            }
            _ => {
                walk_node(module, statement, &mut Overwrites { live: &mut live, overwritten: &mut overwritten });
                continue;
            }
        };
        while let Some(node) = pending.pop() {
            visit(node);
            match node.kind() {
                Kind::Variable(id) => {
                    live.insert(id);
                }
                // The callee may ignore an argument, the condition may be known, and the other fields may be unused.
                Kind::Call(..) | Kind::Ternary(..) => {}
                Kind::Field(_, base) if base.root_variable().is_some_and(|id| module[id].storage.is_writable()) => {}
                // A constant operand may decide the result, as in `x * 0` or `false && x`.
                _ if matches!(node.kind(), Kind::Binary(..)) && node.children().iter().any(is_zero) => {}
                _ => pending.extend(node.children()),
            }
        }
    }
}

fn is_zero(node: &Node<'_>) -> bool {
    matches!(node.kind(), Kind::Constant(values) if values.iter().any(|value| !value.is_true()))
}

/// Forgets each variable that a statement with branches or calls may replace.
struct Overwrites<'s> {
    live: &'s mut HashSet<VariableId>,
    overwritten: &'s mut HashSet<VariableId>,
}

impl<'a> Traverser<'a> for Overwrites<'_> {
    fn pre(&mut self, node: &Node<'a>, _: &mut Cx<'_, 'a>) -> Flow {
        let targets = match node.kind() {
            Kind::Assign(None, parts) => &parts[..1],
            Kind::Call(_, arguments) => arguments,
            _ => &[],
        };
        for id in targets.iter().filter_map(Node::root_variable) {
            self.live.remove(&id);
            self.overwritten.insert(id);
        }
        Flow::Children
    }
}
