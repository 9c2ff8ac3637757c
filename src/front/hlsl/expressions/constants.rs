//! What constant expressions have beyond operators: a few intrinsics, and `sizeof`.

use crate::diagnostic::{Code, Diagnostic};
use crate::front::hlsl::{Builder, ShaderModel, invalid};
use crate::tree::{Field, Node, Scalar, Span, Storage, Ty};

impl<'a> Builder<'a, '_> {
    /// The value of `node`, which `what` requires to be a constant integer.
    pub(in crate::front::hlsl) fn constant_integer(&mut self, node: &Node<'a>, what: &str) -> Option<i64> {
        let error = match node.as_scalar() {
            _ if node.ty().is_error() => return None,
            // FXC takes a float.
            Some(Scalar::Float(_)) if !self.options.profile.is_legacy() => Diagnostic::error(
                Code::TypeMismatch,
                node.span(),
                format!("{what} must be an integer, not {}", self.quoted(node.ty())),
            ),
            Some(value) => return Some(value.to_i64().clamp(i32::MIN.into(), u32::MAX.into())),
            None => {
                let is_uniform = node.as_variable().is_some_and(|id| self.module[id].storage == Storage::Uniform);
                Diagnostic::error(Code::NotConstant, node.span(), format!("{what} must be a constant integer"))
                    .maybe_help(is_uniform.then(|| "a global is a uniform unless it is `static const`".to_owned()))
            }
        };
        self.sink.report(error);
        None
    }

    /// The intrinsics that sizes and thread counts are written with, on scalars.
    pub(super) fn fold_intrinsic(&self, name: &str, arguments: &[Node<'a>], ty: Ty) -> Option<Node<'a>> {
        let number = |position: usize| match arguments.get(position)?.as_scalar()? {
            Scalar::Float(value) => Some(f64::from(value)),
            integer => Some(integer.to_i64() as f64),
        };
        let a = number(0)?;
        let value = match name {
            "abs" => a.abs(),
            "ceil" => a.ceil(),
            "floor" => a.floor(),
            "round" => a.round_ties_even(),
            "trunc" => a.trunc(),
            "sqrt" => a.sqrt(),
            "exp2" => a.exp2(),
            "log2" => a.log2(),
            "pow" => a.powf(number(1)?),
            "min" => a.min(number(1)?),
            "max" => a.max(number(1)?),
            "clamp" => a.max(number(1)?).min(number(2)?),
            _ => return None,
        };
        let integer = if value < 0.0 { Scalar::Int(value as i32) } else { Scalar::Uint(value as u32) };
        let value = if ty.is_integer() { integer } else { Scalar::Float(value as f32) };
        self.folded(ty, [Some(value)].into_iter())
    }

    /// `sizeof(a)`, of a type or a value.
    pub(super) fn size_of(&mut self, arguments: &[Node<'a>], span: Span) -> Node<'a> {
        self.require_model(ShaderModel(6, 0), span.start);
        match arguments {
            [only] if only.ty().is_error() => invalid(span),
            [only] if !only.ty().is_opaque() && only.ty() != Ty::VOID => {
                let (bytes, _) = self.natural_layout(only.ty());
                self.module.scalar(Scalar::Uint(bytes as u32))
            }
            _ => self.refuse(Code::BadOperands, span, "`sizeof` takes one type or value of plain data"),
        }
    }

    /// The size and alignment in a structured or byte address buffer, which are C's.
    pub(in crate::front::hlsl) fn natural_layout(&mut self, ty: Ty) -> (u64, u64) {
        let (base, count) = (
            self.module.types.innermost(ty),
            self.module.types.dimensions(ty).fold(1, |all: u64, it| all.saturating_mul(it.into())),
        );
        let (bytes, alignment) = match (base.scalar_kind(), self.expressions.struct_sizes.get(&base)) {
            (Some(kind), _) => (kind.bytes() * u64::from(base.components()), kind.bytes()),
            (_, Some(&known)) => known,
            _ => {
                let (mut end, mut alignment) = (0u64, 1);
                for position in 0..self.module.types.fields(base).len() {
                    let Field { ty, shares_storage: false, .. } = self.module.types.fields(base)[position] else {
                        continue;
                    };
                    let field = self.natural_layout(ty);
                    (end, alignment) = (end.next_multiple_of(field.1) + field.0, alignment.max(field.1));
                }
                *self.expressions.struct_sizes.entry(base).or_insert((end.next_multiple_of(alignment), alignment))
            }
        };
        (bytes * count, alignment)
    }
}
