//! The pipeline, top to bottom.

use std::sync::Arc;

use crate::back::glsl::{Flavor, Written};
use crate::config::{Config, Extension, HostCode, Stage, Target, Version};
use crate::diagnostic::{Code, Diagnostic, Diagnostics, Halt, Sink};
use crate::lower::{Lowering, Observer};
use crate::naming::Naming;
use crate::passes::analyze::{CallGraph, Collision, Demands, MappedNames, Usage};
use crate::passes::validate::{host_changes, invariants, validate};
use crate::preprocess::{Preprocessed, preprocess};
use crate::reflect::{self, Bindings, Interface};
use crate::shader::Shader;
use crate::source::Source;
use crate::tree::{Arena, Has, Module, Span};
use crate::{back, front, plugin};

type PassFunction = dyn Fn(&mut Module<'_>, &mut Vec<Diagnostic<Span>>) + Send + Sync;

#[derive(Clone, Debug)]
pub(crate) struct HostPass {
    pub name: String,
    pub run: HostCode<PassFunction>,
}

/// Who last had a tree, which decides whether it is taken on trust.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Origin {
    FrontEnd,
    Host,
}

/// Source to a typed tree, and the warnings so far.
pub(crate) fn parse<'a>(
    config: &Config,
    arena: &'a Arena<'a>,
    stage: Stage,
    strings: &[Source<'a>],
) -> Result<(Module<'a>, Diagnostics), Diagnostics> {
    let mut diagnostics = Diagnostics::default();
    let Ok(Preprocessed { sources, names, declared }) = preprocess(config, stage, arena, strings, &mut diagnostics)
    else {
        return Err(diagnostics);
    };
    let mut module = Module::new(arena, names, sources, stage, declared.version);
    let ((), warnings) =
        reporting(config, &mut module, diagnostics, |module, sink| front::glsl::parse(module, config, declared, sink))?;
    if cfg!(debug_assertions)
        && let Err((span, fault)) = invariants::check(&module)
    {
        panic!("after parsing, at {}: {fault}", module.locate(span));
    }
    Ok((module, warnings))
}

/// A typed tree to a compiled stage.
pub(crate) fn finish(
    config: &Config,
    passes: &[HostPass],
    module: &mut Module<'_>,
    origin: Origin,
    warnings: Diagnostics,
    observer: &mut Observer<'_>,
) -> Result<Shader, Diagnostics> {
    // An arena of the host's may hold other trees.
    let others = if origin == Origin::Host { module.arena.node_count() } else { 0 };
    module.last_node = others + config.limits.max_tree_size as usize;
    let ((calls, names), mut warnings) = reporting(config, module, warnings, |module, sink| {
        run_host_code(config, passes, module, origin, sink, observer)?;
        let calls = CallGraph::new(module);
        validate(module, &calls, config, sink)?;
        Ok((calls, map_names(config, module).map_err(|collision| sink.fatal(report_collision(module, collision)))?))
    })?;

    let usage = Usage::new(module, &calls);
    let naming = if config.target == Some(Target::Hlsl) { Naming::Hlsl } else { Naming::Glsl(&names) };
    let mut interface = reflect::collect(module, &usage, naming);
    let limits = &config.limits;
    if let Err(error) = reflect::check_count(&interface, limits)
        .and_then(|()| reflect::packing::check_uniforms(&interface, module.stage, limits))
    {
        warnings.0.push(*error);
        return Err(warnings);
    }

    let ((written, bindings), warnings) = reporting(config, module, warnings, |module, sink| {
        let lowering = Lowering { module, calls, usage: &usage, observer };
        translate(config, lowering, naming, &mut interface).map_err(|error| sink.fatal(*error))
    })?;
    let is_broadcast = module.extensions.contains(Extension::DrawBuffers) && bindings.outputs.len() == 1;
    Ok(Shader {
        stage: module.stage,
        version: module.version,
        target: config.target,
        interface,
        bindings: Arc::new(bindings),
        warnings,
        code: written.code,
        needed_length: written.needed_length,
        color_copies: if is_broadcast { limits.max_draw_buffers.clamp(1, 8) } else { 1 },
    })
}

/// The host's passes, then its plugins. They come before the call graph is made, so that nothing they add escapes a rule.
fn run_host_code(
    config: &Config,
    passes: &[HostPass],
    module: &mut Module<'_>,
    origin: Origin,
    sink: &mut Sink<Span>,
    observer: &mut Observer<'_>,
) -> Result<(), Halt> {
    if origin == Origin::Host {
        host_changes::check(module, "the tree that was given", sink)?;
    }
    for pass in passes {
        let mut findings = Vec::new();
        (pass.run)(module, &mut findings);
        findings.into_iter().for_each(|finding| sink.report(finding));
        sink.check()?;
        check_size(module, config).map_err(|error| sink.fatal(*error))?;
        host_changes::check(module, &format!("what the pass `{}` left", pass.name), sink)?;
        observer(&pass.name, module);
    }
    if module.root.has(Has::PLUGIN) {
        plugin::lower(module, config, sink)?;
        check_size(module, config).map_err(|error| sink.fatal(*error))?;
        host_changes::check(module, "what a plugin lowered its built-in to", sink)?;
        observer("plugins", module);
    }
    Ok(())
}

fn check_size(module: &Module<'_>, config: &Config) -> Result<(), Box<Diagnostic<Span>>> {
    if !module.is_too_large(0) {
        return Ok(());
    }
    let error = Diagnostic::unplaced(Code::OutputTooLarge, "the shader grows too large as it is rewritten");
    Err(error.limit("MaxTreeSize", config.limits.max_tree_size).into())
}

fn map_names(config: &Config, module: &Module<'_>) -> Result<MappedNames, Collision> {
    let longest = config.longest_name.unwrap_or(if module.version == Version::Es100 { 256 } else { 1024 });
    match (config.target, &config.name_hash) {
        (None | Some(Target::Hlsl), _) => Ok(MappedNames::default()),
        (_, Some(hash)) => MappedNames::hashed(module, &**hash),
        _ => MappedNames::shortened(module, longest as usize),
    }
}

fn report_collision(module: &Module<'_>, Collision { names: [first, second] }: Collision) -> Diagnostic<Span> {
    let message = format!("`{}` and `{}` have the same hash", module.text(first.0), module.text(second.0));
    Diagnostic::error(Code::BeyondTarget, second.1, message).label(first.1, "the other one").help("rename one of them")
}

fn translate(
    config: &Config,
    mut lowering: Lowering<'_, '_>,
    naming: Naming<'_>,
    interface: &mut Interface,
) -> Result<(Written, Bindings), Box<Diagnostic<Span>>> {
    let whole = |code: String| Written { needed_length: code.len(), code };
    let usage = lowering.usage;
    match config.target {
        None => Ok((whole(String::new()), Bindings::new(interface, None))),
        Some(Target::Hlsl) => {
            let (buffers, mut bindings) = (lowering.for_hlsl(), Bindings::new(interface, config.target));
            check_size(lowering.module, config)?;
            bindings.demands = Demands::new(lowering.module);
            Ok((whole(back::hlsl::write(lowering.module, config, usage, &mut bindings, &buffers)?), bindings))
        }
        Some(target) => {
            lowering.for_glsl(target, config);
            check_size(lowering.module, config)?;
            let flavor = match target {
                Target::Glsl(version) => Flavor::desktop(lowering.module, version)?,
                _ => Flavor::es(lowering.module, &config.limits),
            };
            interface.name_builtins(|builtin| flavor.builtin_name(builtin));
            let bindings = Bindings {
                driver: flavor.driver_uniforms(lowering.module, usage),
                ..Bindings::new(interface, config.target)
            };
            Ok((back::glsl::write(lowering.module, config, usage, &flavor, naming)?, bindings))
        }
    }
}

/// Runs a step that reports in spans, and adds what it reports to `diagnostics`.
fn reporting<'a, T>(
    config: &Config,
    module: &mut Module<'a>,
    diagnostics: Diagnostics,
    step: impl FnOnce(&mut Module<'a>, &mut Sink<Span>) -> Result<T, Halt>,
) -> Result<(T, Diagnostics), Diagnostics> {
    let mut sink = Sink::new(&config.limits);
    let outcome = step(module, &mut sink);
    sink.conclude(outcome, diagnostics, |span| module.locate(span))
}
