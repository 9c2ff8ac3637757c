//! Makes a discarded pixel leave each loop that might otherwise keep it for long.
//!
//! On Direct3D a discarded pixel runs on, for the sake of its neighbours' derivatives. But the `discard` may be all that
//! ends a loop, or that keeps a bad value from one.
//!
//! ```glsl
//! if (x <= 0.0) discard;  while (x < 9.0) x *= 2.0;
//! // becomes
//! if (x <= 0.0) { is_discarded = true; discard; }  while (x < 9.0) { if (is_discarded) break; x *= 2.0; }
//! ```

use crate::passes::analyze::{CallGraph, CountedLoop, Gradients, SteadyLoops};
use crate::tree::{
    Cx, Edit, Flow, FunctionId, Has, Kind, Module, Name, Node, Precision, Traverser, Ty, Variable, VariableId, rewrite,
    walk_node,
};

/// A loop with a higher constant bound is most likely a `while` in the form that ESSL 1.00 demands.
const MOST_ITERATIONS: u64 = 4096;

/// Expects `calls` to have every function, and each function to follow those that it calls.
pub(crate) fn leave_loops_after_discard(module: &mut Module<'_>, calls: &CallGraph) {
    if !module.root.has(Has::LOOP) {
        return;
    }
    let mut functions = vec![Function::default(); module.functions().len()];
    for (id, body) in module.definitions() {
        let calls_one_that_does = calls.calls(id).iter().any(|call| functions[call.callee.index()].discards);
        functions[id.index()].discards = body.has(Has::DISCARD) || calls_one_that_does;
    }
    let mut pass = AddExits {
        steady: SteadyLoops::new(module),
        gradients: Gradients::new(module, calls),
        functions,
        may_be_discarded: false,
        open_loops: Vec::new(),
        flag: None,
    };
    rewrite(module, &mut pass);
    if let Some(flag) = pass.flag {
        rewrite(module, &mut SetFlag(flag));
        let declaration = module.declare(flag, Some(module.bool(false)));
        module.root = module.block(&[&[declaration], module.root.children()].concat());
    }
}

#[derive(Clone, Copy, Default)]
struct Function {
    /// Itself, or through a call.
    discards: bool,
    is_called_after_discard: bool,
}

struct AddExits {
    steady: SteadyLoops,
    gradients: Gradients,
    functions: Vec<Function>,
    /// Whether a `discard` may have run before the current node.
    may_be_discarded: bool,
    /// For each loop around the current node: whether it gets an exit.
    open_loops: Vec<bool>,
    flag: Option<VariableId>,
}

impl AddExits {
    fn needs_exit(&self, node: &Node<'_>) -> bool {
        let is_short = |header: CountedLoop<'_>| header.iterations().is_some_and(|count| count <= MOST_ITERATIONS);
        // Where the loop ends anyway, the neighbours' gradients are worth more than the time.
        let serves_neighbours = |header: CountedLoop<'_>| header.ends() && self.gradients.in_statement(node);
        !self.steady.header(node).is_some_and(|header| is_short(header) || serves_neighbours(header))
    }

    /// Whether it discards, itself or through a call.
    fn discards<'a>(&self, module: &Module<'a>, node: &Node<'a>) -> bool {
        let mut search = DiscardingCall { functions: &self.functions, is_found: false };
        walk_node(module, node, &mut search);
        node.has(Has::DISCARD) || search.is_found
    }
}

struct DiscardingCall<'f> {
    functions: &'f [Function],
    is_found: bool,
}

impl<'a> Traverser<'a> for DiscardingCall<'_> {
    fn pre(&mut self, node: &Node<'a>, _: &mut Cx<'_, 'a>) -> Flow {
        self.is_found |= callee(node).is_some_and(|id| self.functions[id.index()].discards);
        Flow::enter_if(node.has(Has::CALL))
    }
}

fn callee(node: &Node<'_>) -> Option<FunctionId> {
    if let Kind::Call(id, _) = node.kind() { Some(id) } else { None }
}

impl<'a> Traverser<'a, Edit> for AddExits {
    fn pre(&mut self, node: &Node<'a>, cx: &mut Cx<'_, 'a, Edit>) -> Flow {
        match node.kind() {
            // Callers first.
            _ if cx.depth() == 0 => return Flow::RightToLeft,
            _ if !node.has(Has::LOOP | Has::CALL | Has::DISCARD) => return Flow::Skip,
            Kind::Function(id, _) => self.may_be_discarded = self.functions[id.index()].is_called_after_discard,
            Kind::Discard => self.may_be_discarded = true,
            _ if node.is_loop() => {
                // A `discard` anywhere in a loop comes before all of its next iteration.
                self.may_be_discarded |= self.open_loops.is_empty() && self.discards(cx.module, node);
                self.open_loops.push(self.may_be_discarded && self.needs_exit(node));
            }
            _ => {}
        }
        Flow::Children
    }

    fn post(&mut self, node: &Node<'a>, cx: &mut Cx<'_, 'a, Edit>) {
        if let Some(id) = callee(node) {
            let function = &mut self.functions[id.index()];
            function.is_called_after_discard |= self.may_be_discarded;
            self.may_be_discarded |= function.discards;
        }
        if self.open_loops.pop_if(|_| node.is_loop()) != Some(true) {
            return;
        }
        let module = &mut *cx.module;
        let flag = *self.flag.get_or_insert_with(|| {
            let plain = Variable::new(Name::NONE, Ty::BOOL, Precision::None);
            module.add_variable(Variable { is_global: true, is_statically_written: true, ..plain })
        });
        let exit = module.if_else(module.variable(flag), &[Node::statement(Kind::Break)], &[]);
        let with_exit = |part: &Node<'a>| match part.kind() {
            Kind::Block(statements) => module.block(&[&[exit], statements].concat()),
            _ => *part,
        };
        let parts: Vec<_> = node.children().iter().map(with_exit).collect();
        cx.replace(node.with_children(cx.module.arena, &parts));
    }
}

struct SetFlag(VariableId);

impl<'a> Traverser<'a, Edit> for SetFlag {
    fn pre(&mut self, node: &Node<'a>, cx: &mut Cx<'_, 'a, Edit>) -> Flow {
        if let Kind::Discard = node.kind() {
            cx.insert_before(cx.module.assign(cx.module.variable(self.0), cx.module.bool(true)).at(node.span()));
        }
        Flow::enter_if(node.has(Has::DISCARD))
    }
}
