//! Tells apart the symbols that share a name.
//!
//! Rewrites move declarations and add uses, and the targets scope names by other rules than GLSL's, so a name cannot
//! be left to mean whatever is nearest. Each symbol gets an ordinal, and name and ordinal together are unique among
//! the globals and the locals of any one function. What a host or the other stage asks for by name gets 0.

use crate::tree::{Cx, Flow, FunctionId, Has, Kind, Module, Name, Node, Traverser, Ty, VariableId, walk};

/// The ordinal of each symbol among those of its name.
pub struct UniqueNames {
    variables: Vec<u32>,
    functions: Vec<u32>,
    structs: Vec<u32>,
}

impl UniqueNames {
    /// Numbers every symbol that the tree declares.
    pub fn new(module: &Module<'_>) -> UniqueNames {
        let names = UniqueNames {
            variables: vec![0; module.variables().len()],
            functions: vec![0; module.functions().len()],
            structs: vec![0; module.types.structs().len()],
        };
        let mut counter = Counter { names, counts: vec![0; module.names.len()], locals: Vec::new() };
        counter.number_globals(module, true);
        counter.number_structs(module, true);
        counter.number_globals(module, false);
        for (id, _) in module.definitions() {
            counter.names.functions[id.index()] = counter.next(module[id].name);
        }
        counter.number_structs(module, false);
        walk(module, &mut counter);
        counter.names
    }

    /// A variable's ordinal.
    pub fn variable(&self, id: VariableId) -> u32 {
        self.variables[id.index()]
    }

    /// A function's ordinal.
    pub fn function(&self, id: FunctionId) -> u32 {
        self.functions[id.index()]
    }

    /// A struct's ordinal.
    pub fn structure(&self, ty: Ty) -> u32 {
        self.structs[ty.index()]
    }
}

struct Counter {
    names: UniqueNames,
    counts: Vec<u32>,
    /// The names that the current function has counted, which the next one may use again.
    locals: Vec<Name>,
}

impl Counter {
    fn next(&mut self, name: Name) -> u32 {
        self.counts[name.index()] += 1;
        self.counts[name.index()] - 1
    }

    fn number_globals(&mut self, module: &Module<'_>, is_interface: bool) {
        for (id, variable) in
            module.variables().filter(|(_, it)| it.is_global && it.storage.is_interface() == is_interface)
        {
            self.names.variables[id.index()] = self.next(variable.name);
        }
    }

    fn number_structs(&mut self, module: &Module<'_>, is_global: bool) {
        for (ty, declared) in module.types.structs().filter(|(_, declared)| declared.is_global == is_global) {
            self.names.structs[ty.index()] = self.next(declared.name);
        }
    }

    fn number_local(&mut self, module: &Module<'_>, id: VariableId) {
        self.names.variables[id.index()] = self.next(module[id].name);
        self.locals.push(module[id].name);
    }
}

impl<'a> Traverser<'a> for Counter {
    fn pre(&mut self, node: &Node<'a>, cx: &mut Cx<'_, 'a>) -> Flow {
        match node.kind() {
            Kind::Function(id, _) => {
                self.locals.drain(..).for_each(|name| self.counts[name.index()] -= 1);
                cx.module[id].parameters.iter().for_each(|&parameter| self.number_local(cx.module, parameter));
            }
            Kind::Declare(id, _) => {
                if !cx.module[id].is_global {
                    self.number_local(cx.module, id);
                }
                return Flow::Skip;
            }
            _ => {}
        }
        Flow::enter_if(node.has(Has::DECLARATION) || cx.depth() == 0)
    }
}
