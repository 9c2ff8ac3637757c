//! Where values lie in a buffer: by std140 (OpenGL ES 3.0 §2.12.6.4), or as HLSL packs a constant buffer.

use crate::tree::{Ty, Types};

const REGISTER: u64 = 16;

/// The vectors that a matrix is stored as, and the bytes in each; for any other type, itself.
fn vectors(ty: Ty, is_row_major: bool) -> (u64, u64) {
    let (count, size) =
        if is_row_major && ty.is_matrix() { (ty.rows(), ty.columns()) } else { (ty.columns(), ty.rows()) };
    (count.into(), 4 * u64::from(size))
}

/// Places values one after another.
#[derive(Clone, Copy)]
pub(crate) struct Cursor {
    pub offset: u64,
    is_std140: bool,
}

pub(crate) struct Placement {
    pub offset: u64,
    pub array_stride: u64,
    pub matrix_stride: u64,
}

impl Cursor {
    pub fn std140() -> Cursor {
        Cursor { offset: 0, is_std140: true }
    }

    /// Unlike std140, HLSL puts a vector wherever it crosses no register, even in the tail of an array or struct.
    pub fn constant_buffer() -> Cursor {
        Cursor { offset: 0, is_std140: false }
    }

    pub(crate) fn enter_struct(&mut self) {
        self.offset = self.offset.next_multiple_of(REGISTER);
    }

    pub(crate) fn leave_struct(&mut self) {
        if self.is_std140 {
            self.enter_struct();
        }
    }

    /// Places a scalar, vector or matrix, or an array of them.
    pub(crate) fn place(&mut self, ty: Ty, length: Option<u32>, is_row_major: bool) -> Placement {
        let (count, bytes) = vectors(ty, is_row_major);
        let takes_registers = length.is_some() || ty.is_matrix();
        let alignment = match self.is_std140 {
            _ if takes_registers => REGISTER,
            true => bytes.next_power_of_two(),
            false if self.offset % REGISTER + bytes > REGISTER => REGISTER,
            false => 4,
        };
        let offset = self.offset.next_multiple_of(alignment);
        let last = if takes_registers && self.is_std140 { REGISTER } else { bytes };
        self.offset = offset + (count * u64::from(length.unwrap_or(1))).saturating_sub(1) * REGISTER + last;
        let array_stride = if length.is_some() { count * REGISTER } else { 0 };
        Placement { offset, array_stride, matrix_stride: if ty.is_matrix() { REGISTER } else { 0 } }
    }
}

/// The std140 layout of each struct of a module, stored by column and by row.
pub(crate) struct Std140 {
    /// The offset of each field, then the struct's size.
    structs: Vec<[Vec<u64>; 2]>,
}

impl Std140 {
    pub fn new(types: &Types) -> Std140 {
        let mut layout = Std140 { structs: Vec::new() };
        for (ty, _) in types.structs() {
            let both = [false, true].map(|is_row_major| layout.lay_out(types, ty, is_row_major));
            layout.structs.push(both);
        }
        layout
    }

    fn lay_out(&self, types: &Types, ty: Ty, is_row_major: bool) -> Vec<u64> {
        let (mut cursor, mut offsets) = (Cursor::std140(), Vec::new());
        for field in types.fields(ty) {
            let (element, is_row_major) = (types.element(field.ty), is_row_major || field.is_row_major);
            if element.is_struct() {
                cursor.enter_struct();
                offsets.push(cursor.offset);
                cursor.offset += self.size(types, field.ty, is_row_major);
            } else {
                offsets.push(
                    cursor.place(element, types.as_array(field.ty).map(|(_, length)| length), is_row_major).offset,
                );
            }
        }
        cursor.leave_struct();
        offsets.push(cursor.offset);
        offsets
    }

    /// The distance between two elements of an array of `element`.
    pub fn stride(&self, element: Ty, is_row_major: bool) -> u64 {
        if !element.is_struct() {
            return vectors(element, is_row_major).0 * REGISTER;
        }
        self.structs[element.index()][usize::from(is_row_major)].last().copied().unwrap_or(0)
    }

    /// The size of a struct or array.
    pub fn size(&self, types: &Types, ty: Ty, is_row_major: bool) -> u64 {
        self.stride(types.element(ty), is_row_major) * u64::from(types.length(ty))
    }

    pub fn field_offset(&self, ty: Ty, position: u32, is_row_major: bool) -> u64 {
        self.structs[ty.index()][usize::from(is_row_major)][position as usize]
    }
}
