//! Constants and constructors. HLSL's constructors take exactly as many components as they make.

use std::fmt::Write;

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
        if others.is_empty() && (source.is_matrix() || source.is_scalar() && !ty.is_scalar()) {
            return cast(printer, ty);
        }
        let needed = ty.components() - others.iter().map(|other| other.ty().components()).sum::<u32>();
        let is_cut = needed < source.rows();
        let close = if is_cut { [".x)", ".xy)", ".xyz)"][needed as usize - 1] } else { ")" };
        let last_operand = if is_cut { POSTFIX } else { ASSIGNMENT };
        printer.open(Form { last_operand, close, ..Form::CALL }, arguments.len());
        printer.text.extend([numeric_name(ty), "("]);
        Flow::Children
    }
}
