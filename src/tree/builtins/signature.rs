//! The patterns that built-in signatures are written in, after the specification's `genType` and `gsampler`.

use std::fmt;

use super::Needs;
use crate::tree::{Builtin, Node, Sampler, ScalarKind, Shape, Ty};

#[derive(Clone, Copy)]
pub(super) enum Pattern {
    Exactly(Ty),
    /// A scalar or vector, of the same size throughout the signature.
    Generic(ScalarKind),
    /// The same, but no scalar.
    Vector(ScalarKind),
    /// A float vector of any size.
    AnyVector,
    /// A matrix, the same throughout the signature.
    Matrix,
    SquareMatrix,
    /// A sampler of floats, ints or uints.
    AnySampler(Shape),
    /// As a result: four components of the sampler's texel type.
    Texel,
    /// As a result: the first argument's type, transposed.
    Transposed,
    /// As a result: the matrix of a column times a row.
    Outer,
}

pub(crate) struct Overload {
    pub op: Builtin,
    pub needs: Needs,
    pub(super) result: Pattern,
    pub(super) parameters: &'static [Pattern],
}

impl Overload {
    /// The result's type, if the arguments fit.
    #[inline]
    pub fn apply(&self, arguments: &[Node<'_>]) -> Option<Ty> {
        if arguments.len() != self.parameters.len() {
            return None;
        }
        let first = arguments[0].ty();
        let mut size = None;
        let mut has_size = |ty: Ty| *size.get_or_insert(ty.rows()) == ty.rows();
        for (pattern, argument) in self.parameters.iter().zip(arguments) {
            let ty = argument.ty();
            let fits = match *pattern {
                Pattern::Exactly(wanted) => ty == wanted,
                Pattern::Generic(kind) => ty.is_of(kind) && !ty.is_matrix() && has_size(ty),
                Pattern::Vector(kind) => ty.is_of(kind) && ty.is_vector() && has_size(ty),
                Pattern::AnyVector => ty.is_of(ScalarKind::Float) && ty.is_vector(),
                Pattern::Matrix => ty.is_matrix() && ty == first,
                Pattern::SquareMatrix => ty.is_matrix() && ty.rows() == ty.columns(),
                Pattern::AnySampler(shape) => ty.as_sampler().is_some_and(|it| it.shape == shape && !it.is_shadow),
                Pattern::Texel | Pattern::Transposed | Pattern::Outer => false,
            };
            if !fits {
                return None;
            }
        }
        Some(match self.result {
            Pattern::Exactly(ty) => ty,
            Pattern::Generic(kind) | Pattern::Vector(kind) => Ty::vector(kind, size?),
            Pattern::Texel => Ty::vector(first.as_sampler()?.texel, 4),
            Pattern::Transposed => Ty::matrix(first.rows(), first.columns()),
            Pattern::Outer => Ty::matrix(arguments[1].ty().rows(), first.rows()),
            _ => first,
        })
    }

    pub fn parameter_count(&self) -> usize {
        self.parameters.len()
    }

    /// Such as `mix(genType, genType, float)`.
    pub fn describe(&self, name: &str) -> String {
        format!("{name}({})", self.parameters.iter().map(Pattern::to_string).collect::<Vec<_>>().join(", "))
    }
}

impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Pattern::Exactly(ty) => write!(f, "{ty}"),
            Pattern::Generic(kind) => write!(f, "gen{}Type", kind.prefix().to_uppercase()),
            Pattern::Vector(kind) => write!(f, "{}vecN", kind.prefix()),
            Pattern::AnyVector => f.write_str("vec"),
            Pattern::SquareMatrix => f.write_str("matN"),
            Pattern::AnySampler(shape) => {
                write!(f, "g{}", Ty::sampler(Sampler { texel: ScalarKind::Float, shape, is_shadow: false }))
            }
            _ => f.write_str("mat"),
        }
    }
}
