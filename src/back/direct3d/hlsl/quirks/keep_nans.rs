//! Keeps FXC from folding away a test for NaN or infinity.
//!
//! It takes every float to be finite, so `u / u` is 1, and `isnan(x)` and `x != x` are false, unless the value leads
//! to a `precise` variable and is tested by its bits: `fixtures/draw/not-a-number.frag`.
//!
//! ```glsl
//! isnan(x)   x != x
//! // become
//! isnan_float(precise_float(x))
//! ```

use crate::passes::rewrite::emulate::{Functions, emulate};
use crate::tree::{
    BinaryOp, Builtin, Cx, Edit, Flow, Has, Kind, Module, Node, Precision, ScalarKind, Traverser, UnaryOp, rewrite,
};

/// No deeper operands are compared, which bounds the time and the recursion.
const DEEPEST_OPERAND: u32 = 8;

pub(crate) fn keep_nans(module: &mut Module<'_>) {
    let mut pass = Keep { functions: Functions::default(), has_tests: false };
    rewrite(module, &mut pass);
    if pass.has_tests {
        pass.functions.add_to(module);
        emulate(module, |op, _| matches!(op, Builtin::IsNan | Builtin::IsInf));
    }
}

struct Keep<'a> {
    functions: Functions<'a>,
    has_tests: bool,
}

fn is_same_expression(a: &Node<'_>, b: &Node<'_>) -> bool {
    let is_same_kind = match (a.kind(), b.kind()) {
        (Kind::Constant(a), Kind::Constant(b)) => a == b,
        (Kind::Variable(a), Kind::Variable(b)) => a == b,
        (Kind::Unary(a, _), Kind::Unary(b, _)) => a == b,
        (Kind::Binary(a, _), Kind::Binary(b, _)) => a == b,
        (Kind::Swizzle(a, _), Kind::Swizzle(b, _)) => a.components() == b.components(),
        (Kind::Field(a, _), Kind::Field(b, _)) => a == b,
        (Kind::Builtin(a, _), Kind::Builtin(b, _)) => a == b,
        (Kind::Call(a, _), Kind::Call(b, _)) => a == b,
        (Kind::Index(_), Kind::Index(_)) | (Kind::Construct(_), Kind::Construct(_)) => true,
        (Kind::Ternary(_), Kind::Ternary(_)) => true,
        _ => false,
    };
    is_same_kind
        && (a.ty(), a.children().len()) == (b.ty(), b.children().len())
        && a.children().iter().zip(b.children()).all(|(a, b)| is_same_expression(a, b))
}

/// Whether a float or a vector of them is compared with itself.
fn is_self_comparison(operands: &[Node<'_>]) -> bool {
    let [left, right] = operands else { return false };
    let is_float = left.ty().is_of(ScalarKind::Float) && !left.ty().is_matrix();
    is_float && !left.has(Has::EFFECT) && left.height() <= DEEPEST_OPERAND && is_same_expression(left, right)
}

impl<'a> Keep<'a> {
    fn test(&mut self, module: &mut Module<'a>, op: Builtin, value: Node<'a>) -> Node<'a> {
        self.has_tests = true;
        let precise = self.functions.build(module, "precise", value.ty(), &[value], |_, module, parameters| {
            let copy = module.temporary(value.ty(), Precision::High);
            module[copy].is_invariant = true;
            vec![module.declare(copy, Some(parameters[0])), module.return_value(module.variable(copy))]
        });
        module.builtin(op, value.ty().with_scalar(ScalarKind::Bool), &[precise])
    }
}

impl<'a> Traverser<'a, Edit> for Keep<'a> {
    fn pre(&mut self, node: &Node<'a>, _: &mut Cx<'_, 'a, Edit>) -> Flow {
        Flow::enter_if(node.has(Has::FLOAT_TEST))
    }

    fn post(&mut self, node: &Node<'a>, cx: &mut Cx<'_, 'a, Edit>) {
        let (module, ty) = (&mut *cx.module, node.ty());
        let kept = match node.kind() {
            Kind::Builtin(op @ (Builtin::IsNan | Builtin::IsInf), &[value]) => self.test(module, op, value),
            Kind::Builtin(op @ (Builtin::Equal | Builtin::NotEqual), operands) if is_self_comparison(operands) => {
                let differs = self.test(module, Builtin::IsNan, operands[0]);
                if op == Builtin::Equal { module.builtin(Builtin::Not, ty, &[differs]) } else { differs }
            }
            Kind::Binary(op @ (BinaryOp::Equal | BinaryOp::NotEqual), operands) if is_self_comparison(operands) => {
                let each = self.test(module, Builtin::IsNan, operands[0]);
                let differs = if each.ty().is_scalar() { each } else { module.builtin(Builtin::Any, ty, &[each]) };
                if op == BinaryOp::Equal { module.unary(UnaryOp::Not, differs) } else { differs }
            }
            _ => return,
        };
        cx.replace(kept.at(node.span()));
    }
}
