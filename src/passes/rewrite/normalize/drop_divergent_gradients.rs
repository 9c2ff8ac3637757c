//! Takes no gradient in a loop that neighbouring pixels may leave at different iterations.
//!
//! GLSL leaves it undefined, and Direct3D does not permit it (Direct3D 11.3 §16.8.2; FXC's X3595). As in browsers, a
//! lookup there reads level 0, or the level of its bias, and a derivative is zero. A function that such a loop calls
//! gets one copy for the purpose, so that its other callers keep exact gradients.
//!
//! ```glsl
//! while (texture(map, p).a > dFdx(x)) p = next(p);
//! // becomes
//! while (textureLod(map, p, 0.0).a > 0.0) p = next_level0(p);
//! ```

use foldhash::{HashMap, HashSet};

use super::instantiate;
use crate::config::Stage;
use crate::passes::analyze::{CallGraph, DependencyGraph, Divergence, Gradients, SteadyLoops, Usage};
use crate::tree::{
    BinaryOp, Builtin, Cx, Edit, Flow, FunctionId, Has, Kind, Level, Lookup, Module, Node, NodeKey, Storage, Traverser,
    rewrite, rewrite_node, walk,
};

/// Expects `calls` to have every function. The copies come last, and may leave their originals unused.
pub(crate) fn drop_divergent_gradients(module: &mut Module<'_>, calls: &CallGraph, usage: &Usage) {
    if module.stage != Some(Stage::Fragment) || !module.root.has(Has::GRADIENT) {
        return;
    }
    let gradients = Gradients::new(module, calls);
    let divergent_loops = divergent_loops(module, &gradients);
    if divergent_loops.is_empty() {
        return;
    }
    let bodies: HashMap<FunctionId, &Node<'_>> = module.definitions().collect();
    let (copies, unwritten_copies) = Default::default();
    let mut pass = DropGradients { usage, gradients, divergent_loops, open_loops: 0, copies, unwritten_copies };
    rewrite(module, &mut pass);

    // All of a copy is inside a divergent loop.
    pass.open_loops = 1;
    let mut items = module.root.children().to_vec();
    while let Some((original, copy)) = pass.unwritten_copies.pop() {
        let parameters = module[original].parameters.iter().zip(&module[copy].parameters);
        let substitutes = parameters.map(|(&old, &new)| (old, module.variable(new))).collect();
        let body = instantiate(module, bodies[&original], substitutes);
        let body = rewrite_node(module, &body, &mut pass);
        items.push(module.define(copy, body.children()).at(module[original].span));
    }
    module.root = module.block(&items);
}

/// Those that take a gradient. Most shaders need no dependency graph for this.
fn divergent_loops(module: &Module<'_>, gradients: &Gradients) -> HashSet<NodeKey> {
    let mut search = GradientLoops { gradients, loops: Vec::new() };
    walk(module, &mut search);
    let mut loops = search.loops;
    if !loops.is_empty() {
        let steady = SteadyLoops::new(module);
        loops.retain(|node| !is_plainly_uniform(module, &steady, node));
    }
    if !loops.is_empty() {
        let graph = DependencyGraph::of_inputs(module);
        let divergence = Divergence::new(module, &graph);
        loops.retain(|node| divergence.is_discontinuous(node));
    }
    loops.iter().map(Node::key).collect()
}

fn is_plainly_uniform<'a>(module: &Module<'a>, steady: &SteadyLoops, node: &Node<'a>) -> bool {
    let is_uniform = |value: &Node<'a>| {
        value.is_constant() || value.as_variable().is_some_and(|id| module[id].storage == Storage::Uniform)
    };
    let leaves_early = node.children().iter().any(|part| part.has(Has::BREAK | Has::RETURN));
    !leaves_early && steady.header(node).is_some_and(|header| is_uniform(header.start) && is_uniform(header.bound))
}

struct GradientLoops<'g, 'a> {
    gradients: &'g Gradients,
    loops: Vec<Node<'a>>,
}

impl<'a> Traverser<'a> for GradientLoops<'_, 'a> {
    fn pre(&mut self, node: &Node<'a>, _: &mut Cx<'_, 'a>) -> Flow {
        self.loops.extend((node.is_loop() && self.gradients.in_statement(node)).then_some(*node));
        Flow::enter_if(node.has(Has::LOOP))
    }
}

struct DropGradients<'u> {
    usage: &'u Usage,
    gradients: Gradients,
    divergent_loops: HashSet<NodeKey>,
    /// The outermost divergent loop around the current node, and the loops within it.
    open_loops: u32,
    /// By original.
    copies: HashMap<FunctionId, FunctionId>,
    unwritten_copies: Vec<(FunctionId, FunctionId)>,
}

impl DropGradients<'_> {
    fn copy_of(&mut self, module: &mut Module<'_>, original: FunctionId) -> FunctionId {
        *self.copies.entry(original).or_insert_with(|| {
            let mut function = module[original].clone();
            function.name = module.intern(&format!("{}_level0", module.text(function.name)));
            function.parameters.iter_mut().for_each(|id| *id = module.add_variable(module[*id]));
            let copy = module.add_function(function);
            self.unwritten_copies.push((original, copy));
            copy
        })
    }

    fn without_gradient<'a>(&mut self, module: &mut Module<'a>, node: &Node<'a>) -> Option<Node<'a>> {
        match node.kind() {
            Kind::Call(id, arguments) if self.gradients.in_function(id) => {
                let copy = self.copy_of(module, id);
                let call = module.call(copy, arguments);
                // `usage` does not know the copy.
                Some(if self.usage.has_effects(id) { call.with_effect() } else { call })
            }
            Kind::Builtin(op @ Builtin::Texture(lookup), arguments) if op.takes_gradient() => {
                let mut arguments = arguments.to_vec();
                let level = arguments.pop_if(|_| lookup.level == Level::Bias).unwrap_or_else(|| module.float(0.0));
                arguments.insert(2, level);
                let explicit = Builtin::Texture(Lookup { level: Level::Explicit, ..lookup });
                Some(module.builtin(explicit, node.ty(), &arguments))
            }
            Kind::Builtin(op, [operand]) if op.takes_gradient() => {
                let zero = module.zero(node.ty());
                let may_have_effect = operand.has(Has::EFFECT | Has::CALL);
                Some(if may_have_effect { module.binary(BinaryOp::Comma, *operand, zero) } else { zero })
            }
            _ => None,
        }
    }
}

impl<'a> Traverser<'a, Edit> for DropGradients<'_> {
    fn pre(&mut self, node: &Node<'a>, _: &mut Cx<'_, 'a, Edit>) -> Flow {
        let may_matter = node.has(Has::GRADIENT | Has::CALL) && (self.open_loops > 0 || node.has(Has::LOOP));
        if may_matter && node.is_loop() && (self.open_loops > 0 || self.divergent_loops.contains(&node.key())) {
            self.open_loops += 1;
        }
        Flow::enter_if(may_matter)
    }

    fn post(&mut self, node: &Node<'a>, cx: &mut Cx<'_, 'a, Edit>) {
        if node.is_loop() {
            self.open_loops = self.open_loops.saturating_sub(1);
        } else if self.open_loops > u32::from(starts_a_for(node, cx)) {
            let replacement = self.without_gradient(cx.module, node);
            replacement.into_iter().for_each(|it| cx.replace(it.at(node.span())));
        }
    }
}

/// Whether the current call is in the first statement of a `for`, which runs before any pixel has left that loop.
fn starts_a_for(node: &Node<'_>, cx: &Cx<'_, '_, Edit>) -> bool {
    let is_in_statement =
        |step: &(&Node<'_>, usize)| step.0.is_expression() || matches!(step.0.kind(), Kind::Declare(..));
    let statement_parent = || cx.steps().find(|step| !is_in_statement(step));
    matches!(node.kind(), Kind::Call(..) | Kind::Builtin(..))
        && statement_parent().is_some_and(|(parent, position)| matches!(parent.kind(), Kind::For(..)) && position == 0)
}
