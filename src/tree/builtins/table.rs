//! Every built-in function: ESSL 1.00 §8, ESSL 3.00 §8 and the extensions.

use super::signature::{Overload, Pattern};
use super::{ANY, Needs, V100, V300};
use crate::config::Extension;
use crate::tree::Builtin::{self, *};
use crate::tree::Level::{self, Bias, Explicit, Gradient, Implicit};
use crate::tree::ScalarKind::{Bool, Float, Int, Uint};
use crate::tree::{Lookup, Sampler, Shape, Ty};
use Pattern::{AnySampler, AnyVector, Exactly, Generic, Matrix, Outer, SquareMatrix, Texel, Transposed, Vector};

const GF: Pattern = Generic(Float);
const GI: Pattern = Generic(Int);
const GU: Pattern = Generic(Uint);
const GB: Pattern = Generic(Bool);
const VF: Pattern = Vector(Float);
const VI: Pattern = Vector(Int);
const VU: Pattern = Vector(Uint);
const VB: Pattern = Vector(Bool);
const B: Pattern = Exactly(Ty::BOOL);
const U: Pattern = Exactly(Ty::UINT);
const I: Pattern = Exactly(Ty::INT);
const I2: Pattern = Exactly(Ty::vector(Int, 2));
const I3: Pattern = Exactly(Ty::vector(Int, 3));
const F: Pattern = Exactly(Ty::FLOAT);
const F2: Pattern = Exactly(Ty::VEC2);
const F3: Pattern = Exactly(Ty::VEC3);
const F4: Pattern = Exactly(Ty::VEC4);

const fn sampler(shape: Shape, is_shadow: bool) -> Pattern {
    Exactly(Ty::sampler(Sampler { texel: Float, shape, is_shadow }))
}

const S2D: Pattern = sampler(Shape::Flat, false);
const SCUBE: Pattern = sampler(Shape::Cube, false);
const G2D: Pattern = AnySampler(Shape::Flat);
const G3D: Pattern = AnySampler(Shape::Volume);
const GCUBE: Pattern = AnySampler(Shape::Cube);
const GLAYERS: Pattern = AnySampler(Shape::Layers);
const SHADOW: Pattern = sampler(Shape::Flat, true);
const CUBE_SHADOW: Pattern = sampler(Shape::Cube, true);
const LAYERS_SHADOW: Pattern = sampler(Shape::Layers, true);

const fn lookup(level: Level, is_projective: bool, has_offset: bool) -> Builtin {
    Texture(Lookup { level, is_projective, has_offset })
}

const fn plain(level: Level) -> Builtin {
    lookup(level, false, false)
}

const fn proj(level: Level) -> Builtin {
    lookup(level, true, false)
}

const fn offset(level: Level) -> Builtin {
    lookup(level, false, true)
}

const fn proj_offset(level: Level) -> Builtin {
    lookup(level, true, true)
}

const VERTEX_100: Needs = V100.vertex();
const FRAGMENT_100: Needs = V100.fragment();
const FRAGMENT_300: Needs = V300.fragment();
const DERIVATIVES: Needs = FRAGMENT_100.with(Extension::StandardDerivatives);
const LOD: Needs = FRAGMENT_100.with(Extension::ShaderTextureLod);
const GRAD: Needs = V100.with(Extension::ShaderTextureLod);
const MULTISAMPLE: Needs = FRAGMENT_300.with(Extension::MultisampleInterpolation);

/// Each name has groups of `[operation, needs]` and their signatures.
macro_rules! functions {
    (
        $(#[$of_names:meta])* const $names:ident;
        $(#[$of_table:meta])* fn $table:ident;
        $($name:literal $([$op:expr, $needs:expr] $(($($parameter:ident),*) -> $result:ident)|+)+;)*
    ) => {
        $(#[$of_names])*
        pub(crate) const $names: &[&str] = &[$($name),*];

        $(#[$of_table])*
        pub(crate) fn $table(name: &str) -> &'static [Overload] {
            match name {
                $($name => const {
                    &[$($(Overload { op: $op, needs: $needs, result: $result, parameters: &[$($parameter),*] },)+)+]
                },)*
                _ => &[],
            }
        }
    };
}

functions! {
    const NAMES;
    /// The overloads of the built-in function `name`, in any version or stage.
    fn overloads;

    "radians" [Radians, ANY] (GF) -> GF;
    "degrees" [Degrees, ANY] (GF) -> GF;
    "sin" [Sin, ANY] (GF) -> GF;
    "cos" [Cos, ANY] (GF) -> GF;
    "tan" [Tan, ANY] (GF) -> GF;
    "asin" [Asin, ANY] (GF) -> GF;
    "acos" [Acos, ANY] (GF) -> GF;
    "atan" [Atan, ANY] (GF) -> GF [Atan2, ANY] (GF, GF) -> GF;
    "sinh" [Sinh, V300] (GF) -> GF;
    "cosh" [Cosh, V300] (GF) -> GF;
    "tanh" [Tanh, V300] (GF) -> GF;
    "asinh" [Asinh, V300] (GF) -> GF;
    "acosh" [Acosh, V300] (GF) -> GF;
    "atanh" [Atanh, V300] (GF) -> GF;

    "pow" [Pow, ANY] (GF, GF) -> GF;
    "exp" [Exp, ANY] (GF) -> GF;
    "log" [Log, ANY] (GF) -> GF;
    "exp2" [Exp2, ANY] (GF) -> GF;
    "log2" [Log2, ANY] (GF) -> GF;
    "sqrt" [Sqrt, ANY] (GF) -> GF;
    "inversesqrt" [InverseSqrt, ANY] (GF) -> GF;

    "abs" [Abs, ANY] (GF) -> GF [Abs, V300] (GI) -> GI;
    "sign" [Sign, ANY] (GF) -> GF [Sign, V300] (GI) -> GI;
    "floor" [Floor, ANY] (GF) -> GF;
    "trunc" [Trunc, V300] (GF) -> GF;
    "round" [Round, V300] (GF) -> GF;
    "roundEven" [RoundEven, V300] (GF) -> GF;
    "ceil" [Ceil, ANY] (GF) -> GF;
    "fract" [Fract, ANY] (GF) -> GF;
    "mod" [Mod, ANY] (GF, GF) -> GF | (GF, F) -> GF;
    "modf" [Modf, V300] (GF, GF) -> GF;
    "min" [Min, ANY] (GF, GF) -> GF | (GF, F) -> GF
        [Min, V300] (GI, GI) -> GI | (GI, I) -> GI | (GU, GU) -> GU | (GU, U) -> GU;
    "max" [Max, ANY] (GF, GF) -> GF | (GF, F) -> GF
        [Max, V300] (GI, GI) -> GI | (GI, I) -> GI | (GU, GU) -> GU | (GU, U) -> GU;
    "clamp" [Clamp, ANY] (GF, F, F) -> GF | (GF, GF, GF) -> GF
        [Clamp, V300] (GI, I, I) -> GI | (GI, GI, GI) -> GI | (GU, U, U) -> GU | (GU, GU, GU) -> GU;
    "mix" [Mix, ANY] (GF, GF, F) -> GF | (GF, GF, GF) -> GF [Select, V300] (GF, GF, GB) -> GF;
    "step" [Step, ANY] (GF, GF) -> GF | (F, GF) -> GF;
    "smoothstep" [SmoothStep, ANY] (GF, GF, GF) -> GF | (F, F, GF) -> GF;
    "isnan" [IsNan, V300] (GF) -> GB;
    "isinf" [IsInf, V300] (GF) -> GB;
    "floatBitsToInt" [FloatBitsToInt, V300] (GF) -> GI;
    "floatBitsToUint" [FloatBitsToUint, V300] (GF) -> GU;
    "intBitsToFloat" [IntBitsToFloat, V300] (GI) -> GF;
    "uintBitsToFloat" [UintBitsToFloat, V300] (GU) -> GF;

    "packSnorm2x16" [PackSnorm2x16, V300] (F2) -> U;
    "packUnorm2x16" [PackUnorm2x16, V300] (F2) -> U;
    "packHalf2x16" [PackHalf2x16, V300] (F2) -> U;
    "unpackSnorm2x16" [UnpackSnorm2x16, V300] (U) -> F2;
    "unpackUnorm2x16" [UnpackUnorm2x16, V300] (U) -> F2;
    "unpackHalf2x16" [UnpackHalf2x16, V300] (U) -> F2;

    "length" [Length, ANY] (GF) -> F;
    "distance" [Distance, ANY] (GF, GF) -> F;
    "dot" [Dot, ANY] (GF, GF) -> F;
    "cross" [Cross, ANY] (F3, F3) -> F3;
    "normalize" [Normalize, ANY] (GF) -> GF;
    "faceforward" [FaceForward, ANY] (GF, GF, GF) -> GF;
    "reflect" [Reflect, ANY] (GF, GF) -> GF;
    "refract" [Refract, ANY] (GF, GF, F) -> GF;

    "matrixCompMult" [MatrixCompMult, ANY] (Matrix, Matrix) -> Matrix;
    "outerProduct" [OuterProduct, V300] (AnyVector, AnyVector) -> Outer;
    "transpose" [Transpose, V300] (Matrix) -> Transposed;
    "determinant" [Determinant, V300] (SquareMatrix) -> F;
    "inverse" [Inverse, V300] (SquareMatrix) -> SquareMatrix;

    "lessThan" [LessThan, ANY] (VF, VF) -> VB | (VI, VI) -> VB [LessThan, V300] (VU, VU) -> VB;
    "lessThanEqual" [LessThanEqual, ANY] (VF, VF) -> VB | (VI, VI) -> VB [LessThanEqual, V300] (VU, VU) -> VB;
    "greaterThan" [GreaterThan, ANY] (VF, VF) -> VB | (VI, VI) -> VB [GreaterThan, V300] (VU, VU) -> VB;
    "greaterThanEqual" [GreaterThanEqual, ANY] (VF, VF) -> VB | (VI, VI) -> VB [GreaterThanEqual, V300] (VU, VU) -> VB;
    "equal" [Equal, ANY] (VF, VF) -> VB | (VI, VI) -> VB | (VB, VB) -> VB [Equal, V300] (VU, VU) -> VB;
    "notEqual" [NotEqual, ANY] (VF, VF) -> VB | (VI, VI) -> VB | (VB, VB) -> VB [NotEqual, V300] (VU, VU) -> VB;
    "any" [Any, ANY] (VB) -> B;
    "all" [All, ANY] (VB) -> B;
    "not" [Not, ANY] (VB) -> VB;

    "dFdx" [Dfdx, FRAGMENT_300] (GF) -> GF [Dfdx, DERIVATIVES] (GF) -> GF;
    "dFdy" [Dfdy, FRAGMENT_300] (GF) -> GF [Dfdy, DERIVATIVES] (GF) -> GF;
    "fwidth" [Fwidth, FRAGMENT_300] (GF) -> GF [Fwidth, DERIVATIVES] (GF) -> GF;
    "interpolateAtCentroid" [InterpolateAtCentroid, MULTISAMPLE] (GF) -> GF;
    "interpolateAtSample" [InterpolateAtSample, MULTISAMPLE] (GF, I) -> GF;
    "interpolateAtOffset" [InterpolateAtOffset, MULTISAMPLE] (GF, F2) -> GF;

    "texture2D" [plain(Implicit), V100] (S2D, F2) -> F4 [plain(Bias), FRAGMENT_100] (S2D, F2, F) -> F4;
    "textureCube" [plain(Implicit), V100] (SCUBE, F3) -> F4 [plain(Bias), FRAGMENT_100] (SCUBE, F3, F) -> F4;
    "texture2DProj" [proj(Implicit), V100] (S2D, F3) -> F4 | (S2D, F4) -> F4
        [proj(Bias), FRAGMENT_100] (S2D, F3, F) -> F4 | (S2D, F4, F) -> F4;
    "texture2DLod" [plain(Explicit), VERTEX_100] (S2D, F2, F) -> F4;
    "textureCubeLod" [plain(Explicit), VERTEX_100] (SCUBE, F3, F) -> F4;
    "texture2DProjLod" [proj(Explicit), VERTEX_100] (S2D, F3, F) -> F4 | (S2D, F4, F) -> F4;
    "texture2DLodEXT" [plain(Explicit), LOD] (S2D, F2, F) -> F4;
    "textureCubeLodEXT" [plain(Explicit), LOD] (SCUBE, F3, F) -> F4;
    "texture2DProjLodEXT" [proj(Explicit), LOD] (S2D, F3, F) -> F4 | (S2D, F4, F) -> F4;
    "texture2DGradEXT" [plain(Gradient), GRAD] (S2D, F2, F2, F2) -> F4;
    "textureCubeGradEXT" [plain(Gradient), GRAD] (SCUBE, F3, F3, F3) -> F4;
    "texture2DProjGradEXT" [proj(Gradient), GRAD] (S2D, F3, F2, F2) -> F4 | (S2D, F4, F2, F2) -> F4;

    "textureSize" [TextureSize, V300]
        (G2D, I) -> I2 | (G3D, I) -> I3 | (GCUBE, I) -> I2 | (GLAYERS, I) -> I3
        | (SHADOW, I) -> I2 | (CUBE_SHADOW, I) -> I2 | (LAYERS_SHADOW, I) -> I3;
    "texelFetch" [TexelFetch, V300] (G2D, I2, I) -> Texel | (G3D, I3, I) -> Texel | (GLAYERS, I3, I) -> Texel;
    "texelFetchOffset" [TexelFetchOffset, V300]
        (G2D, I2, I, I2) -> Texel | (G3D, I3, I, I3) -> Texel | (GLAYERS, I3, I, I2) -> Texel;
    "texture"
        [plain(Implicit), V300] (G2D, F2) -> Texel | (G3D, F3) -> Texel | (GCUBE, F3) -> Texel | (GLAYERS, F3) -> Texel
        | (SHADOW, F3) -> F | (CUBE_SHADOW, F4) -> F | (LAYERS_SHADOW, F4) -> F
        [plain(Bias), FRAGMENT_300] (G2D, F2, F) -> Texel | (G3D, F3, F) -> Texel | (GCUBE, F3, F) -> Texel
        | (GLAYERS, F3, F) -> Texel | (SHADOW, F3, F) -> F | (CUBE_SHADOW, F4, F) -> F;
    "textureProj"
        [proj(Implicit), V300] (G2D, F3) -> Texel | (G2D, F4) -> Texel | (G3D, F4) -> Texel | (SHADOW, F4) -> F
        [proj(Bias), FRAGMENT_300] (G2D, F3, F) -> Texel | (G2D, F4, F) -> Texel | (G3D, F4, F) -> Texel
        | (SHADOW, F4, F) -> F;
    "textureOffset"
        [offset(Implicit), V300] (G2D, F2, I2) -> Texel | (G3D, F3, I3) -> Texel | (GLAYERS, F3, I2) -> Texel
        | (SHADOW, F3, I2) -> F
        [offset(Bias), FRAGMENT_300] (G2D, F2, I2, F) -> Texel | (G3D, F3, I3, F) -> Texel
        | (GLAYERS, F3, I2, F) -> Texel | (SHADOW, F3, I2, F) -> F;
    "textureProjOffset"
        [proj_offset(Implicit), V300] (G2D, F3, I2) -> Texel | (G2D, F4, I2) -> Texel | (G3D, F4, I3) -> Texel
        | (SHADOW, F4, I2) -> F
        [proj_offset(Bias), FRAGMENT_300] (G2D, F3, I2, F) -> Texel | (G2D, F4, I2, F) -> Texel
        | (G3D, F4, I3, F) -> Texel | (SHADOW, F4, I2, F) -> F;
    "textureLod" [plain(Explicit), V300]
        (G2D, F2, F) -> Texel | (G3D, F3, F) -> Texel | (GCUBE, F3, F) -> Texel | (GLAYERS, F3, F) -> Texel
        | (SHADOW, F3, F) -> F;
    "textureLodOffset" [offset(Explicit), V300]
        (G2D, F2, F, I2) -> Texel | (G3D, F3, F, I3) -> Texel | (GLAYERS, F3, F, I2) -> Texel | (SHADOW, F3, F, I2) -> F;
    "textureProjLod" [proj(Explicit), V300]
        (G2D, F3, F) -> Texel | (G2D, F4, F) -> Texel | (G3D, F4, F) -> Texel | (SHADOW, F4, F) -> F;
    "textureProjLodOffset" [proj_offset(Explicit), V300]
        (G2D, F3, F, I2) -> Texel | (G2D, F4, F, I2) -> Texel | (G3D, F4, F, I3) -> Texel | (SHADOW, F4, F, I2) -> F;
    "textureGrad" [plain(Gradient), V300]
        (G2D, F2, F2, F2) -> Texel | (G3D, F3, F3, F3) -> Texel | (GCUBE, F3, F3, F3) -> Texel
        | (GLAYERS, F3, F2, F2) -> Texel | (SHADOW, F3, F2, F2) -> F | (CUBE_SHADOW, F4, F3, F3) -> F
        | (LAYERS_SHADOW, F4, F2, F2) -> F;
    "textureGradOffset" [offset(Gradient), V300]
        (G2D, F2, F2, F2, I2) -> Texel | (G3D, F3, F3, F3, I3) -> Texel | (GLAYERS, F3, F2, F2, I2) -> Texel
        | (SHADOW, F3, F2, F2, I2) -> F | (LAYERS_SHADOW, F4, F2, F2, I2) -> F;
    "textureProjGrad" [proj(Gradient), V300]
        (G2D, F3, F2, F2) -> Texel | (G2D, F4, F2, F2) -> Texel | (G3D, F4, F3, F3) -> Texel | (SHADOW, F4, F2, F2) -> F;
    "textureProjGradOffset" [proj_offset(Gradient), V300]
        (G2D, F3, F2, F2, I2) -> Texel | (G2D, F4, F2, F2, I2) -> Texel | (G3D, F4, F3, F3, I3) -> Texel
        | (SHADOW, F4, F2, F2, I2) -> F;
}

functions! {
    #[expect(dead_code, reason = "no author is told of them")]
    const LOWERING_NAMES;
    /// The overloads that no shader can name, and that lowering makes.
    fn lowering_overloads;

    "dFdxFine" [DfdxFine, FRAGMENT_300] (GF) -> GF;
    "dFdyFine" [DfdyFine, FRAGMENT_300] (GF) -> GF;
    "textureLevels" [TextureLevels, V300] (G2D) -> I | (G3D) -> I | (GCUBE) -> I | (GLAYERS) -> I
        | (SHADOW) -> I | (CUBE_SHADOW) -> I | (LAYERS_SHADOW) -> I;
    // A cube's face is the third coordinate, and a shadow sampler gives the depth itself.
    "texelFetch" [TexelFetch, V300] (GCUBE, I3, I) -> Texel | (SHADOW, I2, I) -> F | (LAYERS_SHADOW, I3, I) -> F;
    "textureLod" [plain(Explicit), V300] (CUBE_SHADOW, F4, F) -> F | (LAYERS_SHADOW, F4, F) -> F;
    "textureLodOffset" [offset(Explicit), V300] (LAYERS_SHADOW, F4, F, I2) -> F;
}
