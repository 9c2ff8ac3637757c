//! Copies and zeroes a large array in a loop.
//!
//! ```glsl
//! a = b;
//! // becomes
//! for (int i = 0; i < 1000; ++i) a[i] = b[i];
//! ```
//!
//! It also copies part by part to and from a struct that has or is in an array of one element. DXC mistakes a copy of
//! that element for a copy of the array, and crashes: `fixtures/draw/arrays-of-one.frag`.

use super::is_large;
use crate::back::direct3d::hlsl::demands::{ARRAY_REGISTERS, registers};
use crate::passes::rewrite::normalize::pin;
use crate::tree::{Cx, Edit, Flow, Has, Kind, Module, Node, Traverser, Ty, rewrite};

/// Expects [`fill_arrays`](super::super::fill_arrays) to have run, so that each copy is an assignment.
pub(crate) fn split_copies(module: &mut Module<'_>) {
    let may_split = |ty: Ty| is_large(module, ty) || has_lone_element(module, ty);
    if module.variables().any(|(_, it)| it.ty.is_aggregate() && it.storage.is_writable() && may_split(it.ty)) {
        rewrite(module, &mut Split);
    }
}

struct Split;

/// A loop needs the whole array in registers. With constant indices alone, a longer one needs few.
fn suits_loops(module: &Module<'_>, ty: Ty) -> bool {
    is_large(module, ty) && registers(&module.types, ty) <= ARRAY_REGISTERS
}

/// Whether a type that is not large is or holds an array of one element, and is or holds a struct.
fn has_lone_element(module: &Module<'_>, ty: Ty) -> bool {
    let types = &module.types;
    let has_array_of_one = |ty: Ty| types.as_array(ty).is_some_and(|(_, length)| length == 1);
    let in_field = |ty: Ty| has_array_of_one(ty) || has_lone_element(module, ty);
    types.has_array(ty)
        && types.element(ty).is_struct()
        && !is_large(module, ty)
        && (has_array_of_one(ty) || types.fields(types.element(ty)).iter().any(|field| in_field(field.ty)))
}

#[derive(Clone, Copy)]
enum Extent {
    /// Until the parts are no longer large.
    Large,
    /// Down to vectors and matrices.
    All,
}

/// Stores `source`, or else zero, in `target`. Types nest only so deep.
fn copy<'a>(module: &mut Module<'a>, target: Node<'a>, source: Option<Node<'a>>, extent: Extent) -> Node<'a> {
    let is_split = match extent {
        Extent::Large => suits_loops(module, target.ty()),
        Extent::All => target.ty().is_aggregate(),
    };
    if !is_split || module.is_too_large(0) {
        return module.assign(target, source.unwrap_or(module.zero(target.ty())));
    }
    let copy_part = |module: &mut Module<'a>, part: &dyn Fn(&Module<'a>, Node<'a>) -> Node<'a>| {
        let (target, source) = (part(module, target), source.map(|it| part(module, it)));
        copy(module, target, source, extent)
    };
    let copies: Vec<Node<'a>> = match (module.types.as_array(target.ty()), extent) {
        (Some((_, length)), Extent::Large) => {
            return module
                .counted_loop(length, |module, at| vec![copy_part(module, &|module, it| module.index(it, at))]);
        }
        (Some((_, length)), Extent::All) => {
            (0..length as i32).map(|at| copy_part(module, &|module, it| module.index(it, module.int(at)))).collect()
        }
        (None, _) => {
            let fields = 0..module.types.fields(target.ty()).len() as u32;
            fields.map(|at| copy_part(module, &|module, it| module.field(it, at))).collect()
        }
    };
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
        let mut wholes = target.access_chain().chain(value.access_chain());
        let extent = match suits_loops(cx.module, target.ty()) {
            true => Extent::Large,
            false if wholes.any(|whole| has_lone_element(cx.module, whole.ty())) => Extent::All,
            false => return Flow::Skip,
        };
        let source = match (value.kind(), extent) {
            (Kind::Construct([]), _) => None,
            _ if value.root_variable().is_some() => Some(pin(value, cx)),
            (_, Extent::Large) => return Flow::Skip,
            (_, Extent::All) => {
                let result = cx.declare_temporary(value.ty(), value.precision(), None);
                cx.insert_before(cx.module.assign(result, value));
                Some(result)
            }
        };
        let target = pin(target, cx);
        let copies = copy(cx.module, target, source, extent);
        cx.replace(copies.at(node.span()));
        Flow::Skip
    }
}
