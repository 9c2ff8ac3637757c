//! Takes the initialiser off each local that is or holds an array.
//!
//! Where FXC flattens a branch round such a declaration, it keeps a value from before the array existed, and then
//! refuses the shader (X4000, X8000). `fixtures/draw/arrays-in-branches.frag` has the forms.
//!
//! ```glsl
//! float a[2] = float[](x, y);  float b[2] = float[](1.0, 2.0);
//! // becomes, if `b` is never written,
//! float a[2];  a[0] = x;  a[1] = y;  const float b[2] = float[](1.0, 2.0);
//! ```

use crate::tree::{Cx, Edit, Flow, Has, Kind, Module, Node, Storage, Traverser, Variable, rewrite};

/// Expects `unfold` to have run, so that a constructor's arguments are pure.
pub(crate) fn fill_arrays(module: &mut Module<'_>) {
    rewrite(module, &mut Fill);
}

struct Fill;

/// Each level is a type within the one before, so the limit on nested structs bounds the recursion.
fn store<'a>(place: Node<'a>, value: Node<'a>, cx: &mut Cx<'_, 'a, Edit>) {
    let (Kind::Construct(parts @ [_, ..]), true) = (value.kind(), value.ty().is_aggregate()) else {
        return cx.insert_before(cx.module.assign(place, value).at(value.span()));
    };
    for (&part, at) in parts.iter().zip(0..) {
        let module = &cx.module;
        store(
            if place.ty().is_array() { module.index(place, module.int(at as i32)) } else { module.field(place, at) },
            part,
            cx,
        );
    }
}

impl<'a> Traverser<'a, Edit> for Fill {
    fn pre(&mut self, node: &Node<'a>, cx: &mut Cx<'_, 'a, Edit>) -> Flow {
        let Kind::Declare(id, Some(&value)) = node.kind() else {
            return Flow::enter_if(node.has(Has::AGGREGATE_INITIALISER));
        };
        let Variable { ty, storage, is_global, is_statically_written, .. } = cx.module[id];
        if is_global || storage != Storage::Const && !cx.module.types.has_array(ty) {
            return Flow::Skip;
        }
        if storage == Storage::Const || value.is_constant() && !is_statically_written {
            cx.module[id].storage = Storage::Const;
            // A constant is `static`, which the first statement of a `for` cannot be.
            if cx.parent().is_some_and(Node::is_loop) {
                cx.insert_before(*node);
                cx.remove();
            }
        } else {
            cx.insert_before(cx.module.declare(id, None).at(node.span()));
            store(cx.module.variable(id), value, cx);
            cx.remove();
        }
        Flow::Skip
    }
}
