//! Constants and constructors. HLSL's constructors take exactly as many components as they make.

use std::fmt::Write;

use super::expressions::call;
use super::helpers::Helper;
use super::{Hlsl, numeric_name};
use crate::back::text::printer::{ASSIGNMENT, Form, POSTFIX, PREFIX, Printer, push_array_size, push_float};
use crate::reflect::naming::push_number;
use crate::tree::{Flow, Node, Scalar, Ty};

fn push_scalar(out: &mut String, value: Scalar) {
    match value {
        Scalar::Float(x) if x.is_finite() => {
            // The sum makes a negative zero positive. `guard_signs` says why.
            push_float(out, x + 0.0);
            out.push('f');
        }
        // FXC assumes that every other value is finite, and would fold a comparison with this one if it could see it.
        Scalar::Float(x) => drop(write!(out, "asfloat({:#x}u | uint(zero))", x.to_bits())),
        Scalar::Int(x @ 0..) => push_number(out, x as u32),
        Scalar::Int(i32::MIN) => out.push_str("int(0x80000000u)"),
        _ => drop(write!(out, "{value}")),
    }
}

pub(super) fn constant(printer: &mut Printer<'_>, ty: Ty, values: &[Scalar]) {
    match values {
        [only] => printer.leaf(PREFIX, |out| push_scalar(out, *only)),
        [first, rest @ ..] if rest.iter().all(|value| value.bits() == first.bits()) => printer.leaf(PREFIX, |out| {
            out.extend(["(", numeric_name(ty), ")"]);
            push_scalar(out, *first);
        }),
        _ => {
            printer.push(numeric_name(ty));
            for (position, &value) in values.iter().enumerate() {
                printer.push(if position == 0 { "(" } else { ", " });
                push_scalar(&mut printer.text, value);
            }
            printer.push(")");
        }
    }
}

/// `return ty(…);` with `cell` for each column and row.
fn return_cells(ty: Ty, cell: impl Fn(u32, u32) -> String) -> String {
    let cells: Vec<String> = (0..ty.components()).map(|at| cell(at / ty.rows(), at % ty.rows())).collect();
    format!("return {}({});", numeric_name(ty), cells.join(", "))
}

fn cast(printer: &mut Printer<'_>, ty: Ty) -> Flow {
    printer.open(Form::affix(PREFIX, ""), 1);
    printer.text.extend(["(", numeric_name(ty), ")"]);
    Flow::Children
}

impl<'a> Hlsl<'a, '_> {
    pub(super) fn constructor(&mut self, printer: &mut Printer<'a>, ty: Ty, arguments: &[Node<'a>]) -> Flow {
        let Some((last, others)) = arguments.split_last() else {
            printer.leaf(PREFIX, |out| {
                out.push('(');
                self.element_name(out, ty);
                push_array_size(out, &self.module.types, ty);
                out.push_str(")0");
            });
            return Flow::Skip;
        };
        if ty.is_aggregate() {
            printer.open(Form { close: "}", ..Form::CALL }, arguments.len());
            printer.push("{");
            return Flow::Children;
        }
        let source = last.ty();
        match (others.is_empty() && ty.is_matrix(), source) {
            (true, _) if source.is_scalar() => {
                let body =
                    |_: &mut Self| return_cells(ty, |column, row| if column == row { "a" } else { "0.0f" }.into());
                call(printer, self.function_helper(Helper::Diagonal, ty, &[source], body), 1)
            }
            (true, _) if source.is_matrix() && ty.columns() <= source.columns() && ty.rows() <= source.rows() => {
                cast(printer, ty)
            }
            (true, _) if source.is_matrix() => {
                let cell = |column, row| match column < source.columns() && row < source.rows() {
                    true => format!("a[{column}][{row}]"),
                    false => if column == row { "1.0f" } else { "0.0f" }.into(),
                };
                call(printer, self.function_helper(Helper::Resize, ty, &[source], |_| return_cells(ty, cell)), 1)
            }
            _ if others.is_empty() && source.is_scalar() && !ty.is_scalar() => cast(printer, ty),
            _ => {
                let needed = ty.components() - others.iter().map(|other| other.ty().components()).sum::<u32>();
                self.by_components(printer, ty, source, needed, arguments.len())
            }
        }
    }

    /// A constructor that takes the first `needed` components of its last argument, which is a `source`.
    fn by_components(&mut self, printer: &mut Printer<'a>, ty: Ty, source: Ty, needed: u32, count: usize) -> Flow {
        if source.is_matrix() {
            let part = source.with_size(needed);
            let body =
                |_: &mut Self| return_cells(part, |_, at| format!("a[{}][{}]", at / source.rows(), at % source.rows()));
            let name = self.function_helper(Helper::Leading, part, &[source], body);
            let last_separator = self.module.arena.text(&[", ", name, "("].concat());
            printer.open(Form { last_separator, close: "))", ..Form::CALL }, count);
            printer.text.extend([numeric_name(ty), "(", if count == 1 { &last_separator[2..] } else { "" }]);
        } else {
            let is_cut = needed < source.rows();
            let close = if is_cut { [".x)", ".xy)", ".xyz)"][needed as usize - 1] } else { ")" };
            printer.open(Form { last_operand: if is_cut { POSTFIX } else { ASSIGNMENT }, close, ..Form::CALL }, count);
            printer.text.extend([numeric_name(ty), "("]);
        }
        Flow::Children
    }
}
