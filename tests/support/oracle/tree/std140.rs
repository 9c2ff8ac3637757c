//! Where the members of a uniform block are (OpenGL ES 3.0 §2.12.6.4). Everything is counted in words.

use subtend::tree::{ScalarKind, Ty, Types};

/// The position and type of each component of a value, in the value's order.
pub type Layout = Vec<(usize, ScalarKind)>;

pub struct Member {
    pub layout: Layout,
    pub start: usize,
}

pub fn members(types: &Types, block: Ty) -> Vec<Member> {
    let mut cursor = 0;
    let member = |field: &subtend::tree::Field| {
        let mut layout = Vec::new();
        place(types, field.ty, field.is_row_major, &mut cursor, &mut layout);
        Member { start: layout[0].0, layout }
    };
    types.fields(block).iter().map(member).collect()
}

fn place(types: &Types, ty: Ty, is_row_major: bool, cursor: &mut usize, layout: &mut Layout) {
    let (columns, rows) = (ty.columns() as usize, ty.rows() as usize);
    let takes_whole_registers = ty.is_aggregate() || ty.is_matrix();
    *cursor = cursor.next_multiple_of(if takes_whole_registers { 4 } else { rows.next_power_of_two() });
    if let Some((element, length)) = types.as_array(ty) {
        for _ in 0..length {
            place(types, element, is_row_major, cursor, layout);
            *cursor = cursor.next_multiple_of(4);
        }
    } else if let Some(kind) = ty.scalar_kind() {
        let (column_stride, row_stride) = if is_row_major && ty.is_matrix() { (1, 4) } else { (4, 1) };
        let position = |component| *cursor + component / rows * column_stride + component % rows * row_stride;
        layout.extend((0..columns * rows).map(|component| (position(component), kind)));
        *cursor = position(columns * rows - 1) + 1;
    } else {
        types.fields(ty).iter().for_each(|field| place(types, field.ty, is_row_major, cursor, layout));
    }
    if takes_whole_registers {
        *cursor = cursor.next_multiple_of(4);
    }
}
