//! Takes out the unused outputs that dual-source blending has no draw buffer for.
//!
//! `GL_EXT_blend_func_extended` limits only the outputs that are active. But every output is zeroed, which would make
//! the others active too, and the program one that no driver links.
//!
//! ```glsl
//! gl_FragData[0] = a; gl_SecondaryFragDataEXT[0] = b;   // `gl_FragData` has 8 elements
//! // becomes the same code, with a `gl_FragData` of 1
//! ```

use foldhash::HashSet;

use super::Lowering;
use crate::reflect::{Interface, ShaderVariable};
use crate::tree::{
    BuiltinVariable, Cx, Edit, Flow, Kind, Module, Node, Storage, Traverser, Ty, VariableId, rewrite, walk,
};

/// What is both in use and past the limit stays, for the link to refuse.
pub(super) fn fit_dual_source(lowering: &mut Lowering<'_, '_>, interface: &mut Interface) {
    if !interface.color_outputs().any(ShaderVariable::is_second_source) {
        return;
    }
    let limit = lowering.config.limits.max_dual_source_draw_buffers;
    let is_past_limit = |output: &ShaderVariable| output.draw_buffers_needed() > limit;
    if !interface.color_outputs().any(is_past_limit) {
        return;
    }
    let is_dual_source = interface.active_second_source().is_some();
    for output in interface.outputs.iter_mut().filter(|output| output.builtin.is_none() && !output.is_active) {
        output.is_dropped = if is_dual_source { is_past_limit(output) } else { output.is_second_source() };
    }
    lowering.run("fit_dual_source", |module, _| {
        make_private(module, interface);
        shorten_frag_data(module, interface, limit.max(1));
    });
}

/// Nothing that runs mentions a dropped output, so pruning then removes it.
fn make_private(module: &mut Module<'_>, interface: &Interface) {
    let dropped: HashSet<&str> = interface.outputs.iter().filter(|it| it.is_dropped).map(|it| &*it.name).collect();
    let outputs = module.variables().filter(|(_, it)| it.storage == Storage::Output);
    let ids: Vec<VariableId> =
        outputs.filter(|(_, it)| dropped.contains(module.text(it.name))).map(|it| it.0).collect();
    for id in ids {
        let output = &mut module[id];
        (output.storage, output.location, output.blend_index) = (Storage::Private, None, None);
        output.is_invariant = false;
    }
}

fn shorten_frag_data(module: &mut Module<'_>, interface: &mut Interface, length: u32) {
    let Some(array) = module.builtin_variable(BuiltinVariable::FragData) else { return };
    let mut extent = Extent { array, elements: 0 };
    walk(module, &mut extent);
    if extent.elements > length.into() || module.types.length(module[array].ty) <= length {
        return;
    }
    module[array].ty = module.types.array(Ty::VEC4, length);
    rewrite(module, &mut Retype(array));
    for output in interface.outputs.iter_mut().filter(|it| it.builtin == Some(BuiltinVariable::FragData)) {
        output.array_size = Some(length);
    }
}

/// Finds how many of an array's first elements the code can reach.
struct Extent {
    array: VariableId,
    elements: i64,
}

impl<'a> Traverser<'a> for Extent {
    fn visit_symbol(&mut self, id: VariableId, _: &Node<'a>, cx: &mut Cx<'_, 'a>) -> Flow {
        if id == self.array {
            let constant_index = match cx.parent().map(Node::kind) {
                Some(Kind::Index([_, index])) => index.as_scalar(),
                _ => None,
            };
            self.elements = self.elements.max(constant_index.map_or(i64::MAX, |index| index.to_i64() + 1));
        }
        Flow::Skip
    }
}

/// Gives each use of a variable its new type.
struct Retype(VariableId);

impl<'a> Traverser<'a, Edit> for Retype {
    fn visit_symbol(&mut self, id: VariableId, node: &Node<'a>, cx: &mut Cx<'_, 'a, Edit>) -> Flow {
        if id == self.0 {
            cx.replace(cx.module.variable(id).at(node.span()));
        }
        Flow::Skip
    }
}
