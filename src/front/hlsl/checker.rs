//! The HLSL pipeline: preprocess, parse and type, then check the entry points.

use std::fmt;
use std::sync::Arc;

use super::{Facts, LanguageVersion, Options, Profile, Shader, ShaderModel, describe};
use crate::config::{Includes, Limits};
use crate::diagnostic::{Code, Diagnostics, Severity, Sink};
use crate::front::mention::{Cursor, Mention, mention_at};
use crate::front::preprocess::{HlslSetup, Preprocessed, preprocess_hlsl};
use crate::source::Source;
use crate::tree::{Arena, FunctionId, Language, Module};

/// Checks HLSL for one profile. It keeps nothing between calls, so threads can share one.
#[derive(Clone)]
pub struct Checker {
    options: Options,
    defines: Vec<String>,
    is_row_major: bool,
    has_warnings_as_errors: bool,
    includes: Option<Arc<dyn Includes>>,
}

/// A shader whose names resolve and whose expressions are typed. Its entry points and calls are not checked yet.
pub struct Parsed<'a> {
    /// The tree, for [`walk`](crate::tree::walk) and the analyses.
    pub module: Module<'a>,
    /// The warnings so far.
    pub warnings: Diagnostics,
    facts: Facts,
}

impl Parsed<'_> {
    /// The function that the checker's entry name stands for. A library has none.
    pub fn entry(&self) -> Option<FunctionId> {
        self.facts.named_entries.first().copied()
    }
}

impl Checker {
    /// A checker whose entry point is `main`, with the default limits and no files to include.
    pub fn new(profile: Profile) -> Checker {
        let options = Options {
            profile,
            entry: "main".into(),
            limits: Limits::default(),
            has_16bit_types: false,
            chosen_version: None,
            has_payload_qualifiers: profile.model() >= ShaderModel(6, 7),
        };
        Checker { options, defines: Vec::new(), is_row_major: false, has_warnings_as_errors: false, includes: None }
    }

    /// Names the entry point. A library's are instead the functions that have a `shader` attribute.
    pub fn entry(mut self, name: &str) -> Checker {
        self.options.entry = name.to_owned();
        self
    }

    /// Sets the bounds on a check.
    pub fn limits(mut self, limits: Limits) -> Checker {
        self.options.limits = limits;
        self
    }

    /// Makes `half` and the `min16` types take two bytes, as DXC's `-enable-16bit-types` does.
    pub fn enable_16bit_types(mut self, are_enabled: bool) -> Checker {
        self.options.has_16bit_types = are_enabled;
        self
    }

    /// Chooses the language for shader model 6, as DXC's `-HV` does. Without this it is HLSL 2021, except that a
    /// vector condition in an included file only warns.
    pub fn language_version(mut self, version: LanguageVersion) -> Checker {
        self.options.chosen_version = Some(version);
        self
    }

    /// Stores matrices by row where the source does not say, as `-Zpr` does.
    pub fn row_major(mut self, is_row_major: bool) -> Checker {
        self.is_row_major = is_row_major;
        self
    }

    /// Whether a ray's payload must say which stages read and write each field. By default it must from model 6.7 on.
    pub fn payload_qualifiers(mut self, are_required: bool) -> Checker {
        self.options.has_payload_qualifiers = are_required;
        self
    }

    /// Refuses a shader that has warnings, as `-WX` does. Those about what optimisation may remove stay warnings.
    pub fn warnings_as_errors(mut self, are_errors: bool) -> Checker {
        self.has_warnings_as_errors = are_errors;
        self
    }

    /// Defines a macro before each shader, as `#define name body` would.
    pub fn define(mut self, name: &str, body: &str) -> Checker {
        self.defines.push(format!("{name} {body}"));
        self
    }

    /// Sets where `#include` gets its files. Without this, each `#include` is an error.
    pub fn includes(mut self, includes: impl Includes + 'static) -> Checker {
        self.includes = Some(Arc::new(includes));
        self
    }

    /// Checks a shader, and describes its entry points and resources.
    pub fn check<'s>(&self, source: impl Into<Source<'s>>) -> Result<Shader, Diagnostics> {
        let (arena, source) = (Arena::new(), source.into());
        self.finish(&self.parse(&arena, source)?)
    }

    /// The first half of [`Checker::check`]: source to a typed tree.
    pub fn parse<'a>(&self, arena: &'a Arena<'a>, source: impl Into<Source<'a>>) -> Result<Parsed<'a>, Diagnostics> {
        self.parse_observed(arena, source.into(), |_| ())
    }

    /// What stands at `cursor`, as [`Compiler::mention_at`](crate::Compiler::mention_at) has it for GLSL.
    pub fn mention_at<'s>(&self, source: impl Into<Source<'s>>, cursor: Cursor<'_>) -> Option<Mention> {
        let (arena, source, mut mention) = (Arena::new(), source.into(), None);
        let _ = self.parse_observed(&arena, source, |module| mention = mention_at(module, cursor));
        mention
    }

    /// `observer` sees as much of the tree as there is, even after an error.
    fn parse_observed<'a>(
        &self,
        arena: &'a Arena<'a>,
        source: Source<'a>,
        observer: impl FnOnce(&Module<'a>),
    ) -> Result<Parsed<'a>, Diagnostics> {
        let mut predefined = self.options.profile.macros(self.options.version());
        predefined.extend(self.options.has_16bit_types.then_some(("__HLSL_ENABLE_16_BIT", 1)));
        let (limits, includes) = (&self.options.limits, self.includes.as_deref());
        let setup = HlslSetup {
            limits,
            defines: &self.defines,
            predefined: &predefined,
            includes,
            pastes_expanded: self.options.profile.is_legacy(),
            is_row_major: self.is_row_major,
        };
        let mut diagnostics = Diagnostics::default();
        let Ok(Preprocessed { sources, names, .. }) = preprocess_hlsl(&setup, arena, source, &mut diagnostics) else {
            return Err(diagnostics);
        };
        let mut module = Module::new(arena, names, sources, Language::Hlsl);
        let mut sink = Sink::new(limits);
        let outcome = super::parse(&mut module, &self.options, &mut sink);
        observer(&module);
        let (facts, warnings) = sink.conclude(outcome, diagnostics, |span| module.locate(span))?;
        Ok(Parsed { module, warnings, facts })
    }

    /// The second half: checks the calls, entry points and buffers of what this checker has parsed.
    pub fn finish(&self, parsed: &Parsed<'_>) -> Result<Shader, Diagnostics> {
        let mut sink = Sink::new(&self.options.limits);
        let outcome = describe(&parsed.module, &parsed.facts, &self.options, &mut sink);
        let (shader, mut warnings) =
            sink.conclude(outcome, parsed.warnings.clone(), |span| parsed.module.locate(span))?;
        for warning in warnings.0.iter_mut().filter(|_| self.has_warnings_as_errors) {
            if !matches!(warning.code, Code::WrongStage | Code::BadRegister | Code::BlockTooLarge | Code::BadReturn) {
                warning.severity = Severity::Error;
                warning.notes.push("warnings count as errors in this check".to_owned());
            }
        }
        if warnings.has_errors() { Err(warnings) } else { Ok(Shader { warnings, ..shader }) }
    }
}

impl fmt::Debug for Checker {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Checker")
            .field("options", &self.options)
            .field("defines", &self.defines)
            .finish_non_exhaustive()
    }
}
