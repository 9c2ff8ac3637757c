//! Statements. Each pushes its nodes, of which there may be none or several, onto the open block.

use super::attributes::Subject;
use super::syntax::{Pair, Pairs, Rule};
use super::{Builder, not_covered, required, span_of};
use crate::diagnostic::{Code, Diagnostic};
use crate::tree::{FunctionId, Hint, Kind, Node, Span, Ty};

/// What the current statement is inside of.
#[derive(Clone, Copy, Default)]
pub(super) struct Enclosing {
    pub function: Option<FunctionId>,
    pub is_in_loop: bool,
    pub is_in_switch: bool,
    /// Whether the constant condition of an `if` rules it out.
    pub is_never_run: bool,
}

impl<'a, 'b> Builder<'a, 'b> {
    pub(super) fn statements_of(&mut self, statements: Pairs<'b>) {
        for statement in statements {
            if self.sink.is_full() {
                break;
            }
            self.statement(statement);
        }
    }

    /// The statements from `mark` on, as a block.
    #[inline(never)]
    pub(super) fn finish_block(&mut self, mark: usize, span: Span) -> Node<'a> {
        let block = self.module.block(&self.statements[mark..]).at(span);
        self.statements.truncate(mark);
        block
    }

    /// Pushes a statement as a block with a scope of its own, whether or not it has braces.
    fn body(&mut self, pair: Pair<'b>) {
        self.scopes.open();
        self.bare_body(pair);
        self.scopes.close();
    }

    fn bare_body(&mut self, pair: Pair<'b>) {
        let (mark, span) = (self.statements.len(), span_of(&pair));
        if pair.as_rule() == Rule::block {
            self.statements_of(pair.into_inner())
        } else {
            self.statement(pair)
        }
        self.push_block(mark, span);
    }

    #[inline(never)]
    fn push_block(&mut self, mark: usize, span: Span) {
        let block = self.finish_block(mark, span);
        self.statements.push(block);
    }

    // The arms are calls that are never inlined, so that a level of nesting takes little stack.
    pub(super) fn statement(&mut self, pair: Pair<'b>) {
        let pair = if matches!(pair.as_rule(), Rule::attributed | Rule::attributed_item) {
            self.attributed(pair)
        } else {
            pair
        };
        match pair.as_rule() {
            Rule::declaration | Rule::local_declaration => self.declaration(pair),
            Rule::buffer => self.buffer(pair),
            Rule::namespace => self.namespace(pair),
            Rule::template => self.template(pair, None),
            Rule::using => self.using(pair),
            Rule::assertion => self.assertion(pair),
            Rule::expression => self.expression_statement(span_of(&pair)),
            Rule::block => self.body(pair),
            Rule::if_statement => self.if_statement(pair),
            Rule::for_statement | Rule::while_statement | Rule::do_statement => self.loop_statement(pair),
            Rule::switch_statement => self.switch_statement(pair),
            Rule::return_statement => self.return_statement(span_of(&pair)),
            Rule::jump => self.jump(span_of(&pair)),
            Rule::label if self.enclosing.is_in_switch => self.nested_label(span_of(&pair)),
            Rule::label => self.sink.error(Code::BadSwitch, span_of(&pair), "a label must be inside a `switch`"),
            _ => {}
        }
    }

    /// Reads the attributes, and returns what they stand before.
    #[inline(never)]
    pub(super) fn attributed(&mut self, pair: Pair<'b>) -> Pair<'b> {
        use Rule::*;
        let mut parts = pair.into_inner();
        self.read_attributes(&mut parts);
        let subject = required(&mut parts);
        let takes_them = [declaration, if_statement, for_statement, while_statement, do_statement, switch_statement];
        if !takes_them.contains(&subject.as_rule()) {
            self.take_attributes(None);
        }
        subject
    }

    #[cold]
    fn nested_label(&mut self, span: Span) {
        self.sink.report(not_covered(span, "labels in a block within their `switch`"));
    }

    #[inline(never)]
    fn expression_statement(&mut self, span: Span) {
        let node = self.expression_at(span);
        self.statements.push(node);
    }

    #[inline(never)]
    fn push_condition(&mut self, pair: Pair<'b>) {
        if pair.as_rule() == Rule::empty {
            return self.statements.push(Node::statement(Kind::Empty));
        }
        let mut node = self.expression(&pair);
        if node.ty().components() > 1 {
            let message = format!("a condition must be a scalar, not {}", self.quoted(node.ty()));
            let error = Diagnostic::error(Code::TypeMismatch, node.span(), message);
            self.sink.report(error.help("combine the components with `any` or `all`"));
        } else {
            node = self.coerce(node, Ty::BOOL);
        }
        self.statements.push(node);
    }

    #[inline(never)]
    fn if_statement(&mut self, pair: Pair<'b>) {
        let (hint, end, mark) = (self.take_hint(Subject::If), span_of(&pair).end, self.statements.len());
        // Each arm's condition and block wait among the statements, until the last arm is known.
        let mut parts = pair.into_inner();
        let was_never_run = self.enclosing.is_never_run;
        while parts.len() > 1 {
            self.push_condition(required(&mut parts));
            let known = self.statements.last().and_then(Node::as_scalar).map(|value| value.is_true());
            let is_settled = self.enclosing.is_never_run;
            self.enclosing.is_never_run = is_settled || known == Some(false);
            self.body(required(&mut parts));
            self.enclosing.is_never_run = is_settled || known == Some(true);
        }
        match parts.next() {
            Some(otherwise) => self.body(otherwise),
            None => self.push_block(self.statements.len(), Span::NONE),
        }
        self.enclosing.is_never_run = was_never_run;
        self.chain_arms(mark, hint, end);
    }

    #[inline(never)]
    fn chain_arms(&mut self, mark: usize, hint: Hint, end: u32) {
        while let Some(&parts) = self.statements[mark..].last_chunk::<3>() {
            self.statements.truncate(self.statements.len() - 3);
            let is_first = self.statements.len() == mark;
            let span = Span { start: parts[0].span().start.saturating_sub(2), end };
            let arm =
                Node::statement(Kind::If(if is_first { hint } else { Hint::None }, self.module.arena.array(parts)));
            self.statements.push(if is_first { arm.at(span) } else { self.module.block(&[arm.at(span)]) });
        }
    }

    /// The loop's parts wait among the statements, in the order of the source.
    #[inline(never)]
    fn loop_statement(&mut self, pair: Pair<'b>) {
        let hint = self.take_hint(Subject::Loop);
        let (rule, span, mark, outer) = (pair.as_rule(), span_of(&pair), self.statements.len(), self.enclosing);
        let mut parts = pair.into_inner();
        self.scopes.open();
        match rule {
            Rule::for_statement => self.for_header(&mut parts),
            Rule::while_statement => self.push_condition(required(&mut parts)),
            _ => {}
        }
        self.enclosing.is_in_loop = true;
        // In HLSL 2021, as in C++, the body of a `for` shares the scope of its header.
        if rule == Rule::for_statement && self.options.is_hlsl_2021() {
            self.bare_body(required(&mut parts));
        } else {
            self.body(required(&mut parts));
        }
        self.enclosing = outer;
        if let Some(condition) = parts.next() {
            self.push_condition(condition);
        }
        self.finish_loop(rule, hint, mark, span);
    }

    #[inline(never)]
    fn for_header(&mut self, parts: &mut Pairs<'b>) {
        let (empty, mark) = (Node::statement(Kind::Empty), self.statements.len());
        self.statement(required(parts));
        if self.statements.len() != mark + 1 {
            self.statements.push(empty);
        }
        self.push_condition(required(parts));
        let step = if parts.len() == 2 { self.expression(&required(parts)) } else { empty };
        self.statements.push(step);
    }

    /// Declarations that do not fit in a `for`'s first statement go into a block around it.
    #[inline(never)]
    fn finish_loop(&mut self, rule: Rule, hint: Hint, mark: usize, span: Span) {
        if self.options.is_hlsl_2021() {
            self.scopes.close()
        } else {
            self.scopes.close_leaking()
        }
        let arena = self.module.arena;
        let kind = match (rule, &self.statements[mark..]) {
            (Rule::for_statement, &[.., start, condition, step, body]) => {
                Kind::For(hint, arena.array([start, condition, step, body]))
            }
            (Rule::while_statement, &[condition, body]) => Kind::While(hint, arena.array([condition, body])),
            (_, &[body, condition]) => Kind::DoWhile(hint, arena.array([body, condition])),
            _ => return,
        };
        self.statements.truncate(self.statements.len() - kind.children().len());
        self.statements.push(Node::statement(kind).at(span));
        if self.statements.len() > mark + 1 {
            self.push_block(mark, span);
        }
    }

    #[inline(never)]
    fn jump(&mut self, span: Span) {
        let Enclosing { is_in_loop, is_in_switch, .. } = self.enclosing;
        let (kind, fault) = match self.text(span.start) {
            "break" => {
                (Kind::Break, (!is_in_loop && !is_in_switch).then_some("`break` must be inside a loop or a `switch`"))
            }
            "continue" => (Kind::Continue, (!is_in_loop).then_some("`continue` must be inside a loop")),
            _ => (Kind::Discard, None),
        };
        if let Some(fault) = fault {
            self.sink.error(Code::MisplacedJump, Span::token(span.start), fault);
        }
        self.statements.push(Node::statement(kind).at(span));
    }

    #[inline(never)]
    fn return_statement(&mut self, span: Span) {
        let mut value =
            (span.end > span.start + 2).then(|| self.expression_at(Span { start: span.start + 1, end: span.end - 1 }));
        let Some(id) = self.enclosing.function else { return };
        let (result, declared) = (self.module[id].result, self.module[id].span);
        let fault = match value.map(|value| value.ty()) {
            _ if result.is_error() => None,
            None if result != Ty::VOID => Some(format!("`return` needs a {} here", self.quoted(result))),
            Some(ty) if result == Ty::VOID && ty != Ty::VOID && !ty.is_error() => {
                Some("a `void` function cannot return a value".to_owned())
            }
            _ => {
                value = value.map(|value| self.coerce(value, result));
                None
            }
        };
        if let Some(fault) = fault {
            self.sink.report(Diagnostic::error(Code::BadReturn, span, fault).label(declared, "in this function"));
        }
        self.statements.push(Node::statement(Kind::Return(value.map(|value| self.module.arena.node(value)))).at(span));
    }
}
