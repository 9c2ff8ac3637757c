//! Adds statements before and after the author's `main`.

use super::rename_function;
use crate::tree::{Function, FunctionId, Kind, Module, Node, Precision, Ty};

/// Puts `statements` at the start of `main`. Without a `main`, it changes nothing and returns false.
pub fn prepend_to_main<'a>(module: &mut Module<'a>, statements: &[Node<'a>]) -> bool {
    let Some(main) = module.main() else { return false };
    let extended = |item: &Node<'a>| match item.kind() {
        Kind::Function(id, body) if id == main => {
            module.define(id, &[statements, body.children()].concat()).at(item.span())
        }
        _ => *item,
    };
    if !statements.is_empty() {
        module.root = module.block(&module.root.children().iter().map(extended).collect::<Vec<_>>());
    }
    true
}

/// Makes `statements` run after `main`, wherever it returns, by making it an ordinary function that a new one calls.
/// Without a `main`, it changes nothing and returns false.
pub fn append_to_main<'a>(module: &mut Module<'a>, statements: &[Node<'a>]) -> bool {
    let Some(shade) = module.main() else { return false };
    rename_function(module, "main", "shade");
    define_main(module, &[&[module.call(shade, &[])], statements].concat());
    true
}

/// The function `main`, which is defined with no statements if the tree has none.
pub fn ensure_main(module: &mut Module<'_>) -> FunctionId {
    module.main().unwrap_or_else(|| define_main(module, &[]))
}

fn define_main<'a>(module: &mut Module<'a>, statements: &[Node<'a>]) -> FunctionId {
    let name = module.intern("main");
    let main = module.add_function(Function::new(name, Vec::new(), Ty::VOID, Precision::None));
    module.root = module.block(&[module.root.children(), &[module.define(main, statements)]].concat());
    main
}
