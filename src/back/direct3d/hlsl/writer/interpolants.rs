//! DXC evaluates an attribute only where it can follow the value back to an input, which it cannot do through a
//! `static` array. So an element that is interpolated has a `static` of its own, which the entry point fills first.

use super::{Hlsl, numeric_name};
use crate::tree::{Kind, Node, VariableId};

/// An array, and a constant index into it.
pub(super) type Element = (VariableId, u32);

fn as_element(node: &Node<'_>) -> Option<Element> {
    let Kind::Index([array, index]) = node.kind() else { return None };
    Some((array.as_variable().filter(|_| array.ty().is_array())?, index.as_scalar()?.bits()))
}

impl Hlsl<'_, '_> {
    fn element_variable(&self, (array, index): Element) -> String {
        format!("element{index}_{}", self.module.text(self.module[array].name))
    }

    /// The `static` for the first argument of an `interpolateAt…`, if that is an element. Declares it at its first use.
    pub(super) fn interpolant(&mut self, node: &Node<'_>) -> Option<String> {
        let element = as_element(node)?;
        let name = self.element_variable(element);
        if self.interpolants.insert(element) {
            self.helpers.text.extend(["\nstatic ", numeric_name(node.ty()), " ", &name, ";\n"]);
        }
        Some(name)
    }

    /// The `static` that the entry point fills in the place of `input`, if it has one.
    pub(super) fn stand_in(&self, input: &Node<'_>) -> Option<String> {
        as_element(input).filter(|it| self.interpolants.contains(it)).map(|it| self.element_variable(it))
    }
}
