//! Constants, constructors and calls of built-in functions.

use std::fmt::Write;

use super::Glsl;
use super::types::numeric_name;
use crate::back::text::printer::{Form, PREFIX, Printer, push_array_size, push_float};
use crate::config::{Stage, Version};
use crate::reflect::naming::push_number;
use crate::tree::{Builtin, Flow, Kind, Level, Lookup, Node, Scalar, Shape, Ty};

fn push_scalar(out: &mut String, value: Scalar, source: Option<Version>) {
    match value {
        Scalar::Float(x) if x.is_finite() => push_float(out, x),
        Scalar::Float(x) if source == Some(Version::Es300) => drop(write!(out, "uintBitsToFloat({:#x}u)", x.to_bits())),
        // ESSL 1.00 need not have infinity or NaN, and cannot write them.
        Scalar::Float(x) => push_float(out, if x.is_nan() { 0.0 } else { f32::MAX.copysign(x) }),
        Scalar::Int(x @ 0..) => push_number(out, x as u32),
        Scalar::Int(i32::MIN) => out.push_str("(-2147483647 - 1)"),
        _ => drop(write!(out, "{value}")),
    }
}

pub(super) fn constant(printer: &mut Printer<'_>, ty: Ty, values: &[Scalar], source: Option<Version>) {
    if let [only] = values {
        return printer.leaf(PREFIX, |out| push_scalar(out, *only, source));
    }
    // One argument fills a vector, or a matrix's diagonal.
    let is_filled = |at: u32| ty.is_vector() || at / ty.rows() == at % ty.rows();
    let is_splat =
        values.iter().zip(0..).all(|(value, at)| value.bits() == if is_filled(at) { values[0].bits() } else { 0 });
    printer.push(numeric_name(ty));
    for (position, &value) in values[..if is_splat { 1 } else { values.len() }].iter().enumerate() {
        printer.push(if position == 0 { "(" } else { ", " });
        push_scalar(&mut printer.text, value, source);
    }
    printer.push(")");
}

impl<'a> Glsl<'a, '_> {
    #[inline(always)]
    pub(super) fn special_expression(&mut self, printer: &mut Printer<'a>, node: &Node<'a>) -> Option<Flow> {
        let (Kind::Construct(_) | Kind::Builtin(..) | Kind::Plugin(..) | Kind::TypeArgument) = node.kind() else {
            return None;
        };
        Some(self.call(printer, node))
    }

    fn call(&mut self, printer: &mut Printer<'a>, node: &Node<'a>) -> Flow {
        let is_call = !matches!(node.kind(), Kind::TypeArgument);
        if is_call {
            printer.open(Form::CALL, node.children().len());
        }
        let out = &mut printer.text;
        match node.kind() {
            Kind::Builtin(Builtin::Texture(lookup), [sampler, ..]) if !self.flavor.is_modern() => {
                self.old_lookup(out, lookup, sampler.ty())
            }
            Kind::Builtin(op, _) => out.push_str(op.name()),
            Kind::Plugin(id, _) => out.push_str(self.module.plugin_id(id)),
            _ => {
                self.element_name(out, node.ty());
                push_array_size(out, &self.module.types, node.ty());
            }
        }
        out.push_str(if is_call { "(" } else { "" });
        Flow::enter_if(is_call)
    }

    fn old_lookup(&self, out: &mut String, lookup: Lookup, sampler: Ty) {
        let shape = sampler.as_sampler().map_or(Shape::Flat, |it| it.shape);
        let level = match lookup.level {
            Level::Implicit | Level::Bias => "",
            Level::Explicit if self.flavor.is_es() && self.module.stage == Some(Stage::Fragment) => "LodEXT",
            Level::Explicit => "Lod",
            Level::Gradient if self.flavor.is_es() => "GradEXT",
            Level::Gradient => "GradARB",
        };
        out.extend(["texture", shape.name(), if lookup.is_projective { "Proj" } else { "" }, level]);
    }
}
