//! `pow` with a small whole exponent, multiplied out. GLSL leaves a negative base undefined, but browsers on Direct3D
//! give it this meaning, and content relies on it.

use super::Functions;
use crate::tree::{BinaryOp, Kind, Module, Node, Precision};

/// Nothing unless every component of the exponent is the same whole constant from -5 to 9.
pub(super) fn whole_power<'a>(
    functions: &mut Functions<'a>,
    module: &mut Module<'a>,
    arguments: &[Node<'a>],
) -> Option<Node<'a>> {
    let &[base, exponent] = arguments else { return None };
    let Kind::Constant([first, others @ ..]) = exponent.kind() else { return None };
    let exponent = (-5..=9).find(|&whole| whole as f32 == first.to_f32() && others.iter().all(|it| it == first))?;
    let name = format!("pow{}{}", if exponent < 0 { "_minus" } else { "" }, i32::abs(exponent));
    Some(functions.build(module, &name, base.ty(), &[base], |_, module, parameters| {
        let mut body = Vec::new();
        let mut power = positive_power(module, parameters[0], exponent.unsigned_abs(), &mut body);
        if exponent < 0 {
            power = module.binary(BinaryOp::Divide, module.float(1.0), power);
        }
        body.push(module.return_value(power));
        body
    }))
}

/// By repeated squaring. Each square that is used again is declared in `body`.
fn positive_power<'a>(module: &mut Module<'a>, base: Node<'a>, exponent: u32, body: &mut Vec<Node<'a>>) -> Node<'a> {
    match exponent {
        0 => module.construct(base.ty(), &[module.float(1.0)]),
        1 => base,
        _ => {
            let mut square = module.binary(BinaryOp::Multiply, base, base);
            if exponent >= 4 {
                let id = module.temporary(base.ty(), Precision::High);
                body.push(module.declare(id, Some(square)));
                square = module.variable(id);
            }
            let even = positive_power(module, square, exponent / 2, body);
            if exponent.is_multiple_of(2) { even } else { module.binary(BinaryOp::Multiply, even, base) }
        }
    }
}
