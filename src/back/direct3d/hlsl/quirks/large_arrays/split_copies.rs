//! Copies and zeroes a large array in a loop.
//!
//! It also copies element by element an array that a call returns into a field, since DXC crashes if such copies nest:
//! `fixtures/draw/arrays-returned-into-fields.frag`.
//!
//! ```glsl
//! a = b;
//! // becomes
//! for (int i = 0; i < 1000; ++i) a[i] = b[i];
//! ```

use super::is_large;
use crate::back::direct3d::hlsl::demands::{ARRAY_REGISTERS, registers};
use crate::passes::rewrite::normalize::pin;
use crate::tree::{Cx, Edit, Flow, Has, Kind, Module, Node, Traverser, Ty, rewrite};

/// Expects [`fill_arrays`](super::super::fill_arrays) to have run, so that each copy is an assignment.
pub(crate) fn split_copies(module: &mut Module<'_>) {
    let has_array_field = |ty: Ty| ty.is_struct() && module.types.has_array(ty);
    let may_split = |ty: Ty| is_large(module, ty) || has_array_field(module.types.element(ty));
    if module.variables().any(|(_, it)| it.ty.is_aggregate() && it.storage.is_writable() && may_split(it.ty)) {
        rewrite(module, &mut Split);
    }
}

const LONGEST_UNROLLED: u32 = 16;

struct Split;

/// A loop needs the whole array in registers. With constant indices alone, a longer one needs few.
fn suits_loops(module: &Module<'_>, ty: Ty) -> bool {
    is_large(module, ty) && registers(&module.types, ty) <= ARRAY_REGISTERS
}

/// Stores each part of `source`, or else zero, in `target`. Types nest only so deep.
fn copy_parts<'a>(module: &mut Module<'a>, target: Node<'a>, source: Option<Node<'a>>) -> Node<'a> {
    let copy = |module: &mut Module<'a>, part: &dyn Fn(&Module<'a>, Node<'a>) -> Node<'a>| {
        let (target, source) = (part(module, target), source.map(|it| part(module, it)));
        if suits_loops(module, target.ty()) && !module.is_too_large(0) {
            copy_parts(module, target, source)
        } else {
            module.assign(target, source.unwrap_or(module.zero(target.ty())))
        }
    };
    if let Some((_, length)) = module.types.as_array(target.ty()) {
        if length <= LONGEST_UNROLLED && !is_large(module, target.ty()) {
            let copy_element = |at| copy(module, &|module, it| module.index(it, module.int(at)));
            let copies: Vec<_> = (0..length as i32).map(copy_element).collect();
            return module.block(&copies);
        }
        return module.counted_loop(length, |module, at| vec![copy(module, &|module, it| module.index(it, at))]);
    }
    let fields = 0..module.types.fields(target.ty()).len() as u32;
    let copies: Vec<_> = fields.map(|at| copy(module, &|module, it| module.field(it, at))).collect();
    module.block(&copies)
}

impl<'a> Traverser<'a, Edit> for Split {
    fn pre(&mut self, node: &Node<'a>, cx: &mut Cx<'_, 'a, Edit>) -> Flow {
        let Kind::Assign(None, &[target, value]) = node.kind() else {
            return Flow::enter_if(node.has(Has::EFFECT) && !node.is_expression());
        };
        if !target.ty().is_aggregate() || !matches!(cx.parent().map(Node::kind), Some(Kind::Block(_))) {
            return Flow::Skip;
        }
        let source = match value.kind() {
            Kind::Call(..) if target.ty().is_array() && target.base().is_some() => {
                let result = cx.declare_temporary(value.ty(), value.precision(), None);
                cx.insert_before(cx.module.assign(result, value));
                Some(result)
            }
            _ if !suits_loops(cx.module, target.ty()) => return Flow::Skip,
            Kind::Construct([]) => None,
            _ if value.root_variable().is_some() => Some(pin(value, cx)),
            _ => return Flow::Skip,
        };
        let target = pin(target, cx);
        let copies = copy_parts(cx.module, target, source);
        cx.replace(copies.at(node.span()));
        Flow::Skip
    }
}
