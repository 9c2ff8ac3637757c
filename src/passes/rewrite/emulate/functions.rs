//! The functions that a pass adds to a module, each once.

use foldhash::HashMap;

use super::library::{Source, import};
use crate::tree::{Function, FunctionId, Module, Name, Node, Precision, Ty};

/// What tells two functions apart. Those that agree in all this must do the same.
#[derive(PartialEq, Eq, Hash)]
pub(super) struct Signature {
    pub stem: Name,
    pub result: Ty,
    pub parameters: Vec<Ty>,
}

#[derive(Default)]
pub(crate) struct Functions<'a> {
    pub(super) known: HashMap<Signature, FunctionId>,
    pub(super) definitions: Vec<Node<'a>>,
}

impl Signature {
    fn new(module: &mut Module<'_>, stem: &str, result: Ty, arguments: &[Node<'_>]) -> Signature {
        Signature { stem: module.intern(stem), result, parameters: arguments.iter().map(Node::ty).collect() }
    }
}

impl<'a> Functions<'a> {
    /// A call of the function `name` in `source`, which is read at the first call.
    pub fn read(
        &mut self,
        module: &mut Module<'a>,
        name: &str,
        result: Ty,
        arguments: &[Node<'a>],
        source: impl FnOnce() -> Source<'a>,
    ) -> Node<'a> {
        let signature = Signature::new(module, name, result, arguments);
        let id = self.known.get(&signature).copied().unwrap_or_else(|| import(self, module, source(), &signature));
        module.call(id, arguments)
    }

    /// A call of a function whose statements `body` makes of its parameters, at the first call.
    pub fn build(
        &mut self,
        module: &mut Module<'a>,
        name: &str,
        result: Ty,
        arguments: &[Node<'a>],
        body: impl FnOnce(&mut Self, &mut Module<'a>, &[Node<'a>]) -> Vec<Node<'a>>,
    ) -> Node<'a> {
        let signature = Signature::new(module, name, result, arguments);
        if let Some(&id) = self.known.get(&signature) {
            return module.call(id, arguments);
        }
        let named = signature.parameters.iter().zip('a'..);
        let parameters: Vec<_> =
            named.map(|(&ty, name)| module.parameter(name.encode_utf8(&mut [0; 4]), ty, Precision::High)).collect();
        let uses: Vec<_> = parameters.iter().map(|&id| module.variable(id)).collect();
        let statements = body(self, module, &uses);
        let function = Function::new(signature.stem, parameters, result, Precision::High);
        let id = self.define(module, signature, function, &statements);
        module.call(id, arguments)
    }

    /// The function is named for its first parameter too, as in `mod_vec3`, so that a reader can tell overloads apart.
    pub(super) fn define(
        &mut self,
        module: &mut Module<'a>,
        signature: Signature,
        mut function: Function,
        body: &[Node<'a>],
    ) -> FunctionId {
        let first = signature.parameters.first().unwrap_or(&Ty::VOID);
        function.name = module.intern(&format!("{}_{first}", module.text(signature.stem)));
        let id = module.add_function(function);
        self.definitions.push(module.define(id, body));
        self.known.insert(signature, id);
        id
    }

    /// Puts the definitions at the end of the module.
    pub fn add_to(self, module: &mut Module<'a>) {
        if !self.definitions.is_empty() {
            module.root = module.block(&[module.root.children(), &self.definitions].concat());
        }
    }
}
