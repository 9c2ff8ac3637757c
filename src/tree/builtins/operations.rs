use std::fmt;

/// How a texture lookup chooses its mip level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Level {
    /// From the coordinate's derivatives; level 0 in a vertex shader.
    Implicit,
    /// As `Implicit`, plus a bias, which is the last argument.
    Bias,
    /// Given after the coordinate.
    Explicit,
    /// From two gradients, given after the coordinate.
    Gradient,
}

/// The form of a texture lookup. Its arguments are in GLSL's order: sampler, coordinate, level or gradients, offset, bias.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Lookup {
    /// How it chooses the mip level.
    pub level: Level,
    /// Whether the coordinate is divided by its last component.
    pub is_projective: bool,
    /// Whether it has a constant offset in texels.
    pub has_offset: bool,
}

macro_rules! builtins {
    ($($variant:ident = $name:literal,)*) => {
        /// A built-in function. Type checking, folding and every writer key on this.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Builtin {
            $(#[doc = concat!("`", $name, "`")] $variant,)*
            /// A sampler's number of mip levels. Only lowering makes it.
            TextureLevels,
            /// The difference between the two pixels in this one's row of the quad. Only lowering makes it.
            DfdxFine,
            /// The difference between the two pixels in this one's column of the quad. Only lowering makes it.
            DfdyFine,
            /// `texture` and all its forms, in either version.
            Texture(Lookup),
        }

        impl Builtin {
            /// Its name in ESSL 3.00, if it has one there.
            pub fn name(self) -> &'static str {
                match self {
                    $(Builtin::$variant => $name,)*
                    Builtin::TextureLevels => "textureLevels",
                    Builtin::DfdxFine => "dFdxFine",
                    Builtin::DfdyFine => "dFdyFine",
                    Builtin::Texture(lookup) => lookup.name(),
                }
            }
        }
    };
}

builtins! {
    Radians = "radians", Degrees = "degrees", Sin = "sin", Cos = "cos", Tan = "tan", Asin = "asin", Acos = "acos",
    Atan = "atan", Atan2 = "atan", Sinh = "sinh", Cosh = "cosh", Tanh = "tanh", Asinh = "asinh", Acosh = "acosh",
    Atanh = "atanh", Pow = "pow", Exp = "exp", Log = "log", Exp2 = "exp2", Log2 = "log2", Sqrt = "sqrt",
    InverseSqrt = "inversesqrt", Abs = "abs", Sign = "sign", Floor = "floor", Trunc = "trunc", Round = "round",
    RoundEven = "roundEven", Ceil = "ceil", Fract = "fract", Mod = "mod", Modf = "modf", Min = "min", Max = "max",
    Clamp = "clamp", Mix = "mix", Select = "mix", Step = "step", SmoothStep = "smoothstep", IsNan = "isnan",
    IsInf = "isinf", FloatBitsToInt = "floatBitsToInt", FloatBitsToUint = "floatBitsToUint",
    IntBitsToFloat = "intBitsToFloat", UintBitsToFloat = "uintBitsToFloat", PackSnorm2x16 = "packSnorm2x16",
    UnpackSnorm2x16 = "unpackSnorm2x16", PackUnorm2x16 = "packUnorm2x16", UnpackUnorm2x16 = "unpackUnorm2x16",
    PackHalf2x16 = "packHalf2x16", UnpackHalf2x16 = "unpackHalf2x16", Length = "length", Distance = "distance",
    Dot = "dot", Cross = "cross", Normalize = "normalize", FaceForward = "faceforward", Reflect = "reflect",
    Refract = "refract", MatrixCompMult = "matrixCompMult", OuterProduct = "outerProduct", Transpose = "transpose",
    Determinant = "determinant", Inverse = "inverse", LessThan = "lessThan", LessThanEqual = "lessThanEqual",
    GreaterThan = "greaterThan", GreaterThanEqual = "greaterThanEqual", Equal = "equal", NotEqual = "notEqual",
    Any = "any", All = "all", Not = "not", TextureSize = "textureSize", TexelFetch = "texelFetch",
    TexelFetchOffset = "texelFetchOffset", Dfdx = "dFdx", Dfdy = "dFdy", Fwidth = "fwidth",
    InterpolateAtCentroid = "interpolateAtCentroid", InterpolateAtSample = "interpolateAtSample",
    InterpolateAtOffset = "interpolateAtOffset",
}

impl Lookup {
    fn name(self) -> &'static str {
        const NAMES: [[[&str; 2]; 3]; 2] = [
            [["texture", "textureOffset"], ["textureLod", "textureLodOffset"], ["textureGrad", "textureGradOffset"]],
            [
                ["textureProj", "textureProjOffset"],
                ["textureProjLod", "textureProjLodOffset"],
                ["textureProjGrad", "textureProjGradOffset"],
            ],
        ];
        NAMES[usize::from(self.is_projective)][self.level_arguments()][usize::from(self.has_offset)]
    }

    /// The number of arguments between the coordinate and the offset.
    fn level_arguments(self) -> usize {
        match self.level {
            Level::Implicit | Level::Bias => 0,
            Level::Explicit => 1,
            Level::Gradient => 2,
        }
    }
}

impl Builtin {
    /// Whether, in a fragment shader, its result depends on the neighbouring pixels.
    pub fn takes_gradient(self) -> bool {
        match self {
            Builtin::Texture(lookup) => matches!(lookup.level, Level::Implicit | Level::Bias),
            _ => {
                matches!(self, Builtin::Dfdx | Builtin::Dfdy | Builtin::DfdxFine | Builtin::DfdyFine | Builtin::Fwidth)
            }
        }
    }

    /// Whether it reads texels. Its first argument is then the sampler, and its second the coordinate.
    pub fn reads_texels(self) -> bool {
        matches!(self, Builtin::Texture(_) | Builtin::TexelFetch | Builtin::TexelFetchOffset)
    }

    /// Whether it evaluates a varying somewhere else in the pixel.
    pub fn interpolates(self) -> bool {
        matches!(self, Builtin::InterpolateAtCentroid | Builtin::InterpolateAtSample | Builtin::InterpolateAtOffset)
    }

    /// The position of its constant texel offset.
    pub fn offset_argument(self) -> Option<usize> {
        match self {
            Builtin::Texture(lookup) if lookup.has_offset => Some(2 + lookup.level_arguments()),
            Builtin::TexelFetchOffset => Some(3),
            _ => None,
        }
    }

    /// Whether it writes to its argument at `position`.
    pub fn writes_argument(self, position: usize) -> bool {
        self == Builtin::Modf && position == 1
    }
}

impl fmt::Display for Builtin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

macro_rules! builtin_variables {
    ($($variant:ident = $name:literal,)*) => {
        /// A built-in variable. The `gl_Max…` constants are ordinary constants.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
        #[non_exhaustive]
        pub enum BuiltinVariable {
            $(#[doc = concat!("`", $name, "`")] $variant,)*
        }

        impl BuiltinVariable {
            /// Every built-in variable.
            pub const ALL: &[BuiltinVariable] = &[$(BuiltinVariable::$variant,)*];

            /// Its name in the newest version that has it.
            pub fn name(self) -> &'static str {
                match self {
                    $(BuiltinVariable::$variant => $name,)*
                }
            }
        }
    };
}

builtin_variables! {
    Position = "gl_Position", PointSize = "gl_PointSize", VertexId = "gl_VertexID", InstanceId = "gl_InstanceID",
    DrawId = "gl_DrawID", ViewId = "gl_ViewID_OVR", ClipDistance = "gl_ClipDistance", CullDistance = "gl_CullDistance",
    FragCoord = "gl_FragCoord", FrontFacing = "gl_FrontFacing", PointCoord = "gl_PointCoord",
    FragColor = "gl_FragColor", FragData = "gl_FragData", SecondaryFragColor = "gl_SecondaryFragColorEXT",
    SecondaryFragData = "gl_SecondaryFragDataEXT", FragDepth = "gl_FragDepth", SampleId = "gl_SampleID",
    SamplePosition = "gl_SamplePosition", SampleMaskIn = "gl_SampleMaskIn", SampleMask = "gl_SampleMask",
    NumSamples = "gl_NumSamples", DepthRange = "gl_DepthRange",
}
