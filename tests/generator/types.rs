//! GLSL's types, as far as the programs use them.

use std::fmt;
use std::rc::Rc;

#[derive(Clone, Copy, PartialEq)]
pub enum Scalar {
    Float,
    Int,
    Uint,
    Bool,
}

#[derive(Clone, PartialEq)]
pub enum Type {
    /// A scalar is a vector of one.
    Vector(Scalar, usize),
    Matrix {
        columns: usize,
        rows: usize,
    },
    Array(Rc<Type>, usize),
    /// Field `i` is called `m<i>`.
    Struct {
        number: usize,
        fields: Rc<[Type]>,
    },
}

pub const FLOAT: Type = Type::Vector(Scalar::Float, 1);
pub const INT: Type = Type::Vector(Scalar::Int, 1);
pub const BOOL: Type = Type::Vector(Scalar::Bool, 1);

impl Type {
    /// The types of the components, columns, elements or fields, in order. A scalar has none.
    pub fn parts(&self) -> Vec<Type> {
        match self {
            Type::Vector(_, 1) => Vec::new(),
            Type::Vector(scalar, size) => vec![Type::Vector(*scalar, 1); *size],
            Type::Matrix { columns, rows } => vec![Type::Vector(Scalar::Float, *rows); *columns],
            Type::Array(element, length) => vec![Type::clone(element); *length],
            Type::Struct { fields, .. } => fields.to_vec(),
        }
    }

    /// What leads to the part at a position: a field or a subscript.
    pub fn selector(&self, at: usize) -> String {
        if matches!(self, Type::Struct { .. }) { format!(".m{at}") } else { format!("[{at}]") }
    }

    pub fn components(&self) -> usize {
        self.parts().iter().map(Type::components).sum::<usize>().max(1)
    }

    pub fn has_matrix(&self) -> bool {
        matches!(self, Type::Matrix { .. }) || self.parts().iter().any(Type::has_matrix)
    }

    /// Whether fields, subscripts and swizzles lead from this type to `wanted`.
    pub fn contains(&self, wanted: &Type) -> bool {
        match (self, wanted) {
            (Type::Vector(scalar, size), Type::Vector(other, fewer)) => scalar == other && size >= fewer,
            _ => self == wanted || self.parts().iter().any(|part| part.contains(wanted)),
        }
    }

    /// `None` for an array or a struct.
    pub fn scalar(&self) -> Option<Scalar> {
        match self {
            Type::Vector(scalar, _) => Some(*scalar),
            Type::Matrix { .. } => Some(Scalar::Float),
            Type::Array(..) | Type::Struct { .. } => None,
        }
    }

    pub fn is_arithmetic(&self) -> bool {
        self.scalar().is_some_and(|scalar| scalar != Scalar::Bool)
    }

    /// In the form that both versions of the language accept.
    pub fn declare(&self, name: &str) -> String {
        match self {
            Type::Array(element, length) => format!("{element} {name}[{length}]"),
            _ => format!("{self} {name}"),
        }
    }
}

impl Scalar {
    pub fn literal(self, value: usize) -> String {
        match self {
            Scalar::Float => format!("{value}.0"),
            Scalar::Int => format!("{value}"),
            Scalar::Uint => format!("{value}u"),
            Scalar::Bool => format!("{}", value % 2 == 1),
        }
    }

    fn name_and_prefix(self) -> (&'static str, &'static str) {
        match self {
            Scalar::Float => ("float", ""),
            Scalar::Int => ("int", "i"),
            Scalar::Uint => ("uint", "u"),
            Scalar::Bool => ("bool", "b"),
        }
    }
}

impl fmt::Display for Type {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Type::Vector(scalar, 1) => out.write_str(scalar.name_and_prefix().0),
            Type::Vector(scalar, size) => write!(out, "{}vec{size}", scalar.name_and_prefix().1),
            Type::Matrix { columns, rows } if columns == rows => write!(out, "mat{columns}"),
            Type::Matrix { columns, rows } => write!(out, "mat{columns}x{rows}"),
            Type::Array(element, length) => write!(out, "{element}[{length}]"),
            Type::Struct { number, .. } => write!(out, "S{number}"),
        }
    }
}
