//! `switch`.

use foldhash::HashMap;

use super::attributes::Subject;
use super::syntax::{Pair, Rule};
use super::{Builder, required, span_of};
use crate::diagnostic::{Code, Diagnostic};
use crate::front::flow::can_complete;
use crate::tree::{Kind, Node, Scalar, ScalarKind, Span, Ty};

/// Where each value, and `default`, first had a label.
type Labels = HashMap<Option<i64>, Span>;

impl<'a, 'b> Builder<'a, 'b> {
    #[inline(never)]
    pub(super) fn switch_statement(&mut self, pair: Pair<'b>) {
        self.take_hint(Subject::Switch);
        let (span, mark, outer) = (span_of(&pair), self.statements.len(), self.enclosing);
        let mut parts = pair.into_inner();
        let kind = self.push_selector(&required(&mut parts));
        let block = required(&mut parts);
        let block_span = span_of(&block);
        self.enclosing.is_in_switch = true;
        self.scopes.open();
        let mut labels = Labels::default();
        for statement in block.into_inner() {
            match statement.as_rule() {
                _ if self.sink.is_full() => break,
                Rule::label => self.label(statement, kind, &mut labels),
                _ => self.statement(statement),
            }
        }
        self.scopes.close();
        self.enclosing = outer;
        self.finish_switch(mark, block_span, span);
    }

    #[inline(never)]
    fn finish_switch(&mut self, mark: usize, block: Span, span: Span) {
        if let Some(last) = self.statements[mark + 1..].last().filter(|last| last.span().end + 1 == block.end)
            && matches!(last.kind(), Kind::Case(_))
        {
            self.sink.error(Code::BadSwitch, last.span(), "a label needs a statement after it");
        }
        if self.options.profile.is_legacy() && self.sink.check().is_ok() {
            self.refuse_fall_through(mark + 1);
        }
        let parts = [self.statements[mark], self.finish_block(mark + 1, block)];
        self.statements[mark] = Node::statement(Kind::Switch(self.module.arena.array(parts))).at(span);
    }

    /// FXC lets only a label without statements run on into the next. The labels are among the statements from `mark` on.
    fn refuse_fall_through(&mut self, mark: usize) {
        let cases = self.statements[mark..].chunk_by(|_, next| !matches!(next.kind(), Kind::Case(_)));
        let mut open = cases.filter(|case| case.len() > 1 && matches!(case[0].kind(), Kind::Case(_)));
        let runs_on = |case: &&[Node<'a>]| can_complete(self.module, self.module.arena.node(self.module.block(case)));
        if let Some(label) = open.find(runs_on).map(|case| case[0].span()) {
            let message = "before shader model 6, the statements of a label must end in `break` or `return`";
            self.report_if_reached(Diagnostic::error(Code::BadSwitch, label, message));
        }
    }

    /// Returns the type that the labels are compared in.
    #[inline(never)]
    fn push_selector(&mut self, pair: &Pair<'b>) -> ScalarKind {
        let selector = self.expression(pair);
        let kind = selector.ty().scalar_kind().filter(|kind| kind.is_integer()).unwrap_or(ScalarKind::Int);
        let selector = match selector.ty() {
            ty if ty.is_error() || ty.is_numeric() && ty.components() == 1 => self.coerce(selector, Ty::scalar(kind)),
            ty => self.refuse(
                Code::BadSwitch,
                selector.span(),
                format!("a `switch` needs an integer, not {}", self.quoted(ty)),
            ),
        };
        self.statements.push(selector);
        kind
    }

    #[inline(never)]
    fn label(&mut self, pair: Pair<'b>, kind: ScalarKind, labels: &mut Labels) {
        let (span, mut value) = (span_of(&pair), None);
        if let Some(expression) = pair.into_inner().next() {
            let node = self.expression(&expression);
            let Some(number) = self.constant_integer(&node, "a `case` label") else { return };
            value = Some(Scalar::Int(number as i32).convert(kind));
        }
        if let Some(earlier) = labels.insert(value.map(Scalar::to_i64), span) {
            let label = value.map_or("default".to_owned(), |value| format!("case {}", value.to_i64()));
            let error = Diagnostic::error(Code::BadSwitch, span, format!("the `switch` has `{label}` twice"));
            self.sink.report(error.label(earlier, "first here"));
        }
        self.statements.push(Node::statement(Kind::Case(value)).at(span));
    }
}
