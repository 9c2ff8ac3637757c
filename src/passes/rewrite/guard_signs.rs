//! Changes a float's sign with integer operations, wherever the result might be selected.
//!
//! FXC merges two selects with swapped operands into one instruction, which cannot negate an operand or take its
//! absolute value, and then refuses its own bytecode (X8000). An `if` becomes selects too. A value that arithmetic
//! consumes is safe; any other may be copied there. `fixtures/draw/swapped-selects.frag` has the forms.
//!
//! ```glsl
//! x = c ? -a : b;  y = c ? b : -a;
//! // becomes
//! x = c ? uintBitsToFloat(floatBitsToUint(a) ^ 0x80000000u) : b;  …
//! ```

use crate::tree::{
    BinaryOp, Builtin, Cx, Edit, Flow, Has, Kind, Module, Node, Scalar, ScalarKind, Traverser, UnaryOp, rewrite,
};

/// Expects [`unfold`](super::unfold) to have run, so that an operand can be repeated.
pub(crate) fn guard_signs(module: &mut Module<'_>) {
    if module.root.has(Has::SELECTION) {
        rewrite(module, &mut Guard);
    }
}

struct Guard;

const FLIP: (BinaryOp, u32) = (BinaryOp::BitXor, 0x8000_0000);
const CLEAR: (BinaryOp, u32) = (BinaryOp::BitAnd, 0x7fff_ffff);

/// Whether the current value is stored, passed, returned or selected as it is.
fn is_copied(cx: &Cx<'_, '_, Edit>) -> bool {
    let passes_on = |parent: &&Node<'_>| {
        parent.base().is_some() || matches!(parent.kind(), Kind::Construct(_) | Kind::Unary(UnaryOp::Plus, _))
    };
    let user = cx.ancestors().find(|parent| !passes_on(parent)).map(Node::kind);
    matches!(
        user,
        Some(
            Kind::Declare(..)
                | Kind::Assign(None, _)
                | Kind::Return(_)
                | Kind::Call(..)
                | Kind::Ternary(_)
                | Kind::Builtin(Builtin::Select, _)
        )
    )
}

fn on_bits<'a>(module: &mut Module<'a>, value: Node<'a>, change @ (op, mask): (BinaryOp, u32)) -> Node<'a> {
    let ty = value.ty();
    if ty.is_matrix() {
        let columns: Vec<_> =
            (0..ty.columns() as i32).map(|at| on_bits(module, module.index(value, module.int(at)), change)).collect();
        return module.construct(ty, &columns);
    }
    let bits = module.builtin(Builtin::FloatBitsToUint, ty.with_scalar(ScalarKind::Uint), &[value]);
    let changed = module.binary(op, bits, module.scalar(Scalar::Uint(mask)));
    module.builtin(Builtin::UintBitsToFloat, ty, &[changed])
}

impl<'a> Traverser<'a, Edit> for Guard {
    fn pre(&mut self, node: &Node<'a>, _: &mut Cx<'_, 'a, Edit>) -> Flow {
        Flow::enter_if(node.has(Has::FLOAT_SIGN))
    }

    fn post(&mut self, node: &Node<'a>, cx: &mut Cx<'_, 'a, Edit>) {
        let Some(operand) =
            node.kind().sign_operand().filter(|it| it.ty() == node.ty() && it.ty().is_of(ScalarKind::Float))
        else {
            return;
        };
        // Repeating more than a variable for each column could grow exponentially.
        if node.ty().is_matrix() && operand.as_variable().is_none() {
            return;
        }
        let guarded = match node.kind() {
            Kind::Assign(..) => {
                let flipped = on_bits(cx.module, *operand, FLIP);
                cx.module.assign(*operand, flipped)
            }
            _ if !is_copied(cx) => return,
            Kind::Builtin(..) => on_bits(cx.module, *operand, CLEAR),
            _ => on_bits(cx.module, *operand, FLIP),
        };
        cx.replace(guarded.at(node.span()));
    }
}
