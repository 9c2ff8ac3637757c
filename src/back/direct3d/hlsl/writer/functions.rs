//! GLSL's built-in functions, other than lookups.

use super::expressions::call;
use super::helpers::Helper;
use super::{Hlsl, numeric_name};
use crate::back::text::cofactors::inverse;
use crate::back::text::printer::{Form, PREFIX, Printer};
use crate::back::text::statements::operator_form;
use crate::tree::{BinaryOp, Builtin, Flow, Node, ScalarKind, Ty};

/// The intrinsic that does the same, and returns `ty`.
fn intrinsic(op: Builtin, ty: Ty) -> Option<&'static str> {
    use Builtin::*;
    Some(match op {
        Normalize | Reflect | Refract if ty.is_scalar() => return None,
        InverseSqrt => "rsqrt",
        // Both compilers round ties to even.
        RoundEven => "round",
        Fract => "frac",
        Mix => "lerp",
        FloatBitsToInt => "asint",
        FloatBitsToUint => "asuint",
        IntBitsToFloat | UintBitsToFloat => "asfloat",
        Dfdx => "ddx",
        Dfdy => "ddy",
        InterpolateAtCentroid => "EvaluateAttributeCentroid",
        InterpolateAtSample => "EvaluateAttributeAtSample",
        Radians | Degrees | Sin | Cos | Tan | Asin | Acos | Atan | Sinh | Cosh | Pow | Exp | Log | Exp2 | Log2
        | Sqrt | Abs | Floor | Trunc | Round | Ceil | Modf | Min | Max | Clamp | Step | SmoothStep | Length
        | Distance | Dot | Cross | Normalize | Reflect | Refract | Transpose | Determinant | Any | All | Fwidth => {
            op.name()
        }
        _ => return None,
    })
}

/// The operator that does the same, component by component.
fn operator(op: Builtin) -> Option<BinaryOp> {
    Some(match op {
        Builtin::MatrixCompMult => BinaryOp::Multiply,
        Builtin::LessThan => BinaryOp::Less,
        Builtin::LessThanEqual => BinaryOp::LessEqual,
        Builtin::GreaterThan => BinaryOp::Greater,
        Builtin::GreaterThanEqual => BinaryOp::GreaterEqual,
        Builtin::Equal => BinaryOp::Equal,
        Builtin::NotEqual => BinaryOp::NotEqual,
        _ => return None,
    })
}

/// The body of a function of `a`, `b` and `c` that returns `ty`.
fn definition(op: Builtin, ty: Ty) -> String {
    use Builtin::*;
    let name = numeric_name(ty);
    let each = |count: u32, part: &dyn Fn(u32) -> String| {
        format!("return {name}({});", (0..count).map(part).collect::<Vec<_>>().join(", "))
    };
    let text = match op {
        // `fmod` truncates.
        Mod => "return a - b * floor(a / b);",
        // GLSL leaves (0, 0) undefined, but content relies on getting no NaN.
        Atan2 => return format!("return atan2(a, b + {name}(a == 0.0f) * {name}(b == 0.0f));"),
        // The intrinsic overflows to NaN.
        Tanh => "return tanh(clamp(a, -15.0f, 15.0f));",
        Asinh => "return sign(a) * log(abs(a) + sqrt(a * a + 1.0f));",
        Acosh => "return log(a + sqrt(a * a - 1.0f));",
        Atanh => "return 0.5f * log((1.0f + a) / (1.0f - a));",
        // FXC assumes that no value is NaN, and folds the intrinsic away.
        IsNan => "return (asuint(a) & 0x7fffffffu) > 0x7f800000u;",
        IsInf => "return (asuint(a) & 0x7fffffffu) == 0x7f800000u;",
        // The intrinsic differs where the dot product is 0.
        FaceForward => "return a * (dot(c, b) < 0.0f ? 1.0f : -1.0f);",
        // For scalars DXC returns a `float1`, and then refuses `&&`, `||` and `?:` on what comes of it.
        Normalize => "return normalize(a);",
        Reflect => "return reflect(a, b);",
        Refract => "return refract(a, b, c);",
        PackSnorm2x16 => {
            "int2 n = int2(round(clamp(a, -1.0f, 1.0f) * 32767.0f));\nreturn uint(n.x & 0xffff) | uint(n.y) << 16u;"
        }
        PackUnorm2x16 => "uint2 n = uint2(round(saturate(a) * 65535.0f));\nreturn n.x | n.y << 16u;",
        PackHalf2x16 => "uint2 n = f32tof16(a);\nreturn n.x | n.y << 16u;",
        UnpackSnorm2x16 => "return max(float2(int2(a << 16u, a) >> 16) / 32767.0f, -1.0f);",
        UnpackUnorm2x16 => "return float2(a & 0xffffu, a >> 16u) / 65535.0f;",
        UnpackHalf2x16 => "return f16tof32(uint2(a & 0xffffu, a >> 16u));",
        InterpolateAtOffset => "return EvaluateAttributeSnapped(a, int2(b * 16.0f));",
        // FXC has no `select`, DXC no `?:` on vectors, and `lerp` would leak an infinity from the side not chosen.
        Select if ty.is_scalar() => "return c ? b : a;",
        Select => return each(ty.rows(), &|at| format!("c[{at}] ? b[{at}] : a[{at}]")),
        OuterProduct => return each(ty.columns(), &|column| format!("a * b[{column}]")),
        _ => return inverse(ty, numeric_name, "determinant"),
    };
    text.to_owned()
}

impl<'a> Hlsl<'a, '_> {
    pub(super) fn builtin(
        &mut self,
        printer: &mut Printer<'a>,
        op: Builtin,
        node: &Node<'a>,
        arguments: &[Node<'a>],
    ) -> Flow {
        let ty = node.ty();
        if let Some(name) = intrinsic(op, ty) {
            return call(printer, name, arguments.len());
        }
        match (operator(op), arguments[0].ty().as_sampler()) {
            (Some(operator), _) => printer.open(operator_form(Some(operator), false), 2),
            (_, Some(sampler)) => {
                return call(printer, self.texture_helper(op, sampler, ty, arguments), arguments.len());
            }
            _ if op == Builtin::Not => {
                printer.open(Form::affix(PREFIX, ""), 1);
                printer.push("!");
            }
            // The intrinsic returns integers.
            _ if op == Builtin::Sign => {
                printer.open(Form { close: if ty.is_of(ScalarKind::Float) { "))" } else { ")" }, ..Form::CALL }, 1);
                printer.text.extend(if ty.is_of(ScalarKind::Float) {
                    [numeric_name(ty), "(sign("]
                } else {
                    ["", "sign("]
                });
            }
            _ => {
                let parameters: Vec<Ty> = arguments.iter().map(Node::ty).collect();
                let name = self.function_helper(Helper::Builtin(op), ty, &parameters, |_| definition(op, ty));
                return call(printer, name, arguments.len());
            }
        }
        Flow::Children
    }
}
