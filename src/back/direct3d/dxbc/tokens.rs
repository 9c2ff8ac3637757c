//! The numbers of shader model 5.0's token format, as far as this back end writes it, and their names in a listing.
//! Microsoft publishes them in `d3d12TokenizedProgramFormat.hpp`.

macro_rules! numbered {
    ($(#[doc = $doc:literal] $name:ident { $($variant:ident = $number:literal $text:literal,)* })*) => {$(
        #[doc = $doc]
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $name {
            $($variant = $number,)*
        }

        impl $name {
            pub fn from_number(number: u32) -> Option<$name> {
                match number {
                    $($number => Some($name::$variant),)*
                    _ => None,
                }
            }

            pub fn name(self) -> &'static str {
                match self {
                    $($name::$variant => $text,)*
                }
            }
        }
    )*};
}

numbered! {
/// The low bits of an instruction's first token.
Opcode {
    Add = 0 "add", And = 1 "and", Break = 2 "break", BreakIf = 3 "breakc", Continue = 7 "continue",
    ContinueIf = 8 "continuec", Discard = 13 "discard", Div = 14 "div", Dp2 = 15 "dp2", Dp3 = 16 "dp3",
    Dp4 = 17 "dp4", Else = 18 "else", EndIf = 21 "endif", EndLoop = 22 "endloop", Eq = 24 "eq", Exp = 25 "exp",
    Frc = 26 "frc", FToI = 27 "ftoi", FToU = 28 "ftou", Ge = 29 "ge", IAdd = 30 "iadd", If = 31 "if",
    IEq = 32 "ieq", IGe = 33 "ige", ILt = 34 "ilt", IMad = 35 "imad", IMax = 36 "imax", IMin = 37 "imin",
    IMul = 38 "imul", INe = 39 "ine", INeg = 40 "ineg", IShl = 41 "ishl", IShr = 42 "ishr", IToF = 43 "itof",
    Ld = 45 "ld", Log = 47 "log", Loop = 48 "loop", Lt = 49 "lt", Mad = 50 "mad", Min = 51 "min", Max = 52 "max",
    CustomData = 53 "dcl_immediateConstantBuffer", Mov = 54 "mov", Movc = 55 "movc", Mul = 56 "mul", Ne = 57 "ne",
    Not = 59 "not", Or = 60 "or", ResInfo = 61 "resinfo_uint", Ret = 62 "ret", RoundNe = 64 "round_ne",
    RoundNi = 65 "round_ni", RoundPi = 66 "round_pi", RoundZ = 67 "round_z", Rsq = 68 "rsq", Sample = 69 "sample",
    SampleC = 70 "sample_c", SampleCLz = 71 "sample_c_lz", SampleL = 72 "sample_l", SampleD = 73 "sample_d",
    SampleB = 74 "sample_b", Sqrt = 75 "sqrt", SinCos = 77 "sincos", UDiv = 78 "udiv", ULt = 79 "ult",
    UGe = 80 "uge", UMax = 83 "umax", UMin = 84 "umin", UShr = 85 "ushr", UToF = 86 "utof", Xor = 87 "xor",
    DclResource = 88 "dcl_resource", DclConstantBuffer = 89 "dcl_constantbuffer", DclSampler = 90 "dcl_sampler",
    DclOutputTopology = 92 "dcl_outputtopology", DclInputPrimitive = 93 "dcl_inputprimitive",
    DclMaxOut = 94 "dcl_maxout", DclInput = 95 "dcl_input", DclInputSgv = 96 "dcl_input_sgv",
    DclInputSiv = 97 "dcl_input_siv", DclInputPs = 98 "dcl_input_ps", DclInputPsSgv = 99 "dcl_input_ps_sgv",
    DclInputPsSiv = 100 "dcl_input_ps_siv", DclOutput = 101 "dcl_output", DclOutputSiv = 103 "dcl_output_siv",
    DclTemps = 104 "dcl_temps", DclIndexableTemp = 105 "dcl_indexableTemp", DclGlobalFlags = 106 "dcl_globalFlags",
    SamplePos = 110 "samplepos", EmitStream = 117 "emit_stream", DerivRtxCoarse = 122 "deriv_rtx_coarse",
    DerivRtxFine = 123 "deriv_rtx_fine", DerivRtyCoarse = 124 "deriv_rty_coarse",
    DerivRtyFine = 125 "deriv_rty_fine", F32ToF16 = 130 "f32tof16", F16ToF32 = 131 "f16tof32",
    DclStream = 143 "dcl_stream", EvalSnapped = 203 "eval_snapped", EvalSampleIndex = 204 "eval_sample_index",
    EvalCentroid = 205 "eval_centroid",
}
/// The kind of register that an operand names.
Bank {
    Temporary = 0 "r", Input = 1 "v", Output = 2 "o", Array = 3 "x", Literal = 4 "l", Sampler = 6 "s",
    Texture = 7 "t", Buffer = 8 "cb", Table = 9 "icb", Depth = 12 "oDepth", Null = 13 "null",
    Rasteriser = 14 "rasterizer", CoverageOut = 15 "oMask", Stream = 16 "m", CoverageIn = 35 "vCoverage",
    DepthGreater = 38 "oDepthGE", DepthLess = 39 "oDepthLE",
}
/// The stage, in the high half of the version token.
ProgramType { Pixel = 0 "ps", Vertex = 1 "vs", Geometry = 2 "gs", }
/// What the pipeline makes of a register.
SystemValue {
    Position = 1 "position", ClipDistance = 2 "clip_distance", CullDistance = 3 "cull_distance",
    VertexId = 6 "vertex_id", InstanceId = 8 "instance_id", IsFrontFace = 9 "is_front_face",
    SampleIndex = 10 "sampleIndex",
}
/// How a pixel shader's input is interpolated.
InterpolationMode {
    Constant = 1 "constant", Linear = 2 "linear", Centroid = 3 "linear centroid",
    NoPerspective = 4 "linear noperspective", NoPerspectiveCentroid = 5 "linear noperspective centroid",
    Sample = 6 "linear sample", NoPerspectiveSample = 7 "linear noperspective sample",
}
/// The shape of a texture.
Dimension { Flat = 3 "texture2d", Volume = 5 "texture3d", Cube = 6 "texturecube", Layers = 8 "texture2darray", }
/// The type of a texel's components.
ReturnType { Int = 3 "sint", Uint = 4 "uint", Float = 5 "float", }
}

pub const SHADER_MODEL: u32 = 0x50;

// An instruction's first token.
pub const OPCODE_MASK: u32 = 0x7FF;
/// What the bits from here on mean depends on the opcode.
pub const CONTROL_SHIFT: u32 = 11;
pub const SATURATES: u32 = 1 << 13;
pub const TESTS_NON_ZERO: u32 = 1 << 18;
pub const PRECISE_SHIFT: u32 = 19;
pub const LENGTH_SHIFT: u32 = 24;
/// In any token but the last of an opcode or operand.
pub const IS_EXTENDED: u32 = 1 << 31;

// The low bits of a token that extends an opcode.
pub const TEXEL_OFFSET: u32 = 1;
pub const TEXTURE_DIMENSION: u32 = 2;
pub const TEXTURE_RETURN_TYPE: u32 = 3;
/// Where such a token, or the one that holds an operand's modifier, has its value.
pub const EXTENSION_SHIFT: u32 = 6;
/// The first of an offset's three fields of four bits.
pub const OFFSET_SHIFT: u32 = 9;

// An operand's first token. Its low four bits say how it chooses components, and the next eight which.
pub const NO_COMPONENTS: u32 = 0;
pub const ONE_COMPONENT: u32 = 1;
pub const BY_MASK: u32 = 2;
pub const BY_SWIZZLE: u32 = 2 | 1 << 2;
pub const BY_SELECTION: u32 = 2 | 2 << 2;
pub const COMPONENTS_SHIFT: u32 = 4;
pub const BANK_SHIFT: u32 = 12;
pub const INDEX_COUNT_SHIFT: u32 = 20;
/// From here on, three bits for each index give its form. Zero is a constant.
pub const INDEX_FORM_SHIFT: u32 = 22;
pub const REGISTER_INDEX: u32 = 2;
pub const CONSTANT_PLUS_REGISTER_INDEX: u32 = 3;

// The token that extends an operand.
pub const MODIFIER: u32 = 1;
pub const NEGATED: u32 = 1 << EXTENSION_SHIFT;
pub const ABSOLUTE: u32 = 2 << EXTENSION_SHIFT;
