//! The qualifiers and types that uniforms, inputs and outputs may have (ESSL 1.00 §4.3, ESSL 3.00 §4.3).

use super::layout::Layout;
use super::qualifiers::{Class, Qualifiers};
use crate::diagnostic::{Code, Diagnostic};
use crate::front::glsl::Builder;
use crate::front::glsl::syntax::StorageWord;
use crate::tree::{Interpolation, ScalarKind, Span, Storage, Ty, Variable};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Uniform,
    Attribute,
    Varying,
    FragmentOutput,
}

impl Role {
    fn noun(self) -> &'static str {
        match self {
            Role::Uniform => "a uniform",
            Role::Attribute => "a vertex attribute",
            Role::Varying => "a varying",
            Role::FragmentOutput => "a fragment output",
        }
    }
}

impl<'a> Builder<'a, '_> {
    fn role(&self, storage: Storage) -> Role {
        match (storage, self.is_fragment()) {
            (Storage::Input, false) => Role::Attribute,
            (Storage::Output, true) => Role::FragmentOutput,
            (Storage::Input | Storage::Output, _) => Role::Varying,
            _ => Role::Uniform,
        }
    }

    pub(super) fn qualify_interface_variable(&mut self, qualifiers: &Qualifiers, variable: &mut Variable<'a>) {
        let (Some(word), Some(word_span)) = (qualifiers.storage, qualifiers.span_of(Class::Storage)) else { return };
        variable.storage = match word {
            StorageWord::Uniform => Storage::Uniform,
            StorageWord::In | StorageWord::Attribute => Storage::Input,
            StorageWord::Varying if self.is_fragment() => Storage::Input,
            StorageWord::Out | StorageWord::InOut | StorageWord::Varying => Storage::Output,
        };
        match word {
            StorageWord::InOut => self.refuse_qualifier(word_span, "a global variable"),
            StorageWord::In | StorageWord::Out => {
                self.require_300(word_span, "`in` and `out` variables, but `attribute` and `varying`");
            }
            StorageWord::Attribute if self.is_fragment() => {
                self.sink.error(Code::BadQualifier, word_span, "only a vertex shader has attributes");
            }
            _ => {}
        }
        use Class::{Invariant, Precision, Sampling};
        let role = self.role(variable.storage);
        let allowed: &[Class] = match role {
            Role::Varying => &[Class::Storage, Precision, Invariant, Class::Interpolation, Sampling],
            Role::FragmentOutput => &[Class::Storage, Precision, Invariant, Class::Layout],
            Role::Attribute => &[Class::Storage, Precision, Class::Layout],
            Role::Uniform => &[Class::Storage, Precision],
        };
        self.allow_only(qualifiers, allowed, role.noun());
        if allowed.contains(&Class::Layout) {
            self.allow_layouts(qualifiers, role.noun(), |layout| match layout {
                Layout::BlendIndex(_) | Layout::Depth(_) => role == Role::FragmentOutput,
                _ => matches!(layout, Layout::Location(_)),
            });
            if role == Role::FragmentOutput {
                self.refuse_repeated_layouts(qualifiers);
            }
            variable.location =
                qualifiers.last_layout(|it| if let Layout::Location(at) = it { Some(at) } else { None });
            variable.blend_index =
                qualifiers.last_layout(|it| if let Layout::BlendIndex(at) = it { Some(at) } else { None });
            if variable.blend_index.is_some() && variable.location.is_none() {
                self.sink.error(
                    Code::BadLayout,
                    qualifiers.span_of(Class::Layout).unwrap_or(word_span),
                    "an `index` needs a `location` too",
                );
            }
        }
        variable.interpolation = qualifiers.interpolation;
        variable.sampling = qualifiers.sampling;
        if let Some(word_span) = qualifiers.span_of(Invariant).filter(|_| allowed.contains(&Invariant)) {
            variable.is_invariant = self.check_can_be_invariant(variable, word_span);
            // The grammar of ESSL 3.00 §9 has no production with both.
            if qualifiers.has(Class::Layout) {
                self.refuse_qualifier(word_span, "a variable that has a `layout`");
            }
        }
    }

    /// ESSL 1.00 §4.6.1 and ESSL 3.00 §4.6.1.
    pub(super) fn check_can_be_invariant(&mut self, variable: &Variable<'a>, at: Span) -> bool {
        let is_varying_input = variable.storage == Storage::Input && self.is_fragment() && variable.ty != Ty::BOOL;
        let is_allowed = variable.storage == Storage::Output || is_varying_input && !self.is_300();
        if !is_allowed {
            let message = if self.is_300() {
                "only an output can be invariant"
            } else {
                "only an output or a varying can be invariant"
            };
            self.sink.error(Code::BadInvariant, at, message);
        }
        is_allowed
    }

    pub(super) fn check_interface_type(&mut self, variable: &Variable<'a>) {
        let (role, ty, types) = (self.role(variable.storage), variable.ty, &self.module.types);
        let element = types.element(ty);
        let fields = || types.fields(element).iter().map(|field| field.ty);
        let rule = match role {
            Role::Uniform => return,
            _ if ty.is_error() || ty.is_opaque() => return,
            _ if !self.is_300() && !element.is_of(ScalarKind::Float) => "in ESSL 1.00 it must be made of floats",
            _ if element.is_of(ScalarKind::Bool) || fields().any(|ty| ty.is_of(ScalarKind::Bool)) => {
                "it cannot hold a boolean"
            }
            Role::Attribute if ty.is_aggregate() => "it cannot be an array or a struct",
            Role::FragmentOutput if element.is_struct() || element.is_matrix() => "it cannot be a struct or a matrix",
            Role::Varying if ty.is_array() && element.is_struct() => "it cannot be an array of structs",
            Role::Varying if fields().any(Ty::is_aggregate) => "a struct in it cannot hold an array or another struct",
            Role::Varying
                if variable.interpolation != Interpolation::Flat
                    && (element.is_integer() || fields().any(Ty::is_integer)) =>
            {
                let error = Diagnostic::error(
                    Code::BadInterfaceType,
                    variable.span,
                    "an integer varying cannot be interpolated",
                );
                return self.sink.report(error.help("declare it `flat`"));
            }
            Role::Attribute => return self.check_attribute_location(variable),
            _ => return,
        };
        let message = format!("{} cannot be of type {}", role.noun(), self.quoted(ty));
        self.sink.report(Diagnostic::error(Code::BadInterfaceType, variable.span, message).note(rule));
    }

    fn check_attribute_location(&mut self, variable: &Variable<'a>) {
        let limit = self.config.limits.max_vertex_attribs;
        if let Some(location) =
            variable.location.filter(|location| location.saturating_add(variable.ty.columns()) > limit)
        {
            let message = format!("`{}` does not fit at location {location}", self.module.text(variable.name));
            self.sink
                .report(Diagnostic::error(Code::BadLocation, variable.span, message).limit("MaxVertexAttribs", limit));
        }
    }
}
