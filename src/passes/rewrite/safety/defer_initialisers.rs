//! Moves the initialisers of globals into `main`, unless they are constant. Only WebGL's ESSL 1.00 has such.
//!
//! ```glsl
//! float size = scale * 2.0;  void main() { … }
//! // becomes
//! float size;  void main() { size = scale * 2.0; … }
//! ```

use crate::passes::rewrite::prepend_to_main;
use crate::tree::{Kind, Module, Node, Variable};

/// Afterwards every global's initialiser is constant. The assignments keep the order of the source.
pub(crate) fn defer_initialisers(module: &mut Module<'_>) {
    defer_initialisers_where(module, |_, value| !value.is_constant());
}

/// Moves the initialisers that `applies` picks.
pub(crate) fn defer_initialisers_where<'a>(module: &mut Module<'a>, applies: fn(&Variable, &Node<'_>) -> bool) {
    let deferred = |item: &Node<'a>| match item.kind() {
        Kind::Declare(id, Some(value)) if applies(&module[id], value) => Some((id, *value)),
        _ => None,
    };
    if module.root.children().iter().all(|item| deferred(item).is_none()) {
        return;
    }
    let (mut items, mut assignments) = (module.root.children().to_vec(), Vec::new());
    for item in &mut items {
        if let Some((id, value)) = deferred(item) {
            assignments.push(module.assign(module.variable(id), value).at(item.span()));
            *item = module.declare(id, None).at(item.span());
        }
    }
    module.root = module.block(&items);
    prepend_to_main(module, &assignments);
}
