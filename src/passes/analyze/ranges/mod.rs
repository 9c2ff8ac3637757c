//! Interval analysis: which values an index can have.
//!
//! A variable's range is the union of all that is ever assigned to it, so it holds wherever the variable is read and
//! whichever way the branches go. Each variable is worked out once, when an index first needs it. A result that might
//! overflow counts as unknown.
//!
//! ```glsl
//! for (int i = 0; i < 4; i++) { int k = 2 * i + 1; … }   // i is 0 to 3, and k is 1 to 7
//! ```

mod definitions;
mod interval;

use foldhash::HashMap;

use super::CountedLoop;
use crate::config::Version;
use crate::tree::{BinaryOp, Builtin, Kind, Module, Node, Precision, Ty, UnaryOp, VariableId};
use definitions::{Definition, Definitions, is_integer_scalar};
pub(crate) use interval::Interval;

/// How many operators and variables the analysis looks through. This bounds its recursion.
const DEEPEST_SEARCH: u32 = 24;

/// What becomes of integer arithmetic once it has been translated.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Arithmetic {
    /// It runs as it is written, in 32 bits that wrap.
    Exact,
    /// It may have only the bits that its precision promises.
    ByPrecision,
    /// It has 32 bits, but passes through an optimiser that misjudges overflow, and may then delete a mask or a clamp.
    /// So nothing is known of a value that comes from an unknown one.
    Optimized,
}

pub(crate) struct Ranges<'a> {
    arithmetic: Arithmetic,
    /// Of the variables that have not been worked out yet.
    definitions: Definitions<'a>,
    known: HashMap<VariableId, Interval>,
    depth: u32,
}

impl<'a> Ranges<'a> {
    /// Expects a variable without an initialiser to be zeroed later, and no jump past a declaration.
    pub fn new(module: &Module<'a>, arithmetic: Arithmetic) -> Ranges<'a> {
        Ranges { arithmetic, definitions: definitions::find(module), known: HashMap::default(), depth: 0 }
    }

    /// The range of an `int` or `uint` that is, or flows into, an index.
    pub fn of(&mut self, module: &Module<'a>, node: &Node<'a>) -> Option<Interval> {
        if let Some(value) = node.as_scalar() {
            return Some(Interval::point(value.to_i64()));
        }
        self.depth += 1;
        let computed = if self.depth > DEEPEST_SEARCH { None } else { self.compute(module, node) };
        self.depth -= 1;
        let representable = self.representable(module, node.ty(), node.precision());
        // A literal takes the precision of the operation, which may cut it short.
        let mut literals = node.children().iter().filter_map(Node::as_scalar);
        let has_exact_operands = literals.all(|value| Interval::point(value.to_i64()).is_within(representable));
        let any_value = (self.arithmetic != Arithmetic::Optimized).then(|| with_bits(node.ty(), 32));
        computed.filter(|range| has_exact_operands && range.is_within(representable)).or(any_value)
    }

    /// The range if nothing overflows.
    fn compute(&mut self, module: &Module<'a>, node: &Node<'a>) -> Option<Interval> {
        let bits = self.bits(module, node.precision());
        let mut of = |operand| self.of(module, operand);
        match node.kind() {
            Kind::Variable(id) => self.of_variable(module, id),
            Kind::Unary(UnaryOp::Plus, operand) | Kind::Binary(BinaryOp::Comma, [_, operand]) => of(operand),
            Kind::Unary(UnaryOp::Negate, operand) => Some(of(operand)?.negated()),
            Kind::Binary(op, [left, right]) => of(left)?.binary(op, of(right)?, bits),
            Kind::Ternary([_, yes, no]) => Some(of(yes)?.union(of(no)?)),
            Kind::Construct([operand]) if operand.ty() == Ty::BOOL => Some(Interval::new(0, 1)),
            Kind::Construct([operand]) if is_integer_scalar(operand.ty()) => of(operand),
            Kind::Builtin(Builtin::Abs, [operand]) => Some(of(operand)?.abs()),
            Kind::Builtin(Builtin::Min, [left, right]) => Some(of(left)?.min(of(right)?)),
            Kind::Builtin(Builtin::Max, [left, right]) => Some(of(left)?.max(of(right)?)),
            Kind::Builtin(Builtin::Clamp, [value, low, high]) => {
                let (value, low, high) = (of(value)?, of(low)?, of(high)?);
                // It is undefined if the bounds cross.
                (low.most <= high.least).then(|| value.max(low).min(high))
            }
            _ => None,
        }
    }

    fn of_variable(&mut self, module: &Module<'a>, id: VariableId) -> Option<Interval> {
        // Taken out first, so that a variable whose value depends on itself finds nothing known.
        let Some(definitions) = self.definitions.remove(&id) else { return self.known.get(&id).copied() };
        let mut range: Option<Interval> = None;
        for &definition in &definitions {
            let assigned = match definition {
                Definition::Zero => Interval::point(0),
                Definition::Value(value) => self.of(module, value)?,
                Definition::Loop(header) if definitions.len() == 1 => self.of_loop_index(module, header)?,
                Definition::Loop(_) | Definition::Unknown => return None,
            };
            range = Some(range.map_or(assigned, |so_far| so_far.union(assigned)));
        }
        self.known.insert(id, range?);
        range
    }

    /// The values that the body sees, if only the step writes the index.
    fn of_loop_index(&mut self, module: &Module<'a>, header: CountedLoop<'a>) -> Option<Interval> {
        let (start, bound) = (self.of(module, header.start)?, self.of(module, header.bound)?);
        let step = header.step as i64;
        let last = match (header.comparison, step.signum()) {
            (BinaryOp::Less, 1) => bound.most - 1,
            (BinaryOp::LessEqual, 1) => bound.most,
            (BinaryOp::Greater, -1) => bound.least + 1,
            (BinaryOp::GreaterEqual, -1) => bound.least,
            (BinaryOp::NotEqual, _) => start.least + (header.iterations()? as i64 - 1) * step,
            _ => return None,
        };
        // Past the last iteration the index is stepped once more, and must not wrap then.
        let index = &module[header.index];
        let reached = start.union(bound).union(Interval::point(last + step));
        let representable = self.representable(module, index.ty, index.precision);
        if !reached.is_within(representable) || step.abs() > representable.most {
            return None;
        }
        Some(match step.signum() {
            1 => Interval::new(start.least, last.max(start.least)),
            _ => Interval::new(last.min(start.most), start.most),
        })
    }

    /// The bits that an integer is sure to have, with its sign (ESSL 1.00 §4.5.2, ESSL 3.00 §4.5.1).
    fn bits(&self, module: &Module<'a>, precision: Precision) -> u32 {
        match (precision, module.version) {
            _ if self.arithmetic != Arithmetic::ByPrecision => 32,
            (Precision::None | Precision::Low, _) => 8,
            (Precision::Medium, Some(Version::Es100) | None) => 11,
            (Precision::High, Some(Version::Es100) | None) => 17,
            (Precision::Medium, Some(Version::Es300)) => 16,
            (Precision::High, Some(Version::Es300)) => 32,
        }
    }

    fn representable(&self, module: &Module<'a>, ty: Ty, precision: Precision) -> Interval {
        with_bits(ty, self.bits(module, precision))
    }
}

fn with_bits(ty: Ty, bits: u32) -> Interval {
    let half = 1 << (bits - 1);
    if ty == Ty::UINT { Interval::new(0, 2 * half - 1) } else { Interval::new(-half, half - 1) }
}
