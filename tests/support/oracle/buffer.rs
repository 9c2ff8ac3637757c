//! Lays values out in a buffer, at the offsets that the reflection gives.

use subtend::reflect::Binding;
use subtend::tree::ScalarKind;

/// `None` for a word that the reflection says nothing of.
pub type Buffer = Vec<Option<u32>>;

pub fn encode(number: f64, kind: ScalarKind) -> u32 {
    match kind {
        ScalarKind::Bool => (number != 0.0).into(),
        ScalarKind::Int => number as i32 as u32,
        ScalarKind::Uint => number as u32,
        _ => (number as f32).to_bits(),
    }
}

/// `value` gives a component of a variable, counted element by element and column by column.
pub fn pack(variables: &[Binding], value: impl Fn(&str, usize) -> f64) -> Buffer {
    let mut words = Buffer::new();
    for variable in variables {
        let (rows, columns) = (variable.ty.rows(), variable.ty.columns());
        for component in 0..variable.size() * columns * rows {
            let (element, column, row) = (component / rows / columns, component / rows % columns, component % rows);
            let (major, minor) = if variable.is_row_major && columns > 1 { (row, column) } else { (column, row) };
            let offset = variable.offset + element * variable.array_stride + major * variable.matrix_stride + 4 * minor;
            let word = offset as usize / 4;
            words.resize(words.len().max(word + 1), None);
            words[word] = Some(encode(value(&variable.name, component as usize), variable.ty.scalar_kind().unwrap()));
        }
    }
    words
}
