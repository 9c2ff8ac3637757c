//! Implicit conversions and casts. Either is a `Construct` of the one value, unless it folds.

use super::promotion::{Reshape, conversion_cost, reshape};
use crate::diagnostic::{Code, Diagnostic};
use crate::front::hlsl::RegisterClass;
use crate::front::hlsl::builtins::{HEAP_RESOURCE, HEAP_SAMPLER, Template};
use crate::front::hlsl::{Builder, invalid};
use crate::tree::{Kind, Node, Scalar, ScalarKind, Span, Ty};

/// Dearer than any conversion between numbers.
const UNRELATED: u64 = 1 << 56;

impl<'a> Builder<'a, '_> {
    /// What converting implicitly counts against an overload, if it can be done.
    pub(super) fn cost(&self, from: Ty, to: Ty) -> Option<u64> {
        let types = &self.module.types;
        if from == to || from.is_error() || to.is_error() {
            return Some(0);
        }
        if from.is_numeric() && to.is_numeric() {
            return conversion_cost(from, to);
        }
        if let (Some((from, _)), Some((to, 0))) = (types.as_array(from), types.as_array(to)) {
            return (from == to).then_some(1);
        }
        if from.is_struct() && to.is_struct() {
            // Before HLSL 2021, unrelated structs of one size convert too.
            let is_alike = !self.options.is_hlsl_2021()
                && !from.is_opaque()
                && !to.is_opaque()
                && types.components(from) == types.components(to);
            return self
                .facts
                .ancestry(from)
                .position(|base| base == to)
                .map(|steps| steps as u64)
                .or(is_alike.then_some(UNRELATED));
        }
        let class = Template::of(types, to).and_then(|template| template.class);
        let fits = match types.as_object(from)?.template {
            HEAP_SAMPLER => class == Some(RegisterClass::Sampler),
            HEAP_RESOURCE => class.is_some_and(|class| class != RegisterClass::Sampler),
            _ => self.buffer_contents(from) == Some(to),
        };
        fits.then_some(1)
    }

    /// `node` as a `to`, where the language converts without being asked.
    pub(in crate::front::hlsl) fn coerce(&mut self, node: Node<'a>, to: Ty) -> Node<'a> {
        let from = node.ty();
        if from.is_error() || to.is_error() {
            return invalid(node.span());
        }
        if from != to && self.cost(from, to).is_none() {
            let message = format!("expected {}, found {}", self.quoted(to), self.quoted(from));
            let help =
                self.can_cast(from, to).then(|| format!("only a cast converts it: `({})`", self.module.type_name(to)));
            self.sink.report(Diagnostic::error(Code::TypeMismatch, node.span(), message).maybe_help(help));
            return invalid(node.span());
        }
        if from.is_numeric()
            && reshape(from, to) == Some(Reshape::Truncate)
            && self.sink.takes_warning(Code::Truncation)
        {
            let kept = self.quoted(from.scalar_kind().map_or(to, |kind| to.with_scalar(kind)));
            let message = format!("this {} is cut down to {kept}", self.quoted(from));
            let warning = Diagnostic::warning(Code::Truncation, node.span(), message);
            self.sink.report(warning.help("if that is meant, say so with a swizzle or a cast"));
        }
        self.converted(node, to)
    }

    fn can_cast(&self, from: Ty, to: Ty) -> bool {
        let (types, from) = (&self.module.types, self.buffer_contents(from).unwrap_or(from));
        let (given, wanted) = (types.components(from), types.components(to));
        match (from, to) {
            _ if to == Ty::VOID || self.cost(from, to).is_some() => true,
            _ if from == Ty::VOID || from.is_opaque() || to.is_opaque() || from.is_numeric() && to.is_numeric() => {
                false
            }
            _ => given >= wanted || from.is_numeric() && given == 1,
        }
    }

    /// `(to) node`.
    pub(super) fn cast(&mut self, node: Node<'a>, to: Ty, span: Span) -> Node<'a> {
        if node.ty().is_error() || to.is_error() {
            return invalid(span);
        }
        if !self.can_cast(node.ty(), to) {
            return self.refuse(
                Code::BadCast,
                span,
                format!("cannot cast {} to {}", self.quoted(node.ty()), self.quoted(to)),
            );
        }
        self.converted(node, to).at(span)
    }

    /// The conversion's node, whether or not the language allows it.
    pub(in crate::front::hlsl) fn converted(&self, node: Node<'a>, to: Ty) -> Node<'a> {
        let from = node.ty();
        let source = |position: u32| match from.components() {
            1 => 0,
            _ if from.is_matrix() && to.is_matrix() => position / to.rows() * from.rows() + position % to.rows(),
            _ => position,
        };
        let folded = match node.kind() {
            _ if from == to => return node,
            Kind::Constant(values) => {
                self.folded(to, (0..to.components()).map(|it| values.get(source(it) as usize).copied()))
            }
            _ => None,
        };
        folded.unwrap_or_else(|| Node::new(Kind::Construct(self.module.arena.nodes(&[node])), to)).at(node.span())
    }

    /// A constant of numeric type `ty`, if each value is there and a `Scalar` can hold what it becomes.
    pub(super) fn folded(&self, ty: Ty, values: impl Iterator<Item = Option<Scalar>>) -> Option<Node<'a>> {
        let kind = ty.scalar_kind()?;
        let is_wide = matches!(kind, ScalarKind::Int64 | ScalarKind::Uint64);
        let convert = |value: Scalar| Some(value.convert(kind)).filter(|it| !is_wide || it.to_i64() == value.to_i64());
        let values: Option<Vec<Scalar>> = values.map(|value| convert(value?)).collect();
        Some(self.module.constant(ty, values?))
    }
}
