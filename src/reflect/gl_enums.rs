//! The numbers by which OpenGL ES 3.0 names types and precisions.

use super::{Binding, ShaderVariable};
use crate::tree::{Precision, ScalarKind, Shape, Ty};

impl Ty {
    /// What `getActiveUniform` reports for a scalar, vector, matrix or sampler, such as `FLOAT_VEC3`; otherwise 0.
    pub fn gl_enum(self) -> u32 {
        const VECTORS: [[u32; 4]; 4] = [
            [0x8B56, 0x8B57, 0x8B58, 0x8B59],
            [0x1404, 0x8B53, 0x8B54, 0x8B55],
            [0x1405, 0x8DC6, 0x8DC7, 0x8DC8],
            [0x1406, 0x8B50, 0x8B51, 0x8B52],
        ];
        const MATRICES: [[u32; 3]; 3] = [[0x8B5A, 0x8B65, 0x8B66], [0x8B67, 0x8B5B, 0x8B68], [0x8B69, 0x8B6A, 0x8B5C]];
        match (self.scalar_kind(), self.as_sampler()) {
            (Some(_), _) if self.is_matrix() => {
                let shape = |count: u32| (count as usize).wrapping_sub(2);
                MATRICES.get(shape(self.columns())).and_then(|row| row.get(shape(self.rows()))).copied().unwrap_or(0)
            }
            (Some(kind), _) => VECTORS.get(kind as usize).map_or(0, |sizes| sizes[self.rows() as usize - 1]),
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
        match ty.scalar_kind() {
            _ if self == Precision::None => 0,
            Some(ScalarKind::Float) => 0x8DF0 + self as u32 - 1,
            Some(ScalarKind::Int | ScalarKind::Uint) => 0x8DF3 + self as u32 - 1,
            _ => 0,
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
