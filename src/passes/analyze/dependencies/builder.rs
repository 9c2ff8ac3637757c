//! The walk that makes the graph. Going down an expression, it knows the one vertex that the value is headed for.

use super::{DependencyGraph, Edge, Test, Vertex, VertexId};
use crate::tree::{
    BinaryOp, Cx, Flow, FunctionId, Has, Kind, Module, Node, Span, Storage, Traverser, VariableId, walk,
};

/// An assignment depends on each test between its variable's declaration and itself. Past this many, one edge from
/// the innermost `Region::reached` stands for them all, which may add flows but keeps the graph linear.
const MOST_TESTS: usize = 8;

/// Code that runs only if a test says so.
#[derive(Clone, Copy)]
struct Region {
    test: VertexId,
    /// The test, and each `break` or `continue` that can skip part of the region.
    runs: VertexId,
    /// `runs`, and that of every region around it.
    reached: VertexId,
    /// For a loop: the tests on which a `return` in it depends.
    returns: Option<VertexId>,
    is_switch: bool,
    /// The tree depth of the node that opened it.
    depth: usize,
}

/// Whether the calls of a pure function share one result.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Calls {
    Together,
    Apart,
}

struct Builder {
    calls: Calls,
    /// By function, where calls are kept apart: whether it has been seen to use no input, no writable global and no
    /// `out` parameter, itself or through a call.
    is_pure: Vec<bool>,
    graph: DependencyGraph,
    variable_count: usize,
    /// By tree depth: where the value of the child being visited goes.
    sinks: Vec<Option<VertexId>>,
    regions: Vec<Region>,
    /// By variable: the number of regions that were open at its declaration; none for one that outlives the call.
    declared_within: Vec<Option<usize>>,
    function: Option<FunctionId>,
}

pub(super) fn build(module: &Module<'_>, calls: Calls) -> DependencyGraph {
    let variables = module.variables().map(|(id, _)| Vertex::Variable(id));
    let functions = module.functions().flat_map(|(id, _)| [Vertex::Result(id), Vertex::Control, Vertex::Control]);
    let graph = DependencyGraph {
        vertices: variables.chain(functions).collect(),
        edges: Vec::new(),
        starts: Vec::new(),
        tests: Default::default(),
    };
    let variable_count = module.variables().len();
    let declared_within = vec![None; variable_count];
    let is_pure = vec![false; module.functions().len()];
    let mut builder = Builder {
        calls,
        is_pure,
        graph,
        variable_count,
        sinks: Vec::new(),
        regions: Vec::new(),
        declared_within,
        function: None,
    };
    walk(module, &mut builder);
    builder.graph
}

fn variable(id: VariableId) -> VertexId {
    VertexId(id.index() as u32)
}

/// Spares the commonest nodes a look into the table, which misses the cache in a large shader.
fn may_have_test(node: &Node<'_>) -> bool {
    !matches!(node.kind(), Kind::Block(_) | Kind::Assign(..) | Kind::Declare(..) | Kind::Swizzle(..) | Kind::Call(..))
}

impl Builder {
    /// A function's result, whether it is called, and whether it returns early.
    fn of_function(&self, id: FunctionId) -> [VertexId; 3] {
        [0, 1, 2].map(|part| VertexId((self.variable_count + 3 * id.index() + part) as u32))
    }

    fn add(&mut self, vertex: Vertex) -> VertexId {
        self.graph.vertices.push(vertex);
        VertexId(self.graph.vertices.len() as u32 - 1)
    }

    fn link(&mut self, from: VertexId, to: impl Into<Option<VertexId>>, span: Span) {
        self.graph.edges.extend(to.into().filter(|&to| to != from).map(|to| Edge { from, to, span }));
    }

    /// A new vertex that flows into both.
    fn fork(&mut self, sinks: [Option<VertexId>; 2], span: Span) -> VertexId {
        let vertex = self.add(Vertex::Control);
        sinks.into_iter().for_each(|sink| self.link(vertex, sink, span));
        vertex
    }

    fn mark_impure(&mut self) {
        self.function.into_iter().for_each(|id| self.is_pure[id.index()] = false);
    }

    /// Makes `to` depend on the regions from the `first` on.
    fn link_regions(&mut self, first: usize, to: VertexId, span: Span) {
        match self.regions[first.min(self.regions.len())..] {
            [.., innermost] if self.regions.len() > first + MOST_TESTS => self.link(innermost.reached, to, span),
            _ => (first..self.regions.len()).for_each(|at| self.link(self.regions[at].runs, to, span)),
        }
    }

    /// Makes `to` depend on all that decides whether this point is reached.
    fn link_whole_control(&mut self, to: VertexId, span: Span) {
        self.link_regions(0, to, span);
        if let Some([_, called, returned]) = self.function.map(|id| self.of_function(id)) {
            self.link(called, to, span);
            self.link(returned, to, span);
        }
    }

    fn write(&mut self, target: &Node<'_>, span: Span) -> Option<VertexId> {
        let id = target.root_variable()?;
        match self.declared_within[id.index()] {
            Some(first) => self.link_regions(first, variable(id), span),
            None => self.link_whole_control(variable(id), span),
        }
        Some(variable(id))
    }

    fn open_region(&mut self, node: &Node<'_>, test: VertexId, depth: usize) {
        let (runs, reached) = (self.add(Vertex::Control), self.add(Vertex::Control));
        self.link(test, runs, node.span());
        self.link(runs, reached, node.span());
        if let Some(outer) = self.regions.last().copied() {
            self.link(outer.reached, reached, node.span());
        }
        let returns = node.is_loop().then(|| self.add(Vertex::Control));
        if let Some(returns) = returns {
            self.link(returns, test, node.span());
            self.link(returns, self.regions.iter().rev().find_map(|outer| outer.returns), node.span());
        }
        self.regions.push(Region {
            test,
            runs,
            reached,
            returns,
            is_switch: matches!(node.kind(), Kind::Switch(_)),
            depth,
        });
    }

    fn jump(&mut self, node: &Node<'_>) {
        let is_break = matches!(node.kind(), Kind::Break);
        let left = self.regions.iter().rposition(|region| region.returns.is_some() || is_break && region.is_switch);
        if let Some((at, region)) = left.map(|at| (at, self.regions[at])) {
            let skips_only_the_rest = region.is_switch || matches!(node.kind(), Kind::Continue);
            let to = if skips_only_the_rest {
                region.runs
            } else if is_break {
                region.test
            } else {
                region.returns.unwrap_or(region.test)
            };
            // After a `continue`, only some pixels get as far as a later `break`.
            self.link_regions(if skips_only_the_rest { at + 1 } else { at }, to, node.span());
        }
        if let (Kind::Return(_), Some(id)) = (node.kind(), self.function) {
            let [result, _, returned] = self.of_function(id);
            self.link_regions(0, returned, node.span());
            self.link(returned, result, node.span());
        }
    }

    /// Sets where the child of `node` at `position` sends its value.
    fn enter_child<'a>(&mut self, node: &Node<'a>, position: usize, cx: &Cx<'_, 'a>) {
        let (depth, span) = (cx.depth(), node.span());
        let outer = depth.checked_sub(1).and_then(|parent| self.sinks[parent]);
        let test = if may_have_test(node) { self.graph.test_of(node) } else { None };
        let sink = match (node.kind(), position) {
            (Kind::Assign(_, [target, _]), _) => target.root_variable().map(variable),
            (Kind::Declare(id, _), _) => Some(variable(id)),
            (Kind::Return(_), _) => self.function.map(|id| self.of_function(id)[0]),
            (Kind::Call(id, _), _) => {
                let parameter = cx.module[id].parameters.get(position).copied().map(variable);
                if self.is_pure[id.index()] { Some(self.fork([parameter, outer], span)) } else { parameter }
            }
            (Kind::Builtin(op, [_, whole]), 0) if op.writes_argument(1) => self.write(whole, span),
            (Kind::Builtin(op, _), 1..) if op.reads_texels() => test,
            (Kind::Binary(BinaryOp::Comma, _), 0) => None,
            (Kind::For(..), 1) | (Kind::While(..), 0) | (Kind::DoWhile(..), 1) => test,
            (Kind::If(..) | Kind::Switch(_) | Kind::Ternary(_) | Kind::Binary(BinaryOp::And | BinaryOp::Or, _), 0) => {
                test
            }
            _ if node.is_expression() => outer,
            _ => None,
        };
        self.sinks.truncate(depth);
        self.sinks.push(sink);
        let opens_at = if matches!(node.kind(), Kind::While(..) | Kind::DoWhile(..)) { 0 } else { 1 };
        if let Some(test) = test.filter(|_| position == opens_at && !matches!(node.kind(), Kind::Builtin(..))) {
            self.open_region(node, test, depth);
        }
        // The step runs after a `continue` too, so it depends on the loop's end alone.
        if let (Kind::For(..), Some(region)) =
            (node.kind(), self.regions.last_mut().filter(|_| matches!(position, 2 | 3)))
        {
            region.runs = if position == 2 { region.test } else { VertexId(region.reached.0 - 1) };
        }
    }

    fn add_test(&mut self, node: &Node<'_>, test: Test, condition: &Node<'_>, sink: Option<VertexId>) {
        let span = if condition.span() == Span::NONE { node.span() } else { condition.span() };
        let vertex = self.add(Vertex::Test(test, span));
        self.graph.tests.insert(node.key(), vertex);
        self.link(vertex, sink, span);
    }
}

impl<'a> Traverser<'a> for Builder {
    fn pre(&mut self, node: &Node<'a>, cx: &mut Cx<'_, 'a>) -> Flow {
        let (sink, span) = (cx.depth().checked_sub(1).and_then(|parent| self.sinks[parent]), node.span());
        match node.kind() {
            Kind::Variable(id) => {
                self.link(variable(id), sink, span);
                let storage = cx.module[id].storage;
                if storage == Storage::Input || storage.is_copied_out() || node.has(Has::WRITABLE_GLOBAL) {
                    self.mark_impure();
                }
            }
            Kind::Assign(_, [target, _]) => {
                self.write(target, span).into_iter().for_each(|target| self.link(target, sink, span));
            }
            Kind::Unary(op, target) if op.step().is_some() => drop(self.write(target, span)),
            Kind::Declare(id, _) if !cx.module[id].is_global => {
                self.declared_within[id.index()] = Some(self.regions.len())
            }
            Kind::Function(id, _) => {
                self.function = Some(id);
                self.is_pure[id.index()] = self.calls == Calls::Apart;
                let copied_in = cx.module[id].parameters.iter().filter(|&&it| !cx.module[it].storage.is_copied_out());
                copied_in.for_each(|parameter| self.declared_within[parameter.index()] = Some(0));
            }
            Kind::Call(id, arguments) => {
                let [result, called, _] = self.of_function(id);
                if !self.is_pure[id.index()] {
                    self.link(result, sink, span);
                    self.mark_impure();
                }
                self.link_whole_control(called, span);
                for (&parameter, argument) in cx.module[id].parameters.iter().zip(arguments) {
                    if cx.module[parameter].storage.is_copied_out() {
                        let target = self.write(argument, span);
                        self.link(variable(parameter), target, argument.span());
                    }
                }
            }
            Kind::Builtin(op, _) if op.reads_texels() => {
                let (coordinates, sample) = (self.add(Vertex::Coordinates(span)), self.add(Vertex::Sample(span)));
                self.graph.tests.insert(node.key(), coordinates);
                self.link(coordinates, sample, span);
                self.link(sample, sink, span);
            }
            Kind::If(_, [condition, ..]) | Kind::Switch([condition, _]) | Kind::Ternary([condition, ..]) => {
                self.add_test(node, Test::Branch, condition, sink);
            }
            Kind::Binary(BinaryOp::And | BinaryOp::Or, [left, _]) => {
                self.add_test(node, Test::ShortCircuit, left, sink)
            }
            Kind::For(_, [_, condition, ..]) | Kind::While(_, [condition, _]) | Kind::DoWhile(_, [_, condition]) => {
                self.add_test(node, Test::Loop, condition, None);
            }
            Kind::Break | Kind::Continue | Kind::Return(_) => self.jump(node),
            _ => {}
        }
        if !node.children().is_empty() {
            self.enter_child(node, 0, cx);
        }
        Flow::Children
    }

    fn between(&mut self, node: &Node<'a>, next: usize, cx: &mut Cx<'_, 'a>) -> Flow {
        self.enter_child(node, next, cx);
        Flow::Children
    }

    fn post(&mut self, _: &Node<'a>, cx: &mut Cx<'_, 'a>) {
        self.regions.pop_if(|region| region.depth == cx.depth());
    }
}
