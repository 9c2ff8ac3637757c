//! Declarations that change a variable which exists already.

use super::layout::Layout;
use super::qualifiers::{Class, Qualifiers};
use super::types::{Declarator, Size, Specified};
use crate::config::Extension;
use crate::diagnostic::{Code, Diagnostic};
use crate::front::glsl::Builder;
use crate::front::glsl::names::Wanted;
use crate::front::glsl::scopes::Symbol;
use crate::front::glsl::syntax::Cursor;
use crate::front::kinds;
use crate::tree::{BuiltinVariable, Span, Ty, Variable};

impl<'a> Builder<'a, '_> {
    /// Whether this is `invariant name;`, which the grammar cannot tell from a declaration without variables.
    #[inline]
    pub(super) fn redeclares_invariant(&self, qualifiers: &Qualifiers, cursor: &Cursor<'_>) -> bool {
        qualifiers.has(Class::Invariant)
            && (cursor.sees([kinds::NAME, b';']) || cursor.sees([kinds::NAME, b',']))
            && !matches!(self.scopes.find(self.name(cursor.at)), Some(Symbol::Struct(_)))
    }

    #[inline(never)]
    pub(super) fn invariant_names(&mut self, qualifiers: &Qualifiers, cursor: &mut Cursor<'_>) {
        self.allow_only(qualifiers, &[Class::Invariant], "a variable that is declared already");
        if cursor.sees([kinds::NAME, b',']) {
            let second = Span::token(cursor.at + 2);
            self.warn_of_chromium(second, "a list of names after `invariant`", "give each its own statement");
        }
        while let Some(declarator) = self.next_declarator(Specified::plain(Ty::ERROR, Span::NONE), cursor) {
            let span = cursor.since(declarator.at);
            let id = match self.look_up(span.start) {
                Some(Symbol::Variable(id)) => id,
                found => return self.report_name(span.start, found, Wanted::Variable),
            };
            let variable = self.module[id];
            if span.end > span.start + 1 {
                self.sink.error(Code::BadInvariant, span, "only names can follow `invariant` here");
            } else if !self.scopes.is_global() {
                self.sink.error(Code::BadInvariant, span, "a variable can be made invariant only at file scope");
            } else if variable.is_statically_used {
                let message = format!("`{}` must be made invariant before it is used", self.text(span.start));
                self.sink.error(Code::BadInvariant, span, message);
            } else if !variable.ty.is_error() {
                self.module[id].is_invariant = self.check_can_be_invariant(&variable, span);
            }
        }
    }

    pub(super) fn refuse_depth_layout(&mut self, qualifiers: &Qualifiers) {
        if self.is_fragment() && qualifiers.storage == Some(crate::front::glsl::syntax::StorageWord::Out) {
            self.allow_layouts(qualifiers, "anything but `gl_FragDepth`", |layout| !matches!(layout, Layout::Depth(_)));
        }
    }

    /// Handles the built-ins that an extension lets a shader declare again. Returns false for any other name.
    pub(super) fn redeclare_builtin(
        &mut self,
        qualifiers: &Qualifiers,
        declared: &Variable<'a>,
        declarator: &Declarator,
    ) -> bool {
        let (text, span) = (self.text(declarator.at), Span::token(declarator.at));
        let (which, extension) = match text {
            "gl_FragDepth" => (BuiltinVariable::FragDepth, Extension::ConservativeDepth),
            "gl_ClipDistance" => (BuiltinVariable::ClipDistance, Extension::ClipCullDistance),
            "gl_CullDistance" => (BuiltinVariable::CullDistance, Extension::ClipCullDistance),
            _ => return false,
        };
        if !self.declared.enabled.contains(extension) {
            return false;
        }
        let Some(Symbol::Variable(id)) = self.look_up(declarator.at) else { return false };
        let builtin = self.module[id];
        let is_depth = which == BuiltinVariable::FragDepth;
        let is_repeated =
            if is_depth { self.module.depth_layout.is_some() } else { self.sized_distances.contains(&which) };
        let longest = self.module.types.length(builtin.ty);
        let is_alike = declared.storage == builtin.storage
            && declarator.specified.element == Ty::FLOAT
            && (declarator.specified.size == Size::NotAnArray) == is_depth
            && declared.location.is_none()
            && declarator.initialiser.is_none();
        let message = match declarator.specified.size {
            _ if !is_alike => format!("`{text}` must keep its type and storage when it is declared again"),
            _ if builtin.is_statically_used => format!("`{text}` must be declared again before it is used"),
            _ if is_repeated => {
                format!("`{text}` can be declared again only once")
            }
            Size::Fixed(length) if length > longest => format!("`{text}` can have at most {longest} elements"),
            Size::Fixed(length) => {
                self.module[id].ty = self.module.types.array(Ty::FLOAT, length);
                self.module[id].is_invariant |= declared.is_invariant;
                *self.module.distance_count_mut(which) = length;
                self.sized_distances.push(which);
                return true;
            }
            Size::Open => return true,
            Size::NotAnArray => {
                let layout =
                    qualifiers.last_layout(|it| if let Layout::Depth(layout) = it { Some(layout) } else { None });
                self.module.depth_layout = layout.or(Some(crate::tree::DepthLayout::Any));
                return true;
            }
        };
        self.sink.report(Diagnostic::error(Code::BadRedeclaration, span, message));
        true
    }
}
