//! `subtend batch`: a JSON request on each line, and a reply on each.

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader, Write};

use serde::Deserialize;
use subtend::{
    Compiler, Diagnostics, Extension, FeedbackMode, Limit, Limits, LinkOptions, Shader, Spec, Stage, Target,
};

use crate::Failure;
use crate::arguments::TARGETS;
use crate::json::{Reply, Step};

#[derive(Deserialize)]
struct Request {
    id: Option<String>,
    spec: String,
    extensions: Option<Vec<String>>,
    limits: Option<BTreeMap<String, i64>>,
    vertex: Option<String>,
    fragment: Option<String>,
    to: Option<String>,
    attribute_locations: Option<BTreeMap<String, u32>>,
    feedback: Option<Feedback>,
    #[serde(default)]
    line_directives: bool,
}

#[derive(Deserialize)]
struct Feedback {
    varyings: Vec<String>,
    #[serde(default)]
    mode: Mode,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Mode {
    #[default]
    Interleaved,
    Separate,
}

pub fn run() -> Result<(), Failure> {
    let (mut input, mut output) =
        (BufReader::with_capacity(1 << 16, std::io::stdin().lock()), std::io::stdout().lock());
    let (mut line, mut reply) = (Vec::new(), Vec::new());
    while input.read_until(b'\n', &mut line)? > 0 {
        let answered = serde_json::from_slice(&line)
            .map_err(|error| (None, error.to_string()))
            .and_then(|request: Request| answer(&request, &mut reply).map_err(|error| (request.id, error)));
        if let Err((id, error)) = answered {
            write!(reply, "{}", serde_json::json!({"id": id, "error": error}))?;
        }
        reply.push(b'\n');
        output.write_all(&reply)?;
        output.flush()?;
        line.clear();
        reply.clear();
    }
    Ok(())
}

impl Request {
    fn target(&self) -> Result<Option<Target>, String> {
        let find = |to: &String| {
            TARGETS.iter().find(|(name, _)| name == to).map(|&(_, it)| it).ok_or(format!("unknown target `{to}`"))
        };
        self.to.as_ref().map(find).transpose()
    }

    fn compiler(&self) -> Result<Compiler, String> {
        let spec = Spec::ALL
            .into_iter()
            .find(|spec| spec.name() == self.spec)
            .ok_or_else(|| format!("unknown spec `{}`", self.spec))?;
        let mut limits = Limits::default();
        for (name, &value) in self.limits.iter().flatten() {
            if !Limit::named(name).ok_or_else(|| format!("unknown limit `{name}`"))?.set(&mut limits, value) {
                return Err(format!("{value} is out of range for the limit `{name}`"));
            }
        }
        // A context has many extensions that add nothing to the language.
        let extensions = self.extensions.iter().flatten().filter_map(|name| Extension::from_name(name)).collect();
        Ok(Compiler::new(spec).limits(limits).extensions(extensions).line_directives(self.line_directives))
    }

    fn link_options(&self) -> LinkOptions {
        let locations = self.attribute_locations.iter().flatten();
        let options =
            locations.fold(LinkOptions::default(), |options, (name, &location)| options.bind_attribute(name, location));
        match &self.feedback {
            Some(Feedback { varyings, mode: Mode::Interleaved }) => {
                options.capture(varyings, FeedbackMode::Interleaved)
            }
            Some(Feedback { varyings, mode: Mode::Separate }) => options.capture(varyings, FeedbackMode::Separate),
            None => options,
        }
    }
}

fn answer(request: &Request, out: &mut Vec<u8>) -> Result<(), String> {
    let target = request.target()?;
    let compiler = request.compiler()?.target(target);
    let compile = |stage, source: &Option<String>| source.as_ref().map(|source| compiler.compile(stage, source));
    let stages = [compile(Stage::Vertex, &request.vertex), compile(Stage::Fragment, &request.fragment)];
    write_reply(request.id.as_deref(), &compiler, target, &stages, &request.link_options(), out);
    Ok(())
}

/// Links or completes the stages that were given, and writes the reply. Returns the diagnostics of that last step.
pub fn write_reply(
    id: Option<&str>,
    compiler: &Compiler,
    target: Option<Target>,
    stages: &[Option<Result<Shader, Diagnostics>>; 2],
    options: &LinkOptions,
    out: &mut Vec<u8>,
) -> Option<Diagnostics> {
    let step = |outcome: Result<&Diagnostics, &Diagnostics>| Step {
        ok: outcome.is_ok(),
        log: outcome.unwrap_or_else(|it| it).info_log(),
        ..Step::default()
    };
    let [vertex, fragment] =
        stages.each_ref().map(|stage| stage.as_ref().map(|compiled| step(compiled.as_ref().map(Shader::warnings))));
    let mut reply = Reply { id, vertex, fragment, ..Reply::default() };
    let (program, alone);
    let errors = match stages {
        [Some(Ok(vertex)), Some(Ok(fragment))] => {
            program = compiler.link(vertex, fragment, options);
            reply.link = Some(step(program.as_ref().and(Ok(&Diagnostics::default()))));
            if let (Ok(program), Some(target), Some(vertex), Some(fragment)) =
                (&program, target, &mut reply.vertex, &mut reply.fragment)
            {
                (vertex.translation, vertex.feedback) = (Some((&program.vertex, target)), &program.feedback);
                fragment.translation = Some((&program.fragment, target));
                reply.geometry = program.geometry.as_ref().map(|it| Step {
                    ok: true,
                    translation: Some((it, target)),
                    ..Step::default()
                });
            }
            program.as_ref().err()
        }
        [Some(_), Some(_)] => {
            reply.link = Some(Step { log: "ERROR: 0:0: a shader did not compile\n".into(), ..Step::default() });
            None
        }
        [Some(Ok(shader)), None] | [None, Some(Ok(shader))] if target.is_some() => {
            alone = compiler.translate_alone(shader, options);
            for step in reply.vertex.iter_mut().chain(&mut reply.fragment) {
                (step.ok, step.translation) = (alone.is_ok(), alone.as_ref().ok().zip(target));
                step.log.extend(alone.as_ref().err().map(Diagnostics::info_log));
            }
            alone.as_ref().err()
        }
        _ => None,
    };
    serde_json::to_writer(out, &reply).expect("a reply has only string keys, and memory takes any write");
    errors.cloned()
}
