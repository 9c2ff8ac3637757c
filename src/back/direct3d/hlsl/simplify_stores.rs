//! Rewrites the stores that HLSL cannot express.
//!
//! FXC stores at a variable index only into an array that is a whole variable or within one (X3500), and `*=` is not
//! a matrix product. DXC makes invalid code of a compound store to part of a matrix within an array.
//!
//! ```glsl
//! v[i] = x;       // v = mix(v, vec3(x), equal(ivec3(i), ivec3(0, 1, 2)));
//! m[i] = c;       // m[0] = i == 0 ? c : m[0];  m[1] = i == 1 ? c : m[1];
//! s.a[i] = x;     // float t[4] = s.a;  t[i] = x;  s.a = t;
//! v *= m;         // v = v * m;
//! ```

use crate::passes::rewrite::normalize::pin;
use crate::tree::{
    BinaryOp, Builtin, Cx, Edit, Flow, Has, Kind, Module, Node, Scalar, ScalarKind, Traverser, Ty, rewrite,
};

/// Expects `unfold` to have run, so that each store is a statement and its parts are pure.
pub(crate) fn simplify_stores(module: &mut Module<'_>) {
    rewrite(module, &mut Stores);
}

struct Stores;

type Context<'c, 'a> = Cx<'c, 'a, Edit>;

fn variable_index<'a>(access: &Node<'a>) -> Option<&'a [Node<'a>; 2]> {
    if let Kind::Index(parts @ [_, index]) = access.kind()
        && !index.is_constant()
    {
        Some(parts)
    } else {
        None
    }
}

/// Whether a variable index on an array lies below a variable that is a struct.
fn is_within_struct(place: &Node<'_>) -> bool {
    place.access_chain().last().is_some_and(|root| root.ty().is_struct())
        && place.access_chain().filter_map(variable_index).any(|[base, _]| base.ty().is_array())
}

fn is_addressable(place: &Node<'_>) -> bool {
    !is_within_struct(place) && place.access_chain().filter_map(variable_index).all(|[base, _]| base.ty().is_array())
}

/// Inserts statements that store `value` at `place`. Both can be repeated.
fn store<'a>(place: Node<'a>, value: Node<'a>, cx: &mut Context<'_, 'a>) {
    let chain: Vec<&Node<'a>> = place.access_chain().collect();
    let is_obstacle = |part: &&Node<'a>| match is_within_struct(&place) {
        true => part.ty().is_array(),
        false => variable_index(part).is_some_and(|[base, _]| !base.ty().is_array()),
    };
    let Some(at) = chain.iter().rposition(is_obstacle) else {
        return cx.insert_before(cx.module.assign(place, value));
    };
    // Change a copy of the part that is in the way, and store that whole.
    let (obstacle, mut value) = (*chain[at], value);
    if at > 0 {
        let copy = cx.temporary(obstacle);
        store(chain[..at].iter().rev().fold(copy, |base, access| cx.module.rebase(access, base)), value, cx);
        value = copy;
    }
    let module = &mut *cx.module;
    let number = |module: &Module<'a>, at: u32, like: &Node<'a>| {
        module.convert(module.scalar(Scalar::Uint(at)), like.ty().scalar_kind().unwrap_or(ScalarKind::Int))
    };
    let stores: Vec<Node<'a>> =
        match variable_index(&obstacle).filter(|_| !obstacle.ty().is_array()) {
            None => vec![module.assign(obstacle, value)],
            Some([matrix, index]) if matrix.ty().is_matrix() => (0..matrix.ty().columns())
                .map(|at| {
                    let column = module.index(*matrix, module.int(at as i32));
                    let is_chosen = module.binary(BinaryOp::Equal, *index, number(module, at, index));
                    module.assign(column, module.ternary(is_chosen, value, column))
                })
                .collect(),
            Some([vector, index]) => {
                let (ty, size) = (vector.ty(), vector.ty().rows());
                let numbers: Vec<_> = (0..size).map(|at| number(module, at, index)).collect();
                let sides =
                    [[*index].as_slice(), &numbers].map(|parts| module.construct(index.ty().with_size(size), parts));
                let mask = module.builtin(Builtin::Equal, Ty::BOOL.with_size(size), &sides);
                vec![module.assign(
                    *vector,
                    module.builtin(Builtin::Select, ty, &[*vector, module.construct(ty, &[value]), mask]),
                )]
            }
        };
    stores.into_iter().for_each(|statement| cx.insert_before(statement));
}

impl<'a> Traverser<'a, Edit> for Stores {
    fn pre(&mut self, node: &Node<'a>, cx: &mut Context<'_, 'a>) -> Flow {
        let (op, target, operand) = match node.kind() {
            _ if !node.has(Has::UPDATE | Has::DYNAMIC_INDEX) => return Flow::Skip,
            Kind::Assign(op, [target, value]) => (op, *target, Some(*value)),
            Kind::Unary(op, target) if op.step().is_some() => (op.step(), *target, None),
            _ => {
                return Flow::enter_if(
                    node.has(Has::EFFECT) && !node.is_expression() && !matches!(node.kind(), Kind::Declare(..)),
                );
            }
        };
        let is_addressable = !target.has(Has::DYNAMIC_INDEX) || is_addressable(&target);
        let is_in_inner_matrix =
            || target.access_chain().skip(1).any(|part| part.ty().is_matrix() && part.base().is_some());
        if is_addressable && op.is_none_or(|op| op != BinaryOp::MatrixProduct && !is_in_inner_matrix()) {
            return Flow::Skip;
        }
        let target = pin(target, cx);
        let one = || cx.module.convert(cx.module.int(1), target.ty().scalar_kind().unwrap_or(ScalarKind::Int));
        let operand = operand.unwrap_or_else(one);
        let value = op.map_or(operand, |op| cx.module.binary(op, target, operand));
        if is_addressable {
            cx.replace(cx.module.assign(target, value).at(node.span()));
        } else {
            let value = cx.temporary(value);
            store(target, value, cx);
            cx.remove();
        }
        Flow::Skip
    }
}
