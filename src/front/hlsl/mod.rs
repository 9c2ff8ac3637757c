//! HLSL to a typed tree: pest checks the syntax, and the builder checks the meaning as it makes the nodes. Then
//! `interface` checks what the pipeline sees of the finished tree: entry points, signatures and resources.
//!
//! After an error the builder goes on, with a node of the error type that silences every check that meets it.

mod attributes;
mod builtins;
mod checker;
mod declarations;
mod expressions;
mod facts;
mod interface;
mod names;
mod profile;
mod scopes;
mod shader;
mod statements;
mod switch;
mod syntax;
mod templates;

pub use checker::{Checker, Parsed};
use facts::Facts;
use interface::describe;
pub use profile::{LanguageVersion, Profile, ShaderModel, Stage, UnknownProfile};
pub use shader::{Constant, Element, EntryPoint, RegisterClass, Resource, Shader};

use crate::config::Limits;
use crate::diagnostic::{Code, Diagnostic, Halt, Sink};
use crate::source::Token;
use crate::tree::{BlockId, Kind, Module, Name, Node, Span, Ty};
use attributes::Attribute;
use declarations::{Functions, Structures};
use expressions::Expressions;
use scopes::Scopes;
use statements::Enclosing;
use syntax::{Pair, Pairs, Rule};
use templates::Templates;

/// What the host decides about a check, apart from preprocessing.
#[derive(Clone, Debug)]
pub(crate) struct Options {
    pub profile: Profile,
    pub entry: String,
    pub limits: Limits,
    pub has_16bit_types: bool,
    pub chosen_version: Option<LanguageVersion>,
    pub has_payload_qualifiers: bool,
}

impl Options {
    fn version(&self) -> LanguageVersion {
        self.chosen_version.unwrap_or_default()
    }

    fn has_version(&self, version: LanguageVersion) -> bool {
        !self.profile.is_legacy() && self.version() >= version
    }

    fn is_hlsl_2021(&self) -> bool {
        self.has_version(LanguageVersion::Hlsl2021)
    }
}

struct Builder<'a, 'b> {
    module: &'b mut Module<'a>,
    options: &'b Options,
    sink: &'b mut Sink<Span>,
    /// The byte that pest read for each token.
    kinds: &'b [u8],
    facts: Facts,
    scopes: Scopes,
    functions: Functions<'a>,
    structures: Structures<'b>,
    templates: Templates<'a, 'b>,
    enclosing: Enclosing,
    /// The `cbuffer` or `tbuffer` whose braces are open.
    buffer: Option<BlockId>,
    /// The attributes in front of the current declaration or statement, until it takes them.
    attributes: Vec<Attribute>,
    unknown_attributes: u32,
    /// The statements of every open block, innermost last.
    statements: Vec<Node<'a>>,
    expressions: Expressions<'a>,
}

/// Fills `module` from its tokens, and returns what the tree has no place for.
pub(crate) fn parse(module: &mut Module<'_>, options: &Options, sink: &mut Sink<Span>) -> Result<Facts, Halt> {
    let allows_16bit_types =
        options.profile.model() >= ShaderModel(6, 2) && options.has_version(LanguageVersion::Hlsl2018);
    if options.has_16bit_types && !allows_16bit_types {
        let message = "16-bit types need shader model 6.2, and HLSL 2018 or later";
        return Err(sink.fatal(Diagnostic::unplaced(Code::NeedsShaderModel, message)));
    }
    let kinds = syntax::classify(module, &options.limits, sink)?;
    let unit = syntax::parse(&kinds, module, sink)?;
    let mut builder = Builder {
        module,
        options,
        sink,
        kinds: kinds.as_bytes(),
        facts: Facts::default(),
        scopes: Scopes::new(),
        functions: Functions::default(),
        structures: Structures::default(),
        templates: Templates::default(),
        enclosing: Enclosing::default(),
        buffer: None,
        attributes: Vec::new(),
        unknown_attributes: 0,
        statements: Vec::with_capacity(128),
        expressions: Expressions::default(),
    };
    for item in unit.into_inner() {
        if builder.sink.is_full() {
            break;
        }
        let mark = builder.statements.len();
        builder.statement(item);
        builder.declare_waiting_prototypes();
        builder.place_instances(mark);
    }
    builder.define_called_instances();
    builder.module.root = builder.finish_block(0, Span::NONE);
    builder.find_named_functions();
    builder.sink.check().map(|()| builder.facts)
}

fn span_of(pair: &Pair<'_>) -> Span {
    let span = pair.as_span();
    Span::new(span.start(), span.end())
}

/// Takes the next pair if it is of `rule`.
fn next_if<'i>(parts: &mut Pairs<'i>, rule: Rule) -> Option<Pair<'i>> {
    parts.peek().filter(|pair| pair.as_rule() == rule).and_then(|_| parts.next())
}

/// The next pair, where the grammar guarantees one.
fn required<'i>(parts: &mut Pairs<'i>) -> Pair<'i> {
    parts.next().expect("the grammar requires this part")
}

/// Stands for an expression that has been reported.
fn invalid<'a>(span: Span) -> Node<'a> {
    Node::new(Kind::Empty, Ty::ERROR).at(span)
}

/// `a`, `a or b`, `a, b or c`.
fn listed(items: impl IntoIterator<Item = impl Into<String>>, conjunction: &str) -> String {
    let mut items: Vec<String> = items.into_iter().map(Into::into).collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} {conjunction} {last}", items.join(", ")) }
}

/// The error for what the profile's shader model is too old to have.
fn needs_model(profile: Profile, model: ShaderModel, at: Span, what: &str) -> Option<Diagnostic<Span>> {
    let message = || format!("`{what}` needs shader model {model}, and the profile is `{profile}`");
    (profile.model() < model).then(|| Diagnostic::error(Code::NeedsShaderModel, at, message()))
}

/// The error for a part of the language that is known, and not read.
fn not_covered(at: Span, what: &str) -> Diagnostic<Span> {
    Diagnostic::error(Code::NotCovered, at, format!("{what} are not covered"))
        .note("this says nothing about whether DXC or FXC accepts the shader")
}

impl<'a> Builder<'a, '_> {
    fn token(&self, at: u32) -> &Token {
        &self.module.sources.tokens[at as usize]
    }

    /// The kind byte of a token; 0 past the last one.
    fn kind(&self, at: u32) -> u8 {
        self.kinds.get(at as usize).copied().unwrap_or(0)
    }

    fn name(&self, at: u32) -> Name {
        self.token(at).name
    }

    fn text(&self, at: u32) -> &'a str {
        self.token(at).text(&self.module.names)
    }

    /// A type's name in backquotes.
    fn quoted(&self, ty: Ty) -> String {
        format!("`{}`", self.module.type_name(ty))
    }

    /// Reports an error about the expression at `span`, and returns what stands for it.
    #[cold]
    fn refuse(&mut self, code: Code, span: Span, message: impl Into<String>) -> Node<'a> {
        self.sink.error(code, span, message);
        invalid(span)
    }

    /// Reports `what`, a plural, unless the language is at least `version`.
    fn require_version(&mut self, version: LanguageVersion, at: Span, what: &str) {
        if !self.options.has_version(version) {
            let (profile, year) = (self.options.profile, version.year());
            let message = match profile.is_legacy() {
                true => format!("{what} need shader model 6, and the profile is `{profile}`"),
                false => format!("{what} need HLSL {year}, and this is HLSL {}", self.options.version().year()),
            };
            self.sink.error(Code::NeedsShaderModel, at, message);
        }
    }

    /// Keeps an error until it is known whether an entry point reaches the current function.
    fn report_if_reached(&mut self, error: Diagnostic<Span>) {
        let Some(id) = self.enclosing.function.filter(|_| !self.enclosing.is_never_run) else { return };
        let faults = &mut self.facts.functions[id.index()].faults_if_reached;
        if faults.len() < self.options.limits.max_diagnostics.max(1) as usize {
            faults.push(error);
        }
    }

    /// Counts steps of looking for a name or an overload. False once there have been too many.
    fn charge_search(&mut self, steps: usize, at: Span) -> bool {
        let (before, limit) = (self.functions.work, self.options.limits.max_search_work);
        self.functions.work += steps as u64;
        if self.functions.work > limit.into() && before <= limit.into() {
            let error = Diagnostic::error(Code::TooMuchSearching, at, "choosing among overloads takes too much work");
            self.sink.report(error.limit("MaxSearchWork", limit).help("give arguments their parameters' exact types"));
        }
        self.functions.work <= limit.into()
    }

    fn require_model(&mut self, model: ShaderModel, at: u32) {
        if let Some(error) = needs_model(self.options.profile, model, Span::token(at), self.text(at)) {
            self.sink.report(error);
        }
    }
}
