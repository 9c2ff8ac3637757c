//! The public face of the pipeline: what a host sets once, and what it asks for each shader.

mod linking;
mod pipeline;
mod shader;
#[cfg(feature = "serde")]
mod storage;

use std::sync::Arc;

pub use shader::{Program, Shader, Translation};
#[cfg(feature = "serde")]
pub use storage::{CacheKey, LoadError};

use crate::back::gl;
use crate::config::{Config, Extensions, HostCode, IncludedFile, Includes, Limits, Spec, Stage, Target, Workarounds};
use crate::diagnostic::{Code, Diagnostic, Diagnostics, too_much_text};
use crate::front::mention::{Cursor, Mention};
use crate::front::plugin::{self, Declaration, Plugin, RegistrationError};
use crate::front::preprocess::{Preprocessed, preprocess};
use crate::link::LinkOptions;
use crate::source::Source;
use crate::tree::{Arena, Module, Provenance, Span};
use pipeline::{Additions, HostPass, Origin};

/// Validates and translates shaders for one context. It keeps nothing between calls, so threads can share one.
#[derive(Clone, Debug)]
pub struct Compiler {
    config: Config,
    additions: Additions,
}

/// The shader after one pass: see [`Compiler::explain`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Snapshot {
    /// The name of the pass; `parse` for the tree as it was read.
    pub pass: String,
    /// The tree, as [`write::source`](crate::write::source) prints it.
    pub text: String,
}

impl Compiler {
    /// A compiler that only validates, with the default limits and no extensions.
    pub fn new(spec: Spec) -> Compiler {
        Compiler { config: Config::new(spec), additions: Additions::default() }
    }

    /// Also translates, to `target`.
    pub fn target(mut self, target: impl Into<Option<Target>>) -> Compiler {
        self.config.target = target.into();
        self
    }

    /// Sets the context's resources, and the bounds on a compile.
    pub fn limits(mut self, limits: Limits) -> Compiler {
        self.config.limits = limits;
        self
    }

    /// Sets the extensions that the context has turned on. A shader still needs its `#extension`.
    pub fn extensions(mut self, extensions: Extensions) -> Compiler {
        self.config.extensions = extensions;
        self
    }

    /// Defines a macro before each shader, as `#define name body` would.
    pub fn define(mut self, name: &str, body: &str) -> Compiler {
        self.config.defines.push(format!("{name} {body}"));
        self
    }

    /// Lets shaders use `#include` and `#pragma once`, with the files that `includes` gives. WebGL has neither.
    ///
    /// ```
    /// # use subtend::{Compiler, Include, IncludedFile, Spec, Stage};
    /// let compiler = Compiler::new(Spec::WebGl1).includes(|include: Include<'_>| match include.path {
    ///     "size" => Ok(IncludedFile { name: "size.glsl".into(), text: "const float SIZE = 4.0;".into() }),
    ///     _ => Err("there is no such file".to_owned()),
    /// });
    /// compiler.compile(Stage::Vertex, "#include <size>\nvoid main() { gl_PointSize = SIZE; }")?;
    /// # Ok::<(), subtend::Diagnostics>(())
    /// ```
    pub fn includes(mut self, includes: impl Includes + 'static) -> Compiler {
        self.config.includes = Some(HostCode(Arc::new(includes)));
        self
    }

    /// Reads `source` before each shader, and after any prelude that was added earlier. The first prelude, the shader or
    /// both may open with `#version`.
    pub fn prelude<'s>(mut self, source: impl Into<Source<'s>>) -> Compiler {
        let Source { name, text } = source.into();
        self.config.preludes.push(IncludedFile { name: name.to_owned(), text: text.to_owned() });
        self
    }

    /// Puts `#line` in HLSL, so that FXC's and DXC's messages point at the author's source.
    pub fn line_directives(mut self, are_wanted: bool) -> Compiler {
        self.config.line_directives = are_wanted;
        self
    }

    /// Sets the faults of its driver that the output must avoid.
    pub fn workarounds(mut self, workarounds: Workarounds) -> Compiler {
        self.config.workarounds = workarounds;
        self
    }

    /// In ESSL and GLSL output, writes each name as `webgl_` and its hash, in the place of `_u` and the name.
    ///
    /// ```
    /// # use subtend::{Compiler, Spec, Stage, Target};
    /// let compiler = Compiler::new(Spec::WebGl1).target(Target::Essl).hash_names(|name| 0xab00 + name.len() as u64);
    /// let shader = compiler.compile(Stage::Vertex, "uniform float scale; void main() { gl_PointSize = scale; }")?;
    /// assert_eq!(shader.interface().mapped_name("scale").unwrap(), "webgl_ab05");
    /// assert_eq!(shader.interface().source_name("webgl_ab05").unwrap(), "scale");
    /// # Ok::<(), subtend::Diagnostics>(())
    /// ```
    pub fn hash_names(mut self, hash: impl Fn(&str) -> u64 + Send + Sync + 'static) -> Compiler {
        self.config.name_hash = Some(HostCode(Arc::new(hash)));
        self
    }

    /// In ESSL and GLSL output, shortens names to this length. The default is 256 for ESSL 1.00 and 1024 for ESSL 3.00.
    pub fn longest_name(mut self, characters: u32) -> Compiler {
        self.config.longest_name = Some(characters);
        self
    }

    /// Also warns of what is valid and yet differs between GPUs, such as a variable that is read before it is written.
    ///
    /// These warnings are for authors. [`Shader::warnings`] lists them, and the info log leaves them out.
    pub fn lint(mut self, is_wanted: bool) -> Compiler {
        self.config.lints = is_wanted;
        self
    }

    /// Refuses shaders whose running time could depend on a texel: see [`check_timing`](crate::passes::validate::check_timing).
    pub fn restrict_timing(mut self, is_restricted: bool) -> Compiler {
        self.config.restricts_timing = is_restricted;
        self
    }

    /// Refuses a name that contains `__`, as Chromium does. By default it gets a warning, since WebGL allows it.
    pub fn refuse_double_underscores(mut self, are_refused: bool) -> Compiler {
        self.config.refuses_double_underscores = are_refused;
        self
    }

    /// Refuses uniforms that do not pack into the limits on uniform vectors. That is the default.
    pub fn check_uniform_packing(mut self, is_checked: bool) -> Compiler {
        self.config.checks_uniform_packing = is_checked;
        self
    }

    /// Runs `pass` on each shader's tree, before the built-in passes and after any that were added earlier.
    ///
    /// It may rewrite the tree, and may add errors and warnings to the list. What it leaves is checked like any tree.
    pub fn pass(
        mut self,
        name: &str,
        pass: impl Fn(&mut Module<'_>, &mut Vec<Diagnostic<Span>>) + Send + Sync + 'static,
    ) -> Compiler {
        self.additions.passes.push(HostPass { name: name.to_owned(), run: HostCode(Arc::new(pass)) });
        self
    }

    /// Adds a built-in to the language: see [`plugin`](crate::plugin).
    pub fn plugin(
        mut self,
        declaration: Declaration,
        plugin: impl Plugin + 'static,
    ) -> Result<Compiler, RegistrationError> {
        plugin::register(&mut self.additions.plugins, declaration, HostCode(Arc::new(plugin)))?;
        Ok(self)
    }

    /// Compiles one stage.
    pub fn compile<'s>(&self, stage: Stage, source: impl Into<Source<'s>>) -> Result<Shader, Diagnostics> {
        self.compile_strings(stage, &[source.into()])
    }

    /// Compiles one stage from several strings, joined end to end as `glShaderSource` joins them.
    pub fn compile_strings(&self, stage: Stage, strings: &[Source<'_>]) -> Result<Shader, Diagnostics> {
        let arena = Arena::new();
        let (mut module, warnings) = pipeline::parse(&self.config, &self.additions.plugins, &arena, stage, strings)?;
        pipeline::finish(&self.config, &self.additions, &mut module, Origin::FrontEnd, warnings, &mut |_, _| ())
    }

    /// Checks that two stages fit together, and completes their code.
    pub fn link(&self, vertex: &Shader, fragment: &Shader, options: &LinkOptions) -> Result<Program, Diagnostics> {
        linking::link(vertex, fragment, options, &self.config.limits)
    }

    /// Completes one stage's code without the other. Of `options`, only the attribute locations count.
    pub fn translate_alone(&self, shader: &Shader, options: &LinkOptions) -> Result<Translation, Diagnostics> {
        linking::alone(shader, options, &self.config.limits)
    }

    /// Only the preprocessor: the tokens that the parser would get, with a line break after each `;`, `{` and `}`.
    pub fn preprocess<'s>(&self, stage: Stage, source: impl Into<Source<'s>>) -> Result<String, Diagnostics> {
        let (arena, mut diagnostics) = (Arena::new(), Diagnostics::default());
        let Ok(Preprocessed { sources, names, .. }) =
            preprocess(&self.config, stage, &arena, &[source.into()], &mut diagnostics)
        else {
            return Err(diagnostics);
        };
        let texts = sources.tokens[..sources.tokens.len() - 1].iter().map(|token| token.text(&names));
        let mut out = String::new();
        for text in texts {
            if out.len() > self.config.limits.max_output_size as usize {
                return Err(too_much_text("the expanded text", self.config.limits.max_output_size).into());
            }
            out.extend([text, if matches!(text, ";" | "{" | "}") { "\n" } else { " " }]);
        }
        Ok(out)
    }

    /// The first half of [`compile`](Self::compile): source to a typed tree, and the warnings so far.
    pub fn parse<'a>(
        &self,
        arena: &'a Arena<'a>,
        stage: Stage,
        source: impl Into<Source<'a>>,
    ) -> Result<(Module<'a>, Diagnostics), Diagnostics> {
        let source = source.into();
        let (mut module, warnings) = pipeline::parse(&self.config, &self.additions.plugins, arena, stage, &[source])?;
        module.provenance = Some(Box::new(Provenance { spec: self.config.spec, source, warnings: warnings.clone() }));
        Ok((module, warnings))
    }

    /// The second half: checks a tree, which you may have rewritten, makes it safe and writes it for the target.
    ///
    /// The result has the warnings of [`parse`](Self::parse) too. A tree that another compiler read is refused if this
    /// one's spec or extensions do not allow it.
    pub fn compile_module(&self, mut module: Module<'_>) -> Result<Shader, Diagnostics> {
        let warnings = pipeline::recall_warnings(&self.config, &self.additions.plugins, &module)?;
        pipeline::finish(&self.config, &self.additions, &mut module, Origin::Host, warnings, &mut |_, _| ())
    }

    /// What stands at `cursor`, for an editor. It answers despite errors, unless they are in a directive or the syntax.
    pub fn mention_at<'s>(&self, stage: Stage, source: impl Into<Source<'s>>, cursor: Cursor<'_>) -> Option<Mention> {
        pipeline::mention_at(&self.config, &self.additions.plugins, stage, source.into(), cursor)
    }

    /// Compiles one stage, and shows `observer` the tree as it was read and after each pass, with that pass's name.
    pub fn observe<'s>(
        &self,
        stage: Stage,
        source: impl Into<Source<'s>>,
        mut observer: impl FnMut(&str, &Module<'_>),
    ) -> Result<Shader, Diagnostics> {
        let (arena, source) = (Arena::new(), source.into());
        let (mut module, warnings) = self.parse(&arena, stage, source)?;
        observer("parse", &module);
        pipeline::finish(&self.config, &self.additions, &mut module, Origin::FrontEnd, warnings, &mut observer)
    }

    /// Compiles one stage, and returns the shader as it was read and after each pass that changed it.
    ///
    /// The shader is written after every pass, and `MaxOutputSize` bounds those texts together.
    pub fn explain<'s>(&self, stage: Stage, source: impl Into<Source<'s>>) -> Result<Vec<Snapshot>, Diagnostics> {
        let largest = self.config.limits.max_output_size;
        let (mut snapshots, mut room) = (Vec::<Snapshot>::new(), Some(largest));
        self.observe(stage, source, |pass, module| {
            let Some(left) = room else { return };
            let text = match gl::source_within(module, left) {
                Err(errors) if errors[0].code == Code::OutputTooLarge => return room = None,
                written => written.unwrap_or_else(|errors| errors.info_log()),
            };
            room = left.checked_sub(text.len() as u32);
            if snapshots.last().is_none_or(|last| last.text != text) {
                snapshots.push(Snapshot { pass: pass.to_owned(), text });
            }
        })?;
        room.map(|_| snapshots).ok_or_else(|| too_much_text("the shader's text after every pass", largest).into())
    }

    #[cfg(feature = "json")]
    pub(crate) fn largest_output(&self) -> u32 {
        self.config.limits.max_output_size
    }
}

/// Complete code for one stage, checked and made safe, with `compiler`'s rules and for `target`. The tree stays as it is.
/// For bytecode, this is its [listing](Translation::listing).
pub fn translate(compiler: &Compiler, module: &Module<'_>, target: Target) -> Result<String, Diagnostics> {
    let compiler = compiler.clone().target(target);
    Ok(compiler
        .translate_alone(&compiler.compile_module(module.clone())?, &LinkOptions::default())?
        .listing()
        .into_owned())
}
