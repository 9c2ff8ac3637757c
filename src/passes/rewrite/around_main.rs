//! Adds statements before and after the author's `main`.

use super::rename_function;
use crate::tree::{Function, Kind, Module, Node, Precision, Ty};

/// Puts `statements` at the start of `main`.
pub(crate) fn prepend_to_main<'a>(module: &mut Module<'a>, statements: &[Node<'a>]) {
    if statements.is_empty() {
        return;
    }
    let main = module.main();
    let extended = |item: &Node<'a>| match item.kind() {
        Kind::Function(id, body) if Some(id) == main => {
            module.define(id, &[statements, body.children()].concat()).at(item.span())
        }
        _ => *item,
    };
    module.root = module.block(&module.root.children().iter().map(extended).collect::<Vec<_>>());
}

/// Makes `statements` run after `main`, wherever it returns, by making it an ordinary function that a new one calls.
pub(crate) fn append_to_main<'a>(module: &mut Module<'a>, statements: &[Node<'a>]) {
    let Some(shade) = module.main() else { return };
    let name = module[shade].name;
    rename_function(module, "main", "shade");
    let main = module.add_function(Function::new(name, Vec::new(), Ty::VOID, Precision::None));
    let definition = module.define(main, &[&[module.call(shade, &[])], statements].concat());
    module.root = module.block(&[module.root.children(), &[definition]].concat());
}
