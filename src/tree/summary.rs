use std::ops::BitOr;

use super::{BinaryOp, Builtin, Kind, ScalarKind, Ty};

/// What a subtree contains. Every node carries its summary, so a pass with nothing to do ends at the root.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Has(u32);

impl Has {
    /// Something that is no constant expression.
    pub const RUNTIME_VALUE: Has = Has(1);
    /// An assignment, `++`, `--` or `out` argument. Once a pass has marked it
    /// [with an effect](super::Node::with_effect), also a call that writes a global or discards.
    pub const EFFECT: Has = Has(1 << 1);
    /// A call of a function that the shader defines.
    pub const CALL: Has = Has(1 << 2);
    /// A derivative, or a lookup that takes one.
    pub const GRADIENT: Has = Has(1 << 3);
    /// An index that is not constant.
    pub const DYNAMIC_INDEX: Has = Has(1 << 4);
    /// A sampler, or a value that holds one.
    pub const SAMPLER: Has = Has(1 << 5);
    /// A constructor or `?:` that makes an array or struct.
    pub const NEW_AGGREGATE: Has = Has(1 << 6);
    /// `&&`, `||` or `?:`.
    pub const SHORT_CIRCUIT: Has = Has(1 << 7);
    /// `,`.
    pub const COMMA: Has = Has(1 << 8);
    /// `-`, `abs` or a product with -1, on floats.
    pub const FLOAT_SIGN: Has = Has(1 << 9);
    /// A variable of a uniform block.
    pub const BLOCK_VARIABLE: Has = Has(1 << 10);
    /// A declaration.
    pub const DECLARATION: Has = Has(1 << 11);
    /// A declaration without an initialiser.
    pub const BARE_DECLARATION: Has = Has(1 << 12);
    /// An `if`, `?:`, or `mix` by booleans.
    pub const SELECTION: Has = Has(1 << 13);
    /// A loop.
    pub const LOOP: Has = Has(1 << 14);
    /// A `switch`.
    pub const SWITCH: Has = Has(1 << 15);
    /// A `break` whose loop or `switch` is outside the subtree.
    pub const BREAK: Has = Has(1 << 16);
    /// A `continue` whose loop is outside the subtree.
    pub const CONTINUE: Has = Has(1 << 17);
    /// A `return`.
    pub const RETURN: Has = Has(1 << 18);
    /// A `discard`.
    pub const DISCARD: Has = Has(1 << 19);

    /// A plugin's built-in.
    pub const PLUGIN: Has = Has(1 << 20);

    /// A constant that has a precision, because it was folded from a variable.
    pub const PRECISE_CONSTANT: Has = Has(1 << 21);
    /// An array or struct that is zero throughout.
    pub const ZERO_AGGREGATE: Has = Has(1 << 22);

    /// A declaration whose initialiser is an array or struct.
    pub const AGGREGATE_INITIALISER: Has = Has(1 << 23);
    /// An array or struct that is passed to a function, or compared.
    pub const AGGREGATE_OPERAND: Has = Has(1 << 24);

    pub(super) const NOTHING: Has = Has(0);

    /// Both summaries together.
    pub const fn or(self, other: Has) -> Has {
        Has(self.0 | other.0)
    }

    pub(super) fn intersects(self, other: Has) -> bool {
        self.0 & other.0 != 0
    }

    pub(super) fn when(self, condition: bool) -> Has {
        if condition { self } else { Has::NOTHING }
    }

    fn without(self, other: Has) -> Has {
        Has(self.0 & !other.0)
    }

    /// The summary of a node, given that of its children together.
    #[inline(always)]
    pub(super) fn of(kind: &Kind<'_>, ty: Ty, children: Has) -> Has {
        let float_sign = Has::FLOAT_SIGN.when(ty.is_of(ScalarKind::Float) && kind.sign_operand().is_some());
        let makes_aggregate = Has::NEW_AGGREGATE.when(ty.is_aggregate());
        // Constant scalars, vectors and matrices are always folded, so only an aggregate can be constant unfolded.
        let unfolded = Has::RUNTIME_VALUE.when(!ty.is_aggregate());
        let all = children | Has::SAMPLER.when(ty.is_opaque());
        let own = match *kind {
            Kind::Constant(_) => return Has::NOTHING,
            Kind::Construct([_, ..]) => return all | unfolded | makes_aggregate,
            Kind::Field(..) => return all | unfolded,
            Kind::Index([_, index]) => return all | unfolded | Has::DYNAMIC_INDEX.when(!index.is_constant()),
            Kind::For(..) | Kind::While(..) | Kind::DoWhile(..) => {
                return all.without(Has::BREAK | Has::CONTINUE) | Has::LOOP;
            }
            Kind::Switch(_) => return all.without(Has::BREAK) | Has::SWITCH,
            Kind::Builtin(Builtin::Select, _) => Has::SELECTION,
            Kind::Unary(op, _) => Has::EFFECT.when(op.step().is_some()),
            Kind::Binary(BinaryOp::And | BinaryOp::Or, _) => Has::SHORT_CIRCUIT,
            Kind::Binary(BinaryOp::Comma, _) => Has::COMMA,
            Kind::Assign(..) => Has::EFFECT,
            Kind::Ternary(_) => Has::SHORT_CIRCUIT | Has::SELECTION | makes_aggregate,
            Kind::Binary(BinaryOp::Equal | BinaryOp::NotEqual, [left, _]) => {
                Has::AGGREGATE_OPERAND.when(left.ty().is_aggregate())
            }
            Kind::Call(_, arguments) => {
                Has::CALL | Has::AGGREGATE_OPERAND.when(arguments.iter().any(|it| it.ty().is_aggregate()))
            }
            Kind::Plugin(..) => Has::PLUGIN,
            Kind::Construct([]) => Has::ZERO_AGGREGATE,
            Kind::Builtin(Builtin::Modf, _) => Has::EFFECT,
            Kind::Builtin(op, _) => Has::GRADIENT.when(op.takes_gradient()),
            Kind::Declare(_, None) => Has::DECLARATION | Has::BARE_DECLARATION,
            Kind::Declare(_, Some(value)) => {
                Has::DECLARATION | Has::AGGREGATE_INITIALISER.when(value.ty().is_aggregate())
            }
            Kind::If(..) => Has::SELECTION,
            Kind::Break => Has::BREAK,
            Kind::Continue => Has::CONTINUE,
            Kind::Return(_) => Has::RETURN,
            Kind::Discard => Has::DISCARD,
            _ => Has::NOTHING,
        };
        all | own | float_sign | Has::RUNTIME_VALUE
    }
}

impl BitOr for Has {
    type Output = Has;

    fn bitor(self, other: Has) -> Has {
        self.or(other)
    }
}
