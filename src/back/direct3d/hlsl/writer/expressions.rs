//! The operators that HLSL spells otherwise, or gives another meaning.

use super::helpers::Helper;
use super::resources::push_resource_name;
use super::{Hlsl, numeric_name, textures};
use crate::back::text::printer::{ASSIGNMENT, Form, POSTFIX, Printer};
use crate::back::text::statements::{Dialect, operator_form};
use crate::passes::rewrite::safety::sampler_number;
use crate::reflect::naming::Class;
use crate::tree::{BinaryOp, Cx, Flow, Kind, Node, ScalarKind, Storage, Ty, UnaryOp, VariableId};

impl<'a> Hlsl<'a, '_> {
    #[inline(always)]
    pub(super) fn special_expression(
        &mut self,
        printer: &mut Printer<'a>,
        node: &Node<'a>,
        cx: &Cx<'_, 'a>,
    ) -> Option<Flow> {
        if node.ty().is_opaque() && node.ty().as_sampler().is_some() {
            self.sampler(&mut printer.text, node);
            return Some(Flow::Skip);
        }
        match node.kind() {
            Kind::Binary(op, operands) => self.binary(printer, op, operands, false),
            Kind::Assign(Some(op), operands) => self.binary(printer, op, operands, true),
            Kind::Builtin(op, arguments) => Some(self.builtin(printer, op, node, arguments)),
            Kind::Construct(arguments) => Some(self.constructor(printer, node.ty(), arguments)),
            Kind::Index(_) if is_interpolant(cx) => {
                printer.push(&self.interpolant(node)?);
                Some(Flow::Skip)
            }
            Kind::Index([base, index])
                if !index.is_constant() && self.is_read_inexactly(base, node) && !cx.is_written() =>
            {
                Some(call(printer, self.function_helper(Helper::Pick, node, || "a[b]".to_owned()), 2))
            }
            // HLSL makes a negated `uint` an `int`.
            Kind::Unary(UnaryOp::Negate, _) if node.ty().is_of(ScalarKind::Uint) => {
                printer.open(Form::affix(BinaryOp::Subtract.precedence(), ""), 1);
                printer.push("0u - ");
                Some(Flow::Children)
            }
            // Between two literals, DXC would compute in 64 bits.
            Kind::Ternary([_, yes, no]) if node.ty() == Ty::INT && yes.is_constant() && no.is_constant() => {
                printer.open(Form { operand: POSTFIX, separator: " ? ", last_separator: " : ", ..Form::CALL }, 3);
                printer.push("int(");
                Some(Flow::Children)
            }
            _ => None,
        }
    }

    /// Whether FXC would read the array `base` at a variable index by a dot product with a row of the identity, and so
    /// turn an infinity in any other element into NaN. It indexes a parameter properly.
    fn is_read_inexactly(&self, base: &Node<'a>, element: &Node<'a>) -> bool {
        let is_indexable = |id: VariableId| match self.module[id].storage {
            Storage::Uniform | Storage::BlockMember(..) => true,
            // A constant array that is not made of literals is only a row of registers.
            Storage::Const if self.has_infinities => false,
            _ => self.module[id].ty.is_array(),
        };
        let has_others = self.module.types.length(base.ty()) > 1;
        has_others && !element.ty().is_integer() && !base.root_variable().is_some_and(is_indexable)
    }

    #[inline]
    fn binary(
        &mut self,
        printer: &mut Printer<'a>,
        op: BinaryOp,
        [left, right]: &[Node<'a>; 2],
        is_assignment: bool,
    ) -> Option<Flow> {
        use BinaryOp::*;
        let plain = operator_form(Some(op), is_assignment);
        let arena = self.module.arena;
        let wrapping_right = |name: &str| Form {
            last_operand: ASSIGNMENT,
            last_separator: arena.text(&[plain.separator, name, "("].concat()),
            close: ")",
            ..plain
        };
        match op {
            MatrixProduct => {
                call(printer, "mul", 2);
                return Some(Flow::RightToLeft);
            }
            Equal | NotEqual if !left.ty().is_scalar() => {
                printer.open(Form { precedence: POSTFIX, close: ")", ..plain }, 2);
                printer.push(if op == Equal { "all(" } else { "any(" });
            }
            Xor => printer.open(operator_form(Some(NotEqual), false), 2),
            // FXC refuses to divide an integer by what it can prove to be zero (X4010), where GLSL only leaves the value
            // undefined. It cannot see through a driver constant.
            Divide | Remainder
                if right.ty().is_integer()
                    && !matches!(right.kind(), Kind::Constant(values) if values.iter().all(|it| it.is_true())) =>
            {
                self.needs_zero = true;
                let last_separator = arena.text(&[plain.separator, "("].concat());
                let close = if right.ty().is_of(ScalarKind::Uint) { " | uint(zero))" } else { " | zero)" };
                printer.open(Form { last_operand: BitOr.precedence(), last_separator, close, ..plain }, 2);
            }
            // An unsigned count would make the whole shift unsigned, and a bare literal takes the count's type.
            ShiftLeft | ShiftRight => {
                let count = right.ty().with_scalar(left.ty().scalar_kind()?);
                let form = if count == right.ty() { plain } else { wrapping_right(numeric_name(count)) };
                if left.as_scalar().is_none() || left.ty() != Ty::INT {
                    printer.open(form, 2);
                } else {
                    printer.open(Form { last_separator: arena.text(&[")", form.last_separator].concat()), ..form }, 2);
                    printer.push("int(");
                }
            }
            _ => return None,
        }
        Some(Flow::Children)
    }

    /// The arguments that stand for a sampler: its texture, and its state if it has one.
    #[inline(never)]
    fn sampler(&mut self, out: &mut String, sampler: &Node<'a>) {
        self.texture(out, sampler);
        if sampler.ty().as_sampler().and_then(textures::state_type).is_some() {
            out.push_str(", ");
            self.sampler_state(out, sampler);
        }
    }

    /// The register of a uniform's sampler; none for a parameter.
    fn register(&self, sampler: &Node<'a>) -> Option<(u32, &'a str)> {
        let id = sampler.root_variable().filter(|&id| self.module[id].storage == Storage::Uniform)?;
        let register = u64::from(self.first_samplers[id.index()]) + sampler_number(&self.module.types, sampler);
        Some((u32::try_from(register).unwrap_or(u32::MAX), self.module.text(self.module[id].name)))
    }

    fn texture(&mut self, out: &mut String, sampler: &Node<'a>) {
        match self.register(sampler) {
            Some((register, name)) => push_resource_name(out, "tex", register, name),
            None => sampler.root_variable().into_iter().for_each(|id| self.variable(out, id)),
        }
    }

    fn sampler_state(&mut self, out: &mut String, sampler: &Node<'a>) {
        match self.register(sampler) {
            Some((register, name)) => push_resource_name(out, "smp", register, name),
            None => sampler.root_variable().into_iter().for_each(|id| self.name(out, Class::SamplerState, id)),
        }
    }
}

fn is_interpolant(cx: &Cx<'_, '_>) -> bool {
    cx.position() == 0 && matches!(cx.parent().map(Node::kind), Some(Kind::Builtin(op, _)) if op.interpolates())
}

/// Opens a call of `name`.
pub(super) fn call<'a>(printer: &mut Printer<'a>, name: &str, arguments: usize) -> Flow {
    printer.open(Form::CALL, arguments);
    printer.push(name);
    printer.push("(");
    Flow::Children
}
