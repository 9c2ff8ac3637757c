//! What stands at a place in the source: its type, and where it is declared.

use foldhash::HashMap;

use crate::source::{Location, Token, TokenKind};
use crate::tree::{
    Cx, Direction, Field, Flow, FunctionId, Kind, Module, Name, Node, Precision, Span, Storage, Traverser, Ty,
    VariableId, walk,
};

/// A place in a shader, or in a file that it includes.
#[derive(Clone, Copy, Debug)]
pub struct Cursor<'c> {
    /// The name of the source or file.
    pub source_name: &'c str,
    /// In bytes, from the start of its text.
    pub offset: usize,
}

/// A name or an expression at a [`Cursor`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Mention {
    /// Its text.
    pub at: Location,
    /// A name's declaration, such as `uniform highp vec3 sun`, or an expression's type.
    pub description: String,
    /// The name in that declaration. For a macro, the text that it expands to.
    pub declared_at: Option<Location>,
}

#[derive(Clone, Copy)]
enum Symbol {
    Variable(VariableId),
    Function(FunctionId),
    Struct(Ty),
    Field(Field),
}

struct Declaration {
    symbol: Symbol,
    name: Name,
    span: Span,
    is_global: bool,
}

pub(crate) fn mention_at(module: &Module<'_>, cursor: Cursor<'_>) -> Option<Mention> {
    let span = module.sources.span_at(cursor.source_name, cursor.offset)?;
    let token = &module.sources.tokens[span.start as usize];
    let expression = innermost_expression(module, span);
    if token.is_from_macro() {
        let at = module.locate(Span::token(span.start));
        let description =
            expression.map_or_else(|| "macro".to_owned(), |node| typed(module, node.precision(), node.ty()));
        return Some(Mention { declared_at: at.macro_definition(), at, description });
    }
    if token.kind == TokenKind::Identifier {
        let declared = || declarations(module).find(|it| it.span == span).map(|it| it.symbol);
        let used = || symbol_of(module, &expression?, token.name);
        if let Some(symbol) = used().or_else(declared).or_else(|| visible_symbol(module, span.start)) {
            let (description, declaration) = describe(module, symbol);
            let declared_at = (declaration != Span::NONE).then(|| module.locate(declaration));
            return Some(Mention { at: module.locate(span), description, declared_at });
        }
    }
    let node = expression?;
    let description = typed(module, node.precision(), node.ty());
    Some(Mention { at: module.locate(node.span()), description, declared_at: None })
}

/// The shortest expression that covers `span` and has no error.
fn innermost_expression<'a>(module: &Module<'a>, span: Span) -> Option<Node<'a>> {
    struct Search<'a> {
        span: Span,
        found: Option<Node<'a>>,
    }
    impl<'a> Traverser<'a> for Search<'a> {
        fn pre(&mut self, node: &Node<'a>, _: &mut Cx<'_, 'a>) -> Flow {
            let covers = |outer: Span, inner: Span| outer.start <= inner.start && inner.end <= outer.end;
            let is_inside = self.found.is_none_or(|found| covers(found.span(), node.span()));
            if node.is_expression() && is_inside && covers(node.span(), self.span) {
                self.found = Some(*node);
            }
            Flow::Children
        }
    }
    let mut search = Search { span, found: None };
    walk(module, &mut search);
    search.found.filter(|node| node.ty() != Ty::ERROR)
}

/// What `node` itself uses under the name `name`.
fn symbol_of(module: &Module<'_>, node: &Node<'_>, name: Name) -> Option<Symbol> {
    match node.kind() {
        Kind::Variable(id) if module[id].name == name => Some(Symbol::Variable(id)),
        Kind::Call(id, _) if module[id].name == name => Some(Symbol::Function(id)),
        Kind::Field(position, base) => {
            let field = module.types.fields(base.ty()).get(position as usize)?;
            (field.name == name).then_some(Symbol::Field(*field))
        }
        _ => None,
    }
}

fn declarations<'m>(module: &'m Module<'_>) -> impl Iterator<Item = Declaration> + 'm {
    let declared = |symbol, name, span, is_global| Declaration { symbol, name, span, is_global };
    let variables =
        module.variables().map(move |(id, it)| declared(Symbol::Variable(id), it.name, it.span, it.is_global));
    let functions = module.functions().map(move |(id, it)| declared(Symbol::Function(id), it.name, it.span, true));
    let types = module.types.structs().flat_map(move |(ty, it)| {
        let fields = it.fields.iter().map(move |field| declared(Symbol::Field(*field), field.name, field.span, false));
        fields.chain([declared(Symbol::Struct(ty), it.name, it.span, it.is_global)])
    });
    variables.chain(functions).chain(types)
}

/// What the name at token `at` means, by the brackets before it. The tree has no node for a type's name, for a constant
/// that was folded, or for a part of an expression that has an error.
fn visible_symbol(module: &Module<'_>, at: u32) -> Option<Symbol> {
    let (before, name) = (&module.sources.tokens[..at as usize], module.sources.tokens[at as usize].name);
    if before.last().is_some_and(|token| token.kind == TokenKind::Dot) {
        return None;
    }
    let candidates = || declarations(module).filter(|it| it.name == name);
    let by_token: HashMap<usize, Symbol> = candidates().map(|it| (it.span.start as usize, it.symbol)).collect();
    let nearest = tokens_in_scope(before).find_map(|position| by_token.get(&position).copied());
    nearest.or_else(|| candidates().find(|it| it.is_global).map(|it| it.symbol))
}

/// The positions, last first, where a declaration would still be in scope after `tokens`.
fn tokens_in_scope(tokens: &[Token]) -> impl Iterator<Item = usize> {
    // A header is that of a function or loop whose body is still open, so that its parentheses are no closed scope.
    let (mut braces, mut parentheses, mut is_in_header) = (0u32, 0u32, true);
    (0..tokens.len()).rev().filter(move |&position| {
        match tokens[position].kind {
            TokenKind::RightBrace => (braces, is_in_header) = (braces + 1, false),
            TokenKind::LeftBrace if braces == 0 => is_in_header = true,
            TokenKind::LeftBrace => braces -= 1,
            TokenKind::RightParen => parentheses += 1,
            TokenKind::LeftParen => parentheses = parentheses.saturating_sub(1),
            TokenKind::Semicolon if parentheses == 0 => is_in_header = false,
            _ => {}
        }
        braces == 0 && (parentheses == 0 || is_in_header)
    })
}

/// The symbol's declaration as text, and the name in it.
fn describe(module: &Module<'_>, symbol: Symbol) -> (String, Span) {
    match symbol {
        Symbol::Variable(id) => {
            (variable_text(module, id), if module[id].builtin.is_some() { Span::NONE } else { module[id].span })
        }
        Symbol::Function(id) => {
            let function = &module[id];
            let result = typed(module, function.precision, function.result);
            (format!("{result} {}", module.signature(id)), function.span)
        }
        Symbol::Struct(ty) => {
            (format!("struct {}", module.type_name(ty)), module.types.as_struct(ty).map_or(Span::NONE, |it| it.span))
        }
        Symbol::Field(field) => {
            (format!("{} {}", typed(module, field.precision, field.ty), module.text(field.name)), field.span)
        }
    }
}

fn variable_text(module: &Module<'_>, id: VariableId) -> String {
    let variable = &module[id];
    let qualifier = match variable.storage {
        Storage::Private | Storage::Driver | Storage::Parameter(Direction::In) => "",
        Storage::Const | Storage::Parameter(Direction::ConstIn) => "const ",
        Storage::Input => "in ",
        Storage::Output | Storage::Parameter(Direction::Out) => "out ",
        Storage::Parameter(Direction::InOut) => "inout ",
        Storage::Uniform | Storage::BlockInstance(_) | Storage::BlockMember(..) => "uniform ",
    };
    format!("{qualifier}{} {}", typed(module, variable.precision, variable.ty), module.text(variable.name))
}

fn typed(module: &Module<'_>, precision: Precision, ty: Ty) -> String {
    format!("{} {}", precision.name(), module.type_name(ty)).trim_start().to_owned()
}
