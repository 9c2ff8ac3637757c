//! The bodies of functions.

use crate::diagnostic::{Code, Diagnostic};
use crate::front::flow;
use crate::front::hlsl::scopes::{Binding, Symbol};
use crate::front::hlsl::syntax::Pair;
use crate::front::hlsl::{Builder, span_of};
use crate::front::kinds;
use crate::tree::{Direction, FunctionId, Kind, Name, Node, Span, Storage, Ty, Variable};

impl<'b> Builder<'_, 'b> {
    #[inline(never)]
    pub(in crate::front::hlsl) fn function_body(&mut self, id: FunctionId, block: Pair<'b>) {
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
        self.scopes.close();
        self.finish_function(id, mark, span);
        (self.enclosing.function, self.buffer) = (None, buffer);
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

    /// FXC wants each `out` parameter of a function that it inlines to be written.
    fn refuse_unwritten_outputs(&mut self, id: FunctionId) {
        let is_unwritten = |it: &&Variable<'_>| {
            let has_data = !it.ty.is_opaque() && self.module.types.components(it.ty) > 0;
            it.storage == Storage::Parameter(Direction::Out) && !it.is_statically_used && has_data
        };
        let unwritten = self.module[id].parameters.iter().map(|&it| &self.module[it]).find(is_unwritten);
        if let Some(at) = unwritten.map(|parameter| parameter.span) {
            self.report_if_reached(Diagnostic::error(Code::BadFunction, at, "this `out` parameter is never written"));
        }
    }

    #[inline(never)]
    fn finish_function(&mut self, id: FunctionId, mark: usize, span: Span) {
        let body = self.module.arena.node(self.finish_block(mark, span));
        let (result, name) = (self.module[id].result, self.module[id].span);
        // After an error, the tree may lack a statement that the author wrote.
        if result != Ty::VOID && self.sink.check().is_ok() && flow::can_complete(self.module, body) {
            let message = format!("`{}` can end without returning its {}", self.text(name.start), self.quoted(result));
            let end = Span::token(span.end - 1);
            let fault = |make: fn(_, _, String) -> Diagnostic<Span>| {
                make(Code::BadReturn, end, message.clone()).label(name, "in this function")
            };
            // FXC minds only where the path survives optimisation, which constant arguments or unrolling may prevent.
            let never_returns = !(span.start..span.end).any(|at| self.kind(at) == kinds::RETURN);
            let ends_in_if = body.children().last().is_some_and(|last| matches!(last.kind(), Kind::If(..)));
            if !self.options.profile.is_legacy() {
                self.sink.report(fault(Diagnostic::error));
            } else if never_returns || ends_in_if && self.text(name.start) == self.options.entry {
                self.report_if_reached(fault(Diagnostic::error));
            } else {
                self.sink.report(fault(Diagnostic::warning));
            }
        }
        if self.options.profile.is_legacy() && self.text(name.start) != self.options.entry {
            self.refuse_unwritten_outputs(id);
        }
        self.statements.push(Node::statement(Kind::Function(id, body)).at(name.to(span)));
    }
}
