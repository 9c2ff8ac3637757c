//! Initial values. Between braces only the components count, in order, however they are grouped.

use crate::diagnostic::Code;
use crate::front::hlsl::syntax::{Pair, Rule};
use crate::front::hlsl::{Builder, invalid, span_of};
use crate::tree::{Node, Span, Ty};

impl<'a> Builder<'a, '_> {
    /// The value for a variable of type `ty`. For an array without a size, its type has the size.
    pub(super) fn initialiser(&mut self, pair: Pair<'_>, ty: Ty) -> Node<'a> {
        let open_element =
            self.module.types.as_array(ty).filter(|&(_, length)| length == 0).map(|(element, _)| element);
        if pair.as_rule() != Rule::initialisers {
            let value = self.expression(&pair);
            let gives_size = value.ty().is_array() && open_element == Some(self.module.types.element(value.ty()));
            return if gives_size { value } else { self.coerce(value, ty) };
        }
        let span = span_of(&pair);
        let mut parts: Vec<Node<'a>> = pair.into_inner().map(|part| self.expression(&part)).collect();
        if ty.is_error() || parts.iter().any(|part| part.ty().is_error()) {
            return invalid(span);
        }
        let ty = open_element.map_or(ty, |element| self.array_for(element, &parts, span));
        self.assembled(ty, &mut parts, span, Code::BadInitialiser)
    }

    fn array_for(&mut self, element: Ty, parts: &[Node<'a>], span: Span) -> Ty {
        let (given, each) = (self.total_components(parts), self.module.types.components(element));
        if given == 0 || given.checked_rem(each) != Some(0) {
            let message = format!(
                "the components do not make whole elements: there are {given}, and {} has {each}",
                self.quoted(element)
            );
            return self.refuse(Code::BadInitialiser, span, message).ty();
        }
        self.array_type(element, (given / each).try_into().unwrap_or(u32::MAX), span)
    }
}
