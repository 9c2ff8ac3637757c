//! A request, and the compiler that it asks for.

use std::collections::BTreeMap;
use std::fmt;

use serde::de::{IgnoredAny, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::Value;

use super::text::Text;
use crate::{Compiler, Extension, FeedbackMode, GlslVersion, Limit, Limits, LinkOptions, Spec, Target, Workarounds};

#[derive(Deserialize)]
pub struct Request {
    pub id: Option<Text>,
    spec: String,
    extensions: Option<Vec<String>>,
    limits: Option<BTreeMap<String, i64>>,
    pub vertex: Option<Text>,
    pub fragment: Option<Text>,
    to: Option<String>,
    version: Option<Value>,
    workarounds: Option<Vec<String>>,
    attribute_locations: Option<BTreeMap<Text, u32>>,
    feedback: Option<Feedback>,
    #[serde(default)]
    line_directives: bool,
    #[serde(default)]
    restrict_timing: bool,
    #[serde(default)]
    pub interface: bool,
    pub uniform_locations: Option<Vec<Text>>,
}

#[derive(Deserialize)]
struct Feedback {
    varyings: Vec<Text>,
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
        let workarounds = self.workarounds.iter().flatten().try_fold(Workarounds::default(), |chosen, name| {
            chosen.with_named(name).ok_or_else(|| format!("unknown workaround `{name}`"))
        })?;
        Ok(Compiler::new(spec)
            .workarounds(workarounds)
            .limits(limits)
            .extensions(extensions)
            .target(self.target()?)
            .line_directives(self.line_directives)
            .restrict_timing(self.restrict_timing))
    }

    pub fn link_options(&self) -> LinkOptions {
        let locations = self.attribute_locations.iter().flatten();
        let options = locations
            .fold(LinkOptions::default(), |options, (name, &location)| options.bind_attribute(&name.0, location));
        let Some(Feedback { varyings, mode }) = &self.feedback else { return options };
        let mode = match mode {
            Mode::Interleaved => FeedbackMode::Interleaved,
            Mode::Separate => FeedbackMode::Separate,
        };
        options.capture(varyings.iter().map(|name| &name.0), mode)
    }
}

/// The `id` in a line that is no valid request, if the JSON is sound up to there.
pub fn find_id(line: &[u8]) -> Option<String> {
    let mut id = None;
    // The search leaves the rest of the line unread, which to the reader is an error.
    let _ = serde_json::Deserializer::from_slice(line).deserialize_map(IdSearch(&mut id));
    id
}

struct IdSearch<'i>(&'i mut Option<String>);

impl<'de> Visitor<'de> for IdSearch<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a request")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<(), A::Error> {
        while let Some(Text(key)) = fields.next_key()? {
            if key == "id" {
                *self.0 = Some(fields.next_value::<Text>()?.0);
                break;
            }
            fields.next_value::<IgnoredAny>()?;
        }
        Ok(())
    }
}
