//! Warns authors of constant arguments for which GLSL leaves a result undefined (ESSL 3.00 §5.9 and §8.1 to §8.3).

use crate::diagnostic::{Code, Diagnostic};
use crate::front::glsl::Builder;
use crate::tree::{BinaryOp, Builtin, Kind, Node, Span};

/// A constant's components, or its only one over and over. Any other node has none.
fn values<'a>(node: &Node<'a>) -> impl Iterator<Item = f32> + use<'a> {
    let constants = if let Kind::Constant(constants) = node.kind() { constants } else { &[] };
    constants.iter().cycle().take(16).map(|it| it.to_f32())
}

fn any(node: &Node<'_>, holds: fn(f32) -> bool) -> bool {
    values(node).any(holds)
}

fn any_pair(a: &Node<'_>, b: &Node<'_>, holds: fn(f32, f32) -> bool) -> bool {
    values(a).zip(values(b)).any(|(a, b)| holds(a, b))
}

/// When the result is undefined, and what to do.
fn fault_of_call(op: Builtin, arguments: &[Node<'_>]) -> Option<(&'static str, &'static str)> {
    use Builtin::*;
    const IN_RANGE: &str = "give it an argument in its domain";
    Some(match (op, arguments) {
        (Pow, [x, _]) if any(x, |x| x < 0.0) => {
            ("a negative base", "raise `abs` of the base, and choose the sign yourself")
        }
        (Pow, [x, y]) if any_pair(x, y, |x, y| x == 0.0 && y <= 0.0) => {
            ("a zero base with an exponent that is not positive", "write the value that you mean")
        }
        (Sqrt, [x]) if any(x, |x| x < 0.0) => ("a negative argument", IN_RANGE),
        (InverseSqrt | Log | Log2, [x]) if any(x, |x| x <= 0.0) => ("an argument that is not positive", IN_RANGE),
        (Asin | Acos, [x]) if any(x, |x| x.abs() > 1.0) => ("an argument beyond -1 to 1", IN_RANGE),
        (Acosh, [x]) if any(x, |x| x < 1.0) => ("an argument below 1", IN_RANGE),
        (Atanh, [x]) if any(x, |x| x.abs() >= 1.0) => ("an argument that is not between -1 and 1", IN_RANGE),
        (Atan2, [y, x]) if any_pair(y, x, |y, x| y == 0.0 && x == 0.0) => {
            ("two zeros", "write the angle that you mean")
        }
        (Mod, [_, y]) if any(y, |y| y == 0.0) => ("a divisor of zero", "divide by something else"),
        (Normalize, [x]) if x.is_constant() && !any(x, |x| x != 0.0) => ("a zero vector", "give it a direction"),
        (Clamp, [_, low, high]) if any_pair(low, high, |low, high| low > high) => {
            ("a lower bound above the upper one", "the order is `clamp(x, lower, upper)`")
        }
        (SmoothStep, [low, high, _]) if any_pair(low, high, |low, high| low > high) => {
            ("a first edge above the second", "swap the edges, and subtract the result from 1.0")
        }
        (SmoothStep, [low, high, _]) if any_pair(low, high, |low, high| low == high) => ("equal edges", "use `step`"),
        _ => return None,
    })
}

impl<'a> Builder<'a, '_> {
    #[cold]
    pub(super) fn lint_call(&mut self, op: Builtin, arguments: &[Node<'a>], span: Span) {
        if let Some((when, help)) = fault_of_call(op, arguments) {
            let message = format!("`{op}` is undefined for {when}");
            self.sink.report(Diagnostic::warning(Code::UndefinedResult, span, message).help(help));
        }
    }

    /// An integer that is divided by zero has a warning of its own, which everyone gets.
    #[cold]
    pub(super) fn lint_operands(&mut self, op: BinaryOp, left: &Node<'a>, right: &Node<'a>) {
        let (message, help) = match op {
            BinaryOp::Divide if !right.ty().is_integer() && any(right, |it| it == 0.0) => {
                ("dividing by zero need not give infinity", "for a very large value, write one, such as `1e30`")
            }
            BinaryOp::Remainder if any(left, |it| it < 0.0) || any(right, |it| it < 0.0) => {
                ("`%` is undefined for a negative operand", "make both operands positive")
            }
            BinaryOp::ShiftLeft | BinaryOp::ShiftRight if any(right, |it| !(0.0..32.0).contains(&it)) => {
                ("a shift is undefined unless it is by 0 to 31 bits", "keep the count in that range")
            }
            _ => return,
        };
        self.sink.report(Diagnostic::warning(Code::UndefinedResult, left.span().to(right.span()), message).help(help));
    }
}
