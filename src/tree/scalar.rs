use std::fmt;

/// The type of one component.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum ScalarKind {
    /// `bool`
    Bool = 0,
    /// `int`
    Int = 1,
    /// `uint`
    Uint = 2,
    /// `float`
    Float = 3,
    /// HLSL's `half`, which takes 32 bits in a buffer.
    Half = 4,
    /// HLSL's `float16_t`.
    Float16 = 5,
    /// HLSL's `min16float`.
    Min16Float = 6,
    /// HLSL's `double`.
    Double = 7,
    /// HLSL's `int16_t`.
    Int16 = 8,
    /// HLSL's `uint16_t`.
    Uint16 = 9,
    /// HLSL's `min16int`.
    Min16Int = 10,
    /// HLSL's `min16uint`.
    Min16Uint = 11,
    /// HLSL's `int64_t`.
    Int64 = 12,
    /// HLSL's `uint64_t`.
    Uint64 = 13,
}

impl ScalarKind {
    #[rustfmt::skip]
    pub(crate) const ALL: [ScalarKind; 14] = {
        use ScalarKind::*;
        [Bool, Int, Uint, Float, Half, Float16, Min16Float, Double, Int16, Uint16, Min16Int, Min16Uint, Int64, Uint64]
    };

    /// The kind whose discriminant is `code`, which is how a [`Ty`](super::Ty) holds it.
    #[inline]
    pub(super) fn from_code(code: u32) -> Option<ScalarKind> {
        Some(match code {
            0 => ScalarKind::Bool,
            1 => ScalarKind::Int,
            2 => ScalarKind::Uint,
            3 => ScalarKind::Float,
            4 => ScalarKind::Half,
            5 => ScalarKind::Float16,
            6 => ScalarKind::Min16Float,
            7 => ScalarKind::Double,
            8 => ScalarKind::Int16,
            9 => ScalarKind::Uint16,
            10 => ScalarKind::Min16Int,
            11 => ScalarKind::Min16Uint,
            12 => ScalarKind::Int64,
            13 => ScalarKind::Uint64,
            _ => return None,
        })
    }

    /// Its keyword.
    pub fn name(self) -> &'static str {
        match self {
            ScalarKind::Bool => "bool",
            ScalarKind::Int => "int",
            ScalarKind::Uint => "uint",
            ScalarKind::Float => "float",
            ScalarKind::Half => "half",
            ScalarKind::Float16 => "float16_t",
            ScalarKind::Min16Float => "min16float",
            ScalarKind::Double => "double",
            ScalarKind::Int16 => "int16_t",
            ScalarKind::Uint16 => "uint16_t",
            ScalarKind::Min16Int => "min16int",
            ScalarKind::Min16Uint => "min16uint",
            ScalarKind::Int64 => "int64_t",
            ScalarKind::Uint64 => "uint64_t",
        }
    }

    /// The letter in front of its vectors' and samplers' names in GLSL; none for `float`.
    pub(super) fn prefix(self) -> &'static str {
        match self {
            ScalarKind::Bool => "b",
            ScalarKind::Int => "i",
            ScalarKind::Uint => "u",
            _ => "",
        }
    }

    /// Whether it is a signed or unsigned integer.
    pub fn is_integer(self) -> bool {
        matches!(self.carrier(), ScalarKind::Int | ScalarKind::Uint)
    }

    /// The bytes that it takes in a buffer.
    pub(crate) fn bytes(self) -> u64 {
        match self {
            ScalarKind::Double | ScalarKind::Int64 | ScalarKind::Uint64 => 8,
            ScalarKind::Float16 | ScalarKind::Int16 | ScalarKind::Uint16 => 2,
            _ => 4,
        }
    }

    /// The kind of [`Scalar`] that holds its constants: `bool`, `int`, `uint` or `float`.
    pub fn carrier(self) -> ScalarKind {
        use ScalarKind::*;
        match self {
            Bool => Bool,
            Int | Int16 | Min16Int | Int64 => Int,
            Uint | Uint16 | Min16Uint | Uint64 => Uint,
            Float | Half | Float16 | Min16Float | Double => Float,
        }
    }
}

/// The value of one component of a constant.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Scalar {
    /// A `bool`.
    Bool(bool),
    /// An `int`.
    Int(i32),
    /// A `uint`.
    Uint(u32),
    /// A `float`.
    Float(f32),
}

impl Scalar {
    /// Its type.
    pub fn kind(self) -> ScalarKind {
        match self {
            Scalar::Bool(_) => ScalarKind::Bool,
            Scalar::Int(_) => ScalarKind::Int,
            Scalar::Uint(_) => ScalarKind::Uint,
            Scalar::Float(_) => ScalarKind::Float,
        }
    }

    /// What GLSL's constructor for `kind` makes of it.
    pub fn convert(self, kind: ScalarKind) -> Scalar {
        match kind {
            ScalarKind::Bool => Scalar::Bool(self.is_true()),
            ScalarKind::Float => Scalar::Float(self.to_f32()),
            ScalarKind::Int => Scalar::Int(if let Scalar::Float(x) = self { x as i32 } else { self.to_i64() as i32 }),
            ScalarKind::Uint => Scalar::Uint(self.to_i64().min(u32::MAX.into()) as u32),
            _ => self.convert_to_carrier(kind),
        }
    }

    #[cold]
    fn convert_to_carrier(self, kind: ScalarKind) -> Scalar {
        match kind {
            ScalarKind::Int16 => Scalar::Int((self.to_i64() as i16).into()),
            ScalarKind::Uint16 => Scalar::Uint((self.to_i64() as u16).into()),
            _ => self.convert(kind.carrier()),
        }
    }

    /// Whether it is other than zero or `false`.
    pub fn is_true(self) -> bool {
        self.to_f32() != 0.0
    }

    /// Its 32 bits, which unlike `==` tell 0 from -0, and find a NaN equal to itself.
    pub fn bits(self) -> u32 {
        if let Scalar::Float(x) = self { x.to_bits() } else { self.to_i64() as u32 }
    }

    /// Its value as a float.
    pub fn to_f32(self) -> f32 {
        if let Scalar::Float(x) = self { x } else { self.to_i64() as f32 }
    }

    /// Its value as an integer; a float is truncated.
    pub fn to_i64(self) -> i64 {
        match self {
            Scalar::Bool(x) => x.into(),
            Scalar::Int(x) => x.into(),
            Scalar::Uint(x) => x.into(),
            Scalar::Float(x) => x as i64,
        }
    }
}

/// As GLSL spells it. Floats have the fewest digits that read back exactly.
impl fmt::Display for Scalar {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Scalar::Bool(x) => write!(f, "{x}"),
            Scalar::Int(x) => write!(f, "{x}"),
            Scalar::Uint(x) => write!(f, "{x}u"),
            Scalar::Float(x) => write!(f, "{x:?}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::ScalarKind;

    #[test]
    fn every_kind_is_found_by_its_code() {
        assert!(ScalarKind::ALL.into_iter().all(|kind| ScalarKind::from_code(kind as u32) == Some(kind)));
    }
}
