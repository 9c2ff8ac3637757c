//! Linear algebra on lists of components, column by column.

use subtend::tree::Scalar;

/// `inner` is the rows of the right operand. A vector is a row on the left and a column on the right.
pub fn product(left: &[Scalar], right: &[Scalar], inner: usize) -> Vec<Scalar> {
    let rows = left.len() / inner;
    let entry = |row: usize, column: &[Scalar]| {
        Scalar::Float((0..inner).map(|term| left[term * rows + row].to_f32() * column[term].to_f32()).sum())
    };
    right.chunks(inner).flat_map(|column| (0..rows).map(move |row| entry(row, column))).collect()
}

pub fn transpose(matrix: &[f64], rows: usize) -> Vec<f64> {
    (0..rows).flat_map(|row| matrix.iter().copied().skip(row).step_by(rows)).collect()
}

pub fn determinant(matrix: &[f64], size: usize) -> f64 {
    if size == 0 { 1.0 } else { (0..size).map(|row| matrix[row] * cofactor(matrix, size, 0, row)).sum() }
}

pub fn inverse(matrix: &[f64], size: usize) -> Vec<f64> {
    let determinant = determinant(matrix, size);
    (0..size * size).map(|position| cofactor(matrix, size, position % size, position / size) / determinant).collect()
}

fn cofactor(matrix: &[f64], size: usize, column: usize, row: usize) -> f64 {
    let kept = (0..size * size).filter(|position| position / size != column && position % size != row);
    let minor = determinant(&kept.map(|position| matrix[position]).collect::<Vec<_>>(), size - 1);
    if (row + column).is_multiple_of(2) { minor } else { -minor }
}
