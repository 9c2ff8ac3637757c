use std::fmt;

use super::{ScalarKind, Ty};

/// An operator with one operand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UnaryOp {
    /// `+x`
    Plus,
    /// `-x`
    Negate,
    /// `!x`
    Not,
    /// `~x`
    BitNot,
    /// `++x`
    PreIncrement,
    /// `--x`
    PreDecrement,
    /// `x++`
    PostIncrement,
    /// `x--`
    PostDecrement,
}

impl UnaryOp {
    /// Its spelling.
    pub fn symbol(self) -> &'static str {
        match self {
            UnaryOp::Plus => "+",
            UnaryOp::Negate => "-",
            UnaryOp::Not => "!",
            UnaryOp::BitNot => "~",
            UnaryOp::PreIncrement | UnaryOp::PostIncrement => "++",
            UnaryOp::PreDecrement | UnaryOp::PostDecrement => "--",
        }
    }

    /// For `++` and `--`: the operator that they apply with 1.
    pub fn step(self) -> Option<BinaryOp> {
        match self {
            UnaryOp::PreIncrement | UnaryOp::PostIncrement => Some(BinaryOp::Add),
            UnaryOp::PreDecrement | UnaryOp::PostDecrement => Some(BinaryOp::Subtract),
            _ => None,
        }
    }

    /// Whether it is written after its operand.
    pub fn is_postfix(self) -> bool {
        matches!(self, UnaryOp::PostIncrement | UnaryOp::PostDecrement)
    }

    /// Whether GLSL allows it on `operand`, whose type the result has too.
    pub fn accepts(self, operand: Ty) -> bool {
        match self {
            UnaryOp::Not => operand == Ty::BOOL,
            UnaryOp::BitNot => operand.is_integer(),
            _ => operand.is_numeric() && !operand.is_of(ScalarKind::Bool),
        }
    }
}

/// An operator with two operands, named by what it means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BinaryOp {
    /// `+`
    Add,
    /// `-`
    Subtract,
    /// `*`, component by component.
    Multiply,
    /// `*` between a matrix and a matrix or vector.
    MatrixProduct,
    /// `/`
    Divide,
    /// `%`
    Remainder,
    /// `<<`
    ShiftLeft,
    /// `>>`
    ShiftRight,
    /// `&`
    BitAnd,
    /// `^`
    BitXor,
    /// `|`
    BitOr,
    /// `<`
    Less,
    /// `>`
    Greater,
    /// `<=`
    LessEqual,
    /// `>=`
    GreaterEqual,
    /// `==`: one `bool` for the whole values.
    Equal,
    /// `!=`: one `bool` for the whole values.
    NotEqual,
    /// `&&`, which skips its right operand after `false`.
    And,
    /// `^^`
    Xor,
    /// `||`, which skips its right operand after `true`.
    Or,
    /// `,`
    Comma,
}

impl BinaryOp {
    /// Its spelling in GLSL.
    pub fn symbol(self) -> &'static str {
        match self {
            BinaryOp::Add => "+",
            BinaryOp::Subtract => "-",
            BinaryOp::Multiply | BinaryOp::MatrixProduct => "*",
            BinaryOp::Divide => "/",
            BinaryOp::Remainder => "%",
            BinaryOp::ShiftLeft => "<<",
            BinaryOp::ShiftRight => ">>",
            BinaryOp::BitAnd => "&",
            BinaryOp::BitXor => "^",
            BinaryOp::BitOr => "|",
            BinaryOp::Less => "<",
            BinaryOp::Greater => ">",
            BinaryOp::LessEqual => "<=",
            BinaryOp::GreaterEqual => ">=",
            BinaryOp::Equal => "==",
            BinaryOp::NotEqual => "!=",
            BinaryOp::And => "&&",
            BinaryOp::Xor => "^^",
            BinaryOp::Or => "||",
            BinaryOp::Comma => ",",
        }
    }

    /// How tightly it binds: from 1 for `,` to 14 for `*`. Assignment is 2, and `?:` is 3.
    pub fn precedence(self) -> u8 {
        match self {
            BinaryOp::Add | BinaryOp::Subtract => 13,
            BinaryOp::Multiply | BinaryOp::MatrixProduct | BinaryOp::Divide | BinaryOp::Remainder => 14,
            BinaryOp::ShiftLeft | BinaryOp::ShiftRight => 12,
            BinaryOp::BitAnd => 9,
            BinaryOp::BitXor => 8,
            BinaryOp::BitOr => 7,
            BinaryOp::Less | BinaryOp::Greater | BinaryOp::LessEqual | BinaryOp::GreaterEqual => 11,
            BinaryOp::Equal | BinaryOp::NotEqual => 10,
            BinaryOp::And => 6,
            BinaryOp::Xor => 5,
            BinaryOp::Or => 4,
            BinaryOp::Comma => 1,
        }
    }

    /// What `*` means between these types.
    pub fn product(left: Ty, right: Ty) -> BinaryOp {
        let is_linear_algebra = (left.is_matrix() || right.is_matrix()) && !left.is_scalar() && !right.is_scalar();
        if is_linear_algebra { BinaryOp::MatrixProduct } else { BinaryOp::Multiply }
    }

    /// The type of the result, if GLSL allows these operands (ESSL 3.00 §5.9).
    pub fn result(self, left: Ty, right: Ty) -> Option<Ty> {
        use BinaryOp::*;
        let is_arithmetic = |ty: Ty| ty.is_numeric() && !ty.is_of(ScalarKind::Bool);
        let component_wise = || match (left, right) {
            _ if left == right || right == left.with_size(1) => Some(left),
            _ => (left == right.with_size(1)).then_some(right),
        };
        match self {
            Add | Subtract | Multiply | Divide if is_arithmetic(left) && is_arithmetic(right) => component_wise(),
            Remainder | BitAnd | BitXor | BitOr if left.is_integer() && right.is_integer() => component_wise(),
            ShiftLeft | ShiftRight if left.is_integer() && right.is_integer() => {
                (right.is_scalar() || left.rows() == right.rows()).then_some(left)
            }
            MatrixProduct if left.is_of(ScalarKind::Float) && right.is_of(ScalarKind::Float) => {
                match (left.is_matrix(), right.is_matrix()) {
                    (true, true) => (left.columns() == right.rows()).then(|| Ty::matrix(right.columns(), left.rows())),
                    (true, false) => (left.columns() == right.rows()).then(|| left.part()),
                    (false, _) => (left.rows() == right.rows()).then(|| left.with_size(right.columns())),
                }
            }
            Less | Greater | LessEqual | GreaterEqual => {
                (left == right && left.is_scalar() && is_arithmetic(left)).then_some(Ty::BOOL)
            }
            Equal | NotEqual => (left == right && left != Ty::VOID && !left.is_opaque()).then_some(Ty::BOOL),
            And | Xor | Or => (left == Ty::BOOL && right == Ty::BOOL).then_some(Ty::BOOL),
            Comma => Some(right),
            _ => None,
        }
    }
}

/// A choice of one to four components of a vector.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Swizzle {
    components: [u8; 4],
    len: u8,
    /// Stays set through [`Swizzle::then`], so that `v.xx.x` is no more assignable than `v.xx`.
    has_repeats: bool,
}

impl Swizzle {
    /// Chooses the first four of these components, each from 0 to 3.
    pub fn new(chosen: impl IntoIterator<Item = u8>) -> Swizzle {
        let (mut swizzle, mut seen) = (Swizzle { components: [0; 4], len: 0, has_repeats: false }, 0u8);
        for (slot, component) in swizzle.components.iter_mut().zip(chosen) {
            *slot = component & 3;
            swizzle.len += 1;
            let bit = 1 << *slot;
            swizzle.has_repeats |= seen & bit != 0;
            seen |= bit;
        }
        swizzle
    }

    /// The chosen components, in order.
    pub fn components(&self) -> &[u8] {
        &self.components[..self.len as usize]
    }

    /// Whether a component was chosen twice, which forbids assigning to it.
    pub fn has_repeats(self) -> bool {
        self.has_repeats
    }

    /// The one swizzle that does this and then `next`.
    pub fn then(self, next: Swizzle) -> Swizzle {
        let both = Swizzle::new(next.components().iter().map(|&component| self.components[component as usize]));
        Swizzle { has_repeats: self.has_repeats || next.has_repeats, ..both }
    }

    /// Its letters, from `xyzw`.
    pub fn letters(&self) -> impl Iterator<Item = char> {
        self.components().iter().map(|&component| match component {
            0 => 'x',
            1 => 'y',
            2 => 'z',
            _ => 'w',
        })
    }
}

impl fmt::Display for Swizzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.letters().try_for_each(|letter| fmt::Write::write_char(f, letter))
    }
}
