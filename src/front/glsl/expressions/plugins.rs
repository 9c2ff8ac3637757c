//! Uses of the built-ins that plugins add.

use crate::diagnostic::{Code, Diagnostic, Severity};
use crate::front::glsl::syntax::Word;
use crate::front::glsl::{Builder, invalid};
use crate::front::plugin::{Call, Checked, Declaration, Form, Registered};
use crate::tree::{Kind, Node, Span, Ty};

impl<'a, 'b> Builder<'a, 'b> {
    /// The built-in that token `at` names.
    #[inline]
    pub(super) fn plugin(&self, at: u32) -> Option<&'b Registered> {
        if let Word::Plugin(position) = self.word(at) { self.plugins.get(position as usize) } else { None }
    }

    #[inline]
    pub(in crate::front::glsl) fn is_plugin_keyword(&self, at: u32) -> bool {
        self.plugin(at).is_some_and(|it| it.declaration.form == Form::Keyword)
    }

    /// A keyword at file scope, with its `;`.
    #[inline(never)]
    pub(in crate::front::glsl) fn plugin_item(&mut self, span: Span) {
        let node = self.expression_at(Span { end: span.end - 1, ..span });
        self.statements.extend(matches!(node.kind(), Kind::Plugin(..)).then_some(node));
    }

    #[inline(never)]
    pub(super) fn plugin_call(
        &mut self,
        Registered { declaration, plugin }: &Registered,
        arguments: &[Node<'a>],
        span: Span,
    ) -> Node<'a> {
        let name = &declaration.name;
        if arguments.iter().any(|argument| argument.ty().is_error()) {
            return invalid(span);
        }
        if let Some(stage) = declaration.stage.filter(|&stage| stage != self.stage) {
            return self.refuse(
                span,
                Diagnostic::error(Code::Plugin, span, format!("`{name}` exists only in {stage} shaders")),
            );
        }
        let fitting = declaration
            .overloads
            .iter()
            .find(|(_, parameters)| parameters.iter().copied().eq(arguments.iter().map(Node::ty)));
        if fitting.is_none() && !declaration.overloads.is_empty() {
            return self.refuse(span, self.no_plugin_overload(declaration, arguments, span));
        }

        let result = fitting.map_or(Ty::VOID, |&(result, _)| result);
        let mut call = Call { module: self.module, arguments, result, span, diagnostics: Vec::new() };
        let (checked, diagnostics) = (plugin.check(&mut call), call.diagnostics);
        let is_refused = diagnostics.iter().any(|diagnostic| diagnostic.severity == Severity::Error);
        diagnostics.into_iter().for_each(|diagnostic| self.sink.report(diagnostic));
        match checked {
            _ if is_refused => invalid(span),
            Checked::Constant(value) if value.is_constant() && !value.ty().is_error() => value,
            Checked::Type(ty) => {
                let node = Node::new(
                    Kind::Plugin(self.module.add_plugin(&declaration.id), self.module.arena.nodes(arguments)),
                    ty,
                );
                if declaration.has_effects { node.with_effect() } else { node }
            }
            _ => self.refuse(span, Diagnostic::error(Code::Plugin, span, format!("`{name}` cannot be used like this"))),
        }
    }

    fn no_plugin_overload(&self, declaration: &Declaration, arguments: &[Node<'a>], span: Span) -> Diagnostic<Span> {
        let list = |types: &mut dyn Iterator<Item = Ty>| {
            types.take(24).map(|ty| self.module.type_name(ty)).collect::<Vec<_>>().join(", ")
        };
        let name = &declaration.name;
        let candidates: Vec<String> = declaration
            .overloads
            .iter()
            .map(|(_, it)| format!("`{name}({})`", list(&mut it.iter().copied())))
            .collect();
        let message = format!("no `{name}` takes ({})", list(&mut arguments.iter().map(Node::ty)));
        Diagnostic::error(Code::NoMatchingOverload, span, message)
            .note(format!("its overloads are {}", candidates.join(", ")))
    }
}
