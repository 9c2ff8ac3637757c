//! Finds all that each variable and function's result may hold, and which values are selected.

use crate::tree::{Builtin, Cx, Flow, FunctionId, Has, Kind, Module, Node, ScalarKind, Traverser, VariableId, walk};

/// A variable, or a function's result.
#[derive(Clone, Copy)]
pub(super) struct Slot(pub usize);

/// An expression, and the function that it stands in. A compound assignment stands for what it stores.
#[derive(Clone, Copy)]
pub(super) struct Value<'a> {
    pub node: Node<'a>,
    pub function: Option<FunctionId>,
}

/// A linked list for each slot.
pub(super) struct Stores<'a> {
    variables: usize,
    latest: Vec<Option<u32>>,
    /// Each with the one that its slot had before.
    values: Vec<(Value<'a>, Option<u32>)>,
}

impl<'a> Stores<'a> {
    /// Also returns the values that FXC may select.
    pub fn new(module: &Module<'a>) -> (Stores<'a>, Vec<Value<'a>>) {
        let variables = module.variables().len();
        let latest = vec![None; variables + module.functions().len()];
        let stores = Stores { variables, latest, values: Vec::with_capacity(variables) };
        let mut search = Search {
            stores,
            selected: Vec::new(),
            main: module.main(),
            function: None,
            branches: 0,
            declared_under: vec![0; variables],
            may_be_skipped: false,
        };
        walk(module, &mut search);
        (search.stores, search.selected)
    }

    pub fn slots(&self) -> usize {
        self.latest.len()
    }

    /// The slot that `node` reads.
    pub fn slot(&self, node: &Node<'_>) -> Option<Slot> {
        match node.kind() {
            Kind::Variable(id) => Some(Slot(id.index())),
            Kind::Call(id, _) => Some(self.result(id)),
            _ => None,
        }
    }

    fn result(&self, id: FunctionId) -> Slot {
        Slot(self.variables + id.index())
    }

    pub fn values(&self, Slot(slot): Slot) -> impl Iterator<Item = Value<'a>> {
        let positions = std::iter::successors(self.latest[slot], |&at| self.values[at as usize].1);
        positions.map(|at| self.values[at as usize].0)
    }
}

struct Search<'a> {
    stores: Stores<'a>,
    selected: Vec<Value<'a>>,
    main: Option<FunctionId>,
    function: Option<FunctionId>,
    /// How many `if`s are open, and how many were at each local's declaration.
    branches: u32,
    declared_under: Vec<u32>,
    /// Whether the function has had an early `return`, so that the rest of it is under an `if` too.
    may_be_skipped: bool,
}

impl<'a> Search<'a> {
    fn add(&mut self, Slot(slot): Slot, node: Node<'a>) {
        let earlier = self.stores.latest[slot].replace(self.stores.values.len() as u32);
        self.stores.values.push((Value { node, function: self.function }, earlier));
    }

    fn select(&mut self, node: Node<'a>) {
        if node.ty().is_of(ScalarKind::Float) || node.ty().is_aggregate() {
            self.selected.push(Value { node, function: self.function });
        }
    }

    fn store(&mut self, id: VariableId, value: Node<'a>, module: &Module<'a>) {
        self.add(Slot(id.index()), value);
        let variable = &module[id];
        let outlives_call = variable.is_global || variable.storage.is_copied_out();
        let call_may_be_skipped = variable.is_global && self.function != self.main;
        if self.branches > self.declared_under[id.index()]
            || outlives_call && self.may_be_skipped
            || call_may_be_skipped
        {
            self.select(module.variable(id));
        }
    }
}

impl<'a> Traverser<'a> for Search<'a> {
    fn pre(&mut self, node: &Node<'a>, cx: &mut Cx<'_, 'a>) -> Flow {
        let module = cx.module;
        match node.kind() {
            Kind::Function(id, _) => (self.function, self.may_be_skipped) = (Some(id), false),
            Kind::If(..) => self.branches += 1,
            Kind::Declare(id, value) => {
                self.declared_under[id.index()] = self.branches;
                value.into_iter().for_each(|value| self.add(Slot(id.index()), *value));
            }
            Kind::Assign(op, [target, value]) => {
                let stored = if op.is_some() { *node } else { *value };
                target.root_variable().into_iter().for_each(|id| self.store(id, stored, module));
            }
            Kind::Call(id, arguments) => {
                for (argument, &parameter) in arguments.iter().zip(&module[id].parameters) {
                    self.add(Slot(parameter.index()), *argument);
                    if let Some(id) = argument.root_variable().filter(|_| module[parameter].storage.is_copied_out()) {
                        self.store(id, module.variable(parameter), module);
                    }
                }
            }
            Kind::Return(value) => {
                self.may_be_skipped |= self.branches > 0;
                if let (Some(&value), Some(function)) = (value, self.function) {
                    self.add(self.stores.result(function), value);
                    if self.may_be_skipped {
                        self.select(value);
                    }
                }
            }
            Kind::Ternary(&[_, first, second]) | Kind::Builtin(Builtin::Select, &[first, second, _]) => {
                self.select(first);
                self.select(second);
            }
            // The writer picks a component or a column with selects.
            Kind::Index([base, index]) if !index.is_constant() && !base.ty().is_array() => self.select(*base),
            _ => {}
        }
        Flow::enter_if(!node.is_expression() || node.has(Has::CALL | Has::SELECTION | Has::DYNAMIC_INDEX))
    }

    fn post(&mut self, node: &Node<'a>, _: &mut Cx<'_, 'a>) {
        self.branches -= u32::from(matches!(node.kind(), Kind::If(..)));
    }
}
