//! Statements. Each pushes its nodes, of which there may be none or several, onto the open block.

use super::scopes::Symbol;
use super::syntax::{Cursor, Pair, Pairs, Rule};
use super::{Builder, required, span_of, span_of_statement};
use crate::diagnostic::{Code, Diagnostic};
use crate::tree::{FunctionId, Hint, Kind, Node, Span, Ty};

/// What the current statement is inside of.
#[derive(Clone, Copy, Default)]
pub(super) struct Enclosing {
    function: Option<FunctionId>,
    is_in_loop: bool,
    pub is_in_switch: bool,
}

impl Enclosing {
    pub fn function(id: FunctionId) -> Enclosing {
        Enclosing { function: Some(id), ..Enclosing::default() }
    }
}

impl<'a> Builder<'a, '_> {
    /// Reads up to the end of the block, or of the shader.
    #[inline]
    pub(super) fn statements_from(&mut self, cursor: &mut Cursor<'_>) {
        while !cursor.is_at_end() && !self.sink.is_full() {
            match cursor.take_statement() {
                Some(statement) => self.statement(statement),
                None => self.declaration(cursor),
            }
        }
    }

    /// The statements from `mark` on, as a block.
    #[inline(never)]
    pub(super) fn finish_block(&mut self, mark: usize, span: Span) -> Node<'a> {
        let block = self.module.block(&self.statements[mark..]).at(span);
        self.statements.truncate(mark);
        block
    }

    /// A statement that belongs to a function, loop or `if`, as a block whether or not it has braces.
    pub(super) fn body(&mut self, pair: Pair<'_>, has_own_scope: bool) -> Node<'a> {
        let (mark, span) = (self.statements.len(), span_of_statement(&pair));
        if has_own_scope {
            self.scopes.open();
        }
        if pair.as_rule() == Rule::block {
            self.statements_from(&mut Cursor::within(pair))
        } else {
            self.statement(pair)
        }
        if has_own_scope {
            self.scopes.close();
        }
        self.finish_block(mark, span)
    }

    // The arms are calls that are never inlined, so that a level of nesting takes little stack.
    pub(super) fn statement(&mut self, pair: Pair<'_>) {
        match pair.as_rule() {
            Rule::lone_declaration => self.lone_declaration(pair),
            Rule::expression => self.expression_statement(span_of(&pair)),
            Rule::plugin_item => self.plugin_item(span_of(&pair)),
            Rule::block => {
                let block = self.body(pair, true);
                self.statements.push(block);
            }
            Rule::if_statement => self.if_statement(pair),
            Rule::for_statement | Rule::while_statement | Rule::do_statement => self.loop_statement(pair),
            Rule::switch_statement => self.switch_statement(pair),
            Rule::return_statement => self.return_statement(span_of_statement(&pair)),
            Rule::jump => self.jump(span_of(&pair)),
            Rule::label => {
                self.sink.error(Code::BadSwitch, span_of(&pair), "a label must stand directly in a `switch`")
            }
            _ => {}
        }
    }

    #[inline(never)]
    fn expression_statement(&mut self, span: Span) {
        // `S;` declares nothing, as `float;` does.
        let is_one_name = span.end == span.start + 1 && self.kind(span.start) == crate::front::kinds::NAME;
        if !(is_one_name && matches!(self.look_up(span.start), Some(Symbol::Struct(_)))) {
            let node = self.expression_at(span);
            self.statements.push(node);
        }
    }

    #[inline(never)]
    fn condition(&mut self, pair: Pair<'_>) -> Node<'a> {
        let node = match pair.as_rule() {
            Rule::empty => return Node::statement(Kind::Empty),
            Rule::declared_condition => self.declared_condition(pair),
            _ => self.expression(&pair),
        };
        self.expect_condition(&node);
        node
    }

    #[inline(never)]
    fn if_statement(&mut self, pair: Pair<'_>) {
        let (end, mark) = (span_of(&pair).end, self.statements.len());
        // Each arm's condition and block wait among the statements, until the last arm is known.
        let mut parts = pair.into_inner();
        let mut otherwise = Node::statement(Kind::Block(&[]));
        while let Some(part) = parts.next() {
            let Some(then) = parts.next() else {
                otherwise = self.body(part, true);
                break;
            };
            let condition = self.condition(part);
            self.statements.push(condition);
            let then = self.body(then, true);
            self.statements.push(then);
        }
        self.chain_arms(mark, otherwise, end);
    }

    #[inline(never)]
    fn chain_arms(&mut self, mark: usize, mut otherwise: Node<'a>, end: u32) {
        while let (Some(then), Some(condition)) = (self.statements.pop(), self.statements.pop()) {
            let span = Span { start: condition.span().start.saturating_sub(2), end };
            let arm =
                Node::statement(Kind::If(Hint::None, self.module.arena.array([condition, then, otherwise]))).at(span);
            if self.statements.len() == mark {
                return self.statements.push(arm);
            }
            otherwise = self.module.block(&[arm]);
        }
    }

    #[inline(never)]
    fn loop_statement(&mut self, pair: Pair<'_>) {
        let (rule, span, mark) = (pair.as_rule(), span_of(&pair), self.statements.len());
        let mut parts = pair.into_inner();
        self.scopes.open();
        let header = if rule == Rule::do_statement { None } else { Some(self.loop_header(rule, &mut parts)) };
        let outer = self.enclosing;
        self.enclosing.is_in_loop = true;
        // The body of a `for` or `while` shares the scope of its header (ESSL 3.00 §6.3).
        let body = self.body(required(&mut parts), header.is_none());
        self.enclosing = outer;
        let kind = match header {
            Some([start, condition, step]) if rule == Rule::for_statement => {
                Kind::For(Hint::None, self.module.arena.array([*start, *condition, *step, body]))
            }
            Some([_, condition, _]) => Kind::While(Hint::None, self.module.arena.array([*condition, body])),
            None => Kind::DoWhile(Hint::None, self.module.arena.array([body, self.condition(required(&mut parts))])),
        };
        self.scopes.close();
        self.statements.push(Node::statement(kind).at(span));
        if self.statements.len() > mark + 1 {
            let block = self.finish_block(mark, span);
            self.statements.push(block);
        }
    }

    /// The first statement, condition and step. Declarations that do not fit in one statement stay in the open block.
    #[inline(never)]
    fn loop_header(&mut self, rule: Rule, parts: &mut Pairs<'_>) -> &'a [Node<'a>; 3] {
        let (empty, mark) = (Node::statement(Kind::Empty), self.statements.len());
        if rule == Rule::for_statement {
            self.statement(required(parts));
        }
        let started = self.statements.len() - mark;
        let condition = self.condition(required(parts));
        let start = if started == 1 && self.statements.len() == mark + 1 { self.statements.pop() } else { None };
        let step = if parts.len() == 2 { self.expression(&required(parts)) } else { empty };
        self.module.arena.array([start.unwrap_or(empty), condition, step])
    }

    #[inline(never)]
    fn jump(&mut self, span: Span) {
        let Enclosing { is_in_loop, is_in_switch, .. } = self.enclosing;
        let (kind, is_allowed, rule) = match self.text(span.start) {
            "break" => (Kind::Break, is_in_loop || is_in_switch, "`break` must be inside a loop or a `switch`"),
            "continue" => (Kind::Continue, is_in_loop, "`continue` must be inside a loop"),
            _ => (Kind::Discard, self.is_fragment(), "only a fragment shader can `discard`"),
        };
        if !is_allowed {
            self.sink.error(Code::MisplacedJump, Span::token(span.start), rule);
        }
        self.statements.push(Node::statement(kind).at(span));
    }

    #[inline(never)]
    fn return_statement(&mut self, span: Span) {
        let value =
            (span.end > span.start + 2).then(|| self.expression_at(Span { start: span.start + 1, end: span.end - 1 }));
        let Some(id) = self.enclosing.function else { return };
        let (result, declared) = (self.module[id].result, self.module[id].span);
        let fault = match value {
            None if result != Ty::VOID && !result.is_error() => {
                Some(format!("`return` needs a {} here", self.quoted(result)))
            }
            Some(_) if result == Ty::VOID => Some("a `void` function cannot return a value".to_owned()),
            Some(value) => {
                self.expect_type(&value, result);
                None
            }
            None => None,
        };
        if let Some(fault) = fault {
            self.sink.report(Diagnostic::error(Code::BadReturn, span, fault).label(declared, "in this function"));
        }
        self.statements.push(Node::statement(Kind::Return(value.map(|value| self.module.arena.node(value)))).at(span));
    }
}
