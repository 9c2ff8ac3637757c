//! Where values lie in a buffer: by std140, as Direct3D packs a constant buffer, or unpacked.

use crate::tree::{Ty, Types};

const REGISTER: u64 = 16;

/// The vectors that a matrix is stored as, and the bytes in each; for any other type, itself.
fn vectors(ty: Ty, is_row_major: bool) -> (u64, u64) {
    let (count, size) =
        if is_row_major && ty.is_matrix() { (ty.rows(), ty.columns()) } else { (ty.columns(), ty.rows()) };
    (count.into(), 4 * u64::from(size))
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Rules {
    /// OpenGL ES 3.0 §2.12.6.4.
    Std140,
    /// Unlike std140, a vector goes wherever it crosses no register, even in the tail of an array or struct.
    ConstantBuffer,
    /// Each scalar, vector and matrix column has a register of its own.
    Unpacked,
}

/// Places values one after another.
#[derive(Clone, Copy)]
pub(crate) struct Cursor {
    pub offset: u64,
    rules: Rules,
}

pub(crate) struct Placement {
    pub offset: u64,
    pub array_stride: u64,
    pub matrix_stride: u64,
}

impl Cursor {
    pub fn std140() -> Cursor {
        Cursor { offset: 0, rules: Rules::Std140 }
    }

    pub fn constant_buffer() -> Cursor {
        Cursor { offset: 0, rules: Rules::ConstantBuffer }
    }

    pub(crate) fn enter_struct(&mut self) {
        self.offset = self.offset.next_multiple_of(REGISTER);
    }

    pub(crate) fn leave_struct(&mut self) {
        if self.rules != Rules::ConstantBuffer {
            self.enter_struct();
        }
    }

    /// Places a scalar, vector or matrix, or an array of them.
    pub(crate) fn place(&mut self, ty: Ty, length: Option<u32>, is_row_major: bool) -> Placement {
        let (count, bytes) = vectors(ty, is_row_major);
        let takes_registers = length.is_some() || ty.is_matrix() || self.rules == Rules::Unpacked;
        let alignment = match self.rules {
            _ if takes_registers => REGISTER,
            Rules::Std140 => bytes.next_power_of_two(),
            _ if self.offset % REGISTER + bytes > REGISTER => REGISTER,
            _ => 4,
        };
        let offset = self.offset.next_multiple_of(alignment);
        let last = if takes_registers && self.rules != Rules::ConstantBuffer { REGISTER } else { bytes };
        self.offset = offset + (count * u64::from(length.unwrap_or(1))).saturating_sub(1) * REGISTER + last;
        let array_stride = if length.is_some() { count * REGISTER } else { 0 };
        Placement { offset, array_stride, matrix_stride: if ty.is_matrix() { REGISTER } else { 0 } }
    }
}

/// The layout of each struct of a module, stored by column and by row. Samplers take no room.
pub(crate) struct Layout {
    rules: Rules,
    /// The offset of each field, then where the struct ends.
    structs: Vec<[Vec<u64>; 2]>,
}

impl Layout {
    pub fn new(types: &Types, rules: Rules) -> Layout {
        let mut layout = Layout { rules, structs: Vec::new() };
        for (ty, _) in types.structs() {
            // Only a uniform block can store its matrices by row.
            let by_row = if rules == Rules::Std140 { layout.lay_out(types, ty, true) } else { Vec::new() };
            layout.structs.push([layout.lay_out(types, ty, false), by_row]);
        }
        layout
    }

    fn lay_out(&self, types: &Types, ty: Ty, is_row_major: bool) -> Vec<u64> {
        let (mut cursor, mut offsets) = (Cursor { offset: 0, rules: self.rules }, Vec::new());
        for field in types.fields(ty) {
            let element = types.element(field.ty);
            let is_row_major = is_row_major || field.is_row_major && self.rules == Rules::Std140;
            if !types.has_data(element) {
                offsets.push(cursor.offset);
            } else if element.is_struct() {
                cursor.enter_struct();
                offsets.push(cursor.offset);
                let before_last = self.stride(element, is_row_major) * u64::from(types.length(field.ty) - 1);
                cursor.offset += before_last + self.end(element, is_row_major);
            } else {
                let length = types.as_array(field.ty).map(|(_, length)| length);
                offsets.push(cursor.place(element, length, is_row_major).offset);
            }
        }
        cursor.leave_struct();
        offsets.push(cursor.offset);
        offsets
    }

    fn end(&self, structure: Ty, is_row_major: bool) -> u64 {
        self.structs[structure.index()][usize::from(is_row_major)].last().copied().unwrap_or(0)
    }

    /// The distance between two elements of an array of `element`.
    pub fn stride(&self, element: Ty, is_row_major: bool) -> u64 {
        match element {
            _ if element.is_struct() => self.end(element, is_row_major).next_multiple_of(REGISTER),
            _ if element.is_numeric() => vectors(element, is_row_major).0 * REGISTER,
            _ => 0,
        }
    }

    /// The size of a value, in whole registers.
    pub fn size(&self, types: &Types, ty: Ty, is_row_major: bool) -> u64 {
        self.stride(types.element(ty), is_row_major) * u64::from(types.length(ty))
    }

    pub fn field_offset(&self, ty: Ty, position: u32, is_row_major: bool) -> u64 {
        self.structs[ty.index()][usize::from(is_row_major)][position as usize]
    }
}
