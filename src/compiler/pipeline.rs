//! The pipeline, top to bottom.

use std::sync::Arc;

use super::Shader;
use crate::back::{self, Lowering, Observer, check_size};
use crate::config::{Config, HostCode, Stage, Target, Version};
use crate::diagnostic::{Code, Diagnostic, Diagnostics, Halt, Sink};
use crate::front;
use crate::front::mention::{Cursor, Mention};
use crate::front::plugin::Registered;
use crate::front::preprocess::{Preprocessed, preprocess};
use crate::passes::analyze::{CallGraph, Collision, MappedNames, Usage};
use crate::passes::lint::lint;
use crate::passes::rewrite::lower_plugins;
use crate::passes::validate::{context, host_changes, invariants, validate};
use crate::reflect::naming::Naming;
use crate::reflect::{self, Reflection};
use crate::source::Source;
use crate::tree::{Arena, Has, Module, Span};

type PassFunction = dyn Fn(&mut Module<'_>, &mut Vec<Diagnostic<Span>>) + Send + Sync;

#[derive(Clone, Debug)]
pub(crate) struct HostPass {
    pub name: String,
    pub run: HostCode<PassFunction>,
}

/// What a host has added to the pipeline.
#[derive(Clone, Debug, Default)]
pub(crate) struct Additions {
    pub passes: Vec<HostPass>,
    pub plugins: Vec<Registered>,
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
    plugins: &[Registered],
    arena: &'a Arena<'a>,
    stage: Stage,
    strings: &[Source<'a>],
) -> Result<(Module<'a>, Diagnostics), Diagnostics> {
    let mut diagnostics = Diagnostics::default();
    let Ok(Preprocessed { sources, names, declared }) = preprocess(config, stage, arena, strings, &mut diagnostics)
    else {
        return Err(diagnostics);
    };
    let mut module = Module::glsl(arena, names, sources, stage, declared.version);
    let ((), warnings) = reporting(config, &mut module, diagnostics, |module, sink| {
        front::glsl::parse(module, config, plugins, declared, sink)
    })?;
    if cfg!(debug_assertions)
        && let Err((span, fault)) = invariants::check(&module)
    {
        panic!("after parsing, at {}: {fault}", module.locate(span));
    }
    Ok((module, warnings))
}

/// The warnings from reading a tree that a host hands back. Some of a spec's rules are about the text, so text that was
/// read under another spec is read again.
pub(crate) fn recall_warnings(
    config: &Config,
    plugins: &[Registered],
    module: &Module<'_>,
) -> Result<Diagnostics, Diagnostics> {
    match module.provenance.as_deref().zip(module.stage) {
        None => Ok(Diagnostics::default()),
        Some((provenance, _)) if provenance.spec == config.spec => Ok(provenance.warnings.clone()),
        Some((provenance, stage)) => {
            parse(config, plugins, &Arena::new(), stage, &[provenance.source]).map(|(_, warnings)| warnings)
        }
    }
}

/// Reads as much of the tree as errors allow, and looks at one place in it.
pub(crate) fn mention_at(
    config: &Config,
    plugins: &[Registered],
    stage: Stage,
    source: Source<'_>,
    cursor: Cursor<'_>,
) -> Option<Mention> {
    let arena = Arena::new();
    let Preprocessed { sources, names, declared } =
        preprocess(config, stage, &arena, &[source], &mut Diagnostics::default()).ok()?;
    let mut module = Module::glsl(&arena, names, sources, stage, declared.version);
    let _ = front::glsl::parse(&mut module, config, plugins, declared, &mut Sink::new(&config.limits));
    front::mention::mention_at(&module, cursor)
}

/// A typed tree to a compiled stage.
pub(crate) fn finish(
    config: &Config,
    additions: &Additions,
    module: &mut Module<'_>,
    origin: Origin,
    warnings: Diagnostics,
    observer: &mut Observer<'_>,
) -> Result<Shader, Diagnostics> {
    // An arena of the host's may hold other trees.
    let others = if origin == Origin::Host { module.arena.node_count() } else { 0 };
    module.last_node = others + config.limits.max_tree_size as usize;
    let (((stage, version), calls, names), mut warnings) = reporting(config, module, warnings, |module, sink| {
        run_host_code(config, additions, module, origin, sink, observer)?;
        let stage_and_version = module.stage_and_version().map_err(|error| sink.fatal(*error))?;
        let calls = CallGraph::new(module);
        validate(module, &calls, config, sink)?;
        if config.lints {
            lint(module, &calls, sink);
        }
        let names = map_names(config, module).map_err(|collision| sink.fatal(report_collision(module, collision)))?;
        Ok((stage_and_version, calls, names))
    })?;

    let usage = Usage::new(module, &calls);
    let naming = if config.target.is_some_and(Target::is_direct3d) {
        Naming::ClassPrefix
    } else {
        Naming::UnderscorePrefix(&names)
    };
    let mut interface = reflect::collect(module, &usage, naming);
    let limits = &config.limits;
    let mut outcome = reflect::check_count(&interface, limits);
    if config.checks_uniform_packing {
        outcome = outcome.and_then(|()| reflect::packing::check_uniforms(&interface, stage, limits));
    }
    if let Err(error) = outcome {
        warnings.0.push(*error);
        return Err(warnings);
    }

    let ((compiled, bindings), warnings) = reporting(config, module, warnings, |module, sink| {
        let lowering = Lowering { module, config, calls, usage: &usage, observer };
        back::compile(lowering, naming, &mut interface).map_err(|error| sink.fatal(*error))
    })?;
    let reflection = Arc::new(Reflection { interface, bindings });
    Ok(Shader { stage, version, target: config.target, reflection, warnings, compiled })
}

/// The host's passes, then its plugins. They come before the call graph is made, so that nothing they add escapes a rule.
fn run_host_code(
    config: &Config,
    additions: &Additions,
    module: &mut Module<'_>,
    origin: Origin,
    sink: &mut Sink<Span>,
    observer: &mut Observer<'_>,
) -> Result<(), Halt> {
    if origin == Origin::Host {
        context::check(module, config, sink)?;
        host_changes::check(module, "the tree that was given", sink)?;
    }
    for pass in &additions.passes {
        let mut findings = Vec::new();
        (pass.run)(module, &mut findings);
        findings.into_iter().for_each(|finding| sink.report(finding));
        sink.check()?;
        check_size(module, &config.limits).map_err(|error| sink.fatal(*error))?;
        host_changes::check(module, &format!("what the pass `{}` left", pass.name), sink)?;
        observer(&pass.name, module);
    }
    if module.root.has(Has::PLUGIN) {
        lower_plugins(module, config, &additions.plugins, sink)?;
        check_size(module, &config.limits).map_err(|error| sink.fatal(*error))?;
        host_changes::check(module, "what a plugin lowered its built-in to", sink)?;
        observer("plugins", module);
    }
    Ok(())
}

fn map_names(config: &Config, module: &Module<'_>) -> Result<MappedNames, Collision> {
    let longest = config.longest_name.unwrap_or(if module.version == Some(Version::Es100) { 256 } else { 1024 });
    match (config.target, &config.name_hash) {
        (target, _) if target.is_none_or(Target::is_direct3d) => Ok(MappedNames::default()),
        (_, Some(hash)) => MappedNames::hashed(module, &**hash),
        _ => MappedNames::shortened(module, longest as usize),
    }
}

fn report_collision(module: &Module<'_>, Collision { names: [first, second] }: Collision) -> Diagnostic<Span> {
    let message = format!("`{}` and `{}` have the same hash", module.text(first.0), module.text(second.0));
    Diagnostic::error(Code::BeyondTarget, second.1, message).label(first.1, "the other one").help("rename one of them")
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
