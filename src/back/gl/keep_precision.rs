//! Keeps the precision of folded constants, for ESSL.
//!
//! An operation has the highest precision among its operands, and a literal has none. So where a constant's
//! precision decides, it needs a variable again.
//!
//! ```glsl
//! const highp float FAR = 1e6;  mediump float x;   … x * FAR …   // folded: x * 1e6, which overflows
//! // becomes
//! const highp float t0 = 1e6;                      … x * t0 …
//! ```

use foldhash::HashMap;

use crate::tree::{
    BinaryOp, Cx, Edit, Flow, Has, Kind, Module, Name, Node, Precision, Storage, Traverser, Ty, Variable, VariableId,
    rewrite,
};

/// The new constants count as values of run time, so that nothing folds them again.
pub(crate) fn keep_precision(module: &mut Module<'_>) {
    let mut pass = Keep { declarations: Vec::new(), known: HashMap::default() };
    rewrite(module, &mut pass);
    if !pass.declarations.is_empty() {
        module.root = module.block(&[&pass.declarations, module.root.children()].concat());
    }
}

struct Keep<'a> {
    declarations: Vec<Node<'a>>,
    known: HashMap<(Ty, Precision, Vec<u32>), VariableId>,
}

/// The children of `node` that its precision comes from.
fn deciding_operands<'a>(node: &Node<'a>) -> &'a [Node<'a>] {
    match node.kind() {
        Kind::Binary(BinaryOp::Comma, _) | Kind::Assign(None | Some(BinaryOp::ShiftLeft | BinaryOp::ShiftRight), _) => {
            &[]
        }
        Kind::Binary(BinaryOp::ShiftLeft | BinaryOp::ShiftRight, operands) | Kind::Index(operands) => &operands[..1],
        Kind::Builtin(_, [first, ..]) if first.ty().is_opaque() => &[],
        Kind::Construct(_) if node.ty().is_aggregate() => &[],
        Kind::Binary(..) | Kind::Assign(..) | Kind::Ternary(_) | Kind::Builtin(..) | Kind::Construct(_) => {
            node.children()
        }
        _ => &[],
    }
}

impl<'a> Traverser<'a, Edit> for Keep<'a> {
    fn pre(&mut self, node: &Node<'a>, cx: &mut Cx<'_, 'a, Edit>) -> Flow {
        let (Kind::Constant(values), true) = (node.kind(), node.has(Has::PRECISE_CONSTANT)) else {
            return Flow::enter_if(node.has(Has::PRECISE_CONSTANT));
        };
        let operands = cx.parent().map_or(&[][..], deciding_operands);
        let is_matched = |other: &Node<'a>| !other.is_constant() && other.precision() >= node.precision();
        if cx.position() < operands.len() && !operands.iter().any(is_matched) {
            let key = (node.ty(), node.precision(), values.iter().map(|value| value.bits()).collect());
            let id = *self.known.entry(key).or_insert_with(|| {
                let plain = Variable::new(Name::NONE, node.ty(), node.precision());
                let id = cx.module.add_variable(Variable { storage: Storage::Const, is_global: true, ..plain });
                self.declarations.push(cx.module.declare(id, Some(*node)));
                id
            });
            cx.replace(cx.module.variable(id).at(node.span()));
        }
        Flow::Skip
    }
}
