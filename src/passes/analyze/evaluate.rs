//! The components of a constant expression.
//!
//! Operators and built-in functions on constants fold as the tree is built, so what is left to do here is to look
//! through the variables and constructors of arrays and structs.
//!
//! ```glsl
//! const Light SUN = Light(vec2(1, 2) * 2.0, true);
//! Light[](SUN, SUN)   // 2.0, 4.0, true, 2.0, 4.0, true
//! ```

use crate::tree::{Cx, Flow, Kind, Module, Node, Scalar, Traverser, walk_node};

/// The value of `node`, field by field, element by element and column by column, if it is a constant expression.
///
/// A few lines can describe a large value: [`Types::components`](crate::tree::Types::components) gives its size.
pub fn evaluate<'a>(module: &Module<'a>, node: &Node<'a>) -> Option<Vec<Scalar>> {
    let mut components = Components(Vec::new());
    walk_node(module, &module.constant_value(node)?, &mut components);
    Some(components.0)
}

struct Components(Vec<Scalar>);

impl<'a> Traverser<'a> for Components {
    fn pre(&mut self, node: &Node<'a>, cx: &mut Cx<'_, 'a>) -> Flow {
        match node.kind() {
            Kind::Constant(values) => self.0.extend(values),
            Kind::Construct(_) => return Flow::Children,
            // A variable's value holds no variable, so this goes one level deep.
            _ => self.0.extend(evaluate(cx.module, node).into_iter().flatten()),
        }
        Flow::Skip
    }
}
