//! What GLSL adds to the preprocessor: `#version`, `#extension`, its pragmas and its predefined macros.

use super::Preprocessor;
use super::lexer::Lexer;
use super::macros::Origin;
use crate::config::{Config, Extension, Extensions, Spec, Stage, Version};
use crate::diagnostic::{Code, Diagnostic, Halt, closest, excerpt};
use crate::source::{Names, Token, TokenKind};
use crate::tree::Arena;

/// What a shader says about itself in directives.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Declared {
    pub version: Version,
    /// Those that the context has turned on, and that exist in this version.
    pub available: Extensions,
    pub enabled: Extensions,
    /// Enabled with `warn`.
    pub warned: Extensions,
    pub invariant_all: bool,
    /// Whether it is the crate's own GLSL, which no directive can claim.
    pub is_library: bool,
}

impl Declared {
    pub(super) fn new(config: &Config, version: Version) -> Declared {
        let version = version.min(config.spec.newest_version());
        let available = config.extensions.iter().filter(|it| it.exists_in(config.spec, version)).collect();
        Declared { version, available, ..Declared::nothing() }
    }

    pub(super) fn nothing() -> Declared {
        let none = Extensions::default();
        Declared {
            version: Version::Es100,
            available: none,
            enabled: none,
            warned: none,
            invariant_all: false,
            is_library: false,
        }
    }
}

/// The version that `text` opens with. Whether the directive is well formed is checked when it is reached.
pub(super) fn declared_version<'a>(text: &'a str, arena: &'a Arena<'a>, names: &mut Names<'a>) -> Version {
    let mut lexer = Lexer::new(arena, text, 0);
    let tokens = std::iter::repeat_with(|| {
        let token = lexer.next(names);
        (token.kind, token.text(names))
    });
    let first = tokens.skip_while(|&(kind, _)| kind == TokenKind::Newline).map(|(_, text)| text);
    if first.take(3).eq(["#", "version", "300"]) { Version::Es300 } else { Version::Es100 }
}

/// The same, apart from any compile.
pub(super) fn version_of(text: &str) -> Version {
    declared_version(text, &Arena::new(), &mut Names::with_capacity(4))
}

impl Preprocessor<'_, '_> {
    pub(super) fn predefine(&mut self) {
        let is_300 = self.declared.version == Version::Es300;
        self.define_number("__LINE__", Origin::Line, "0");
        self.define_number("__FILE__", Origin::File, "0");
        self.define_number("__VERSION__", Origin::Predefined, if is_300 { "300" } else { "100" });
        self.define_number("GL_ES", Origin::Predefined, "1");
        if is_300 || self.limits.fragment_precision_high != 0 {
            self.define_number("GL_FRAGMENT_PRECISION_HIGH", Origin::Predefined, "1");
        }
        for extension in self.declared.available.iter() {
            self.define_number(extension.name(), Origin::Predefined, "1");
            if !self.spec.is_webgl() {
                self.define_number(extension.native_name(), Origin::Predefined, "1");
            }
        }
    }

    /// A wrong version halts, since every later error would only follow from it.
    pub(super) fn version(&mut self, hash: Token, name: Token) -> Result<(), Halt> {
        let is_late = (self.seen_directive || self.seen_code()) && !self.follows_prelude(hash);
        let is_on_first_line = !self.lexer.has_left_first_line();
        let line = self.read_line()?;
        let words: Vec<&str> = line[..line.len() - 1].iter().map(|token| token.text(&self.names)).collect();
        let error = |at: Token, message: &str| Diagnostic::error(Code::BadVersion, at, message);
        let error = match words[..] {
            _ if is_late => error(name, "`#version` must come before everything else"),
            ["100"] if self.declared.version == Version::Es300 => {
                error(line[0], "the prelude and the shader have different versions")
            }
            ["100"] => return Ok(()),
            ["300", "es"] if self.declared.version != Version::Es300 => {
                error(line[0], "ESSL 3.00 needs a WebGL 2 or OpenGL ES 3 context")
            }
            ["300", "es"] if is_on_first_line => return Ok(()),
            ["300", "es"] => error(name, "`#version 300 es` must be on the first line")
                .help("remove the blank lines and comments before it"),
            ["300"] => error(line[0], "the profile is missing").help("write `#version 300 es`"),
            [] => self.expected("a version number", line[0]),
            _ => error(line[0], &format!("`#version {}` is not supported", excerpt(&words.join(" "))))
                .note("the versions are `100` and `300 es`"),
        };
        Err(self.sink.fatal(error))
    }

    fn seen_code(&self) -> bool {
        !self.output.is_empty() || self.expansions.has_started()
    }

    pub(super) fn extension(&mut self, hash: Token) -> Result<(), Halt> {
        let line = self.read_line()?;
        let wanted = [
            (TokenKind::Identifier, "an extension's name"),
            (TokenKind::Colon, "`:`"),
            (TokenKind::Identifier, "`require`, `enable`, `warn` or `disable`"),
        ];
        if let Some((&found, (_, wanted))) = line.iter().zip(wanted).find(|(token, (kind, _))| token.kind != *kind) {
            self.sink.report(self.expected(wanted, found));
            return Ok(());
        }
        let (name, behaviour) = (line[0].text(&self.names), line[2].text(&self.names));
        if !matches!(behaviour, "require" | "enable" | "warn" | "disable") {
            self.sink.report(self.expected(wanted[2].1, line[2]));
            return Ok(());
        }
        self.expect_line_end(line[3]);
        // Other compilers want one of these before `#include`.
        if self.can_include() && matches!(name, "GL_GOOGLE_include_directive" | "GL_ARB_shading_language_include") {
            return Ok(());
        }

        // WebGL 1.0 §6.35: old content turns extensions on late, and that covers the whole shader.
        let may_be_late = self.spec.is_webgl() && self.declared.version == Version::Es100;
        if self.seen_code() && (!may_be_late || behaviour == "disable") {
            let error = Diagnostic::error(Code::LateExtension, hash, "this `#extension` must come before any code");
            self.sink.report(error.help("move it to the top, below `#version`"));
        } else if self.seen_code() {
            let message = "in Chromium, this `#extension` does not cover the code above it";
            self.sink.report(Diagnostic::warning(Code::NotInChromium, hash, message).help("move it to the top"));
        }
        let chosen = match Extension::named_under(name, self.spec).filter(|&it| self.declared.available.contains(it)) {
            Some(extension) => Extensions::from_iter([extension]),
            None if name != "all" => {
                self.sink.report(self.unavailable(line[0], behaviour == "require"));
                Extensions::default()
            }
            None if matches!(behaviour, "warn" | "disable") => self.declared.available,
            None => {
                self.sink.error(Code::MalformedDirective, line[2], "`all` takes only `warn` or `disable`");
                Extensions::default()
            }
        };
        for extension in chosen.iter() {
            self.declared.enabled.set(extension, behaviour != "disable");
            self.declared.warned.set(extension, behaviour == "warn");
        }
        Ok(())
    }

    fn unavailable(&self, token: Token, is_required: bool) -> Diagnostic<Token> {
        let name = token.text(&self.names);
        let make = if is_required { Diagnostic::error } else { Diagnostic::warning };
        let diagnostic = make(Code::UnsupportedExtension, token, format!("the extension `{name}` is not available"));
        match Extension::from_name(name) {
            Some(known) if known.exists_in(self.spec, self.declared.version) => {
                diagnostic.help("the context must turn it on first, with `getExtension`")
            }
            Some(_) => {
                let (version, spec) = (self.declared.version, self.spec.name());
                diagnostic.note(format!("it does not exist for {version} under {spec}"))
            }
            None => {
                let known = closest(name, Extension::ALL.iter().map(|known| known.name()));
                diagnostic.maybe_help(known.map(|known| format!("did you mean `{known}`?")))
            }
        }
    }

    /// A pragma that is not recognised is ignored (ESSL 3.00 §3.5).
    pub(super) fn pragma(&mut self) -> Result<(), Halt> {
        let line = self.read_line()?;
        let words: Vec<&str> = line[..line.len() - 1].iter().map(|token| token.text(&self.names)).collect();
        match words[..] {
            ["once"] => self.read_only_once(),
            ["STDGL", "invariant", "(", "all", ")"] => {
                if self.stage == Stage::Fragment && self.declared.version == Version::Es300 {
                    let message = "an ESSL 3.00 fragment shader cannot make everything invariant";
                    self.sink.error(Code::BadInvariant, line[1], message);
                }
                self.declared.invariant_all = true;
            }
            ["optimize" | "debug", "(", value, ")"]
                if line[2].kind == TokenKind::Identifier && !matches!(value, "on" | "off") =>
            {
                self.sink.report(self.expected("`on` or `off`", line[2]));
            }
            _ => {}
        }
        Ok(())
    }
}

impl Spec {
    /// The oldest WebGL that knows the `#version` of `source`.
    pub fn for_source(source: &str) -> Spec {
        match version_of(source) {
            Version::Es100 => Spec::WebGl1,
            Version::Es300 => Spec::WebGl2,
        }
    }
}
