//! `switch` (ESSL 3.00 §6.2).

use foldhash::HashMap;

use super::syntax::{Cursor, Pair, Rule};
use super::{Builder, required, span_of};
use crate::diagnostic::{Code, Diagnostic};
use crate::tree::{Kind, Node, Span, Ty};

/// Where each value, and `default`, first had a label.
type Labels = HashMap<Option<i64>, Span>;

impl<'a> Builder<'a, '_> {
    #[inline(never)]
    pub(super) fn switch_statement(&mut self, pair: Pair<'_>) {
        let span = span_of(&pair);
        let mut parts = pair.into_inner();
        let selector = self.selector(&required(&mut parts));
        let block = required(&mut parts);
        let (mark, block_span, outer) = (self.statements.len(), span_of(&block), self.enclosing);
        self.enclosing.is_in_switch = true;
        self.scopes.open();
        let mut labels = Labels::default();
        let mut last_label = None;
        let cursor = &mut Cursor::within(block);
        while !cursor.is_at_end() && !self.sink.is_full() {
            let (start, statement) = (cursor.at, cursor.take_statement());
            last_label = statement.as_ref().filter(|it| it.as_rule() == Rule::label).map(span_of);
            match statement {
                Some(label) if last_label.is_some() => self.label(label, selector.ty(), &mut labels),
                Some(statement) => self.statement(statement),
                None => self.declaration(cursor),
            }
            if last_label.is_none() && start == block_span.start + 1 {
                self.sink.error(Code::BadSwitch, cursor.since(start), "a `switch` must start with a label");
            }
        }
        if let Some(label) = last_label {
            self.sink.error(Code::BadSwitch, label, "the last label needs a statement after it, such as `break;`");
        }
        self.scopes.close();
        self.enclosing = outer;
        let block = self.finish_block(mark, block_span);
        self.statements.push(Node::statement(Kind::Switch(self.module.arena.array([selector, block]))).at(span));
    }

    #[inline(never)]
    fn selector(&mut self, pair: &Pair<'_>) -> Node<'a> {
        let selector = self.expression(pair);
        if matches!(selector.ty(), Ty::INT | Ty::UINT | Ty::ERROR) {
            return selector;
        }
        let message = format!("a `switch` needs an `int` or a `uint`, not {}", self.quoted(selector.ty()));
        self.refuse(selector.span(), Diagnostic::error(Code::BadSwitch, selector.span(), message))
    }

    #[inline(never)]
    fn label(&mut self, pair: Pair<'_>, selector: Ty, labels: &mut Labels) {
        let span = span_of(&pair);
        let value = match pair.into_inner().next().map(|value| self.expression(&value)) {
            Some(value) if !self.expect_type(&value, selector) => return,
            Some(value) if !value.is_constant() => {
                return self.sink.error(
                    Code::NotConstant,
                    value.span(),
                    "a `case` label must be a constant expression",
                );
            }
            value => value.and_then(|value| value.as_scalar()),
        };
        if let Some(earlier) = labels.insert(value.map(|value| value.to_i64()), span) {
            let label = value.map_or("default".to_owned(), |value| format!("case {value}"));
            let error = Diagnostic::error(Code::BadSwitch, span, format!("the `switch` has `{label}` twice"));
            self.sink.report(error.label(earlier, "first here"));
        }
        self.statements.push(Node::statement(Kind::Case(value)).at(span));
    }
}
