use super::{Name, Names};

/// A run of preprocessed tokens. [`Module::locate`](crate::tree::Module::locate) turns it into a place in the source.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Span {
    pub(crate) start: u32,
    pub(crate) end: u32,
}

impl Span {
    /// The span of a node that no source text stands for.
    pub const NONE: Span = Span { start: 0, end: 0 };

    pub(crate) fn new(start: usize, end: usize) -> Span {
        Span { start: start as u32, end: end as u32 }
    }

    pub(crate) fn at(token: usize) -> Span {
        Span::new(token, token + 1)
    }

    pub(crate) fn token(at: u32) -> Span {
        Span { start: at, end: at + 1 }
    }

    /// From the start of this span to the end of `last`.
    pub fn to(self, last: Span) -> Span {
        if self == Span::NONE { last } else { Span { start: self.start, end: last.end.max(self.end) } }
    }
}

macro_rules! token_kinds {
    ($($variant:ident = $text:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum TokenKind {
            Identifier,
            Number,
            /// One of HLSL's string literals, with its quotes.
            Quoted,
            /// A character that starts no token.
            Stray,
            UnterminatedComment,
            Newline,
            End,
            $($variant,)*
        }

        impl TokenKind {
            pub fn punctuation(self) -> Option<&'static str> {
                match self {
                    $(TokenKind::$variant => Some($text),)*
                    _ => None,
                }
            }
        }
    };
}

token_kinds! {
    Hash = "#", LeftParen = "(", RightParen = ")", LeftBracket = "[", RightBracket = "]", LeftBrace = "{",
    RightBrace = "}", Dot = ".", Comma = ",", Colon = ":", Semicolon = ";", Question = "?", Bang = "!", Tilde = "~",
    Increment = "++", Decrement = "--", Plus = "+", Minus = "-", Star = "*", Slash = "/", Percent = "%",
    ShiftLeft = "<<", ShiftRight = ">>", Less = "<", Greater = ">", LessEqual = "<=", GreaterEqual = ">=",
    EqualEqual = "==", NotEqual = "!=", Ampersand = "&", Caret = "^", Pipe = "|", AndAnd = "&&", CaretCaret = "^^",
    OrOr = "||", Assign = "=", PlusAssign = "+=", MinusAssign = "-=", StarAssign = "*=", SlashAssign = "/=",
    PercentAssign = "%=", ShiftLeftAssign = "<<=", ShiftRightAssign = ">>=", AmpersandAssign = "&=",
    CaretAssign = "^=", PipeAssign = "|=",
    // The lexer makes neither: HLSL joins them from two tokens.
    Paste = "##", Scope = "::",
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Token {
    pub kind: TokenKind,
    pub flags: u8,
    /// Bytes of source that spell it. Saturates.
    pub len: u16,
    /// The spelling, for every kind but punctuation.
    pub name: Name,
    /// Where it is spelt, as an offset of the [`SourceMap`](super::SourceMap).
    pub offset: u32,
    /// Where the outermost macro that produced it was used, or `offset` if none did.
    pub site: u32,
}

impl Token {
    pub const AFTER_SPACE: u8 = 1;
    /// Met inside its own expansion, so never expanded again.
    pub const UNEXPANDABLE: u8 = 2;
    /// Under HLSL's `#pragma pack_matrix(row_major)`.
    pub const ROW_MAJOR: u8 = 4;

    #[inline]
    pub fn text<'a>(&self, names: &Names<'a>) -> &'a str {
        match self.name {
            Name::NONE => self.kind.punctuation().unwrap_or_default(),
            name => names.text(name),
        }
    }

    pub fn follows_space(&self) -> bool {
        self.flags & Token::AFTER_SPACE != 0
    }

    pub fn is_from_macro(&self) -> bool {
        self.site != self.offset
    }

    pub fn ends_line(&self) -> bool {
        matches!(self.kind, TokenKind::Newline | TokenKind::End)
    }
}
