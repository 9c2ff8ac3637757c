//! What instruction selection must know of code before it gets there, gathered in one walk.

use std::ops::Range;

use foldhash::HashMap;

use crate::tree::layout::Layout;
use crate::tree::{Cx, Flow, FunctionId, Kind, Module, Node, NodeKey, Traverser, VariableId, walk};

/// Something that changes which value a variable has.
#[derive(Clone)]
pub enum Event {
    Declare(VariableId),
    /// The part of the variable that may be written, in vectors from its start.
    Write(VariableId, Range<u32>),
    /// A call of a function that writes globals.
    Call(FunctionId),
}

/// What an `if`, a loop or a function holds, through calls.
#[derive(Clone, Default)]
pub struct Contents {
    /// In [`Survey::events`]. For a `for`, without its first statement.
    pub events: Range<usize>,
    /// Roughly its instructions. It is [`COSTLY`] if it has a loop, a lookup or a store at a variable index.
    pub cost: u32,
    pub takes_gradient: bool,
    writes_globals: bool,
}

const COSTLY: u32 = 1 << 16;

#[derive(Clone, Copy, Default)]
pub struct Uses {
    /// Apart from its initialiser.
    pub is_written: bool,
    /// Whether an array or matrix in it is indexed at run time.
    pub is_indexed: bool,
}

pub struct Survey {
    pub variables: Vec<Uses>,
    pub events: Vec<Event>,
    pub statements: HashMap<NodeKey, Contents>,
    pub functions: Vec<Contents>,
}

impl Survey {
    /// Expects each function to follow those that it calls. `layout` gives each vector a register of its own.
    pub fn new(module: &Module<'_>, layout: &Layout) -> Survey {
        let survey = Survey {
            variables: vec![Uses::default(); module.variables().len()],
            events: Vec::new(),
            statements: HashMap::default(),
            functions: vec![Contents::default(); module.functions().len()],
        };
        let mut surveyor = Surveyor { survey, layout, current: Contents::default(), outer: Vec::new() };
        walk(module, &mut surveyor);
        surveyor.survey
    }
}

struct Surveyor<'l> {
    survey: Survey,
    layout: &'l Layout,
    current: Contents,
    outer: Vec<Contents>,
}

fn has_contents(node: &Node<'_>) -> bool {
    node.is_loop() || matches!(node.kind(), Kind::If(..) | Kind::Function(..))
}

impl Contents {
    fn include(&mut self, inner: &Contents) {
        self.cost = COSTLY.min(self.cost + inner.cost);
        self.takes_gradient |= inner.takes_gradient;
        self.writes_globals |= inner.writes_globals;
    }
}

impl Surveyor<'_> {
    fn write(&mut self, lvalue: &Node<'_>, module: &Module<'_>) {
        let Some(id) = lvalue.root_variable() else { return };
        // From the l-value inwards: `start` is the offset of `part` within what is being looked at.
        let (mut start, mut part) = (0, lvalue.ty());
        for access in lvalue.access_chain() {
            match access.kind() {
                Kind::Field(position, base) => start += self.layout.field_offset(base.ty(), position, false),
                Kind::Index([base, index]) if !base.ty().is_vector() => match index.as_scalar() {
                    Some(at) => start += at.to_i64() as u64 * self.layout.stride(access.ty(), false),
                    None => (start, part, self.current.cost) = (0, base.ty(), COSTLY),
                },
                _ => {}
            }
        }
        let end = start + self.layout.size(&module.types, part, false);
        self.survey.events.push(Event::Write(id, (start / 16) as u32..(end / 16) as u32));
        self.survey.variables[id.index()].is_written = true;
        self.current.writes_globals |= module[id].is_global;
    }
}

impl<'a> Traverser<'a> for Surveyor<'_> {
    fn pre(&mut self, node: &Node<'a>, cx: &mut Cx<'_, 'a>) -> Flow {
        if node.is_effectful() {
            let written = node.children().iter().enumerate().filter(|&(at, _)| cx.module.writes_child(node, at));
            written.for_each(|(_, lvalue)| self.write(lvalue, cx.module));
        }
        let mut cost = 0;
        match node.kind() {
            Kind::Variable(_) | Kind::Constant(_) => return Flow::Skip,
            Kind::Declare(id, _) => self.survey.events.push(Event::Declare(id)),
            Kind::Index([base, index]) if !index.is_constant() && !base.ty().is_vector() => {
                base.root_variable().into_iter().for_each(|id| self.survey.variables[id.index()].is_indexed = true);
            }
            Kind::Call(id, _) => {
                let callee = &self.survey.functions[id.index()];
                self.current.include(callee);
                self.survey.events.extend(callee.writes_globals.then_some(Event::Call(id)));
            }
            Kind::Builtin(op, _) => {
                cost = if op.reads_texels() { COSTLY } else { 2 };
                self.current.takes_gradient |= op.takes_gradient();
            }
            Kind::Binary(..) | Kind::Assign(..) | Kind::Ternary(_) | Kind::Unary(..) => cost = node.ty().columns(),
            _ if has_contents(node) => {
                let first = self.survey.events.len();
                let fresh = Contents { events: first..first, ..Contents::default() };
                self.outer.push(std::mem::replace(&mut self.current, fresh));
                cost = if node.is_loop() { COSTLY } else { 0 };
            }
            _ => {}
        }
        self.current.cost = COSTLY.min(self.current.cost + cost);
        Flow::Children
    }

    fn between(&mut self, node: &Node<'a>, next: usize, _: &mut Cx<'_, 'a>) -> Flow {
        match node.kind() {
            Kind::For(..) if next == 1 => self.current.events.start = self.survey.events.len(),
            // The condition is computed in any case.
            Kind::If(..) if next == 1 => {
                self.outer.last_mut().into_iter().for_each(|outer| outer.include(&self.current));
                (self.current.cost, self.current.takes_gradient) = (0, false);
            }
            _ => {}
        }
        Flow::Children
    }

    fn post(&mut self, node: &Node<'a>, _: &mut Cx<'_, 'a>) {
        let Some(outer) = self.outer.pop_if(|_| has_contents(node)) else { return };
        let mut contents = std::mem::replace(&mut self.current, outer);
        contents.events.end = self.survey.events.len();
        if let Kind::Function(id, _) = node.kind() {
            self.survey.functions[id.index()] = contents;
        } else {
            self.current.include(&contents);
            self.survey.statements.insert(node.key(), contents);
        }
    }
}
