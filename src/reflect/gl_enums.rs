//! The numbers by which OpenGL ES 3.0 names types and precisions.

use super::{Binding, ShaderVariable};
use crate::tree::{Precision, ScalarKind, Shape, Ty};

impl Ty {
    /// The scalar, vector or matrix type that GL has this number for.
    pub fn numeric_from_gl_enum(number: u32) -> Option<Ty> {
        let kinds = [ScalarKind::Bool, ScalarKind::Int, ScalarKind::Uint, ScalarKind::Float];
        let vectors = kinds.into_iter().flat_map(|kind| (1..=4).map(move |size| Ty::vector(kind, size)));
        let matrices = (2..=4).flat_map(|columns| (2..=4).map(move |rows| Ty::matrix(columns, rows)));
        vectors.chain(matrices).find(|ty| ty.gl_enum() == number)
    }

    /// What `getActiveUniform` reports for a scalar, vector, matrix or sampler, such as `FLOAT_VEC3`; otherwise 0.
    pub fn gl_enum(self) -> u32 {
        match (self.scalar_kind(), self.as_sampler()) {
            (Some(kind), _) => {
                let [one_row, two_rows, three_rows, four_rows] = match (kind, self.columns()) {
                    (ScalarKind::Bool, 1) => [0x8B56, 0x8B57, 0x8B58, 0x8B59],
                    (ScalarKind::Int, 1) => [0x1404, 0x8B53, 0x8B54, 0x8B55],
                    (ScalarKind::Uint, 1) => [0x1405, 0x8DC6, 0x8DC7, 0x8DC8],
                    (ScalarKind::Float, 1) => [0x1406, 0x8B50, 0x8B51, 0x8B52],
                    (ScalarKind::Float, 2) => [0, 0x8B5A, 0x8B65, 0x8B66],
                    (ScalarKind::Float, 3) => [0, 0x8B67, 0x8B5B, 0x8B68],
                    (ScalarKind::Float, 4) => [0, 0x8B69, 0x8B6A, 0x8B5C],
                    _ => return 0,
                };
                match self.rows() {
                    1 => one_row,
                    2 => two_rows,
                    3 => three_rows,
                    _ => four_rows,
                }
            }
            (_, Some(sampler)) => {
                let [flat, volume, cube, layers] = match sampler.texel {
                    ScalarKind::Int => [0x8DCA, 0x8DCB, 0x8DCC, 0x8DCF],
                    ScalarKind::Uint => [0x8DD2, 0x8DD3, 0x8DD4, 0x8DD7],
                    _ if sampler.is_shadow => [0x8B62, 0, 0x8DC5, 0x8DC4],
                    _ => [0x8B5E, 0x8B5F, 0x8B60, 0x8DC1],
                };
                match sampler.shape {
                    Shape::Flat => flat,
                    Shape::Volume => volume,
                    Shape::Cube => cube,
                    Shape::Layers => layers,
                }
            }
            _ => 0,
        }
    }
}

impl Precision {
    /// From `LOW_FLOAT` to `HIGH_INT`, for a value of type `ty`; 0 unless that is made of floats or integers.
    pub fn gl_enum(self, ty: Ty) -> u32 {
        let [low, medium, high] = match ty.scalar_kind() {
            Some(ScalarKind::Float) => [0x8DF0, 0x8DF1, 0x8DF2],
            Some(ScalarKind::Int | ScalarKind::Uint) => [0x8DF3, 0x8DF4, 0x8DF5],
            _ => return 0,
        };
        match self {
            Precision::None => 0,
            Precision::Low => low,
            Precision::Medium => medium,
            Precision::High => high,
        }
    }
}

impl ShaderVariable {
    /// The GL enum of its type, or of its elements' type; 0 for a struct.
    pub fn gl_type(&self) -> u32 {
        self.basic_type().map_or(0, Ty::gl_enum)
    }
}

impl Binding {
    /// The GL enum of its type, or of its elements' type.
    pub fn gl_type(&self) -> u32 {
        self.ty.gl_enum()
    }
}
