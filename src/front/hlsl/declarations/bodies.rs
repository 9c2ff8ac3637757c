//! The bodies of functions.

use crate::diagnostic::{Code, Diagnostic};
use crate::front::flow;
use crate::front::hlsl::scopes::{Binding, Symbol};
use crate::front::hlsl::syntax::Pair;
use crate::front::hlsl::{Builder, span_of};
use crate::tree::{FunctionId, Kind, Name, Node, Span, Ty, Variable};

impl Builder<'_, '_> {
    #[inline(never)]
    pub(super) fn function_body(&mut self, id: FunctionId, block: Pair<'_>) {
        let (span, mark, name) = (span_of(&block), self.statements.len(), self.module[id].span);
        self.scopes.open();
        for parameter in self.module[id].parameters.clone() {
            let (Variable { name: own, span, .. }, symbol) = (self.module[parameter], Symbol::Variable(parameter));
            if span == name {
                self.scopes.bind(own, Binding { symbol, span });
            } else if own != Name::NONE {
                self.declare_name(span.start, symbol);
            }
        }
        self.declare_defaults(id);
        let buffer = self.buffer.take();
        self.enclosing.function = Some(id);
        self.statements_of(block.into_inner());
        (self.enclosing.function, self.buffer) = (None, buffer);
        self.scopes.close();
        self.finish_function(id, mark, span);
    }

    /// A call leaves its defaults out, since copies would multiply. They open the body, where every pass finds them.
    #[inline(never)]
    fn declare_defaults(&mut self, id: FunctionId) {
        let facts = self.facts.function(id);
        let parameters = self.module[id].parameters.iter().skip(facts.object.is_some().into());
        for (position, &parameter) in parameters.enumerate().skip(facts.required) {
            let default = self.functions.defaults.get(&(id, position)).copied();
            self.statements.push(self.module.declare(parameter, default).at(self.module[parameter].span));
        }
    }

    #[inline(never)]
    fn finish_function(&mut self, id: FunctionId, mark: usize, span: Span) {
        let body = self.module.arena.node(self.finish_block(mark, span));
        let (result, name) = (self.module[id].result, self.module[id].span);
        // After an error, the tree may lack a statement that the author wrote.
        if result != Ty::VOID && self.sink.check().is_ok() && flow::can_complete(self.module, body) {
            let message = format!("`{}` can end without returning its {}", self.text(name.start), self.quoted(result));
            // FXC minds only where the path survives optimisation.
            let make = if self.options.profile.is_legacy() { Diagnostic::warning } else { Diagnostic::error };
            self.sink.report(make(Code::BadReturn, Span::token(span.end - 1), message).label(name, "in this function"));
        }
        self.statements.push(Node::statement(Kind::Function(id, body)).at(name.to(span)));
    }
}
