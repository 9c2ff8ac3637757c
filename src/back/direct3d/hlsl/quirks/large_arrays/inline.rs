//! Inlines each function that takes or returns a large array, or uses a large global, which becomes a local of `main`.
//!
//! ```glsl
//! float cells[4000];  void put(int i) { cells[i] = 1.0; }  void main() { put(k); }
//! // becomes
//! void main() { float cells[4000] = zero;  int i = k;  cells[i] = 1.0; }
//! ```

use foldhash::{HashMap, HashSet};

use super::is_large;
use crate::passes::analyze::{CallGraph, Writes};
use crate::passes::rewrite::normalize::{Substitutes, instantiate, merge_returns, pin};
use crate::tree::{
    Cx, Edit, Flow, FunctionId, Has, Kind, Module, Node, Storage, Traverser, Variable, VariableId, Visit, rewrite,
    rewrite_node, walk,
};

/// The functions to inline, and the globals to move.
#[derive(Default)]
pub(crate) struct Inlined {
    functions: HashSet<FunctionId>,
    globals: HashSet<VariableId>,
}

impl Inlined {
    /// Marks their calls as effects, so that unfolding gives each a statement. A large global that is never written
    /// becomes a constant. Expects each function to follow those that it calls.
    pub fn mark(module: &mut Module<'_>, calls: &CallGraph) -> Inlined {
        let is_own = |it: &Variable<'_>| matches!(it.storage, Storage::Private | Storage::Parameter(_));
        if !module.variables().any(|(_, it)| is_own(it) && is_large(module, it.ty)) {
            return Inlined::default();
        }
        let (writes, mut inlined) = (Writes::new(module, calls), Inlined::default());
        for item in module.root.children() {
            match item.kind() {
                Kind::Declare(id, _) if !is_own(&module[id]) || !is_large(module, module[id].ty) => {}
                Kind::Declare(id, Some(_)) if writes.of(id).is_none() => module[id].storage = Storage::Const,
                Kind::Declare(id, _) => drop(inlined.globals.insert(id)),
                _ => {}
            }
        }
        walk(module, &mut inlined);
        let passes_large = |id: FunctionId| {
            is_large(module, module[id].result)
                || module[id].parameters.iter().any(|&it| is_large(module, module[it].ty))
        };
        inlined.functions.extend(module.definitions().map(|(id, _)| id).filter(|&id| passes_large(id)));
        inlined.functions.retain(|&id| Some(id) != module.main());
        rewrite(module, &mut Mark(&inlined));
        inlined
    }

    pub fn is_empty(&self) -> bool {
        self.functions.is_empty() && self.globals.is_empty()
    }
}

/// Finds the functions that use the globals, directly or through calls.
impl<'a> Traverser<'a> for Inlined {
    fn pre(&mut self, node: &Node<'a>, cx: &mut Cx<'_, 'a>) -> Flow {
        let uses_global = match node.kind() {
            Kind::Variable(id) => self.globals.contains(&id),
            Kind::Call(id, _) => self.functions.contains(&id),
            _ => false,
        };
        self.functions.extend(cx.function().filter(|_| uses_global));
        Flow::Children
    }
}

struct Mark<'i>(&'i Inlined);

impl<'a> Traverser<'a, Edit> for Mark<'_> {
    fn visit_call(&mut self, visit: Visit, node: &Node<'a>, cx: &mut Cx<'_, 'a, Edit>) -> Flow {
        if visit == Visit::Post && matches!(node.kind(), Kind::Call(id, _) if self.0.functions.contains(&id)) {
            cx.replace(node.with_effect());
        }
        Flow::enter_if(node.has(Has::CALL))
    }
}

/// Expects an unfolded tree without `switch`.
pub(crate) fn inline_users_of_large_arrays(module: &mut Module<'_>, calls: &CallGraph, inlined: &Inlined) {
    merge_returns(module, calls, |_, id, _| inlined.functions.contains(&id));
    let mut pass = Inline { writes: Writes::new(module, calls), bodies: HashMap::default() };
    let (mut items, mut moved) = (Vec::new(), Vec::new());
    for item in module.root.children() {
        match item.kind() {
            Kind::Declare(id, value) if inlined.globals.contains(&id) => {
                (module[id].is_global, module[id].is_statically_written) = (false, true);
                let value = value.copied().unwrap_or(module.zero(module[id].ty));
                moved.push(module.declare(id, Some(value)).at(item.span()));
            }
            Kind::Function(id, body) => {
                let body = rewrite_node(module, body, &mut pass);
                let first = if Some(id) == module.main() { moved.as_slice() } else { &[] };
                if inlined.functions.contains(&id) {
                    pass.bodies.insert(id, body);
                } else {
                    items.push(module.define(id, &[first, body.children()].concat()).at(item.span()));
                }
            }
            _ => items.push(*item),
        }
    }
    module.root = module.block(&items);
}

struct Inline<'a> {
    writes: Writes,
    /// Each has at most one `return`, at its end, and no call that is inlined.
    bodies: HashMap<FunctionId, Node<'a>>,
}

impl<'a> Inline<'a> {
    /// What stands for a parameter. Unfolding has made each `out` argument a local that no other argument names.
    fn pass(&self, parameter: VariableId, argument: Node<'a>, cx: &mut Cx<'_, 'a, Edit>) -> Node<'a> {
        let variable = cx.module[parameter];
        let is_only_read = self.writes.of(parameter).is_none();
        // It has also copied each global array or struct that the function could change.
        let can_be_shared = argument.ty().is_aggregate() && argument.root_variable().is_some();
        if variable.storage.is_copied_out() || is_only_read && can_be_shared || argument.ty().is_opaque() {
            return pin(argument, cx);
        }
        let local =
            cx.module.add_variable(Variable { storage: Storage::Private, is_statically_written: true, ..variable });
        cx.insert_before(cx.module.declare(local, Some(argument)));
        cx.module.variable(local)
    }
}

impl<'a> Traverser<'a, Edit> for Inline<'a> {
    fn pre(&mut self, node: &Node<'a>, cx: &mut Cx<'_, 'a, Edit>) -> Flow {
        let Kind::Call(id, arguments) = node.kind() else { return Flow::enter_if(node.has(Has::CALL)) };
        let Some(body) = self.bodies.get(&id).filter(|_| !cx.module.is_too_large(0)) else { return Flow::Skip };
        let parameters = cx.module[id].parameters.clone();
        let substitutes: Substitutes<'a> =
            parameters.into_iter().zip(arguments).map(|(id, &argument)| (id, self.pass(id, argument, cx))).collect();
        cx.remove();
        for statement in instantiate(cx.module, body, substitutes).children() {
            match statement.kind() {
                Kind::Return(Some(result)) => cx.replace(*result),
                Kind::Return(None) => {}
                _ => cx.insert_before(*statement),
            }
        }
        Flow::Skip
    }
}
