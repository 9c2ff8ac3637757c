//! Makes each `interpolateAt…` one that Direct3D can evaluate: on one input register that is interpolated, with an
//! offset on its grid of sixteenths, or at a sample that exists.
//!
//! ```glsl
//! interpolateAtCentroid(flat_value)    // flat_value
//! interpolateAtSample(v, n)            // interpolateAtSample(v, clamp(n, 0, max(sample_count, 1) - 1))
//! interpolateAtCentroid(values[i])     // a function that evaluates every element, and keeps one
//! ```

use foldhash::HashMap;

use super::driver;
use super::limits::MOST_VECTORS_IN_VARYING;
use crate::config::Extension;
use crate::tree::{
    BinaryOp, Builtin, Cx, Edit, Flow, Function, FunctionId, Interpolation, Kind, Module, Node, Precision, ScalarKind,
    Traverser, Ty, VariableId, Visit, rewrite,
};

/// Expects indices to be clamped.
pub(super) fn simplify_interpolation(module: &mut Module<'_>) {
    if module.extensions.contains(Extension::MultisampleInterpolation) {
        rewrite(module, &mut Simplify::default());
    }
}

#[derive(Default)]
struct Simplify {
    by_index: HashMap<(Builtin, VariableId), FunctionId>,
}

/// The second argument of `op`, made one that Direct3D takes.
fn position<'a>(op: Builtin, given: Node<'a>, module: &mut Module<'a>) -> Node<'a> {
    if op == Builtin::InterpolateAtSample {
        let count = driver::SAMPLE_COUNT.read(module);
        let count = module.builtin(Builtin::Max, Ty::INT, &[count, module.int(1)]);
        let last = module.binary(BinaryOp::Subtract, count, module.int(1));
        return module.builtin(Builtin::Clamp, Ty::INT, &[given, module.int(0), last]);
    }
    let sixteenths = module.binary(BinaryOp::Multiply, given, module.float(16.0));
    let snapped = module.builtin(Builtin::Floor, Ty::VEC2, &[sixteenths]);
    let within = module.builtin(Builtin::Clamp, Ty::VEC2, &[snapped, module.float(-8.0), module.float(7.0)]);
    module.binary(BinaryOp::Multiply, within, module.float(1.0 / 16.0))
}

impl Simplify {
    /// A function of an index and the position, if any, that applies `op` to that element of `array`.
    fn by_index<'a>(
        &mut self,
        op: Builtin,
        array: VariableId,
        position: Option<Ty>,
        cx: &mut Cx<'_, 'a, Edit>,
    ) -> FunctionId {
        *self.by_index.entry((op, array)).or_insert_with(|| {
            let module = &mut *cx.module;
            let (ty, length) = (module.types.element(module[array].ty), module.types.length(module[array].ty));
            let index = module.parameter("index", Ty::INT, Precision::High);
            let position = position.map(|ty| module.parameter("position", ty, Precision::High));
            let result = module.temporary(ty, Precision::High);
            let mut body = vec![module.declare(result, Some(module.zero(ty)))];
            // A link fails on a longer array.
            for at in 0..length.min(MOST_VECTORS_IN_VARYING as u32) as i32 {
                let element = module.index(module.variable(array), module.int(at));
                let arguments: Vec<_> = [element].into_iter().chain(position.map(|id| module.variable(id))).collect();
                let is_chosen = module.binary(BinaryOp::Equal, module.variable(index), module.int(at));
                let chosen = module.ternary(is_chosen, module.builtin(op, ty, &arguments), module.variable(result));
                body.push(module.assign(module.variable(result), chosen));
            }
            body.push(module.return_value(module.variable(result)));
            let (name, parameters) = (module.intern(op.name()), [index].into_iter().chain(position).collect());
            let function = module.add_function(Function::new(name, parameters, ty, Precision::High));
            cx.add_function(function, &body);
            function
        })
    }
}

impl<'a> Traverser<'a, Edit> for Simplify {
    fn visit_call(&mut self, visit: Visit, node: &Node<'a>, cx: &mut Cx<'_, 'a, Edit>) -> Flow {
        let (Visit::Post, Kind::Builtin(op, [interpolant, rest @ ..])) = (visit, node.kind()) else {
            return Flow::Children;
        };
        let Some(input) = interpolant.root_variable().filter(|_| op.interpolates()) else { return Flow::Children };
        let simplified = if cx.module[input].interpolation == Interpolation::Flat {
            rest.iter().fold(*interpolant, |value, &unused| cx.module.binary(BinaryOp::Comma, unused, value))
        } else {
            let position = rest.first().map(|&given| position(op, given, cx.module));
            let with_position = |first: Node<'a>| [first].into_iter().chain(position).collect::<Vec<_>>();
            match interpolant.kind() {
                Kind::Index([_, index]) if !index.is_constant() => {
                    let function = self.by_index(op, input, position.map(|it| it.ty()), cx);
                    cx.module.call(function, &with_position(cx.module.convert(*index, ScalarKind::Int)))
                }
                _ => cx.module.builtin(op, node.ty(), &with_position(*interpolant)),
            }
        };
        cx.replace(simplified.at(node.span()));
        Flow::Children
    }
}
