//! The values of constant expressions.
//!
//! Scalars, vectors and matrices fold to one node. An array or struct stays the constructor or variable that it is,
//! and is only looked into: copying it to each use would make the output grow as size times uses.

mod builtins;
mod matrix;
mod operators;

pub(super) use builtins::builtin;
pub(super) use operators::{binary, unary};

use super::{Kind, Module, Node, Scalar, Ty};

pub(super) fn value<'a>(module: &Module<'a>, node: &Node<'a>) -> Option<Node<'a>> {
    if !node.is_constant() {
        return None;
    }
    // Each step leads into a type that holds this one, so the struct nesting limit bounds the recursion.
    match node.kind() {
        Kind::Variable(id) => module[id].value.copied(),
        Kind::Field(position, base) => part(module, base, position as usize),
        Kind::Index([base, index]) => part(module, base, index.as_scalar()?.to_i64() as usize),
        _ => Some(*node),
    }
}

/// What selecting the `ty` at `position` of `whole` folds to.
pub(super) fn select<'a>(module: &Module<'a>, whole: &Node<'a>, position: usize, ty: Ty) -> Option<Node<'a>> {
    match whole.kind() {
        Kind::Construct(parts) if whole.is_constant() => parts.get(position).copied(),
        _ => part(module, whole, position).filter(|_| ty.is_numeric()),
    }
}

/// The field, element, column or component at `position` of a constant.
fn part<'a>(module: &Module<'a>, whole: &Node<'a>, position: usize) -> Option<Node<'a>> {
    match value(module, whole)?.kind() {
        Kind::Constant(values) => {
            let ty = whole.ty().part();
            Some(Node::new(Kind::Constant(values.chunks(ty.rows() as usize).nth(position)?), ty))
        }
        // The parts of a variable's value are values already: see `Module::settle`.
        kind => value(module, kind.children().get(position)?),
    }
}

fn components<'a>(node: &Node<'a>) -> Option<&'a [Scalar]> {
    if let Kind::Constant(values) = node.kind() { Some(values) } else { None }
}

/// ESSL 3.00 §5.4.
pub(super) fn constructor<'a>(module: &Module<'a>, ty: Ty, arguments: &[Node<'a>]) -> Option<Node<'a>> {
    let kind = ty.scalar_kind()?;
    if !arguments.iter().all(|argument| components(argument).is_some()) {
        return None;
    }
    let (first, count) = (arguments.first()?, ty.components() as usize);
    let (source, values) = (first.ty(), components(first)?);
    let cells = (0..ty.columns()).flat_map(|column| (0..ty.rows()).map(move |row| (column, row)));
    let one_or_zero = |is_one: bool, one: Scalar| if is_one { one.convert(kind) } else { Scalar::Int(0).convert(kind) };
    Some(match arguments {
        [_] if source.is_scalar() => {
            module.constant(ty, cells.map(|(column, row)| one_or_zero(column == row || !ty.is_matrix(), values[0])))
        }
        [_] if source.is_matrix() && ty.is_matrix() => module.constant(
            ty,
            cells.map(|(column, row)| match column < source.columns() && row < source.rows() {
                true => values[(column * source.rows() + row) as usize],
                false => one_or_zero(column == row, Scalar::Int(1)),
            }),
        ),
        _ => {
            let given = arguments.iter().filter_map(components).flatten();
            module.constant(ty, given.take(count).map(|value| value.convert(kind)))
        }
    })
}

impl<'a> Module<'a> {
    /// The value to record for a constant variable: one with no variable left in it, so that looking into it never
    /// follows a chain of constants that are made of each other.
    pub(crate) fn settle(&self, node: &Node<'a>) -> Option<Node<'a>> {
        match node.kind() {
            Kind::Construct(parts) if node.is_constant() && parts.iter().any(|part| part.ty().is_aggregate()) => {
                let parts: Option<Vec<Node<'a>>> = parts.iter().map(|part| self.settle(part)).collect();
                Some(node.with_children(self.arena, &parts?))
            }
            _ => value(self, node),
        }
    }
}
