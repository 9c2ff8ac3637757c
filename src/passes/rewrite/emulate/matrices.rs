//! Matrices that are made column by column or cell by cell.

use super::Functions;
use crate::tree::{BinaryOp, Module, Node, Ty};

pub(super) fn outer_product<'a>(functions: &mut Functions<'a>, module: &mut Module<'a>, call: &Node<'a>) -> Node<'a> {
    let ty = call.ty();
    functions.build(module, "outerProduct", ty, call.children(), |_, module, parameters| {
        let column = |at: u32| {
            let factor = module.index(parameters[1], module.int(at as i32));
            module.binary(BinaryOp::Multiply, parameters[0], factor)
        };
        let columns: Vec<_> = (0..ty.columns()).map(column).collect();
        vec![module.return_value(module.construct(ty, &columns))]
    })
}

/// A constructor of `ty` that takes each cell from a matrix or leaves it out, or that fills a matrix's diagonal.
/// Nothing for any other, nor for one that only cuts a matrix down.
pub(super) fn constructor<'a>(
    functions: &mut Functions<'a>,
    module: &mut Module<'a>,
    ty: Ty,
    arguments: &[Node<'a>],
) -> Option<Node<'a>> {
    let (&last, others) = arguments.split_last().filter(|_| ty.is_numeric())?;
    let source = last.ty();
    let is_in_source = |column: u32, row: u32| column < source.columns() && row < source.rows();
    let cell = |module: &Module<'a>, matrix: Node<'a>, column: u32, row: u32| {
        module.index(module.index(matrix, module.int(column as i32)), module.int(row as i32))
    };
    match (others.is_empty() && ty.is_matrix(), source.is_matrix()) {
        (true, false) if source.is_scalar() => {
            Some(by_cells(functions, module, "diagonal", ty, last, |module, value, column, row| {
                if column == row { value } else { module.float(0.0) }
            }))
        }
        (true, true) if is_in_source(ty.columns() - 1, ty.rows() - 1) => None,
        (true, true) => Some(by_cells(functions, module, "resize", ty, last, |module, matrix, column, row| {
            let identity = if column == row { 1.0 } else { 0.0 };
            if is_in_source(column, row) { cell(module, matrix, column, row) } else { module.float(identity) }
        })),
        (false, true) => {
            let needed = ty.components() - others.iter().map(|other| other.ty().components()).sum::<u32>();
            let part = source.with_size(needed);
            let leading = by_cells(functions, module, "leading", part, last, |module, matrix, _, at| {
                cell(module, matrix, at / source.rows(), at % source.rows())
            });
            Some(module.construct(ty, &[others, &[leading]].concat()))
        }
        (_, false) => None,
    }
}

/// A `ty` whose component at each column and row is what `cell` makes of `argument`.
fn by_cells<'a>(
    functions: &mut Functions<'a>,
    module: &mut Module<'a>,
    name: &str,
    ty: Ty,
    argument: Node<'a>,
    cell: impl Fn(&Module<'a>, Node<'a>, u32, u32) -> Node<'a>,
) -> Node<'a> {
    functions.build(module, name, ty, &[argument], |_, module, parameters| {
        let cells: Vec<_> =
            (0..ty.components()).map(|at| cell(module, parameters[0], at / ty.rows(), at % ty.rows())).collect();
        vec![module.return_value(module.construct(ty, &cells))]
    })
}
