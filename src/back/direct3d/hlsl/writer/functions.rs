//! How HLSL spells each of GLSL's built-in functions.

use super::expressions::call;
use super::helpers::Helper;
use super::{Hlsl, numeric_name};
use crate::back::text::printer::{Form, PREFIX, Printer};
use crate::back::text::statements::operator_form;
use crate::tree::{BinaryOp, Builtin, Flow, Node, Ty};

enum Spelling {
    Intrinsic(&'static str),
    /// An intrinsic whose result has to be converted to GLSL's type.
    Converted(&'static str),
    /// An operator, which works component by component.
    Operator(BinaryOp),
    Not,
    /// What a function of `a`, `b` and `c` returns, where no one intrinsic has GLSL's signature.
    Wrapped(&'static str),
    /// FXC has no `select`, DXC no `?:` on vectors, and `lerp` would leak an infinity from the side not chosen.
    Select,
    Lookup,
    Lacking,
}

/// `first` is the type of the first argument.
fn spelling(op: Builtin, first: Ty) -> Spelling {
    use Builtin::*;
    use Spelling::{Converted, Intrinsic, Operator, Wrapped};
    match op {
        // For scalars DXC returns a `float1`, and then refuses `&&`, `||` and `?:` on what comes of it.
        // A conversion crashes it.
        Normalize if first.is_scalar() => Wrapped("normalize(a)"),
        Reflect if first.is_scalar() => Wrapped("reflect(a, b)"),
        Refract if first.is_scalar() => Wrapped("refract(a, b, c)"),
        // It returns integers.
        Sign if !first.is_integer() => Converted(op.name()),
        Radians | Degrees | Sin | Cos | Tan | Asin | Acos | Atan | Sinh | Cosh | Pow | Exp | Log | Exp2 | Log2
        | Sqrt | Abs | Sign | Floor | Trunc | Round | Ceil | Modf | Min | Max | Clamp | Step | SmoothStep | IsNan
        | IsInf | Length | Distance | Dot | Cross | Normalize | Reflect | Refract | Transpose | Determinant | Any
        | All | Fwidth => Intrinsic(op.name()),
        InverseSqrt => Intrinsic("rsqrt"),
        // Both compilers round ties to even.
        RoundEven => Intrinsic("round"),
        Fract => Intrinsic("frac"),
        Mix => Intrinsic("lerp"),
        FloatBitsToInt => Intrinsic("asint"),
        FloatBitsToUint => Intrinsic("asuint"),
        IntBitsToFloat | UintBitsToFloat => Intrinsic("asfloat"),
        Dfdx => Intrinsic("ddx"),
        Dfdy => Intrinsic("ddy"),
        DfdxFine => Intrinsic("ddx_fine"),
        DfdyFine => Intrinsic("ddy_fine"),
        InterpolateAtCentroid => Intrinsic("EvaluateAttributeCentroid"),
        InterpolateAtSample => Intrinsic("EvaluateAttributeAtSample"),
        InterpolateAtOffset => Wrapped("EvaluateAttributeSnapped(a, int2(b * 16.0f))"),
        PackHalf2x16 => Wrapped("f32tof16(a.x) | f32tof16(a.y) << 16u"),
        UnpackHalf2x16 => Wrapped("f16tof32(uint2(a & 0xffffu, a >> 16u))"),
        MatrixCompMult => Operator(BinaryOp::Multiply),
        LessThan => Operator(BinaryOp::Less),
        LessThanEqual => Operator(BinaryOp::LessEqual),
        GreaterThan => Operator(BinaryOp::Greater),
        GreaterThanEqual => Operator(BinaryOp::GreaterEqual),
        Equal => Operator(BinaryOp::Equal),
        NotEqual => Operator(BinaryOp::NotEqual),
        Not => Spelling::Not,
        Select => Spelling::Select,
        Texture(_) | TextureSize | TextureLevels | TexelFetch | TexelFetchOffset => Spelling::Lookup,
        // `fmod` truncates, `atan2` is NaN at (0, 0), `tanh` overflows, and `faceforward` differs at a right angle.
        Mod | Atan2 | Tanh | FaceForward | Asinh | Acosh | Atanh | PackSnorm2x16 | PackUnorm2x16 | UnpackSnorm2x16
        | UnpackUnorm2x16 | OuterProduct | Inverse => Spelling::Lacking,
    }
}

/// Whether HLSL has nothing that does the same as `op`.
pub(in crate::back::direct3d) fn lacks(op: Builtin, arguments: &[Node<'_>]) -> bool {
    matches!(spelling(op, arguments[0].ty()), Spelling::Lacking)
}

fn selection(ty: Ty) -> String {
    let components: Vec<String> = (0..ty.rows()).map(|at| format!("c[{at}] ? b[{at}] : a[{at}]")).collect();
    if ty.is_scalar() { "c ? b : a".to_owned() } else { format!("{}({})", numeric_name(ty), components.join(", ")) }
}

impl<'a> Hlsl<'a, '_> {
    pub(super) fn builtin(
        &mut self,
        printer: &mut Printer<'a>,
        op: Builtin,
        node: &Node<'a>,
        arguments: &[Node<'a>],
    ) -> Flow {
        let (ty, count) = (node.ty(), arguments.len());
        match spelling(op, arguments[0].ty()) {
            Spelling::Intrinsic(name) => return call(printer, name, count),
            Spelling::Converted(name) => {
                printer.open(Form { close: "))", ..Form::CALL }, count);
                printer.text.extend([numeric_name(ty), "(", name, "("]);
            }
            Spelling::Operator(operator) => printer.open(operator_form(Some(operator), false), 2),
            Spelling::Not => {
                printer.open(Form::affix(PREFIX, ""), 1);
                printer.push("!");
            }
            Spelling::Wrapped(value) => {
                return call(printer, self.function_helper(Helper::Builtin(op), node, || value.to_owned()), count);
            }
            Spelling::Select => {
                return call(printer, self.function_helper(Helper::Builtin(op), node, || selection(ty)), count);
            }
            Spelling::Lookup => return call(printer, self.texture_helper(op, ty, arguments), count),
            Spelling::Lacking => unreachable!("`{op}` has been emulated"),
        }
        Flow::Children
    }
}
