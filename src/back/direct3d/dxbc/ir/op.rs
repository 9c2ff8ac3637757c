//! What an instruction does. The Direct3D 11.3 functional specification defines each in its chapter 22.

use crate::tree::Sampler;

/// An operation that works on each component by itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Alu {
    Move,
    /// The second operand where the first is not zero, else the third.
    Select,

    Add,
    Multiply,
    MultiplyAdd,
    Divide,
    Min,
    Max,
    /// Clamps to the range from 0 to 1.
    Saturate,
    Fraction,
    RoundToEven,
    RoundDown,
    RoundUp,
    RoundToZero,
    Exp2,
    Log2,
    Sqrt,
    InverseSqrt,
    Sin,
    Cos,
    CoarseDx,
    CoarseDy,
    FineDx,
    FineDy,
    Less,
    GreaterEqual,
    Equal,
    NotEqual,

    IntAdd,
    IntSubtract,
    IntNegate,
    IntAbs,
    IntMultiply,
    IntMultiplyAdd,
    IntMin,
    IntMax,
    IntLess,
    IntGreaterEqual,
    IntEqual,
    IntNotEqual,
    UintDivide,
    UintRemainder,
    UintMin,
    UintMax,
    UintLess,
    UintGreaterEqual,

    And,
    Or,
    Xor,
    Not,
    ShiftLeft,
    IntShiftRight,
    UintShiftRight,

    FloatToInt,
    FloatToUint,
    IntToFloat,
    UintToFloat,
    FloatToHalf,
    HalfToFloat,
}

impl Alu {
    /// Whether its first two operands can change places.
    pub fn commutes(self) -> bool {
        use Alu::*;
        matches!(self, Add | Multiply | Min | Max | Equal | NotEqual | And | Or | Xor)
            || matches!(self, IntAdd | IntMultiply | IntMin | IntMax | IntEqual | IntNotEqual | UintMin | UintMax)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum TextureOp {
    Sample,
    SampleBias,
    SampleLevel,
    SampleGradient,
    Compare,
    CompareLevelZero,
    /// The level is the fourth component of the address.
    Load,
    /// The size of a level, and in `w` the number of levels.
    Size,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Texture {
    pub op: TextureOp,
    /// Of the texture, and of its sampler state.
    pub register: u8,
    pub sampler: Sampler,
    pub offset: [i8; 3],
}

/// Where in the pixel one component of an input is evaluated.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Evaluation {
    Centroid,
    Sample,
    Offset,
}

/// Registers that an operand can name without any instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum ReadOnly {
    /// By its position among the stage's input ports.
    Input(u32),
    Buffer {
        buffer: u8,
        register: u32,
    },
    /// In the immediate constant buffer.
    Table {
        table: u32,
        register: u32,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Op {
    /// Its operand, if it has one, is added to the register's number.
    Read(ReadOnly),
    Alu(Alu),
    Dot,
    Texture(Texture),
    Evaluate(Evaluation),
    SampleOffset,
    /// The operand, if any, is added to the register's number.
    ArrayLoad {
        array: u32,
        register: u32,
    },
    /// Likewise; the second operand is stored.
    ArrayStore {
        array: u32,
        register: u32,
    },
    /// By its position among the stage's output ports.
    Output(u32),

    /// Keeps the components that its operand has for a [`Op::Load`] on the other side of a branch or loop.
    Store,
    /// What the [`Edge`](super::Edge)s to it bring: with the stores, the φ-function of static single assignment.
    Load,

    /// These take their operand as a condition. The jumps may lack one, and then always jump.
    If(Test),
    Break(Test),
    Continue(Test),
    Discard(Test),
    Else,
    EndIf,
    Loop,
    EndLoop,
    /// Only in the geometry shader.
    Emit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Test {
    Zero,
    NonZero,
}

impl std::ops::Not for Test {
    type Output = Test;

    fn not(self) -> Test {
        if self == Test::Zero { Test::NonZero } else { Test::Zero }
    }
}

impl Op {
    /// Whether each component of its result or effect needs only that component of each operand.
    pub fn is_component_wise(self) -> bool {
        matches!(self, Op::Alu(_) | Op::Store | Op::Output(_))
    }

    pub fn has_result(self) -> bool {
        matches!(
            self,
            Op::Alu(_) | Op::Dot | Op::Texture(_) | Op::Evaluate(_) | Op::SampleOffset | Op::ArrayLoad { .. }
        )
    }

    /// Whether it can clamp its result to the range from 0 to 1 by itself.
    pub fn can_saturate(self) -> bool {
        use Alu::*;
        matches!(self, Op::Dot | Op::Alu(Move | Select | Add | Multiply | MultiplyAdd | Divide | Min | Max | Fraction))
            || matches!(self, Op::Alu(Exp2 | Log2 | Sqrt | InverseSqrt | Sin | Cos))
    }
}
