//! Gives each field a variable of its own, in a struct whose long array is indexed at run time.
//!
//! FXC stores at a variable index only within a variable that is an array (X3500). For a short array in a struct,
//! [`simplify_stores`](super::super::simplify_stores) changes a copy; a long one would take FXC tens of seconds:
//! `fixtures/draw/slow-large-array-in-struct.frag`. Where the struct is used whole, it is put together again.
//!
//! ```glsl
//! Stack stack;  stack.items[stack.size] = x;
//! // becomes
//! int stack_size;  float stack_items[99];  stack_items[stack_size] = x;
//! ```

use foldhash::{HashMap, HashSet};

use crate::back::direct3d::hlsl::demands::{ARRAY_REGISTERS, registers};
use crate::tree::{
    Cx, Direction, Edit, Flow, Kind, Module, Node, Storage, Traverser, Variable, VariableId, rewrite, walk,
};

/// An array of this many components is quick to copy.
const MOST_COPIED: u64 = 16;

/// Expects [`fill_arrays`](super::fill_arrays) to have run, so that no such local has an initialiser.
pub(crate) fn split_structs(module: &mut Module<'_>) {
    if !module.variables().any(|(_, it)| is_candidate(module, it)) {
        return;
    }
    let mut search = Search::default();
    walk(module, &mut search);
    search.indexed.retain(|id| !search.kept.contains(id));
    if !search.indexed.is_empty() {
        rewrite(module, &mut Split { chosen: search.indexed, fields: HashMap::default() });
    }
}

fn is_candidate(module: &Module<'_>, variable: &Variable<'_>) -> bool {
    variable.ty.is_struct() && variable.storage == Storage::Private && module.types.has_array(variable.ty)
}

#[derive(Default)]
struct Search {
    indexed: HashSet<VariableId>,
    /// Those with an initialiser; those used whole in a loop's header, where no statement can go; and those that take
    /// the result of a call that writes them, which must be stored last.
    kept: HashSet<VariableId>,
}

impl<'a> Traverser<'a> for Search {
    fn pre(&mut self, node: &Node<'a>, cx: &mut Cx<'_, 'a>) -> Flow {
        let module = cx.module;
        let candidate = |node: &Node<'a>| node.root_variable().filter(|&id| is_candidate(module, &module[id]));
        match node.kind() {
            Kind::Index([array, index])
                if !index.is_constant() && module.types.components(array.ty()) > MOST_COPIED =>
            {
                self.indexed.extend(candidate(array));
            }
            Kind::Declare(id, value) if is_candidate(module, &module[id]) => {
                let is_too_large = registers(&module.types, module[id].ty) > ARRAY_REGISTERS;
                self.kept.extend((value.is_some() || is_too_large).then_some(id));
            }
            _ if node.ty().is_struct() && cx.parent().is_some_and(|parent| parent.base().is_none()) => {
                let statement = cx.ancestors().find(|it| it.is_loop() || matches!(it.kind(), Kind::Block(_)));
                let is_in_header = statement.is_some_and(Node::is_loop);
                let is_stored_twice = match cx.ancestors().nth(1).map(Node::kind) {
                    Some(Kind::Assign(_, [target, _])) => target.root_variable() == node.root_variable(),
                    _ => false,
                };
                self.kept.extend(candidate(node).filter(|_| is_in_header || is_stored_twice && cx.is_written()));
            }
            _ => {}
        }
        Flow::Children
    }
}

struct Split {
    chosen: HashSet<VariableId>,
    /// For each struct that is split, which a field can be in turn.
    fields: HashMap<VariableId, Vec<VariableId>>,
}

type Context<'c, 'a> = Cx<'c, 'a, Edit>;

impl Split {
    /// Structs nest only so deep.
    fn declare(&mut self, id: VariableId, cx: &mut Context<'_, '_>) {
        let whole = cx.module[id];
        if !is_candidate(cx.module, &whole) {
            return cx.insert_before(cx.module.declare(id, None));
        }
        for field in cx.module.types.fields(whole.ty).to_vec() {
            let name = cx.module.intern(&[cx.module.text(whole.name), cx.module.text(field.name)].join("_"));
            let part = cx.module.add_variable(Variable { name, ty: field.ty, precision: field.precision, ..whole });
            self.fields.entry(id).or_default().push(part);
            self.declare(part, cx);
        }
    }

    /// Gives each of the variables that `id` has become, with the same part of `copy`.
    fn parts<'a>(&self, module: &Module<'a>, id: VariableId, copy: Node<'a>, pairs: &mut Vec<[Node<'a>; 2]>) {
        let Some(fields) = self.fields.get(&id) else { return pairs.push([module.variable(id), copy]) };
        for (&field, position) in fields.iter().zip(0..) {
            self.parts(module, field, module.field(copy, position), pairs);
        }
    }

    /// What stands for `id`, which the current node reads or writes.
    fn variable<'a>(&self, id: VariableId, cx: &mut Context<'_, 'a>) -> Node<'a> {
        let parent = cx.parent().map(Node::kind);
        if !self.fields.contains_key(&id) || matches!(parent, Some(Kind::Field(..))) {
            return cx.module.variable(id);
        }
        let copy = cx.declare_temporary(cx.module[id].ty, cx.module[id].precision, None);
        let is_overwritten = match parent {
            Some(Kind::Call(function, _)) => {
                cx.module[cx.module[function].parameters[cx.position()]].storage == Storage::Parameter(Direction::Out)
            }
            _ => cx.is_written(),
        };
        let mut pairs = Vec::new();
        self.parts(cx.module, id, copy, &mut pairs);
        for [part, copied] in pairs {
            if !is_overwritten {
                cx.insert_before(cx.module.assign(copied, part));
            }
            if cx.is_written() {
                cx.insert_after(cx.module.assign(part, copied));
            }
        }
        copy
    }
}

impl<'a> Traverser<'a, Edit> for Split {
    fn pre(&mut self, node: &Node<'a>, cx: &mut Context<'_, 'a>) -> Flow {
        match node.kind() {
            Kind::Declare(id, _) if self.chosen.contains(&id) => {
                self.declare(id, cx);
                cx.remove();
            }
            Kind::Variable(id) if self.fields.contains_key(&id) => {
                let variable = self.variable(id, cx);
                cx.replace(variable.at(node.span()));
            }
            _ => {}
        }
        Flow::Children
    }

    fn post(&mut self, node: &Node<'a>, cx: &mut Context<'_, 'a>) {
        if let Kind::Field(position, base) = node.kind()
            && let Some(fields) = base.as_variable().and_then(|id| self.fields.get(&id))
        {
            let variable = self.variable(fields[position as usize], cx);
            cx.replace(variable.at(node.span()));
        }
    }
}
