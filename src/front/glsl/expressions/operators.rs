//! Operators (ESSL 3.00 §5.7 to §5.9).

use crate::config::Spec;
use crate::diagnostic::{Code, Diagnostic};
use crate::front::glsl::{Builder, invalid};
use crate::tree::{BinaryOp, Kind, Node, ScalarKind, Span, Ty, UnaryOp};

impl<'a> Builder<'a, '_> {
    pub(super) fn unary(&mut self, op: UnaryOp, operand: Node<'a>, at: u32) -> Node<'a> {
        let (operator, ty) = (Span::token(at), operand.ty());
        let span = if op.is_postfix() { operand.span().to(operator) } else { operator.to(operand.span()) };
        if ty.is_error() || op == UnaryOp::BitNot && !self.require_300(operator, "the operator `~`") {
            return invalid(span);
        }
        if !op.accepts(ty) {
            let error = Diagnostic::error(
                Code::BadOperands,
                span,
                format!("`{}` cannot be applied to {}", op.symbol(), self.quoted(ty)),
            );
            let is_vector_not = op == UnaryOp::Not && ty.is_of(ScalarKind::Bool);
            return self.refuse(span, error.maybe_help(is_vector_not.then(|| "use `not(…)`".into())));
        }
        if op.step().is_some() && !self.check_assignable(&operand) {
            return invalid(span);
        }
        self.module.unary(op, operand).at(span)
    }

    #[inline]
    pub(super) fn binary(&mut self, op: BinaryOp, left: Node<'a>, right: Node<'a>, at: u32) -> Node<'a> {
        let span = left.span().to(right.span());
        let Some(op) = self.check_operands(op, &left, &right, at) else { return invalid(span) };
        // Only in ESSL 1.00 is a sequence of constants a constant (ESSL 3.00 §12.43).
        if op == BinaryOp::Comma && !self.is_300() && left.is_constant() && right.is_constant() {
            return right.at(span);
        }
        let node = self.module.binary(op, left, right);
        if self.module.folding_budget.is_none() && left.is_constant() && right.is_constant() && !node.is_constant() {
            let error = Diagnostic::error(Code::TooMuchFolding, span, "the shader compares too many large constants");
            return self.refuse(span, error.limit("MaxConstantFolding", self.config.limits.max_constant_folding));
        }
        node
    }

    /// What the operator means between these operands, if they suit it.
    #[inline]
    fn check_operands(&mut self, op: BinaryOp, left: &Node<'a>, right: &Node<'a>, at: u32) -> Option<BinaryOp> {
        use BinaryOp::*;
        if left.ty().is_error() || right.ty().is_error() {
            return None;
        }
        let op = match op {
            Multiply => BinaryOp::product(left.ty(), right.ty()),
            Remainder | ShiftLeft | ShiftRight | BitAnd | BitXor | BitOr if !self.is_300() => {
                self.refuse_reserved_operator(op, at);
                return None;
            }
            Comma if !self.check_selectable(left, ",") || !self.check_selectable(right, ",") => return None,
            Equal | NotEqual if !self.check_whole_array_use(left.ty(), Span::token(at)) => return None,
            _ => op,
        };
        if op.result(left.ty(), right.ty()).is_none() {
            self.report_operands(op, left, right, at);
            return None;
        }
        if self.config.lints {
            self.lint_operands(op, left, right);
        }
        if matches!(op, Divide | Remainder) && right.ty().is_integer() && has_zero(right) {
            self.sink.report(Diagnostic::warning(
                Code::DivisionByZero,
                right.span(),
                "dividing an integer by zero gives no defined value",
            ));
        }
        Some(op)
    }

    #[cold]
    fn refuse_reserved_operator(&mut self, op: BinaryOp, at: u32) {
        let error = Diagnostic::error(
            Code::NeedsEssl300,
            Span::token(at),
            format!("ESSL 1.00 does not have the operator `{}`", self.text(at)),
        );
        self.sink.report(error.help(match op {
            BinaryOp::Remainder => "use `mod` on floats, or start the shader with `#version 300 es`",
            _ => "start the shader with `#version 300 es`, in a WebGL 2 context",
        }));
    }

    #[cold]
    fn report_operands(&mut self, op: BinaryOp, left: &Node<'a>, right: &Node<'a>, at: u32) {
        let (a, b) = (left.ty(), right.ty());
        let message = format!("`{}` cannot be applied to {} and {}", self.text(at), self.quoted(a), self.quoted(b));
        let converted = |node: &Node<'a>, other: Ty| {
            Some(node.ty().with_scalar(other.scalar_kind().filter(|_| node.ty().is_numeric())?))
        };
        let for_right =
            converted(right, a).filter(|&ty| op.result(a, ty).is_some()).and_then(|ty| self.conversion(right, ty));
        let for_left =
            converted(left, b).filter(|&ty| op.result(ty, b).is_some()).and_then(|ty| self.conversion(left, ty));
        let help = match op {
            BinaryOp::Remainder if a.is_of(ScalarKind::Float) => Some("for floats, use `mod(x, y)`".to_owned()),
            BinaryOp::Less | BinaryOp::Greater | BinaryOp::LessEqual | BinaryOp::GreaterEqual if a.is_vector() => {
                Some("compare vectors with `lessThan`, `greaterThan` and their like".to_owned())
            }
            // Converting towards the float loses nothing.
            _ if b.is_of(ScalarKind::Float) && !right.is_constant() || left.is_constant() && a.is_integer() => {
                for_left.or(for_right)
            }
            _ => for_right.or(for_left),
        };
        let error = Diagnostic::error(Code::BadOperands, Span::token(at), message);
        self.sink.report(
            error
                .label(left.span(), self.module.type_name(a))
                .label(right.span(), self.module.type_name(b))
                .maybe_help(help),
        );
    }

    pub(super) fn assignment(&mut self, op: Option<BinaryOp>, target: Node<'a>, value: Node<'a>, at: u32) -> Node<'a> {
        let span = target.span().to(value.span());
        if !self.check_assignable(&target) || !self.check_whole_array_use(target.ty(), Span::token(at)) {
            return invalid(span);
        }
        let Some(op) = op else {
            return if self.expect_type(&value, target.ty()) {
                self.module.assign(target, value)
            } else {
                invalid(span)
            };
        };
        let Some(op) = self.check_operands(op, &target, &value, at) else { return invalid(span) };
        if let Some(result) = op.result(target.ty(), value.ty()).filter(|&result| result != target.ty()) {
            let message = format!(
                "`{}` gives {}, which does not fit in {}",
                self.text(at),
                self.quoted(result),
                self.quoted(target.ty())
            );
            return self.refuse(span, Diagnostic::error(Code::BadOperands, span, message));
        }
        self.module.update(Some(op), target, value)
    }

    pub(super) fn ternary(&mut self, condition: Node<'a>, yes: Node<'a>, no: Node<'a>, at: u32) -> Node<'a> {
        let span = condition.span().to(no.span());
        let is_valid = self.expect_condition(&condition) & self.expect_type(&no, yes.ty());
        if !is_valid || !self.check_whole_array_use(yes.ty(), Span::token(at)) || !self.check_selectable(&yes, "?:") {
            return invalid(span);
        }
        if yes.ty().is_struct() {
            self.warn_of_chromium(Span::token(at), "`?:` on structs", "use `if`");
        }
        self.module.ternary(condition, yes, no)
    }

    /// Whether `,` and `?:` can take the operand (ESSL 3.00 §4.1.7, WebGL 2.0 §6.26).
    fn check_selectable(&mut self, operand: &Node<'a>, operator: &str) -> bool {
        let ty = operand.ty();
        let is_refused_by_webgl =
            self.config.spec == Spec::WebGl2 && (ty == Ty::VOID || self.module.types.has_array(ty));
        let is_allowed = !ty.is_opaque() && !is_refused_by_webgl && !self.is_whole_block(operand);
        if !is_allowed {
            self.sink.error(
                Code::BadOperands,
                operand.span(),
                format!("`{operator}` cannot be applied to {}", self.quoted(ty)),
            );
        }
        is_allowed
    }

    /// ESSL 1.00 §5.7: an array can only be indexed or passed, and so can a struct that holds one.
    #[inline]
    pub(in crate::front::glsl) fn check_whole_array_use(&mut self, ty: Ty, at: Span) -> bool {
        !ty.is_aggregate()
            || !self.module.types.has_array(ty)
            || self.require_300(at, "operations on whole arrays, or on structs that hold them")
    }
}

fn has_zero(node: &Node<'_>) -> bool {
    matches!(node.kind(), Kind::Constant(values) if values.iter().any(|value| !value.is_true()))
}
