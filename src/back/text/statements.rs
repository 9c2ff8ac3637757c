//! The traverser that writes a tree. Statements and most operators look the same in every target; a [`Dialect`]
//! writes the rest.

use super::line_directives::{GENERATED, first_uses, line_directive};
use super::printer::{ASSIGNMENT, CONDITIONAL, Form, LOOSEST, POSTFIX, PREFIX, Printer};
use crate::back::Refusal;
use crate::config::{Config, Target};
use crate::diagnostic::{Code, Diagnostic, too_much_text};
use crate::tree::{
    BinaryOp, Cx, Flow, FunctionId, Hint, Kind, Module, Node, Scalar, Span, Traverser, Ty, VariableId, walk_node,
};

/// What differs between the target languages.
pub trait Dialect<'a> {
    const DISCARD: &'static str = "discard";
    fn variable(&mut self, out: &mut String, id: VariableId);
    fn field(&mut self, out: &mut String, of: Ty, position: u32);
    fn function(&mut self, out: &mut String, id: FunctionId);
    fn constant(&mut self, printer: &mut Printer<'a>, ty: Ty, values: &[Scalar]);
    /// Everything of a declaration that comes before the `=`.
    fn declaration(&mut self, out: &mut String, id: VariableId);
    /// Everything of a definition that comes before the body.
    fn function_header(&mut self, out: &mut String, id: FunctionId);
    /// Opens or wholly writes an expression that is not written as in C. It must do so for constructors and built-ins.
    fn expression(&mut self, printer: &mut Printer<'a>, node: &Node<'a>, cx: &Cx<'_, 'a>) -> Option<Flow>;
    fn hint(&self, hint: Hint) -> &'static str;
    /// The bytes that it has written to buffers of its own, such as the declarations of structs.
    fn length_apart(&self) -> usize;
    /// Gives the `#line` of the statement about to be written; empty where no statement has one.
    fn set_line_directive(&mut self, _directive: String) {}
}

pub struct Writer<'a, D> {
    pub dialect: D,
    pub printer: Printer<'a>,
    largest: u32,
    /// The bytes of output that the caller holds.
    length_apart: usize,
    has_line_directives: bool,
    /// With line directives: where the author's text first leads to each function.
    first_uses: Vec<Span>,
    /// That place for the function being written, if a pass made it.
    helper_use: Span,
    indent: usize,
}

/// How an operator stands between its operands, and how its compound assignment does.
fn spaced_symbols(op: BinaryOp) -> (&'static str, Option<&'static str>) {
    use BinaryOp::*;
    match op {
        Add => (" + ", Some(" += ")),
        Subtract => (" - ", Some(" -= ")),
        Multiply | MatrixProduct => (" * ", Some(" *= ")),
        Divide => (" / ", Some(" /= ")),
        Remainder => (" % ", Some(" %= ")),
        ShiftLeft => (" << ", Some(" <<= ")),
        ShiftRight => (" >> ", Some(" >>= ")),
        BitAnd => (" & ", Some(" &= ")),
        BitXor => (" ^ ", Some(" ^= ")),
        BitOr => (" | ", Some(" |= ")),
        Less => (" < ", None),
        Greater => (" > ", None),
        LessEqual => (" <= ", None),
        GreaterEqual => (" >= ", None),
        Equal => (" == ", None),
        NotEqual => (" != ", None),
        And => (" && ", None),
        Xor => (" ^^ ", None),
        Or => (" || ", None),
        Comma => (", ", None),
    }
}

/// The form of a binary operator or an assignment, as in C.
pub fn operator_form<'a>(op: Option<BinaryOp>, is_assignment: bool) -> Form<'a> {
    match op {
        Some(op) if !is_assignment => Form::infix(spaced_symbols(op).0, op.precedence()),
        _ => {
            let symbol = op.and_then(|op| spaced_symbols(op).1).unwrap_or(" = ");
            Form { operand: PREFIX, last_operand: ASSIGNMENT, ..Form::infix(symbol, ASSIGNMENT) }
        }
    }
}

/// Whether this is an `else` block that is written as `else if`.
fn is_else_if(block: &Node<'_>, cx: &Cx<'_, '_>) -> bool {
    matches!(block.children(), [only] if matches!(only.kind(), Kind::If(..)))
        && cx.position() == 2
        && cx.parent().is_some_and(|parent| matches!(parent.kind(), Kind::If(..)))
}

impl<'a, D: Dialect<'a>> Writer<'a, D> {
    pub fn new(dialect: D, config: &Config, module: &Module<'a>) -> Self {
        let printer = Printer::with_capacity((module.sources.tokens.len() * 5 + 128).min(1 << 20));
        let has_line_directives = config.line_directives && config.target == Some(Target::Hlsl);
        let largest = config.limits.max_output_size;
        let first_uses = if has_line_directives { first_uses(module) } else { Vec::new() };
        let helper_use = Span::NONE;
        Writer { dialect, printer, largest, length_apart: 0, has_line_directives, first_uses, helper_use, indent: 0 }
    }

    /// Counts text that is part of the output, and not in the buffer.
    pub fn count(&mut self, text: &str) {
        self.length_apart += text.len();
    }

    /// Refuses an output that has passed its limit. Some of its text is then missing.
    pub fn check_length(&self) -> Result<(), Refusal> {
        if self.is_too_long() { Err(too_much_text("the translation", self.largest).into()) } else { Ok(()) }
    }

    /// Writes the functions, and the globals that the host does not see.
    pub fn items(&mut self, module: &Module<'a>) -> Result<(), Refusal> {
        let is_interface =
            |item: &&Node<'a>| matches!(item.kind(), Kind::Declare(id, _) if module[id].storage.is_interface());
        self.check_length()?;
        module.root.children().iter().filter(|item| !is_interface(item)).try_for_each(|item| self.item(module, item))
    }

    /// The text of an expression that does not go into the buffer.
    pub fn aside(&mut self, module: &Module<'a>, expression: &Node<'a>) -> String {
        let start = self.printer.text.len();
        self.printer.expect(LOOSEST);
        walk_node(module, expression, self);
        self.length_apart += self.printer.text.len() - start;
        self.printer.text.split_off(start)
    }

    fn item(&mut self, module: &Module<'a>, item: &Node<'a>) -> Result<(), Refusal> {
        if let Kind::Function(id, _) = item.kind() {
            self.printer.push("\n");
            if self.has_line_directives && item.span() == Span::NONE {
                self.helper_use = self.first_uses[id.index()];
                self.printer.push(if self.helper_use == Span::NONE { GENERATED } else { "" });
            }
        }
        self.start_line(module, item);
        walk_node(module, item, self);
        self.end_line(item);
        if self.has_line_directives {
            self.helper_use = Span::NONE;
            self.dialect.set_line_directive(String::new());
        }
        if self.is_too_long() {
            let error = Diagnostic::error(
                Code::OutputTooLarge,
                Span::token(item.span().start),
                "the translation grows too large here",
            );
            return Err(error.limit("MaxOutputSize", self.largest).into());
        }
        Ok(())
    }

    fn is_too_long(&self) -> bool {
        self.printer.text.len() + self.length_apart + self.dialect.length_apart() > self.largest as usize
    }

    fn start_line(&mut self, module: &Module<'a>, statement: &Node<'a>) {
        // Past this, more indentation helps no reader and makes the output grow as depth times length.
        const DEEPEST: &str = "                                                                ";
        if self.has_line_directives {
            self.line_directive(module, statement);
        }
        self.printer.push(&DEEPEST[..(4 * self.indent).min(DEEPEST.len())]);
        self.printer.expect(LOOSEST);
    }

    #[cold]
    fn line_directive(&mut self, module: &Module<'a>, statement: &Node<'a>) {
        let span = if statement.span() == Span::NONE { self.helper_use } else { statement.span() };
        if span != Span::NONE {
            let directive = line_directive(&module.locate(span));
            self.printer.push(&directive);
            self.dialect.set_line_directive(directive);
        }
    }

    fn end_line(&mut self, statement: &Node<'a>) {
        use Kind::*;
        let is_closed =
            matches!(statement.kind(), Block(_) | If(..) | For(..) | While(..) | Switch(_) | Case(_) | Function(..));
        self.printer.push(if is_closed { "\n" } else { ";\n" });
    }

    #[inline(always)]
    fn open_expression(&mut self, node: &Node<'a>, cx: &Cx<'_, 'a>) -> Flow {
        if let Some(flow) = self.dialect.expression(&mut self.printer, node, cx) {
            return flow;
        }
        let printer = &mut self.printer;
        match node.kind() {
            Kind::Variable(id) => self.dialect.variable(&mut printer.text, id),
            Kind::Constant(values) => self.dialect.constant(printer, node.ty(), values),
            Kind::Unary(op, _) if op.is_postfix() => printer.open(Form::affix(POSTFIX, op.symbol()), 1),
            Kind::Unary(op, _) => {
                printer.open(Form::affix(PREFIX, ""), 1);
                printer.push(op.symbol());
            }
            Kind::Binary(op, _) => printer.open(operator_form(Some(op), false), 2),
            Kind::Assign(op, _) => printer.open(operator_form(op, true), 2),
            Kind::Ternary(_) => {
                let form = Form {
                    operand: CONDITIONAL + 1,
                    last_operand: CONDITIONAL,
                    last_separator: " : ",
                    ..Form::infix(" ? ", CONDITIONAL)
                };
                printer.open(form, 3);
            }
            Kind::Index(_) => {
                printer.open(Form { last_operand: ASSIGNMENT, close: "]", ..Form::infix("[", POSTFIX) }, 2)
            }
            Kind::Call(id, arguments) => {
                printer.open(Form::CALL, arguments.len());
                self.dialect.function(&mut printer.text, id);
                printer.push("(");
            }
            _ => printer.open(Form::affix(POSTFIX, ""), 1),
        }
        Flow::enter_if(!matches!(node.kind(), Kind::Variable(_) | Kind::Constant(_)))
    }

    fn open_statement(&mut self, node: &Node<'a>, cx: &Cx<'_, 'a>) {
        let (hint, text) = match node.kind() {
            Kind::Block(_) if is_else_if(node, cx) => return,
            Kind::Block(statements) => {
                self.printer.push("{\n");
                self.indent += 1;
                return statements.iter().take(1).for_each(|first| self.start_line(cx.module, first));
            }
            Kind::Declare(id, value) => {
                self.dialect.declaration(&mut self.printer.text, id);
                self.printer.expect(ASSIGNMENT);
                return self.printer.push(if value.is_some() { " = " } else { "" });
            }
            Kind::Function(id, _) => {
                self.dialect.function_header(&mut self.printer.text, id);
                (Hint::None, " ")
            }
            Kind::Case(Some(label)) => {
                self.printer.push("case ");
                self.dialect.constant(&mut self.printer, Ty::scalar(label.kind()), &[label]);
                (Hint::None, ":")
            }
            Kind::If(hint, _) => (hint, "if ("),
            Kind::For(hint, _) => (hint, "for ("),
            Kind::While(hint, _) => (hint, "while ("),
            Kind::DoWhile(hint, _) => (hint, "do "),
            Kind::Switch(_) => (Hint::None, "switch ("),
            Kind::Case(None) => (Hint::None, "default:"),
            Kind::Break => (Hint::None, "break"),
            Kind::Continue => (Hint::None, "continue"),
            Kind::Discard => (Hint::None, D::DISCARD),
            Kind::Return(value) => (Hint::None, if value.is_some() { "return " } else { "return" }),
            _ => return,
        };
        self.printer.push(self.dialect.hint(hint));
        self.printer.push(text);
        self.printer.expect(LOOSEST);
    }
}

impl<'a, D: Dialect<'a>> Traverser<'a> for Writer<'a, D> {
    #[inline(always)]
    fn pre(&mut self, node: &Node<'a>, cx: &mut Cx<'_, 'a>) -> Flow {
        if self.is_too_long() {
            return Flow::Stop;
        }
        if node.is_expression() {
            return self.open_expression(node, cx);
        }
        self.open_statement(node, cx);
        Flow::Children
    }

    #[inline(always)]
    fn between(&mut self, node: &Node<'a>, next: usize, cx: &mut Cx<'_, 'a>) -> Flow {
        if node.is_expression() {
            // Only two children are ever written right to left, and then the one at 0 is the last.
            self.printer.separate(next == 0 || next + 1 == node.children().len());
            return Flow::Children;
        }
        let text = match (node.kind(), next) {
            (Kind::Block(statements), _) => {
                self.end_line(&statements[next - 1]);
                self.start_line(cx.module, &statements[next]);
                ""
            }
            (Kind::If(_, [_, _, otherwise]), 2) if otherwise.children().is_empty() => return Flow::Skip,
            (Kind::If(..), 2) => " else ",
            (Kind::For(..), 1 | 2) => "; ",
            (Kind::DoWhile(..), _) => " while (",
            _ => ") ",
        };
        self.printer.push(text);
        self.printer.expect(LOOSEST);
        Flow::Children
    }

    #[inline(always)]
    fn post(&mut self, node: &Node<'a>, cx: &mut Cx<'_, 'a>) {
        match node.kind() {
            Kind::Swizzle(swizzle, _) => {
                self.printer.close();
                self.printer.push(".");
                swizzle.letters().for_each(|letter| self.printer.text.push(letter));
            }
            Kind::Field(position, base) => {
                self.printer.close();
                self.printer.push(".");
                self.dialect.field(&mut self.printer.text, base.ty(), position);
            }
            _ if node.is_expression() => self.printer.close(),
            Kind::Block(statements) if !is_else_if(node, cx) => {
                if let Some(last) = statements.last() {
                    // A label needs a statement, and the author's may have left no node.
                    self.printer.push(if let Kind::Case(_) = last.kind() { " break;" } else { "" });
                    self.end_line(last);
                }
                self.indent -= 1;
                self.start_line(cx.module, &Node::statement(Kind::Empty));
                self.printer.push("}");
            }
            Kind::DoWhile(..) => self.printer.push(")"),
            _ => {}
        }
    }
}
