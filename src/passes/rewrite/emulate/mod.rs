//! Writes what a target lacks in terms of what it has. Each emulation is a function that is added to the module, so
//! its operands are evaluated once and in order, and later passes treat it like any other.
//!
//! ```glsl
//! mod(p, 2.0)
//! // becomes
//! vec2 mod_vec2(vec2 x, vec2 y) { return x - y * floor(x / y); }   … mod_vec2(p, vec2(2.0)) …
//! ```
//!
//! Most are GLSL in `glsl/`, which is read when it is needed. Those whose shape depends on a type or a constant are
//! built as tree. They come after the safety passes, so none may read what is unwritten or index out of range.

mod functions;
mod indexing;
mod library;
mod matrices;
mod operators;
mod powers;

pub(crate) use functions::Functions;
pub(crate) use indexing::emulate_indexing;
pub(crate) use library::Source;
pub(crate) use operators::emulate_operators;

use crate::tree::{Builtin, Cx, Edit, Flow, Has, Kind, Module, Node, ScalarKind, Traverser, Ty, rewrite, rewrite_node};

/// Replaces each built-in that the target `lacks` for these arguments, also within emulations. One that has no
/// emulation stays; `pow` has one for whole constant exponents from -5 to 9.
///
/// The new functions follow their callers.
pub(crate) fn emulate(module: &mut Module<'_>, lacks: impl Fn(Builtin, &[Node<'_>]) -> bool) {
    let mut pass = Emulate { lacks: &lacks, functions: Functions::default() };
    rewrite(module, &mut pass);
    let mut finished = Vec::new();
    while let Some(definition) = pass.functions.definitions.pop() {
        finished.push(rewrite_node(module, &definition, &mut pass));
    }
    pass.functions.definitions = finished;
    pass.functions.add_to(module);
}

struct Emulate<'a, 'p> {
    lacks: &'p dyn Fn(Builtin, &[Node<'_>]) -> bool,
    functions: Functions<'a>,
}

impl<'a> Emulate<'a, '_> {
    fn emulation(&mut self, op: Builtin, call: &Node<'a>, module: &mut Module<'a>) -> Option<Node<'a>> {
        use Builtin::*;
        let mut arguments = call.children().to_vec();
        let ty = arguments.first()?.ty();
        let text = match op {
            Pow => return powers::whole_power(&mut self.functions, module, &arguments),
            OuterProduct => return Some(matrices::outer_product(&mut self.functions, module, call)),
            Mod => {
                if arguments[1].ty() != ty {
                    arguments[1] = module.construct(ty, &arguments[1..]);
                }
                include_str!("glsl/mod.glsl")
            }
            Abs => include_str!("glsl/abs.glsl"),
            FaceForward => include_str!("glsl/faceforward.glsl"),
            Asin | Acos => include_str!("glsl/asin.glsl"),
            Atan | Atan2 => include_str!("glsl/atan.glsl"),
            Sinh | Cosh | Tanh => include_str!("glsl/hyperbolic.glsl"),
            Asinh | Acosh | Atanh => include_str!("glsl/inverse_hyperbolic.glsl"),
            IsNan if (self.lacks)(FloatBitsToUint, &arguments) => include_str!("glsl/isnan_by_comparison.glsl"),
            IsNan | IsInf => include_str!("glsl/classify.glsl"),
            PackSnorm2x16 | PackUnorm2x16 | UnpackSnorm2x16 | UnpackUnorm2x16 => {
                include_str!("glsl/pack_normalized.glsl")
            }
            PackHalf2x16 | UnpackHalf2x16 => include_str!("glsl/pack_half.glsl"),
            Determinant | Inverse if ty.rows() == 2 => include_str!("glsl/inverse2.glsl"),
            Determinant | Inverse if ty.rows() == 3 => include_str!("glsl/inverse3.glsl"),
            Determinant | Inverse => include_str!("glsl/inverse4.glsl"),

            Radians
            | Degrees
            | Sin
            | Cos
            | Tan
            | Exp
            | Log
            | Exp2
            | Log2
            | Sqrt
            | InverseSqrt
            | Sign
            | Floor
            | Trunc
            | Round
            | RoundEven
            | Ceil
            | Fract
            | Modf
            | Min
            | Max
            | Clamp
            | Mix
            | Select
            | Step
            | SmoothStep
            | FloatBitsToInt
            | FloatBitsToUint
            | IntBitsToFloat
            | UintBitsToFloat
            | Length
            | Distance
            | Dot
            | Cross
            | Normalize
            | Reflect
            | Refract
            | MatrixCompMult
            | Transpose
            | LessThan
            | LessThanEqual
            | GreaterThan
            | GreaterThanEqual
            | Equal
            | NotEqual
            | Any
            | All
            | Not
            | Dfdx
            | Dfdy
            | DfdxFine
            | DfdyFine
            | Fwidth
            | InterpolateAtCentroid
            | InterpolateAtSample
            | InterpolateAtOffset
            | Texture(_)
            | TextureSize
            | TextureLevels
            | TexelFetch
            | TexelFetchOffset => return None,
        };
        let source = || Source::new(&[text], generic_macros(text, ty));
        Some(self.functions.read(module, op.name(), call.ty(), &arguments, source))
    }
}

/// Those of the macros that `text` uses which let it serve any `ty`, as the specification's `genType` does.
fn generic_macros(text: &str, ty: Ty) -> Vec<String> {
    let types = [("genType", ty), ("genBType", Ty::BOOL), ("genUType", Ty::scalar(ScalarKind::Uint))];
    let types = types.into_iter().filter(|(name, _)| text.contains(name));
    let mut macros: Vec<String> = types.map(|(name, of)| format!("{name} {}", of.with_size(ty.rows()))).collect();
    if ty.is_scalar() {
        let comparisons = [("lessThan(", "a, b) ((a) < (b))"), ("equal(", "a, b) ((a) == (b))")];
        macros.extend(
            comparisons.iter().filter(|(name, _)| text.contains(name)).map(|&(name, rest)| [name, rest].concat()),
        );
    }
    macros
}

impl<'a> Traverser<'a, Edit> for Emulate<'a, '_> {
    #[inline]
    fn pre(&mut self, node: &Node<'a>, _: &mut Cx<'_, 'a, Edit>) -> Flow {
        Flow::enter_if(node.has(Has::BUILTIN))
    }

    #[inline]
    fn post(&mut self, node: &Node<'a>, cx: &mut Cx<'_, 'a, Edit>) {
        if let Kind::Builtin(op, arguments) = node.kind()
            && (self.lacks)(op, arguments)
            && let Some(emulated) = self.emulation(op, node, cx.module)
        {
            cx.replace(emulated.at(node.span()));
        }
    }
}
