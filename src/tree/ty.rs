use std::fmt;

use super::ScalarKind;

/// A type, without qualifiers or precision. Two types of one module are the same exactly when they are equal.
///
/// Scalars, vectors, matrices and samplers describe themselves. Arrays, structs and HLSL's objects are entries in
/// [`Types`](super::Types). HLSL's `float2x3` has two "columns" of three here, so that indexing means the same in both.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Ty(u32);

// The top bits give the class. Below them is a table index, or: scalar kind, columns and rows, four bits each.
const CLASS: u32 = 0xF << 28;
const NUMERIC: u32 = 0;
const SAMPLER: u32 = 1 << 28;
const STRUCT: u32 = 2 << 28;
const ARRAY: u32 = 3 << 28;
const OTHER: u32 = 4 << 28;
const OBJECT: u32 = 5 << 28;
const OPAQUE: u32 = 1 << 27;

/// The shape of a texture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Shape {
    /// `2D`
    Flat = 0,
    /// `3D`
    Volume = 1,
    /// `Cube`
    Cube = 2,
    /// `2DArray`
    Layers = 3,
}

impl Shape {
    /// Its part of a sampler type's name.
    pub fn name(self) -> &'static str {
        match self {
            Shape::Flat => "2D",
            Shape::Volume => "3D",
            Shape::Cube => "Cube",
            Shape::Layers => "2DArray",
        }
    }

    /// The components of a coordinate, the layer included.
    pub const fn coordinates(self) -> u32 {
        if matches!(self, Shape::Flat) { 2 } else { 3 }
    }

    /// The components of a gradient or offset.
    pub const fn dimensions(self) -> u32 {
        if matches!(self, Shape::Flat | Shape::Layers) { 2 } else { 3 }
    }
}

/// What a sampler type says.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Sampler {
    /// The type of a texel's components.
    pub texel: ScalarKind,
    /// The texture's shape.
    pub shape: Shape,
    /// Whether a lookup compares depths.
    pub is_shadow: bool,
}

impl Ty {
    /// The type of statements, and of functions that return nothing.
    pub const VOID: Ty = Ty(OTHER);
    /// The type of an expression that was already reported. It never appears in a finished tree.
    pub(crate) const ERROR: Ty = Ty(OTHER | 1);
    /// `bool`
    pub const BOOL: Ty = Ty::scalar(ScalarKind::Bool);
    /// `int`
    pub const INT: Ty = Ty::scalar(ScalarKind::Int);
    /// `uint`
    pub const UINT: Ty = Ty::scalar(ScalarKind::Uint);
    /// `float`
    pub const FLOAT: Ty = Ty::scalar(ScalarKind::Float);
    /// `vec2`
    pub const VEC2: Ty = Ty::vector(ScalarKind::Float, 2);
    /// `vec3`
    pub const VEC3: Ty = Ty::vector(ScalarKind::Float, 3);
    /// `vec4`
    pub const VEC4: Ty = Ty::vector(ScalarKind::Float, 4);

    /// A scalar type.
    pub const fn scalar(kind: ScalarKind) -> Ty {
        Ty((kind as u32) << 8)
    }

    /// A vector of 2 to 4 components, or the scalar for 1.
    pub const fn vector(kind: ScalarKind, size: u32) -> Ty {
        Ty(Ty::scalar(kind).0 | if size == 1 { 0 } else { size & 7 })
    }

    /// A float matrix.
    pub const fn matrix(columns: u32, rows: u32) -> Ty {
        Ty(Ty::FLOAT.0 | (columns & 7) << 4 | rows & 7)
    }

    /// HLSL's `floatN`, which for 1 is not the scalar.
    pub(crate) const fn hlsl_vector(kind: ScalarKind, size: u32) -> Ty {
        Ty(Ty::scalar(kind).0 | size & 7)
    }

    /// HLSL's `floatRxC`.
    pub(crate) const fn hlsl_matrix(kind: ScalarKind, rows: u32, columns: u32) -> Ty {
        Ty(Ty::scalar(kind).0 | (rows & 7) << 4 | columns & 7)
    }

    /// A sampler type.
    pub const fn sampler(sampler: Sampler) -> Ty {
        Ty(SAMPLER | OPAQUE | (sampler.texel as u32) << 8 | (sampler.shape as u32) << 4 | sampler.is_shadow as u32)
    }

    pub(super) fn struct_at(index: usize, is_opaque: bool) -> Ty {
        Ty(STRUCT | if is_opaque { OPAQUE } else { 0 } | index as u32)
    }

    pub(super) fn array_at(index: usize, element: Ty) -> Ty {
        Ty(ARRAY | element.0 & OPAQUE | index as u32)
    }

    pub(super) fn object_at(index: usize) -> Ty {
        Ty(OBJECT | OPAQUE | index as u32)
    }

    /// The position of a struct or array among the module's types of its class.
    pub(crate) fn index(self) -> usize {
        (self.0 & (OPAQUE - 1)) as usize
    }

    /// Whether it is a scalar, vector or matrix, `bool` included.
    pub fn is_numeric(self) -> bool {
        self.0 & CLASS == NUMERIC
    }

    /// Whether it is a scalar.
    pub fn is_scalar(self) -> bool {
        self.0 & (CLASS | 0xFF) == NUMERIC
    }

    /// Whether it is a vector.
    pub fn is_vector(self) -> bool {
        self.0 & (CLASS | 0xF0) == NUMERIC && self.0 & 0xF != 0
    }

    /// Whether it is a matrix.
    pub fn is_matrix(self) -> bool {
        self.is_numeric() && self.0 & 0xF0 != 0
    }

    /// Whether it is a struct.
    pub fn is_struct(self) -> bool {
        self.0 & CLASS == STRUCT
    }

    /// Whether it is an array.
    pub fn is_array(self) -> bool {
        self.0 & CLASS == ARRAY
    }

    /// Whether it is a struct or an array.
    pub fn is_aggregate(self) -> bool {
        self.is_struct() || self.is_array()
    }

    /// Whether it is one of HLSL's textures, buffers, samplers or other [`Object`](super::Object)s.
    pub fn is_object(self) -> bool {
        self.0 & CLASS == OBJECT
    }

    /// Whether it is a sampler or an object, or holds one.
    pub fn is_opaque(self) -> bool {
        self.0 & OPAQUE != 0
    }

    pub(crate) fn is_error(self) -> bool {
        self == Ty::ERROR
    }

    /// The components' type, for a scalar, vector or matrix.
    pub fn scalar_kind(self) -> Option<ScalarKind> {
        ScalarKind::from_code(self.0 >> 8)
    }

    /// Whether it is a scalar, vector or matrix of `kind`.
    pub fn is_of(self, kind: ScalarKind) -> bool {
        self.0 >> 8 == kind as u32
    }

    /// Whether it is a scalar or vector of integers.
    pub fn is_integer(self) -> bool {
        self.scalar_kind().is_some_and(ScalarKind::is_integer)
    }

    /// What the type says, if it is a sampler.
    pub fn as_sampler(self) -> Option<Sampler> {
        if self.0 & CLASS != SAMPLER {
            return None;
        }
        let shape = match self.0 >> 4 & 0xF {
            0 => Shape::Flat,
            1 => Shape::Volume,
            2 => Shape::Cube,
            _ => Shape::Layers,
        };
        Some(Sampler { texel: ScalarKind::from_code(self.0 >> 8 & 0xF)?, shape, is_shadow: self.0 & 1 != 0 })
    }

    /// The components of a vector or of a matrix's column; otherwise 1.
    pub fn rows(self) -> u32 {
        if self.is_numeric() { (self.0 & 0xF).max(1) } else { 1 }
    }

    /// The columns of a matrix; otherwise 1.
    pub fn columns(self) -> u32 {
        if self.is_numeric() { (self.0 >> 4 & 0xF).max(1) } else { 1 }
    }

    /// Rows times columns.
    pub fn components(self) -> u32 {
        self.rows() * self.columns()
    }

    /// The same shape of scalar, vector or matrix, with other components.
    pub fn with_scalar(self, kind: ScalarKind) -> Ty {
        Ty(Ty::scalar(kind).0 | self.0 & 0xFF)
    }

    /// A vector of `size` of this numeric type's components, or the scalar for 1.
    pub fn with_size(self, size: u32) -> Ty {
        Ty(self.0 & 0xF00 | Ty::vector(ScalarKind::Bool, size).0)
    }

    /// What indexing gives: a matrix's column, or a vector's component.
    pub fn part(self) -> Ty {
        Ty(self.0 & if self.is_matrix() { 0xF0F } else { 0xF00 })
    }
}

/// The GLSL keyword. For the name of a struct or array, see [`Module::type_name`](super::Module::type_name).
impl fmt::Display for Ty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(Sampler { texel, shape, is_shadow }) = self.as_sampler() {
            return write!(f, "{}sampler{}{}", texel.prefix(), shape.name(), if is_shadow { "Shadow" } else { "" });
        }
        match (self.scalar_kind(), self.columns(), self.rows()) {
            (Some(kind), 1, 1) => f.write_str(kind.name()),
            (Some(kind), 1, rows) => {
                f.write_str(kind.prefix())?;
                f.write_str(["vec2", "vec3", "vec4"][rows as usize - 2])
            }
            (Some(_), columns, rows) if columns == rows => write!(f, "mat{columns}"),
            (Some(_), columns, rows) => write!(f, "mat{columns}x{rows}"),
            _ if self.is_struct() => f.write_str("struct"),
            _ if self.is_array() => f.write_str("array"),
            _ if self.is_object() => f.write_str("object"),
            _ => f.write_str("void"),
        }
    }
}

impl fmt::Debug for Ty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
