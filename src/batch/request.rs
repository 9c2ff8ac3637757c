//! A request, and the compiler that it asks for.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::Value;

use crate::{Compiler, Extension, FeedbackMode, GlslVersion, Limit, Limits, LinkOptions, Spec, Target};

#[derive(Deserialize)]
pub struct Request {
    pub id: Option<String>,
    spec: String,
    extensions: Option<Vec<String>>,
    limits: Option<BTreeMap<String, i64>>,
    pub vertex: Option<String>,
    pub fragment: Option<String>,
    to: Option<String>,
    version: Option<Value>,
    attribute_locations: Option<BTreeMap<String, u32>>,
    feedback: Option<Feedback>,
    #[serde(default)]
    line_directives: bool,
    #[serde(default)]
    restrict_timing: bool,
    #[serde(default)]
    pub interface: bool,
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

impl Request {
    fn target(&self) -> Result<Option<Target>, String> {
        let glsl_version = || {
            let Some(given) = &self.version else { return Ok(GlslVersion::V330) };
            let name = given.as_str().map_or_else(|| given.to_string(), str::to_owned);
            GlslVersion::ALL
                .into_iter()
                .find(|it| it.name() == name)
                .ok_or_else(|| format!("unknown GLSL version `{name}`"))
        };
        match self.to.as_deref() {
            None => Ok(None),
            Some("hlsl") => Ok(Some(Target::Hlsl)),
            Some("dxbc") => Ok(Some(Target::Dxbc)),
            Some("essl") => Ok(Some(Target::Essl)),
            Some("glsl") => glsl_version().map(|version| Some(Target::Glsl(version))),
            Some(other) => Err(format!("unknown target `{other}`")),
        }
    }

    pub fn compiler(&self) -> Result<Compiler, String> {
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
        Ok(Compiler::new(spec)
            .limits(limits)
            .extensions(extensions)
            .target(self.target()?)
            .line_directives(self.line_directives)
            .restrict_timing(self.restrict_timing))
    }

    pub fn link_options(&self) -> LinkOptions {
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
