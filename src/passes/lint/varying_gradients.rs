//! Finds derivatives, and lookups that take one, where neighbouring pixels may have gone another way (ESSL 3.00 §8.8
//! and §8.9). There is one warning for each condition. A `discard` does not count, since its pixel runs on as a helper.
//!
//! ```glsl
//! if (uv.x > 0.5) color = texture(map, uv);
//! if (uv.x > 0.5) return;  color = texture(map, uv);
//! ```

use foldhash::HashSet;

use super::split_variables::split_variables;
use crate::config::Stage;
use crate::diagnostic::{Code, Diagnostic};
use crate::passes::analyze::{CallGraph, DependencyGraph, Divergence, Gradients};
use crate::tree::{
    BinaryOp, BuiltinVariable, Cx, Flow, Has, Interpolation, Kind, Module, Node, Span, Storage, Traverser, VariableId,
    walk_node,
};

/// The `undefined` variables are read before they are written, so each pixel may find another value in them.
pub(super) fn check(
    module: &Module<'_>,
    calls: &CallGraph,
    undefined: &HashSet<VariableId>,
    warnings: &mut Vec<Diagnostic<Span>>,
) {
    if module.stage != Some(Stage::Fragment) || !module.root.has(Has::GRADIENT) {
        return;
    }
    let module = &mut module.clone();
    split_variables(module);
    // The pixels of a quad belong to one primitive.
    let varies_in_a_quad = |id: VariableId| {
        let variable = &module[id];
        let is_per_primitive =
            variable.interpolation == Interpolation::Flat || variable.builtin == Some(BuiltinVariable::FrontFacing);
        variable.storage == Storage::Input && !is_per_primitive || undefined.contains(&id)
    };
    let graph = DependencyGraph::of_inputs(module);
    let (divergence, gradients) = (Divergence::from_sources(&graph, varies_in_a_quad), Gradients::new(module, calls));
    let (causes, open, reported) = Default::default();
    let mut search = Search { divergence, gradients, causes, open, reported, warnings };
    for (_, body) in module.definitions().filter(|&(id, _)| calls.is_reachable(id)) {
        search.causes = Causes::default();
        walk_node(module, body, &mut search);
    }
}

/// The conditions for which some pixels may be missing at this point.
#[derive(Clone, Copy, Default)]
struct Causes {
    enclosing: Option<Span>,
    returned: Option<Span>,
    broke: Option<Span>,
    continued: Option<Span>,
}

impl Causes {
    fn any(self) -> Option<Span> {
        self.enclosing.or(self.returned).or(self.broke).or(self.continued)
    }

    fn or(self, other: Causes) -> Causes {
        Causes {
            enclosing: self.enclosing.or(other.enclosing),
            returned: self.returned.or(other.returned),
            broke: self.broke.or(other.broke),
            continued: self.continued.or(other.continued),
        }
    }
}

/// A node that has a condition.
struct Open {
    before: Causes,
    at_start_of_arms: Causes,
    at_end_of_arms: Causes,
}

struct Search<'s> {
    divergence: Divergence<'s>,
    gradients: Gradients,
    causes: Causes,
    open: Vec<Open>,
    /// The first token of each condition that has its warning.
    reported: HashSet<u32>,
    warnings: &'s mut Vec<Diagnostic<Span>>,
}

/// What to point at for the condition of `node`, if it has one.
fn condition(node: &Node<'_>) -> Option<Span> {
    match node.kind() {
        Kind::If(_, [test, ..]) | Kind::Ternary([test, ..]) | Kind::Switch([test, _]) => Some(test.span()),
        Kind::Binary(BinaryOp::And | BinaryOp::Or, [test, _]) => Some(test.span()),
        _ => node.is_loop().then(|| Span::token(node.span().start)),
    }
}

/// Whether the current node is an arm that a constant condition rules out.
fn is_dead(cx: &Cx<'_, '_>) -> bool {
    match cx.parent().map(Node::kind) {
        Some(Kind::If(_, [test, ..]) | Kind::Ternary([test, ..])) => {
            test.as_scalar().is_some_and(|it| cx.position() == if it.is_true() { 2 } else { 1 })
        }
        _ => false,
    }
}

impl Search<'_> {
    fn enter_arms(&mut self, node: &Node<'_>) {
        self.causes.enclosing = self.causes.enclosing.or(condition(node).filter(|_| self.divergence.varies(node)));
        self.open.last_mut().into_iter().for_each(|open| open.at_start_of_arms = self.causes);
    }

    fn next_arm(&mut self) {
        if let Some(open) = self.open.last_mut() {
            open.at_end_of_arms = open.at_end_of_arms.or(self.causes);
            self.causes = open.at_start_of_arms;
        }
    }

    fn check_call(&mut self, node: &Node<'_>, module: &Module<'_>) {
        let Some(cause) = self.causes.any().filter(|cause| !self.reported.contains(&cause.start)) else { return };
        let (what, help) = match node.kind() {
            // The same coordinate in every pixel has no derivative to lose.
            Kind::Builtin(op, _) if op.takes_gradient() && op.reads_texels() && self.divergence.varies(node) => (
                "this lookup chooses its mip level".to_owned(),
                "move it before the condition, or give it a level or gradients",
            ),
            Kind::Builtin(op, _) if op.takes_gradient() && !op.reads_texels() => {
                (format!("`{op}` takes a derivative"), "move it before the condition")
            }
            Kind::Call(id, _) if self.gradients.in_function(id) => (
                format!("`{}` takes a derivative or chooses a mip level", module.text(module[id].name)),
                "call it before the condition, or give its lookups a level or gradients",
            ),
            _ => return,
        };
        self.reported.insert(cause.start);
        let message = format!("{what} where control flow varies by pixel");
        let warning = Diagnostic::warning(Code::VaryingGradient, node.span(), message);
        self.warnings.push(warning.label(cause, "neighbouring pixels may part here").help(help));
    }
}

impl<'a> Traverser<'a> for Search<'_> {
    fn pre(&mut self, node: &Node<'a>, cx: &mut Cx<'_, 'a>) -> Flow {
        match node.kind() {
            _ if is_dead(cx) => return Flow::Skip,
            Kind::Case(_) => self.next_arm(),
            Kind::Builtin(..) | Kind::Call(..) => self.check_call(node, cx.module),
            _ if condition(node).is_some() => {
                let before = self.causes;
                self.open.push(Open { before, at_start_of_arms: before, at_end_of_arms: Causes::default() });
                if matches!(node.kind(), Kind::While(..) | Kind::DoWhile(..)) {
                    self.enter_arms(node);
                }
            }
            _ => {}
        }
        Flow::Children
    }

    fn between(&mut self, node: &Node<'a>, next: usize, _: &mut Cx<'_, 'a>) -> Flow {
        match (node.kind(), next) {
            (Kind::If(..), 2) => self.next_arm(),
            (_, 1) if condition(node).is_some() => self.enter_arms(node),
            _ => {}
        }
        Flow::Children
    }

    fn post(&mut self, node: &Node<'a>, _: &mut Cx<'_, 'a>) {
        let cause = self.causes.any();
        match node.kind() {
            Kind::Return(_) => self.causes.returned = cause,
            Kind::Break => self.causes.broke = cause,
            Kind::Continue => self.causes.continued = cause,
            _ => {}
        }
        let Some(Open { before, at_end_of_arms, .. }) = self.open.pop_if(|_| condition(node).is_some()) else { return };
        let after = Causes { enclosing: before.enclosing, ..self.causes.or(at_end_of_arms) };
        self.causes = match node.kind() {
            Kind::Switch(_) => Causes { broke: before.broke, ..after },
            _ if node.is_loop() => Causes { returned: after.returned, ..before },
            _ => after,
        };
    }
}
