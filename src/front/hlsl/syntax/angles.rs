//! Tells angle brackets from comparisons, before any name is resolved.

use foldhash::HashSet;

use crate::front::hlsl::builtins::{Template, respelt};
use crate::front::kinds;
use crate::source::{Name, Token, TokenKind};
use crate::tree::Module;

/// The names that the author has given to templates, in any scope.
#[derive(Default)]
pub(super) struct TemplateNames {
    names: HashSet<Name>,
    /// Whether a `template` has been read, and the name that it declares has not.
    is_awaiting_name: bool,
    is_in_attribute: bool,
}

impl TemplateNames {
    pub fn is_empty(&self) -> bool {
        self.names.is_empty()
    }

    /// Looks at the last token, which is outside all angle brackets.
    pub fn notice(&mut self, tokens: &[Token], bytes: &[u8]) {
        match *bytes {
            [.., kinds::TEMPLATE] => (self.is_awaiting_name, self.is_in_attribute) = (true, false),
            _ if !self.is_awaiting_name => {}
            [.., b']'] => self.is_in_attribute = false,
            _ if self.is_in_attribute => {}
            [.., kinds::NAME, b'(' | b'[' | b'{' | b':' | b';' | kinds::ASSIGN] => {
                self.names.insert(tokens[tokens.len() - 2].name);
                self.is_awaiting_name = false;
            }
            [.., b'['] => self.is_in_attribute = true,
            [.., b'(' | b'{' | b';' | kinds::ASSIGN] => self.is_awaiting_name = false,
            _ => {}
        }
    }

    /// Whether a `<` between `before` and `after` opens a template's parameters or arguments.
    pub fn take_angles(&self, module: &Module<'_>, before: &[Token], after: &[Token]) -> bool {
        let Some(name) = before.last().map(|token| token.name) else { return false };
        let is_member = matches!(before, [.., dot, _] if dot.kind == TokenKind::Dot);
        match module.text(name) {
            "template" => true,
            text if !is_member && Template::named(text).is_some() => true,
            text if text.starts_with("texture") && Template::named(respelt(text, true)).is_some() => {
                self.closes(module, after)
            }
            "Load" | "Store" if is_member => self.closes(module, after),
            _ => self.names.contains(&name) && self.closes(module, after),
        }
    }

    /// Whether `after` reads as arguments and a `>`. A variable may share its name with a template of another scope.
    fn closes(&self, module: &Module<'_>, after: &[Token]) -> bool {
        use TokenKind::*;
        const LOOKAHEAD: usize = 128;
        let is_template = |name| self.names.contains(&name) || Template::named(module.text(name)).is_some();
        let (mut angles, mut brackets, mut has_logic, mut previous) = (1, 0, false, Name::NONE);
        for pair in after.windows(2).take(LOOKAHEAD) {
            match pair[0].kind {
                Semicolon | LeftBrace => return false,
                RightParen | RightBracket if brackets == 0 => return false,
                RightParen | RightBracket => brackets -= 1,
                LeftParen | LeftBracket => brackets += 1,
                _ if brackets > 0 => {}
                Less if is_template(previous) => angles += 1,
                Greater => angles -= 1,
                ShiftRight => angles -= 2,
                AndAnd | OrOr | Question => has_logic = true,
                _ => {}
            }
            if angles <= 0 {
                return !has_logic || matches!(pair[1].kind, Colon | LeftParen | Greater | Comma | Semicolon);
            }
            previous = pair[0].name;
        }
        after.len() > LOOKAHEAD
    }
}

#[derive(Default)]
pub(super) struct Angles {
    /// For each open `<`: how many round brackets were open at it.
    open: Vec<i64>,
    brackets: i64,
}

impl Angles {
    pub fn are_closed(&self) -> bool {
        self.open.is_empty()
    }

    pub fn open(&mut self) -> u8 {
        self.open.push(self.brackets);
        b'<'
    }

    pub fn close(&mut self, count: usize) -> bool {
        let outermost = self.open.len().checked_sub(count).filter(|&at| self.open[at] == self.brackets);
        outermost.inspect(|&at| self.open.truncate(at)).is_some()
    }

    pub fn pass(&mut self, byte: u8) {
        match byte {
            b'(' => self.brackets += 1,
            b')' => self.brackets -= 1,
            b';' | b'{' => self.open.clear(),
            _ => {}
        }
    }
}
