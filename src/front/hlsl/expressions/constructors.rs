//! Making a value of its components: `float4(a, b)`, and what stands between braces.

use crate::diagnostic::{Code, Diagnostic, counted};
use crate::front::hlsl::{Builder, invalid};
use crate::tree::{Kind, Node, Span, Ty};

impl<'a> Builder<'a, '_> {
    pub(super) fn constructor(&mut self, ty: Ty, arguments: &mut [Node<'a>], span: Span) -> Node<'a> {
        match *arguments {
            _ if ty.is_error() || arguments.iter().any(|argument| argument.ty().is_error()) => invalid(span),
            _ if !ty.is_numeric() => {
                let error =
                    Diagnostic::error(Code::BadConstructor, span, format!("{} has no constructor", self.quoted(ty)));
                self.sink.report(error.note("only scalars, vectors and matrices have one"));
                invalid(span)
            }
            [only] if ty.is_scalar() && only.ty().is_scalar() => self.converted(only, ty),
            _ => self.assembled(ty, arguments, span, Code::BadConstructor),
        }
    }

    pub(in crate::front::hlsl) fn total_components(&self, parts: &[Node<'a>]) -> u64 {
        parts.iter().fold(0, |sum: u64, part| sum.saturating_add(self.module.types.components(part.ty())))
    }

    /// A `ty` whose components are those of `parts`, in order. They are counted and never listed, however many.
    pub(in crate::front::hlsl) fn assembled(
        &mut self,
        ty: Ty,
        parts: &mut [Node<'a>],
        span: Span,
        code: Code,
    ) -> Node<'a> {
        if ty.is_error() {
            return invalid(span);
        }
        if let Some(part) = parts.iter().find(|it| it.ty() == Ty::VOID || it.ty().is_opaque() && !ty.is_opaque()) {
            return self.refuse(
                code,
                part.span(),
                format!("{} cannot be a part of {}", self.quoted(part.ty()), self.quoted(ty)),
            );
        }
        let types = &self.module.types;
        let (given, wanted) = (self.total_components(parts), types.components(ty));
        let objects = parts.iter().fold(0, |sum: u64, part| sum.saturating_add(types.samplers(part.ty())));
        let fault = match (objects, types.samplers(ty)) {
            _ if given != wanted => Some((counted(wanted, "component"), given)),
            (given, wanted) => (given != wanted).then(|| (counted(wanted, "object"), given)),
        };
        if let Some((wanted, given)) = fault {
            let error =
                Diagnostic::error(code, span, format!("{} has {wanted}, but is given {given}", self.quoted(ty)));
            let help = (given == 1).then(|| format!("a cast repeats one value: `({}) x`", self.module.type_name(ty)));
            self.sink.report(error.maybe_help(help));
            return invalid(span);
        }
        // Where there is one part for each element, each takes the element's type, so that indexing can fold.
        if let Some((element, _)) = types.as_array(ty).filter(|(element, _)| element.is_numeric())
            && parts.iter().all(|part| part.ty().is_numeric() && part.ty().components() == element.components())
        {
            parts.iter_mut().for_each(|part| *part = self.converted(*part, element));
        }
        let constants = parts.iter().flat_map(|part| match part.kind() {
            Kind::Constant(values) => values.iter().copied().map(Some).collect(),
            _ => vec![None],
        });
        let folded = self.folded(ty, constants);
        folded.unwrap_or_else(|| Node::new(Kind::Construct(self.module.arena.nodes(parts)), ty)).at(span)
    }
}
