//! Gives a local variable a successor at each statement that always writes it. The dependency graph has one vertex for
//! a variable, so without this a value that varies would seem to reach the reads that come before its write.
//!
//! ```glsl
//! Light a;  point(a);  sun(a);  a.color *= a.visible ? shadow() : 1.0;
//! // becomes
//! Light a, b, c;  point(b);  sun(c);  Light d = c;  d.color *= c.visible ? shadow() : 1.0;
//! ```

use foldhash::HashMap;

use crate::tree::{Cx, Direction, Edit, Flow, Kind, Module, Node, Storage, Traverser, VariableId, rewrite};

/// The result serves only for analysis: a successor may be used beyond the block that declares it.
pub(super) fn split_variables(module: &mut Module<'_>) {
    rewrite(module, &mut Split::default());
}

#[derive(Default)]
struct Split {
    /// How many branches and loops are open.
    regions: u32,
    /// For each local and successor: the author's variable, and `regions` at its declaration.
    origins: HashMap<VariableId, (VariableId, u32)>,
    /// By the author's variable.
    latest: HashMap<VariableId, VariableId>,
}

fn is_region(node: &Node<'_>) -> bool {
    node.is_loop() || matches!(node.kind(), Kind::If(..) | Kind::Switch(_))
}

fn is_in_block(cx: &Cx<'_, '_, Edit>) -> bool {
    cx.parent().is_some_and(|parent| matches!(parent.kind(), Kind::Block(_)))
}

/// Whether the child at `position`, which `statement` writes, loses all of its old value.
fn is_replaced(statement: &Node<'_>, position: usize, module: &Module<'_>) -> bool {
    statement.children()[position].as_variable().is_some()
        && match statement.kind() {
            Kind::Assign(op, _) => op.is_none(),
            Kind::Call(id, _) => module[module[id].parameters[position]].storage == Storage::Parameter(Direction::Out),
            _ => false,
        }
}

impl Split {
    /// The same l-value in a new successor, if no branch or loop lies between its declaration and here.
    fn redirect<'a>(&mut self, lvalue: &Node<'a>, is_replaced: bool, cx: &mut Cx<'_, 'a, Edit>) -> Option<Node<'a>> {
        let old = lvalue.root_variable()?;
        let origin = *self.origins.get(&old).filter(|(_, regions)| *regions == self.regions)?;
        let new = cx.module.add_variable(cx.module[old]);
        self.origins.insert(new, origin);
        self.latest.insert(origin.0, new);
        cx.insert_before(cx.module.declare(new, (!is_replaced).then(|| cx.module.variable(old))));
        let accesses: Vec<_> = lvalue.access_chain().collect();
        Some(accesses.into_iter().rfold(cx.module.variable(new), |base, access| cx.module.rebase(access, base)))
    }
}

impl<'a> Traverser<'a, Edit> for Split {
    fn pre(&mut self, node: &Node<'a>, cx: &mut Cx<'_, 'a, Edit>) -> Flow {
        // A label can skip the statements of a `switch`.
        let is_in_switch = || cx.ancestors().nth(1).is_some_and(|it| matches!(it.kind(), Kind::Switch(_)));
        match node.kind() {
            Kind::Declare(id, _) if !cx.module[id].is_global && is_in_block(cx) && !is_in_switch() => {
                self.origins.insert(id, (id, self.regions));
            }
            Kind::Variable(id) => {
                if let Some(&latest) = self.latest.get(&id) {
                    cx.replace(cx.module.variable(latest).at(node.span()));
                }
            }
            _ => self.regions += u32::from(is_region(node)),
        }
        Flow::Children
    }

    fn post(&mut self, node: &Node<'a>, cx: &mut Cx<'_, 'a, Edit>) {
        self.regions -= u32::from(is_region(node));
        if !is_in_block(cx) || !node.is_effectful() {
            return;
        }
        let mut children = node.children().to_vec();
        for (position, child) in children.iter_mut().enumerate() {
            if cx.module.writes_child(node, position) {
                *child = self.redirect(child, is_replaced(node, position, cx.module), cx).unwrap_or(*child);
            }
        }
        cx.replace(node.with_children(cx.module.arena, &children));
    }
}
