//! The operators and constructors of GLSL that are more than one step.
//!
//! ```glsl
//! light == other    // bool same = a.color == b.color;  same = same && a.range == b.range;  return same;
//! mat2(x)           // return mat2(a, 0.0, 0.0, a);
//! ```

use super::{Functions, matrices};
use crate::tree::{BinaryOp, Cx, Edit, Flow, Has, Kind, Module, Node, Precision, Traverser, Ty, UnaryOp, rewrite};

/// A longer array is compared in a loop.
const LONGEST_UNROLLED: u32 = 16;

/// Afterwards no array or struct is compared, and a constructor has a matrix as an argument only to cut it down, and
/// makes none of one scalar. The new functions follow their callers.
pub(crate) fn emulate_operators(module: &mut Module<'_>) {
    let mut pass = Operators(Functions::default());
    rewrite(module, &mut pass);
    pass.0.add_to(module);
}

struct Operators<'a>(Functions<'a>);

/// The limit on nested structs bounds the recursion.
fn are_equal<'a>(functions: &mut Functions<'a>, module: &mut Module<'a>, [left, right]: [Node<'a>; 2]) -> Node<'a> {
    let ty = left.ty();
    if !ty.is_aggregate() {
        return module.binary(BinaryOp::Equal, left, right);
    }
    functions.build(module, "equal", Ty::BOOL, &[left, right], |functions, module, parameters| {
        let wholes = [parameters[0], parameters[1]];
        let id = module.temporary(Ty::BOOL, Precision::None);
        let same = module.variable(id);
        let mut compare = |module: &mut Module<'a>, part: &dyn Fn(&Module<'a>, Node<'a>) -> Node<'a>| {
            let parts = wholes.map(|whole| part(module, whole));
            let is_equal = are_equal(functions, module, parts);
            let all_so_far = module.binary(BinaryOp::And, same, is_equal);
            module.assign(same, all_so_far)
        };
        let mut body = vec![module.declare(id, Some(module.bool(true)))];
        match module.types.as_array(ty) {
            Some((_, length)) if length > LONGEST_UNROLLED => body.push(
                module.counted_loop(length, |module, at| vec![compare(module, &|module, it| module.index(it, at))]),
            ),
            Some((_, length)) => body
                .extend((0..length as i32).map(|at| compare(module, &|module, it| module.index(it, module.int(at))))),
            None => {
                let fields = 0..module.types.fields(ty).len() as u32;
                body.extend(fields.map(|at| compare(module, &|module, it| module.field(it, at))));
            }
        }
        body.push(module.return_value(same));
        body
    })
}

impl<'a> Traverser<'a, Edit> for Operators<'a> {
    #[inline]
    fn pre(&mut self, node: &Node<'a>, _: &mut Cx<'_, 'a, Edit>) -> Flow {
        Flow::enter_if(node.has(Has::AGGREGATE_OPERAND | Has::MATRIX_CONVERSION))
    }

    fn post(&mut self, node: &Node<'a>, cx: &mut Cx<'_, 'a, Edit>) {
        let emulated = match node.kind() {
            Kind::Binary(op @ (BinaryOp::Equal | BinaryOp::NotEqual), &operands) if operands[0].ty().is_aggregate() => {
                let is_equal = are_equal(&mut self.0, cx.module, operands);
                Some(if op == BinaryOp::Equal { is_equal } else { cx.module.unary(UnaryOp::Not, is_equal) })
            }
            Kind::Construct(arguments) => matrices::constructor(&mut self.0, cx.module, node.ty(), arguments),
            _ => None,
        };
        if let Some(emulated) = emulated {
            cx.replace(emulated.at(node.span()));
        }
    }
}
