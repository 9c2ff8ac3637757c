//! Operations whose result is at hand without them. None rests on the range of a value, so no bound is ever lost.

use super::Builder;
use crate::back::direct3d::dxbc::ir::{Alu, Lane, Modifier, Test};

impl Builder {
    pub(super) fn identity(&mut self, op: Alu, [a, b, c]: [Lane; 3]) -> Option<Lane> {
        use Alu::*;
        let (a, b) = if op.commutes() && a.is_literal() { (b, a) } else { (a, b) };
        match op {
            Select => self.known_choice(a, b, c),
            Add | IntAdd | IntSubtract | Or | Xor | ShiftLeft | IntShiftRight | UintShiftRight if b.is_zero() => {
                Some(a)
            }
            // GLSL need not carry infinities and NaNs through arithmetic, and FXC does not.
            Multiply | IntMultiply | And if b.is_zero() => Some(Lane::ZERO),
            Multiply | Divide if b == Lane::ONE => Some(a),
            Multiply | Divide if b == Lane::MINUS_ONE => Some(a.modified(Modifier::NEGATE)),
            IntMultiply | UintDivide if self.program.bits(b) == Some(1) => Some(a),
            And if b == Lane::TRUE => Some(a),
            Or if b == Lane::TRUE => Some(b),
            And | Or | Min | Max | IntMin | IntMax | UintMin | UintMax if a == b => Some(a),
            Not | IntNegate => self.program.operands_of(op, a).map(|[operand, ..]| operand),
            Saturate | RoundDown | RoundUp | RoundToEven | RoundToZero => self.program.operands_of(op, a).map(|_| a),
            _ => None,
        }
    }

    fn known_choice(&self, condition: Lane, yes: Lane, no: Lane) -> Option<Lane> {
        match self.program.bits(condition) {
            Some(0) => Some(no),
            Some(_) => Some(yes),
            None if yes == no || no == Lane::UNWRITTEN => Some(yes),
            None => (yes == Lane::UNWRITTEN).then_some(no),
        }
    }

    /// What to test, and how, to learn whether the boolean `holds` is true. It need not be a boolean itself.
    pub(super) fn condition(&self, mut holds: Lane) -> (Lane, Test) {
        let mut test = Test::NonZero;
        if let Some([operand, ..]) = self.program.operands_of(Alu::Not, holds) {
            (holds, test) = (operand, Test::Zero);
        }
        for (comparison, test) in [(Alu::IntNotEqual, test), (Alu::IntEqual, !test)] {
            if let Some([operand, Lane::ZERO, _]) = self.program.operands_of(comparison, holds) {
                return (operand, test);
            }
        }
        (holds, test)
    }
}
