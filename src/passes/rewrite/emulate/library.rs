//! Reads a function from the crate's own GLSL, and copies it into a module with all that it calls.
//!
//! The source is read as a module of its own, in ESSL 3.00 and at `highp`. So nothing of the host's or the author's
//! bears on it, and the copy has no place in any source. It may have no struct, and no array but a uniform.

use super::functions::{Functions, Signature};
use crate::front::glsl::parse_library;
use crate::tree::{Function, FunctionId, Kind, Module, Node, Span, Variable, VariableId};

/// GLSL to take functions from.
pub(crate) struct Source<'a> {
    text: String,
    /// As `NAME BODY`.
    macros: Vec<String>,
    uniform: Option<Uniforms<'a>>,
}

/// Gives what stands for the uniform of a name.
type Uniforms<'a> = Box<dyn Fn(&mut Module<'a>, &str) -> Node<'a> + 'a>;

impl<'a> Source<'a> {
    pub fn new(files: &[&str], macros: Vec<String>) -> Source<'a> {
        Source { text: files.concat(), macros, uniform: None }
    }

    /// For a source that declares uniforms.
    pub fn with_uniforms(self, uniform: impl Fn(&mut Module<'a>, &str) -> Node<'a> + 'a) -> Source<'a> {
        Source { uniform: Some(Box::new(uniform)), ..self }
    }
}

pub(super) fn import<'a>(
    functions: &mut Functions<'a>,
    module: &mut Module<'a>,
    source: Source<'a>,
    wanted: &Signature,
) -> FunctionId {
    let library = parse_library(module.arena, &source.text, source.macros);
    let is_wanted = |function: &Function| {
        library.text(function.name) == module.text(wanted.stem)
            && function.parameters.iter().map(|&id| library[id].ty).eq(wanted.parameters.iter().copied())
    };
    let (id, _) =
        library.functions().find(|(_, it)| is_wanted(it)).expect("the library has each function that is asked for");
    let variables = vec![None; library.variables().len()];
    Copier { library: &library, module, functions, uniform: source.uniform, variables, copies: Vec::new() }.function(id)
}

/// It recurses, since the library's trees are shallow.
struct Copier<'a, 'c> {
    library: &'c Module<'a>,
    module: &'c mut Module<'a>,
    functions: &'c mut Functions<'a>,
    uniform: Option<Uniforms<'a>>,
    /// By the library's variable: its copy.
    variables: Vec<Option<VariableId>>,
    /// The children of the nodes that are being copied.
    copies: Vec<Node<'a>>,
}

impl<'a> Copier<'a, '_> {
    fn function(&mut self, id: FunctionId) -> FunctionId {
        let (library, original) = (self.library, &self.library[id]);
        let signature = Signature {
            stem: self.module.intern(library.text(original.name)),
            result: original.result,
            parameters: original.parameters.iter().map(|&it| library[it].ty).collect(),
        };
        if let Some(&known) = self.functions.known.get(&signature) {
            return known;
        }
        let parameters = original.parameters.iter().map(|&it| self.variable(it)).collect();
        let bodies = library.definitions().filter(|&(defined, _)| defined == id);
        let body: Vec<_> = bodies.flat_map(|(_, body)| body.children()).map(|statement| self.node(statement)).collect();
        let function = Function::new(signature.stem, parameters, original.result, original.precision);
        self.functions.define(self.module, signature, function, &body)
    }

    fn variable(&mut self, id: VariableId) -> VariableId {
        *self.variables[id.index()].get_or_insert_with(|| {
            let original = self.library[id];
            let name = self.module.intern(self.library.text(original.name));
            self.module.add_variable(Variable { name, span: Span::NONE, ..original })
        })
    }

    fn node(&mut self, node: &Node<'a>) -> Node<'a> {
        let first = self.copies.len();
        for child in node.children() {
            let copy = self.node(child);
            self.copies.push(copy);
        }
        let copy = match (node.kind(), &self.uniform) {
            (Kind::Variable(id), Some(uniform)) if self.library[id].is_global => {
                uniform(self.module, self.library.text(self.library[id].name))
            }
            (Kind::Variable(id), _) => {
                let id = self.variable(id);
                self.module.variable(id)
            }
            (Kind::Declare(id, _), _) => {
                let id = self.variable(id);
                self.module.declare(id, self.copies.get(first).copied())
            }
            (Kind::Call(id, _), _) => {
                let id = self.function(id);
                self.module.call(id, &self.copies[first..])
            }
            _ if node.children().is_empty() => *node,
            _ => node.with_children(self.module.arena, &self.copies[first..]),
        };
        self.copies.truncate(first);
        copy.at(Span::NONE)
    }
}
