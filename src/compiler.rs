//! The pipeline, top to bottom.

use std::sync::Arc;

use crate::config::{Config, Extension, Extensions, Limits, Spec, Stage, Target};
use crate::diagnostic::{Diagnostics, Halt, Sink};
use crate::link::{self, LinkOptions};
use crate::lower::Lowering;
use crate::naming::Naming;
use crate::passes::analyze::{CallGraph, Usage};
use crate::passes::validate::{invariants, validate};
use crate::preprocess::{Preprocessed, preprocess};
use crate::reflect::{self, Bindings};
use crate::shader::{Program, Shader, Translation};
use crate::source::Source;
use crate::tree::{Arena, Module, Span};
use crate::{back, front};

/// Validates and translates shaders for one context. It keeps nothing between calls, so threads can share one.
#[derive(Clone, Debug)]
pub struct Compiler {
    config: Config,
}

impl Compiler {
    /// A compiler that only validates, with the default limits and no extensions.
    pub fn new(spec: Spec) -> Compiler {
        let (limits, extensions) = Default::default();
        Compiler {
            config: Config { spec, limits, extensions, target: None, defines: Vec::new(), line_directives: false },
        }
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

    /// Puts `#line` in HLSL, so that FXC's and DXC's messages point at the author's source.
    pub fn line_directives(mut self, are_wanted: bool) -> Compiler {
        self.config.line_directives = are_wanted;
        self
    }

    /// Compiles one stage.
    pub fn compile<'s>(&self, stage: Stage, source: impl Into<Source<'s>>) -> Result<Shader, Diagnostics> {
        self.compile_strings(stage, &[source.into()])
    }

    /// Compiles one stage from several strings, joined end to end as `glShaderSource` joins them.
    pub fn compile_strings(&self, stage: Stage, strings: &[Source<'_>]) -> Result<Shader, Diagnostics> {
        let arena = Arena::new();
        let (mut module, warnings) = self.parse_strings(&arena, stage, strings)?;
        self.finish(&mut module, warnings)
    }

    /// Checks that two stages fit together, and completes their code.
    pub fn link(&self, vertex: &Shader, fragment: &Shader, options: &LinkOptions) -> Result<Program, Diagnostics> {
        link::link(vertex, fragment, options, &self.config.limits)
    }

    /// Completes one stage's code without the other. Of `options`, only the attribute locations count.
    pub fn translate_alone(&self, shader: &Shader, options: &LinkOptions) -> Result<Translation, Diagnostics> {
        link::alone(shader, options, &self.config.limits)
    }

    /// Source to a typed tree, and the warnings so far.
    pub fn parse<'a>(
        &self,
        arena: &'a Arena<'a>,
        stage: Stage,
        source: impl Into<Source<'a>>,
    ) -> Result<(Module<'a>, Diagnostics), Diagnostics> {
        self.parse_strings(arena, stage, &[source.into()])
    }

    fn parse_strings<'a>(
        &self,
        arena: &'a Arena<'a>,
        stage: Stage,
        strings: &[Source<'a>],
    ) -> Result<(Module<'a>, Diagnostics), Diagnostics> {
        let mut diagnostics = Diagnostics::default();
        let Ok(Preprocessed { sources, names, declared }) =
            preprocess(&self.config, stage, arena, strings, &mut diagnostics)
        else {
            return Err(diagnostics);
        };
        let mut module = Module::new(arena, names, sources, stage, declared.version);
        let ((), warnings) = self.reporting(&mut module, diagnostics, |module, sink| {
            front::glsl::parse(module, &self.config, declared, sink)
        })?;
        debug_assert_eq!(
            invariants::check(&module)
                .map_err(|(span, fault)| (module.locate(span), fault))
                .err()
                .map(|it| format!("{it:?}")),
            None
        );
        Ok((module, warnings))
    }

    /// A typed tree to a compiled stage.
    fn finish(&self, module: &mut Module<'_>, warnings: Diagnostics) -> Result<Shader, Diagnostics> {
        let (config, limits) = (&self.config, &self.config.limits);
        let calls = CallGraph::new(module);
        let ((), mut warnings) =
            self.reporting(module, warnings, |module, sink| validate(module, &calls, config, sink))?;

        let usage = Usage::new(module, &calls);
        let interface = reflect::collect(module, &usage, Naming::Hlsl);
        let fits = reflect::check_count(&interface, limits)
            .and_then(|()| reflect::packing::check_uniforms(&interface, module.stage, limits));
        if let Err(error) = fits {
            warnings.0.push(*error);
            return Err(warnings);
        }
        let mut bindings = Bindings::new(&interface);

        let (code, warnings) = self.reporting(module, warnings, |module, sink| {
            let code = match config.target {
                None => Ok(String::new()),
                Some(Target::Hlsl) => {
                    let buffers = Lowering { module, calls, usage: &usage }.for_hlsl();
                    back::hlsl::write(module, config, &usage, &mut bindings, &buffers)
                }
            };
            code.map_err(|error| sink.fatal(*error))
        })?;
        let is_broadcast = module.extensions.contains(Extension::DrawBuffers) && bindings.outputs.len() == 1;
        let color_copies = if is_broadcast { limits.max_draw_buffers.clamp(1, 8) } else { 1 };
        let (stage, version, bindings) = (module.stage, module.version, Arc::new(bindings));
        Ok(Shader { stage, version, target: config.target, interface, bindings, warnings, code, color_copies })
    }

    /// Runs a step that reports in spans, and adds what it reports to `diagnostics`.
    fn reporting<'a, T>(
        &self,
        module: &mut Module<'a>,
        mut diagnostics: Diagnostics,
        step: impl FnOnce(&mut Module<'a>, &mut Sink<Span>) -> Result<T, Halt>,
    ) -> Result<(T, Diagnostics), Diagnostics> {
        let mut sink = Sink::new(&self.config.limits);
        let outcome = step(module, &mut sink);
        sink.resolve_into(&mut diagnostics, |span| module.locate(span));
        match outcome {
            Ok(value) => Ok((value, diagnostics)),
            Err(Halt) => Err(diagnostics),
        }
    }
}
