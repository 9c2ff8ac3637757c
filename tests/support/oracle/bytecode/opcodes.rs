//! The instructions that the interpreter knows, by their numbers in `d3d12TokenizedProgramFormat.hpp`.

macro_rules! opcodes {
    ($($name:ident = $number:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Opcode {
            $($name,)*
        }

        impl Opcode {
            pub fn numbered(number: u32) -> Option<Opcode> {
                match number {
                    $($number => Some(Opcode::$name),)*
                    _ => None,
                }
            }
        }
    };
}

opcodes! {
    Add = 0, And = 1, Break = 2, Breakc = 3, Case = 6, Continue = 7, Continuec = 8, DefaultCase = 10, Discard = 13, Div = 14,
    Dp2 = 15, Dp3 = 16, Dp4 = 17, Else = 18, Endif = 21, Endloop = 22, Endswitch = 23, Eq = 24, Exp = 25, Frc = 26,
    Ftoi = 27, Ftou = 28, Ge = 29, Iadd = 30, If = 31, Ieq = 32, Ige = 33, Ilt = 34, Imad = 35, Imax = 36, Imin = 37,
    Imul = 38, Ine = 39, Ineg = 40, Ishl = 41, Ishr = 42, Itof = 43, Ld = 45, Log = 47, Loop = 48, Lt = 49, Mad = 50,
    Min = 51, Max = 52, Mov = 54, Movc = 55, Mul = 56, Ne = 57, Not = 59, Or = 60, Resinfo = 61, Ret = 62, Retc = 63,
    RoundNe = 64, RoundNi = 65, RoundPi = 66, RoundZ = 67, Rsq = 68, Sample = 69, SampleC = 70, SampleCLz = 71,
    SampleL = 72, SampleD = 73, SampleB = 74, Sqrt = 75, Switch = 76, Sincos = 77, Udiv = 78, Ult = 79, Uge = 80,
    Umul = 81, Umad = 82, Umax = 83, Umin = 84, Ushr = 85, Utof = 86, Xor = 87, Samplepos = 110, EmitStream = 117,
    CutStream = 118, DerivRtxCoarse = 122, DerivRtxFine = 123, DerivRtyCoarse = 124, DerivRtyFine = 125, Rcp = 129,
    F32tof16 = 130, F16tof32 = 131, Ubfe = 138, Ibfe = 139, Bfi = 140, Swapc = 142, EvalSnapped = 203,
    EvalSampleIndex = 204, EvalCentroid = 205,
}

/// How an instruction takes `-` and `abs` on a source.
#[derive(Clone, Copy, PartialEq)]
pub enum SourceType {
    Float,
    Integer,
    /// It takes neither.
    Bits,
}

impl Opcode {
    pub fn source_type(self, position: usize) -> SourceType {
        use Opcode::*;
        match self {
            Iadd | Ieq | Ige | Ilt | Imad | Imax | Imin | Imul | Ine | Ineg | Itof => SourceType::Integer,
            And | Or | Xor | Not | Ishl | Ishr | Ushr | Udiv | Ult | Uge | Umul | Umad | Umax | Umin | Utof | Ubfe
            | Ibfe | Bfi | Swapc | F16tof32 | Ld | Resinfo | If | Breakc | Continuec | Retc | Discard | Switch
            | Case => SourceType::Bits,
            Movc if position == 0 => SourceType::Bits,
            _ => SourceType::Float,
        }
    }

    pub fn destinations(self) -> usize {
        use Opcode::*;
        match self {
            Break | Breakc | Case | Continue | Continuec | DefaultCase | Discard | Else | Endif | Endloop
            | Endswitch | If | Loop | Ret | Retc | Switch | EmitStream | CutStream => 0,
            Imul | Umul | Udiv | Sincos | Swapc => 2,
            _ => 1,
        }
    }
}
