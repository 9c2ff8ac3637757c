//! The output buffer, and the brackets and separators of the expressions that are open.

use crate::reflect::naming::push_number;
use crate::tree::{Ty, Types};

// Precedences around those of `BinaryOp::precedence`.
pub const LOOSEST: u8 = 0;
pub const ASSIGNMENT: u8 = 2;
pub const CONDITIONAL: u8 = 3;
pub const PREFIX: u8 = 15;
pub const POSTFIX: u8 = 16;

/// How an expression is written around its children.
#[derive(Clone, Copy)]
pub struct Form<'a> {
    /// How tightly the whole binds.
    pub precedence: u8,
    /// How tightly each child but the last must bind to go without brackets.
    pub operand: u8,
    pub last_operand: u8,
    pub separator: &'a str,
    pub last_separator: &'a str,
    pub close: &'a str,
}

impl<'a> Form<'a> {
    /// Arguments in brackets, of which the opening one is written with the name.
    pub const CALL: Form<'a> = Form {
        precedence: POSTFIX,
        operand: ASSIGNMENT,
        last_operand: ASSIGNMENT,
        separator: ", ",
        last_separator: ", ",
        close: ")",
    };

    /// A left-associative operator, given with its spaces.
    pub const fn infix(symbol: &'a str, precedence: u8) -> Form<'a> {
        Form {
            precedence,
            operand: precedence,
            last_operand: precedence + 1,
            separator: symbol,
            last_separator: symbol,
            close: "",
        }
    }

    /// One child, with `close` after it. The child binds as tightly as can be, so that `- -x` keeps its brackets.
    pub const fn affix(precedence: u8, close: &'a str) -> Form<'a> {
        Form { precedence, operand: POSTFIX, last_operand: POSTFIX, close, ..Form::CALL }
    }
}

pub struct Printer<'a> {
    pub text: String,
    /// Each with whether it was put in brackets.
    open: Vec<(Form<'a>, bool)>,
    /// How tightly the next expression must bind.
    wanted: u8,
}

impl<'a> Printer<'a> {
    pub fn with_capacity(capacity: usize) -> Printer<'a> {
        Printer { text: String::with_capacity(capacity), open: Vec::with_capacity(12), wanted: LOOSEST }
    }

    /// Much of what is pushed is empty, and copying nothing still costs a call.
    #[inline]
    pub fn push(&mut self, text: &str) {
        if !text.is_empty() {
            self.text.push_str(text);
        }
    }

    #[inline]
    pub fn expect(&mut self, precedence: u8) {
        self.wanted = precedence;
    }

    /// Starts an expression of `children`. What stands before the first of them is written after this.
    #[inline]
    pub fn open(&mut self, form: Form<'a>, children: usize) {
        let is_bracketed = form.precedence < self.wanted;
        if is_bracketed {
            self.text.push('(');
        }
        self.wanted = if children == 1 { form.last_operand } else { form.operand };
        self.open.push((form, is_bracketed));
    }

    #[inline]
    pub fn separate(&mut self, is_last: bool) {
        if let Some((form, _)) = self.open.last() {
            self.wanted = if is_last { form.last_operand } else { form.operand };
            self.text.push_str(if is_last { form.last_separator } else { form.separator });
        }
    }

    #[inline]
    pub fn close(&mut self) {
        if let Some((form, is_bracketed)) = self.open.pop() {
            self.push(form.close);
            if is_bracketed {
                self.text.push(')');
            }
        }
    }

    /// Writes something that has no children, in brackets if it binds too loosely.
    #[inline]
    pub fn leaf(&mut self, precedence: u8, write: impl FnOnce(&mut String)) {
        let is_bracketed = precedence < self.wanted;
        self.push(if is_bracketed { "(" } else { "" });
        write(&mut self.text);
        self.push(if is_bracketed { ")" } else { "" });
    }
}

/// A finite float, in the fewest digits that read back as the same value, with a point or an exponent.
pub fn push_float(out: &mut String, value: f32) {
    out.push_str(zmij::Buffer::new().format_finite(value));
}

/// The definition of a function that a writer supplies.
pub fn function_text(header: &str, body: &str) -> String {
    body.lines().fold(format!("{header} {{\n"), |text, line| text + "    " + line + "\n") + "}\n"
}

/// The `[4]` of an array; nothing for any other type.
#[inline]
pub fn push_array_size(out: &mut String, types: &Types, ty: Ty) {
    if let Some((_, length)) = types.as_array(ty) {
        out.push('[');
        push_number(out, length);
        out.push(']');
    }
}
