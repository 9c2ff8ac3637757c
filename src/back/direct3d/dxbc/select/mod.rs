//! Instruction selection: one walk from the entry point to a list of instructions, with every call inlined.
//!
//! Structs, matrices and arrays are split into vectors, each in a slot that says which lanes it holds now. So a
//! variable costs no instruction, unless it is indexed at run time or its value crosses a branch or loop.
//!
//! It expects effects to be statements, no `switch`, and a `return` only at the end of a function.

mod branches;
mod builtins;
mod calls;
mod locations;
mod lookups;
mod loops;
mod operators;
mod slots;
mod survey;
mod variables;

use foldhash::HashMap;

pub use builtins::lacks;

use super::build::Builder;
use super::ir::{Lane, Op, Program, ReadOnly, Table, Vector};
use crate::back::direct3d::entry::{Entry, Port};
use crate::passes::analyze::Usage;
use crate::reflect::Bindings;
use crate::tree::layout::{Layout, Rules};
use crate::tree::{Cx, Flow, Kind, Module, Node, Traverser, walk_node};
use branches::Branch;
use locations::Location;
use loops::Loop;
use slots::Slot;
use survey::Survey;

/// Why a shader has no bytecode.
#[derive(Clone, Copy, Debug)]
pub enum TooLarge {
    /// Past the limit on its size once every call is inlined.
    Inlined,
    /// Past [`DEEPEST_CALLS`].
    Calls,
}

/// Inlining recurses. This fits a 512 KiB stack, and is above the default of `MaxCallStackDepth` and what emulations add.
pub const DEEPEST_CALLS: usize = 320;

/// What an expression gives.
#[derive(Clone, Copy)]
enum Value {
    Nothing,
    Vector(Vector),
    /// It is read only when it is used, which is right since no expression has an effect on another.
    At(Location),
    /// By register.
    Sampler(u32),
}

struct Layouts {
    /// For slots, indexable arrays and tables.
    private: Layout,
    uniforms: Layout,
    blocks: Layout,
}

struct Selector<'a, 'm> {
    module: &'m Module<'a>,
    usage: &'m Usage,
    entry: &'m Entry<'a>,
    layouts: &'m Layouts,
    survey: &'m Survey,
    code: Builder,

    /// The operands of the expressions that are open.
    values: Vec<Value>,
    slots: Vec<Slot>,
    /// By variable: where it is now. A function's variables get new slots at each call.
    locations: Vec<Option<Location>>,
    /// By variable: its indexable array, or for a uniform or parameter its first sampler.
    arrays: Vec<Option<u32>>,
    samplers: Vec<u32>,
    tables: HashMap<Table, u32>,
    bodies: Vec<Option<&'a Node<'a>>>,

    /// For each open block: the lengths of `values` and `slots` at its start.
    blocks: Vec<(usize, usize)>,
    branches: Vec<Branch>,
    loops: Vec<Loop<'a>>,
    /// For each call being inlined: where its result goes.
    results: Vec<Location>,
    /// Where both arms of an `if` run, the condition under which effects are to happen.
    predicate: Lane,
    /// Whether the code so far ends in a jump.
    is_unreachable: bool,

    /// Tells apart the searches for what a statement writes; by function, the last one that looked into it.
    search: u32,
    searched: Vec<u32>,
    /// Nodes and slots visited, which with the program's size counts against the limit.
    work: usize,
    most_work: usize,
    failure: Option<TooLarge>,
}

pub fn select<'a>(
    module: &Module<'a>,
    usage: &Usage,
    entry: &Entry<'a>,
    bindings: &Bindings,
    largest: u32,
) -> Result<Program, TooLarge> {
    let [private, uniforms, blocks] =
        [Rules::Unpacked, Rules::ConstantBuffer, Rules::Std140].map(|rules| Layout::new(&module.types, rules));
    let survey = Survey::new(module, &private);
    let (variables, functions) = (module.variables().len(), module.functions().len());
    let mut bodies = vec![None; functions];
    module.definitions().for_each(|(id, body)| bodies[id.index()] = Some(body));
    let mut selector = Selector {
        module,
        usage,
        entry,
        layouts: &Layouts { private, uniforms, blocks },
        survey: &survey,
        code: Builder::with_capacity(32 + survey.events.len() * 2),
        values: Vec::with_capacity(32),
        slots: Vec::with_capacity(128),
        locations: vec![None; variables],
        arrays: vec![None; variables],
        samplers: vec![0; variables],
        tables: HashMap::default(),
        bodies,
        blocks: Vec::new(),
        branches: Vec::new(),
        loops: Vec::new(),
        results: Vec::new(),
        predicate: Lane::TRUE,
        is_unreachable: false,
        search: 0,
        searched: vec![0; functions],
        work: 0,
        most_work: (largest as usize).min(Lane::MOST_VALUES / 4),
        failure: None,
    };
    selector.bind_resources(bindings);
    selector.entry_point();
    selector.failure.map_or(Ok(selector.code.program), Err)
}

impl<'a> Selector<'a, '_> {
    fn entry_point(&mut self) {
        let (module, entry) = (self.module, self.entry);
        self.declare_globals();
        let sample_index = entry.inputs.iter().position(|&(port, _)| port == Port::SampleIndex).unwrap_or(0);
        for (position, (port, lvalue)) in entry.inputs.iter().enumerate() {
            let value = if *port == Port::SampleOffset {
                let index = self.input(sample_index, 1);
                self.code.pure(Op::SampleOffset, [index], 2)
            } else {
                self.input(position, lvalue.ty().rows())
            };
            if let Value::At(location) = self.evaluate(lvalue) {
                self.write_vector(location, value);
            }
        }
        for statement in entry.prologue.iter().chain(&module.main().map(|main| module.call(main, &[]))) {
            self.evaluate(statement);
        }
        for (position, (_, expression)) in entry.outputs.iter().enumerate() {
            let value = self.evaluate(expression);
            let vector = self.vector(value, expression.ty());
            self.code.push(Op::Output(position as u32), [vector]);
        }
    }

    fn input(&mut self, port: usize, size: u32) -> Vector {
        self.code.read(ReadOnly::Input(port as u32), None).lanes().take(size as usize).collect()
    }

    /// Selects the instructions of an expression or statement.
    fn evaluate(&mut self, node: &Node<'a>) -> Value {
        let before = self.values.len();
        walk_node(self.module, node, self);
        let value = self.values.get(before).copied().filter(|_| self.failure.is_none());
        self.values.truncate(before);
        value.unwrap_or(Value::Nothing)
    }

    fn pop(&mut self) -> Value {
        self.values.pop().unwrap_or(Value::Nothing)
    }

    /// Counts `work`, and returns whether selection may go on.
    fn charge(&mut self, work: usize) -> bool {
        self.work = self.work.saturating_add(work);
        if self.work.saturating_add(self.code.program.size()) > self.most_work {
            self.failure.get_or_insert(TooLarge::Inlined);
        }
        self.failure.is_none()
    }

    /// What needs no children visited, and what must come before them.
    #[inline(never)]
    fn begin(&mut self, node: &Node<'a>) -> Flow {
        let value = match node.kind() {
            _ if node.ty().is_opaque() && !self.module.types.has_data(node.ty()) => Value::Sampler(self.sampler(node)),
            Kind::Constant(values) => self.constant(node.ty(), values),
            Kind::Variable(id) => self.locations[id.index()].map_or(Value::Nothing, Value::At),
            Kind::Block(_) => {
                self.blocks.push((self.values.len(), self.slots.len()));
                return Flow::Children;
            }
            Kind::While(..) => {
                self.begin_loop(node);
                return Flow::Children;
            }
            _ => return Flow::Children,
        };
        self.values.push(value);
        Flow::Skip
    }

    /// What comes after a node's children, unless it is a call or has a `for`'s step to run.
    #[inline(never)]
    fn end(&mut self, node: &Node<'a>) {
        match node.kind() {
            Kind::Block(_) => {
                let Some((values, slots)) = self.blocks.pop() else { return };
                self.values.truncate(values);
                self.slots.truncate(slots);
            }
            Kind::Declare(id, initialiser) => {
                let value = initialiser.map(|_| self.pop());
                self.declare(id, value);
            }
            Kind::If(..) => self.end_branch(),
            Kind::While(..) => self.end_loop(),
            Kind::Break => self.leave_loop(),
            Kind::Discard => self.code.jump_if(Op::Discard, self.predicate),
            Kind::Return(value) => {
                if let (Some(value), Some(&result)) = (value, self.results.last()) {
                    let returned = self.pop();
                    self.write(result, returned, value.ty());
                }
            }
            Kind::Empty => {}
            _ => {
                let first = self.values.len() - node.children().len();
                let value = self.expression(node, first);
                self.values.truncate(first);
                self.values.push(value);
            }
        }
    }
}

/// The hooks only dispatch, which keeps the stack frames of inlining small.
impl<'a> Traverser<'a> for Selector<'a, '_> {
    fn pre(&mut self, node: &Node<'a>, cx: &mut Cx<'_, 'a>) -> Flow {
        if !self.charge(1) {
            return Flow::Stop;
        }
        // A `for`'s step comes after its body, and an arm that a constant rules out does not come at all.
        let is_out_of_order = match cx.parent().map(Node::kind) {
            Some(Kind::For(..)) => cx.position() == 2,
            Some(Kind::If(..)) => cx.position() > 0 && self.skips_arm(cx.position()),
            _ => false,
        };
        if self.is_unreachable || is_out_of_order { Flow::Skip } else { self.begin(node) }
    }

    fn between(&mut self, node: &Node<'a>, next: usize, _: &mut Cx<'_, 'a>) -> Flow {
        match (node.kind(), next) {
            _ if self.failure.is_some() => return Flow::Stop,
            (Kind::If(..), 1) => self.begin_branch(node),
            (Kind::If(_, [_, _, otherwise]), _) => self.begin_else(!otherwise.children().is_empty()),
            (Kind::For(..), 1) => self.begin_loop(node),
            (Kind::For(_, [_, condition, ..]), 2) if condition.is_expression() => self.leave_unless_condition(),
            (Kind::While(..), _) => self.leave_unless_condition(),
            _ => {}
        }
        Flow::Children
    }

    fn post(&mut self, node: &Node<'a>, _: &mut Cx<'_, 'a>) {
        match node.kind() {
            _ if self.failure.is_some() => {}
            Kind::Call(id, arguments) => self.inline(id, arguments),
            Kind::Continue => self.repeat_loop(),
            Kind::For(..) => {
                self.step();
                self.end_loop();
            }
            _ => self.end(node),
        }
    }
}
