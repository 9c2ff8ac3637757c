//! Operators. All of them work component by component, `*` and `==` too.

use super::promotion::{arithmetic, common_kind, common_shape};
use crate::diagnostic::{Code, Diagnostic};
use crate::front::hlsl::{Builder, invalid};

use crate::tree::{BinaryOp, Kind, Node, ScalarKind, Span, Ty, UnaryOp};

/// Whether the tree's own folding, which knows GLSL's four kinds of scalar, applies.
fn can_fold(node: &Node<'_>) -> bool {
    matches!(node.kind(), Kind::Constant(_)) && node.ty().scalar_kind().is_some_and(|kind| kind == kind.carrier())
}

/// The type in which the operands meet, and the type of the result.
fn binary_types(op: BinaryOp, left: &Node<'_>, right: &Node<'_>) -> Result<(Ty, Ty), &'static str> {
    use BinaryOp::*;
    let (Some(left_kind), true) = (left.ty().scalar_kind(), right.ty().is_numeric()) else {
        return Err("it takes only scalars, vectors and matrices");
    };
    let shape = common_shape(left.ty(), right.ty()).ok_or("neither shape converts to the other")?;
    let common = common_kind([left, right].into_iter());
    let kind = match op {
        Xor => return Err("HLSL has no such operator: write `!=`"),
        ShiftLeft | ShiftRight | BitAnd | BitXor | BitOr if !arithmetic(common).is_integer() => {
            return Err("it takes only integers");
        }
        ShiftLeft | ShiftRight => arithmetic(left_kind),
        And | Or => ScalarKind::Bool,
        _ => arithmetic(common),
    };
    let compares = matches!(op, Less | Greater | LessEqual | GreaterEqual | Equal | NotEqual);
    Ok((shape.with_scalar(kind), shape.with_scalar(if compares { ScalarKind::Bool } else { kind })))
}

impl<'a> Builder<'a, '_> {
    pub(super) fn unary(&mut self, op: UnaryOp, operand: Node<'a>, at: u32) -> Node<'a> {
        let span =
            if op.is_postfix() { operand.span().to(Span::token(at)) } else { Span::token(at).to(operand.span()) };
        let kind = match (op, operand.ty().scalar_kind()) {
            _ if operand.ty().is_error() => return invalid(span),
            (UnaryOp::Not, Some(_)) => Some(ScalarKind::Bool),
            (UnaryOp::BitNot, kind) => kind.map(arithmetic).filter(|kind| kind.is_integer()),
            (UnaryOp::Plus | UnaryOp::Negate, kind) => kind.map(arithmetic),
            (_, kind) => kind.filter(|&kind| kind != ScalarKind::Bool),
        };
        let Some(kind) = kind else {
            return self.refuse(
                Code::BadOperands,
                span,
                format!("`{}` cannot be applied to {}", op.symbol(), self.quoted(operand.ty())),
            );
        };
        if op.step().is_some() && !self.check_assignable(&operand) {
            return invalid(span);
        }
        let operand = self.converted(operand, operand.ty().with_scalar(kind));
        match can_fold(&operand) {
            true => self.module.unary(op, operand).at(span),
            false => Node::new(Kind::Unary(op, self.module.arena.node(operand)), operand.ty()).at(span),
        }
    }

    pub(super) fn binary(&mut self, op: BinaryOp, left: Node<'a>, right: Node<'a>, at: u32) -> Node<'a> {
        let span = left.span().to(right.span());
        if let Some(call) = self.operator_call(self.text(at), left, &[right], at, span) {
            return call;
        }
        if op == BinaryOp::Comma {
            return Node::new(Kind::Binary(op, self.module.arena.array([left, right])), right.ty());
        }
        let Some((operand, result)) = self.check_operands(op, &left, &right, at) else { return invalid(span) };
        if matches!(op, BinaryOp::And | BinaryOp::Or) {
            self.check_scalar_logic(operand, at, if op == BinaryOp::And { "and(a, b)" } else { "or(a, b)" });
        }
        let (left, right) = (self.coerce(left, operand), self.coerce(right, operand));
        match can_fold(&left) && can_fold(&right) && op.result(operand, operand) == Some(result) {
            true => self.module.binary(op, left, right).at(span),
            false => Node::new(Kind::Binary(op, self.module.arena.array([left, right])), result),
        }
    }

    fn check_operands(&mut self, op: BinaryOp, left: &Node<'a>, right: &Node<'a>, at: u32) -> Option<(Ty, Ty)> {
        if left.ty().is_error() || right.ty().is_error() {
            return None;
        }
        let types = binary_types(op, left, right).inspect_err(|reason| {
            let (a, b) = (self.quoted(left.ty()), self.quoted(right.ty()));
            let error = Diagnostic::error(
                Code::BadOperands,
                Span::token(at),
                format!("`{}` cannot be applied to {a} and {b}", self.text(at)),
            );
            let is_product = op == BinaryOp::Multiply && (left.ty().is_matrix() || right.ty().is_matrix());
            let help = is_product.then(|| "the matrix product is `mul(a, b)`".to_owned());
            self.sink.report(error.label(left.span(), a).label(right.span(), b).note(*reason).maybe_help(help));
        });
        let (operand, _) = types.ok()?;
        let is_division = matches!(op, BinaryOp::Divide | BinaryOp::Remainder) && operand.is_integer();
        if is_division && right.as_scalar().is_some_and(|divisor| !divisor.is_true()) {
            self.sink.report(Diagnostic::warning(Code::DivisionByZero, right.span(), "division by zero"));
        }
        types.ok()
    }

    fn check_scalar_logic(&mut self, ty: Ty, at: u32, replacement: &str) {
        if ty.components() > 1 && self.options.is_hlsl_2021() {
            let message = format!("in HLSL 2021, `{}` takes only a scalar condition", self.text(at));
            // A shared header may be older than the shader, and is no reason to refuse it unless the version is known.
            let is_lenient = self.options.chosen_version.is_none() && self.module.locate(Span::token(at)).is_included();
            let fault = if is_lenient { Diagnostic::warning } else { Diagnostic::error };
            let error = fault(Code::BadOperands, Span::token(at), message);
            self.sink.report(error.help(format!("write `{replacement}`, or choose HLSL 2018 with `-HV 2018`")));
        }
    }

    pub(super) fn assignment(&mut self, op: Option<BinaryOp>, target: Node<'a>, value: Node<'a>, at: u32) -> Node<'a> {
        let span = target.span().to(value.span());
        if target.ty().is_error() || !self.check_assignable(&target) {
            return invalid(span);
        }
        let wanted = match op.map(|op| self.check_operands(op, &target, &value, at)) {
            None => target.ty(),
            Some(Some((operand, _))) => operand.scalar_kind().map_or(operand, |kind| target.ty().with_scalar(kind)),
            Some(None) => return invalid(span),
        };
        let value = self.coerce(value, wanted);
        self.module.update(op, target, value).at(span)
    }

    pub(super) fn ternary(&mut self, condition: Node<'a>, yes: Node<'a>, no: Node<'a>, at: u32) -> Node<'a> {
        let span = condition.span().to(no.span());
        if [condition, yes, no].iter().any(|part| part.ty().is_error()) {
            return invalid(span);
        }
        let is_scalar = condition.ty().components() == 1;
        let ty = match yes.ty().is_numeric() && no.ty().is_numeric() {
            true => common_shape(yes.ty(), no.ty())
                .and_then(|shape| if is_scalar { Some(shape) } else { common_shape(shape, condition.ty()) })
                .map(|shape| shape.with_scalar(common_kind([&yes, &no].into_iter()))),
            false => (yes.ty() == no.ty() && is_scalar).then_some(yes.ty()),
        };
        let Some(ty) = ty else {
            let (a, b) = (self.quoted(yes.ty()), self.quoted(no.ty()));
            let message = format!("`?:` cannot choose between {a} and {b} by {}", self.quoted(condition.ty()));
            let error = Diagnostic::error(Code::TypeMismatch, Span::token(at), message);
            self.sink.report(error.label(yes.span(), a).label(no.span(), b));
            return invalid(span);
        };
        self.check_scalar_logic(condition.ty(), at, "select(condition, a, b)");
        let condition = self.coerce(condition, if is_scalar { Ty::BOOL } else { ty.with_scalar(ScalarKind::Bool) });
        let (yes, no) = (self.coerce(yes, ty), self.coerce(no, ty));
        self.module.ternary(condition, yes, no).at(span)
    }
}
