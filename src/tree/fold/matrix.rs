//! Linear algebra on constants, stored by column.

use crate::tree::Scalar;

/// `a * b`, where each column of `b` has `inner` components. A vector is a row on the left and a column on the right.
pub(super) fn product(a: &[Scalar], b: &[Scalar], inner: usize) -> impl Iterator<Item = Scalar> {
    let rows = a.len() / inner;
    b.chunks(inner).flat_map(move |column| {
        (0..rows)
            .map(move |row| Scalar::Float((0..inner).map(|k| a[k * rows + row].to_f32() * column[k].to_f32()).sum()))
    })
}

pub(super) fn determinant(matrix: &[f64], size: usize) -> f64 {
    if size == 0 { 1.0 } else { (0..size).map(|row| matrix[row] * cofactor(matrix, size, 0, row)).sum() }
}

fn cofactor(matrix: &[f64], size: usize, column: usize, row: usize) -> f64 {
    let minor: Vec<f64> =
        (0..size * size).filter(|at| at / size != column && at % size != row).map(|at| matrix[at]).collect();
    determinant(&minor, size - 1) * if (column + row).is_multiple_of(2) { 1.0 } else { -1.0 }
}

pub(super) fn inverse(matrix: &[f64], size: usize) -> Vec<f64> {
    let determinant = determinant(matrix, size);
    (0..size * size).map(|at| cofactor(matrix, size, at % size, at / size) / determinant).collect()
}
