//! Where derivatives are taken, by `dFdx` and its like or by a lookup that chooses its own mip level, through calls.

use foldhash::HashMap;

use super::CallGraph;
use crate::config::Stage;
use crate::tree::{Cx, Flow, FunctionId, Has, Kind, Module, Node, NodeKey, Traverser, walk_node};

/// The functions, loops and `if`s in which a gradient is taken.
#[derive(Default)]
pub struct Gradients {
    /// By function: whether it takes one, and whether it does so in a loop.
    functions: Vec<Found>,
    /// Only those that take one.
    statements: HashMap<NodeKey, Found>,
    has_loop_under_if: bool,
}

#[derive(Clone, Copy, Default)]
struct Found {
    gradient: bool,
    gradient_loop: bool,
}

impl Gradients {
    /// Looks through every function. A vertex shader has no gradients.
    pub fn new(module: &Module<'_>, calls: &CallGraph) -> Gradients {
        let mut gradients =
            Gradients { functions: vec![Found::default(); module.functions().len()], ..Gradients::default() };
        if module.stage != Some(Stage::Fragment) || !module.root.has(Has::GRADIENT) {
            return gradients;
        }
        let mut bodies = vec![None; module.functions().len()];
        module.definitions().for_each(|(id, body)| bodies[id.index()] = Some(body));
        let mut search = Search { gradients: &mut gradients, open: vec![Found::default()] };
        for &id in calls.callees_first() {
            bodies[id.index()].into_iter().for_each(|body| walk_node(module, body, &mut search));
            search.gradients.functions[id.index()] = std::mem::take(&mut search.open[0]);
        }
        gradients
    }

    /// Whether calling the function may take a gradient.
    pub fn in_function(&self, id: FunctionId) -> bool {
        self.functions[id.index()].gradient
    }

    /// Whether a loop or `if` may take a gradient.
    pub fn in_statement(&self, node: &Node<'_>) -> bool {
        self.statements.contains_key(&node.key())
    }

    /// Whether a loop or `if` is, holds or calls a loop that may take a gradient.
    pub fn in_loop_within(&self, node: &Node<'_>) -> bool {
        self.statements.get(&node.key()).is_some_and(|found| found.gradient_loop)
    }

    /// Whether any `if` holds or calls a loop that may take a gradient.
    pub fn in_loop_under_if(&self) -> bool {
        self.has_loop_under_if
    }
}

struct Search<'g> {
    gradients: &'g mut Gradients,
    /// What has been found in the function, and in each loop and `if` that is open.
    open: Vec<Found>,
}

fn is_tracked(node: &Node<'_>) -> bool {
    node.is_loop() || matches!(node.kind(), Kind::If(..))
}

impl Search<'_> {
    fn add(&mut self, found: Found) {
        if let Some(top) = self.open.last_mut() {
            top.gradient |= found.gradient;
            top.gradient_loop |= found.gradient_loop;
        }
    }
}

impl<'a> Traverser<'a> for Search<'_> {
    fn pre(&mut self, node: &Node<'a>, _: &mut Cx<'_, 'a>) -> Flow {
        match node.kind() {
            _ if !node.has(Has::GRADIENT | Has::CALL) => return Flow::Skip,
            Kind::Builtin(op, _) => self.add(Found { gradient: op.takes_gradient(), gradient_loop: false }),
            Kind::Call(id, _) => self.add(self.gradients.functions[id.index()]),
            _ if is_tracked(node) => self.open.push(Found::default()),
            _ => {}
        }
        Flow::Children
    }

    fn post(&mut self, node: &Node<'a>, _: &mut Cx<'_, 'a>) {
        if let Some(mut found) = self.open.pop_if(|_| is_tracked(node)) {
            found.gradient_loop |= found.gradient && node.is_loop();
            self.gradients.statements.extend(found.gradient.then(|| (node.key(), found)));
            self.gradients.has_loop_under_if |= found.gradient_loop && !node.is_loop();
            self.add(found);
        }
    }
}
