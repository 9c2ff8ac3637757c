//! GLSL ES to a typed tree: pest checks the syntax, and the builder checks the meaning as it makes the nodes.
//!
//! After an error the builder goes on, with a node of the error type that silences every check that meets it.

mod builtins;
mod declarations;
mod expressions;
mod helper;
mod library;
mod names;
mod scopes;
mod statements;
mod switch;
mod syntax;

use crate::config::{Config, Extension, Stage, Version};
use crate::diagnostic::{Code, Diagnostic, Halt, Sink};
use crate::front::plugin::Registered;
use crate::front::preprocess::Declared;
use crate::source::Token;
use crate::tree::{BuiltinVariable, Kind, Module, Name, Node, Precision, Span, Storage, Ty};
pub(crate) use builtins::declare_builtin;
use declarations::Functions;
use expressions::Expressions;
pub(crate) use helper::parse_helper;
pub(crate) use library::parse_library;
use scopes::Scopes;
use statements::Enclosing;
use syntax::{Cursor, Pair, Word, span_of, span_of_statement};

struct Builder<'a, 'b> {
    module: &'b mut Module<'a>,
    config: &'b Config,
    plugins: &'b [Registered],
    stage: Stage,
    declared: Declared,
    sink: &'b mut Sink<Span>,
    /// The byte that pest read for each token.
    kinds: &'b [u8],
    /// What each name is in this version.
    words: Vec<Word>,
    scopes: Scopes,
    functions: Functions,
    enclosing: Enclosing,
    /// The statements of every open block, innermost last.
    statements: Vec<Node<'a>>,
    expressions: Expressions<'a>,
    /// Set by `layout(row_major) uniform;`.
    blocks_are_row_major: bool,
    private_bytes: u64,
    /// Those of `gl_ClipDistance` and `gl_CullDistance` that the author has given a size.
    sized_distances: Vec<BuiltinVariable>,
}

/// Fills `module` from its tokens.
pub(crate) fn parse(
    module: &mut Module<'_>,
    config: &Config,
    plugins: &[Registered],
    declared: Declared,
    sink: &mut Sink<Span>,
) -> Result<(), Halt> {
    module.extensions = declared.enabled;
    module.folding_budget = Some(config.limits.max_constant_folding.into());
    module.root = parse_items(module, config, plugins, declared, 0, sink)?;
    sink.check()
}

/// Whether some version of GLSL ES has a meaning for `name`, or reserves it.
pub(crate) fn is_part_of_language(name: &str) -> bool {
    [Version::Es100, Version::Es300].into_iter().any(|version| syntax::word(name, version) != Word::Name)
        || !builtins::overloads(name).is_empty()
        || matches!(name, "main" | "defined")
        || name.contains("__")
        || ["gl_", "GL_"].iter().any(|prefix| name.starts_with(prefix))
}

/// The block of what the tokens from the `first` on declare and define. Only a plugin's helper starts past 0.
/// Errors of meaning are in `sink`, and do not halt.
fn parse_items<'a>(
    module: &mut Module<'a>,
    config: &Config,
    plugins: &[Registered],
    declared: Declared,
    first: usize,
    sink: &mut Sink<Span>,
) -> Result<Node<'a>, Halt> {
    let (stage, _) = module.stage_and_version().map_err(|error| sink.fatal(*error))?;
    let (kinds, words) = syntax::classify(module, declared.version, config, plugins, first, sink)?;
    let unit = syntax::parse(&kinds, module, sink)?;
    let mut builder = Builder {
        scopes: Scopes::new(module.names.len(), stage),
        stage,
        module,
        config,
        plugins,
        declared,
        sink,
        kinds: kinds.as_bytes(),
        words,
        functions: Functions::with_capacity((kinds.len() / 48).clamp(3, 256)),
        enclosing: Enclosing::default(),
        statements: Vec::with_capacity((kinds.len() / 8).min(256)),
        expressions: Expressions::default(),
        blocks_are_row_major: false,
        private_bytes: 0,
        sized_distances: Vec::new(),
    };
    if declared.is_library || first > 0 && builder.has_highp() {
        [Ty::FLOAT, Ty::INT].into_iter().for_each(|ty| builder.scopes.set_precision(ty, Precision::High));
    } else if first > 0 {
        builder.scopes.set_precision(Ty::FLOAT, Precision::Medium);
    }
    let cursor = &mut Cursor::new(unit);
    cursor.at = first as u32;
    builder.statements_from(cursor);
    let items = builder.finish_block(0, Span::NONE);
    if declared.invariant_all {
        builder.make_all_invariant();
    }
    Ok(items)
}

/// The next pair, where the grammar guarantees one.
fn required<'i>(parts: &mut syntax::Pairs<'i>) -> Pair<'i> {
    parts.next().expect("the grammar requires this part")
}

/// Stands for an expression that has been reported.
fn invalid<'a>(span: Span) -> Node<'a> {
    Node::new(Kind::Empty, Ty::ERROR).at(span)
}

impl<'a> Builder<'a, '_> {
    #[inline]
    fn token(&self, at: u32) -> &Token {
        &self.module.sources.tokens[at as usize]
    }

    /// The kind byte of a token; 0 past the last one.
    #[inline]
    fn kind(&self, at: u32) -> u8 {
        self.kinds.get(at as usize).copied().unwrap_or(0)
    }

    fn name(&self, at: u32) -> Name {
        self.token(at).name
    }

    fn word(&self, at: u32) -> Word {
        self.words[self.name(at).index()]
    }

    fn text(&self, at: u32) -> &'a str {
        self.token(at).text(&self.module.names)
    }

    fn is_300(&self) -> bool {
        self.declared.version == Version::Es300
    }

    fn is_fragment(&self) -> bool {
        self.stage == Stage::Fragment
    }

    /// A type's name in backquotes.
    fn quoted(&self, ty: Ty) -> String {
        format!("`{}`", self.module.type_name(ty))
    }

    /// Reports `error`, and returns what stands for the expression at `span`.
    #[cold]
    fn refuse(&mut self, span: Span, error: Diagnostic<Span>) -> Node<'a> {
        self.sink.report(error);
        invalid(span)
    }

    /// Reports `what` unless this is ESSL 3.00, and returns whether it is.
    fn require_300(&mut self, at: Span, what: &str) -> bool {
        if !self.is_300() {
            let error = Diagnostic::error(Code::NeedsEssl300, at, format!("ESSL 1.00 does not have {what}"));
            self.sink.report(error.help("start the shader with `#version 300 es`, in a WebGL 2 context"));
        }
        self.is_300()
    }

    /// Warns of something that the specifications allow, and Chromium does not.
    #[cold]
    fn warn_of_chromium(&mut self, at: Span, what: &str, help: &str) {
        if self.config.spec.is_webgl() {
            self.sink
                .report(Diagnostic::warning(Code::NotInChromium, at, format!("Chromium refuses {what}")).help(help));
        }
    }

    /// Reports the use of `what` unless the shader has enabled `extension`.
    fn require_extension(&mut self, at: Span, what: &str, extension: Extension) {
        let message = || format!("`{what}` needs the extension `{extension}`");
        if self.declared.warned.contains(extension) {
            self.sink.report(Diagnostic::warning(Code::ExtensionNotEnabled, at, message()));
        } else if !self.declared.enabled.contains(extension) {
            let directive = format!("add `#extension {extension} : enable` at the top");
            let help = match self.declared.available.contains(extension) {
                true => directive,
                false if extension.exists_in(self.config.spec, self.declared.version) => {
                    format!("turn it on in the context with `getExtension`, and {directive}")
                }
                false => {
                    "WebGL 2 does not offer it to ESSL 1.00: use `#version 300 es`, which has this built in".into()
                }
            };
            self.sink.report(Diagnostic::error(Code::ExtensionNotEnabled, at, message()).help(help));
        }
    }

    /// `#pragma STDGL invariant(all)` covers the outputs only (ESSL 1.00 §4.6.1).
    fn make_all_invariant(&mut self) {
        if !self.is_fragment() {
            self.module.position();
            self.module.add_builtin(BuiltinVariable::PointSize, Ty::FLOAT, Storage::Output);
        }
        let outputs: Vec<_> =
            self.module.variables().filter(|(_, it)| it.storage == Storage::Output).map(|(id, _)| id).collect();
        for id in outputs {
            self.module[id].is_invariant = true;
        }
    }
}
