//! The body of `inverse`, for the targets that lack it. Both languages can read it.

use crate::tree::Ty;

/// The cofactor of the matrix `a` at a column and row. `determinant` is the name of that function.
pub fn cofactor(
    size: u32,
    [column, row]: [u32; 2],
    type_name: impl Fn(Ty) -> &'static str,
    determinant: &str,
) -> String {
    let letters: String = "xyzw".chars().zip(0..size).filter(|&(_, at)| at != row).map(|(letter, _)| letter).collect();
    let minor: Vec<String> = (0..size).filter(|&at| at != column).map(|at| format!("a[{at}].{letters}")).collect();
    let sign = if (column + row).is_multiple_of(2) { "" } else { "-" };
    match size {
        2 => format!("{sign}{}", minor[0]),
        _ => format!("{sign}{determinant}({}({}))", type_name(Ty::matrix(size - 1, size - 1)), minor.join(", ")),
    }
}

/// The adjugate over the determinant.
pub fn inverse(ty: Ty, type_name: impl Fn(Ty) -> &'static str, determinant: &str) -> String {
    let size = ty.rows();
    let cells: Vec<String> =
        (0..size * size).map(|at| cofactor(size, [at % size, at / size], &type_name, determinant)).collect();
    format!("return {}(\n    {}) / {determinant}(a);", type_name(ty), cells.join(",\n    "))
}
