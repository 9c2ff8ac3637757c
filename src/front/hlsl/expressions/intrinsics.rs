//! Calls of intrinsics and built-in methods: fitting the tables' signatures to the arguments.

use super::Parameter;
use super::calls::wrong_count;
use super::promotion::{arithmetic, common_kind, common_shape, is_float, reshape};
use crate::diagnostic::{Code, Diagnostic};
use crate::front::hlsl::builtins::{Class, Component, Pattern, Signature, Size, Slot, Template};
use crate::front::hlsl::{Builder, invalid};
use crate::tree::{Direction, Kind, Node, ScalarKind, Span, Ty};

/// A signature with its open parts filled in.
pub(super) struct Fit {
    signature: &'static Signature,
    parameters: Vec<Parameter>,
    result: Ty,
    pub cost: u64,
}

/// What the open parts of a signature stand for in one call.
struct Bindings {
    kind: ScalarKind,
    shape: Ty,
    element: Option<Ty>,
    template: Option<&'static Template>,
}

impl<'a> Builder<'a, '_> {
    /// The call of the intrinsic or method whose name is at token `at`.
    pub(super) fn builtin_call(
        &mut self,
        signatures: &[&'static Signature],
        object: Option<Node<'a>>,
        at: u32,
        mut arguments: Vec<Node<'a>>,
        span: Span,
    ) -> Node<'a> {
        let Some(fit) = self.best_builtin(signatures, object.map(|it| it.ty()), &arguments) else {
            return self.refuse_builtin(signatures, object.map(|it| it.ty()), at, &arguments, span);
        };
        self.require_model(fit.signature.since, at);
        self.pass(&mut arguments, &fit.parameters);
        if object.is_none() && self.text(at).starts_with("Interlocked") {
            self.check_shared(&arguments[0]);
        }
        if let Some(object) = object {
            self.check_lookup(object.ty(), fit.signature, at, &arguments);
        } else if let ("TraceRay", Some(payload)) = (self.text(at), arguments.last()) {
            self.check_payload(payload.ty(), payload.span());
        }
        if let Some(folded) = self.fold_intrinsic(self.text(at), &arguments, fit.result) {
            return folded;
        }
        arguments.splice(..0, object);
        let node = Node::new(Kind::Intrinsic(self.name(at), self.module.arena.nodes(&arguments)), fit.result);
        let has_effect =
            fit.result == Ty::VOID || fit.signature.has_effect || fit.parameters.iter().any(|it| it.is_copied_out());
        if has_effect { node.with_effect() } else { node }
    }

    pub(super) fn best_builtin(
        &mut self,
        signatures: &[&'static Signature],
        object: Option<Ty>,
        arguments: &[Node<'a>],
    ) -> Option<Fit> {
        signatures.iter().filter_map(|signature| self.fit(signature, object, arguments)).min_by_key(|fit| fit.cost)
    }

    fn fit(&mut self, signature: &'static Signature, object: Option<Ty>, arguments: &[Node<'a>]) -> Option<Fit> {
        let template = object.and_then(|ty| Template::of(&self.module.types, ty));
        if !signature.counts(template).contains(&arguments.len()) {
            return None;
        }
        let slots = signature.slots(template);
        let (parameters, result) = match signature.result {
            Pattern::Product | Pattern::Transposed | Pattern::Determinant => matrix_types(signature.result, arguments)?,
            _ => {
                let element = object.and_then(|ty| self.module.types.as_object(ty)?.element);
                let (kind, shape) = open_parts(&slots, arguments)?;
                let bindings = Bindings { kind, shape, element, template };
                // A last parameter that repeats stands for all the remaining arguments.
                let pairs =
                    arguments.iter().enumerate().map(|(at, argument)| (argument, slots[at.min(slots.len() - 1)]));
                let parameters = pairs.map(|(argument, Slot { pattern, direction, .. })| {
                    let ty = match (self.filled(pattern, &bindings, argument.ty())?, pattern, direction) {
                        // An open size does not hold for a result, which converts on its way out.
                        (ty, Pattern::Numeric(_, Size::Any), Direction::Out)
                            if reshape(ty, argument.ty()).is_some() && argument.ty().is_numeric() =>
                        {
                            argument.ty()
                        }
                        (ty, ..) => ty,
                    };
                    Some(Parameter { ty, direction })
                });
                (parameters.collect::<Option<Vec<_>>>()?, self.filled(signature.result, &bindings, Ty::VOID)?)
            }
        };
        Some(Fit { signature, cost: self.total_cost(arguments, &parameters)?, parameters, result })
    }

    /// The type that `pattern` stands for, where the argument is a `given`.
    fn filled(&mut self, pattern: Pattern, bindings: &Bindings, given: Ty) -> Option<Ty> {
        match pattern {
            Pattern::Numeric(component, size) => {
                let kind = match component {
                    Component::Fixed(kind) => kind,
                    Component::Open(_) => bindings.kind,
                    Component::Texel => bindings.element?.scalar_kind().unwrap_or(ScalarKind::Float),
                };
                Some(match size {
                    Size::Any | Size::Vector => bindings.shape.with_scalar(kind),
                    Size::Matrix(rows, columns) => Ty::hlsl_matrix(kind, rows, columns),
                    _ => Ty::vector(kind, size.components(bindings.template)),
                })
            }
            Pattern::Element => bindings.element,
            Pattern::Named(name) => self.builtin_type(name),
            Pattern::Object(name) => {
                self.module.types.as_object(given).filter(|it| it.template == name).and(Some(given))
            }
            Pattern::Resource => given.is_object().then_some(given),
            Pattern::Struct => given.is_struct().then_some(given),
            Pattern::Data => (!given.is_opaque() && given != Ty::VOID).then_some(given),
            _ => Some(Ty::VOID),
        }
    }

    #[cold]
    fn refuse_builtin(
        &mut self,
        signatures: &[&'static Signature],
        object: Option<Ty>,
        at: u32,
        arguments: &[Node<'a>],
        span: Span,
    ) -> Node<'a> {
        let (name, template) = (self.text(at), object.and_then(|ty| Template::of(&self.module.types, ty)));
        let message = match signatures {
            [only] if !only.counts(template).contains(&arguments.len()) => {
                wrong_count(name, only.counts(template), arguments.len())
            }
            _ => format!("no overload of `{name}` takes `({})`", self.argument_types(arguments)),
        };
        let element =
            object.and_then(|ty| self.module.types.as_object(ty)?.element).map(|ty| self.module.type_name(ty));
        let notes =
            signatures.iter().map(|it| format!("there is `{name}({})`", it.describe(template, element.as_deref())));
        self.sink.report(notes.fold(Diagnostic::error(Code::NoMatchingOverload, span, message), Diagnostic::note));
        invalid(span)
    }
}

/// The kind of component and the shape that the arguments give a signature's open parts.
fn open_parts(slots: &[Slot], arguments: &[Node<'_>]) -> Option<(ScalarKind, Ty)> {
    let (mut shape, mut class, mut open, mut written) = (Ty::BOOL, Class::Any, Vec::new(), None);
    for (slot, argument) in slots.iter().zip(arguments).filter(|(slot, _)| slot.direction != Direction::Out) {
        let Pattern::Numeric(component, size) = slot.pattern else { continue };
        let kind = argument.ty().scalar_kind()?;
        if matches!(size, Size::Any | Size::Vector) {
            shape = common_shape(shape, argument.ty())?;
            if size == Size::Vector && shape.is_matrix() {
                shape = (shape.rows() == 1 || shape.columns() == 1).then(|| shape.with_size(shape.components()))?;
            }
        }
        if let Component::Open(its_class) = component {
            class = its_class;
            open.push(argument);
            written = written.or((slot.direction == Direction::InOut).then_some(kind));
        }
    }
    let common = written.unwrap_or_else(|| common_kind(open.into_iter()));
    let kind = match class {
        Class::Float if !is_float(common) => ScalarKind::Float,
        Class::Integer if is_float(common) => ScalarKind::Uint,
        Class::Integer | Class::Number => arithmetic(common),
        _ => common,
    };
    // An atomic operation cannot convert the l-value that it works on.
    written.is_none_or(|written| written == kind).then_some((kind, shape))
}

/// The parameters and result of `mul`, `transpose` or `determinant`.
fn matrix_types(pattern: Pattern, arguments: &[Node<'_>]) -> Option<(Vec<Parameter>, Ty)> {
    if !arguments.iter().all(|argument| argument.ty().is_numeric()) {
        return None;
    }
    let kind = if pattern == Pattern::Transposed {
        arguments[0].ty().scalar_kind()?
    } else {
        arithmetic(common_kind(arguments.iter()))
    };
    let (a, b) = (arguments[0].ty().with_scalar(kind), arguments[arguments.len() - 1].ty().with_scalar(kind));
    let (matrix, vector) = (|rows, columns| Ty::hlsl_matrix(kind, rows, columns), |size| Ty::vector(kind, size));
    // The tree's columns are HLSL's rows. Where the inner sizes of a product differ, the larger is cut down.
    let inner = a.rows().min(if b.is_matrix() { b.columns() } else { b.rows() });
    let (parameters, result) = match (pattern, a.is_matrix(), b.is_matrix()) {
        (Pattern::Transposed, true, _) => (vec![a], matrix(a.rows(), a.columns())),
        (Pattern::Determinant, true, _) if a.rows() == a.columns() => {
            (vec![a], if is_float(kind) { vector(1) } else { Ty::FLOAT })
        }
        (Pattern::Transposed | Pattern::Determinant, ..) => return None,
        _ if a.is_scalar() || b.is_scalar() => (vec![a, b], if a.is_scalar() { b } else { a }),
        (_, false, false) => (vec![vector(inner); 2], vector(1)),
        (_, false, true) => (vec![vector(inner), matrix(inner, b.rows())], vector(b.rows())),
        (_, true, false) => (vec![matrix(a.columns(), inner), vector(inner)], vector(a.columns())),
        (_, true, true) => (vec![matrix(a.columns(), inner), matrix(inner, b.rows())], matrix(a.columns(), b.rows())),
    };
    Some((parameters.into_iter().map(Parameter::input).collect(), result))
}
