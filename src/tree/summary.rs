use super::{BinaryOp, Builtin, Kind, ScalarKind, Ty};

bitflags::bitflags! {
    /// What a subtree contains. Every node carries its summary, so a pass with nothing to do ends at the root.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Has: u32 {
        /// Something that is no constant expression.
        const RUNTIME_VALUE = 1;
        /// An assignment, `++`, `--` or `out` argument. Once a pass has marked it
        /// [with an effect](super::Node::with_effect), also a call that writes a global or discards.
        const EFFECT = 1 << 1;
        /// A compound assignment, `++` or `--`.
        const UPDATE = 1 << 25;
        /// A call of a function that the shader defines.
        const CALL = 1 << 2;
        /// A derivative, or a lookup that takes one.
        const GRADIENT = 1 << 3;
        /// An index that is not constant.
        const DYNAMIC_INDEX = 1 << 4;
        /// A sampler, or a value that holds one.
        const SAMPLER = 1 << 5;
        /// A constructor or `?:` that makes an array or struct.
        const NEW_AGGREGATE = 1 << 6;
        /// `&&`, `||` or `?:`.
        const SHORT_CIRCUIT = 1 << 7;
        /// `,`.
        const COMMA = 1 << 8;
        /// `&`, `%` or `>>`, which can keep only some of an integer's bits.
        const BIT_MASK = 1 << 9;
        /// A variable of a uniform block.
        const BLOCK_VARIABLE = 1 << 10;
        /// An output, or a global variable that can be written.
        const WRITABLE_GLOBAL = 1 << 28;
        /// A declaration.
        const DECLARATION = 1 << 11;
        /// A declaration without an initialiser.
        const BARE_DECLARATION = 1 << 12;
        /// An `if`, `?:`, or `mix` by booleans.
        const SELECTION = 1 << 13;
        /// A loop.
        const LOOP = 1 << 14;
        /// A `switch`.
        const SWITCH = 1 << 15;
        /// A `break` whose loop or `switch` is outside the subtree.
        const BREAK = 1 << 16;
        /// A `continue` whose loop is outside the subtree.
        const CONTINUE = 1 << 17;
        /// A `return`.
        const RETURN = 1 << 18;
        /// A `discard`.
        const DISCARD = 1 << 19;
        /// A plugin's built-in.
        const PLUGIN = 1 << 20;
        /// A constant that has a precision, because it was folded from a variable.
        const PRECISE_CONSTANT = 1 << 21;
        /// An array or struct that is zero throughout.
        const ZERO_AGGREGATE = 1 << 22;
        /// A declaration whose initialiser is an array or struct.
        const AGGREGATE_INITIALISER = 1 << 23;
        /// An array or struct that is passed to a function, or compared.
        const AGGREGATE_OPERAND = 1 << 24;
        /// A call of a built-in function.
        const BUILTIN = 1 << 29;
        /// A constructor that makes a matrix of one argument, or ends with a matrix.
        const MATRIX_CONVERSION = 1 << 30;
        /// A test of floats for equality, NaN or infinity.
        const FLOAT_TEST = 1 << 31;
    }
}

impl Has {
    /// Both summaries together: `|` for constants.
    pub const fn or(self, other: Has) -> Has {
        self.union(other)
    }

    pub(super) fn when(self, condition: bool) -> Has {
        if condition { self } else { Has::empty() }
    }

    fn of_builtin(op: Builtin) -> Has {
        match op {
            Builtin::Select => Has::SELECTION,
            Builtin::Modf => Has::EFFECT,
            Builtin::Equal | Builtin::NotEqual | Builtin::IsNan | Builtin::IsInf => Has::FLOAT_TEST,
            _ => Has::GRADIENT.when(op.takes_gradient()),
        }
    }

    /// The summary of a node, given that of its children together.
    #[inline(always)]
    pub(super) fn of(kind: &Kind<'_>, ty: Ty, children: Has) -> Has {
        let makes_aggregate = Has::NEW_AGGREGATE.when(ty.is_aggregate());
        // Constant scalars, vectors and matrices are always folded, so only an aggregate can be constant unfolded.
        let unfolded = Has::RUNTIME_VALUE.when(!ty.is_aggregate());
        let all = children | Has::SAMPLER.when(ty.is_opaque());
        let own = match *kind {
            Kind::Constant(_) => return Has::empty(),
            Kind::Construct([others @ .., last]) => {
                let converts = last.ty().is_matrix() || ty.is_matrix() && others.is_empty();
                return all | unfolded | makes_aggregate | Has::MATRIX_CONVERSION.when(converts);
            }
            Kind::Field(..) => return all | unfolded,
            Kind::Index([_, index]) => return all | unfolded | Has::DYNAMIC_INDEX.when(!index.is_constant()),
            Kind::For(..) | Kind::While(..) | Kind::DoWhile(..) => {
                return all.difference(Has::BREAK | Has::CONTINUE) | Has::LOOP;
            }
            Kind::Switch(_) => return all.difference(Has::BREAK) | Has::SWITCH,
            Kind::Builtin(op, _) => Has::BUILTIN | Has::of_builtin(op),
            Kind::Unary(op, _) => Has::EFFECT.or(Has::UPDATE).when(op.step().is_some()),
            Kind::Binary(BinaryOp::And | BinaryOp::Or, _) => Has::SHORT_CIRCUIT,
            Kind::Binary(BinaryOp::Comma, _) => Has::COMMA,
            Kind::Binary(BinaryOp::BitAnd | BinaryOp::Remainder | BinaryOp::ShiftRight, _) => Has::BIT_MASK,
            Kind::Assign(Some(BinaryOp::BitAnd | BinaryOp::Remainder | BinaryOp::ShiftRight), _) => {
                Has::EFFECT | Has::UPDATE | Has::BIT_MASK
            }
            Kind::Assign(op, _) => Has::EFFECT | Has::UPDATE.when(op.is_some()),
            Kind::Ternary(_) => Has::SHORT_CIRCUIT | Has::SELECTION | makes_aggregate,
            Kind::Binary(BinaryOp::Equal | BinaryOp::NotEqual, [left, _]) => {
                Has::AGGREGATE_OPERAND.when(left.ty().is_aggregate())
                    | Has::FLOAT_TEST.when(left.ty().is_of(ScalarKind::Float))
            }
            Kind::Call(_, arguments) => {
                Has::CALL | Has::AGGREGATE_OPERAND.when(arguments.iter().any(|it| it.ty().is_aggregate()))
            }
            Kind::Plugin(..) => Has::PLUGIN,
            Kind::Construct([]) => Has::ZERO_AGGREGATE,
            Kind::Declare(_, None) => Has::DECLARATION | Has::BARE_DECLARATION,
            Kind::Declare(_, Some(value)) => {
                Has::DECLARATION | Has::AGGREGATE_INITIALISER.when(value.ty().is_aggregate())
            }
            Kind::If(..) => Has::SELECTION,
            Kind::Break => Has::BREAK,
            Kind::Continue => Has::CONTINUE,
            Kind::Return(_) => Has::RETURN,
            Kind::Discard => Has::DISCARD,
            _ => Has::empty(),
        };
        all | own | Has::RUNTIME_VALUE
    }
}
