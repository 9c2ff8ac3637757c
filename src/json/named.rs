//! Settings, from the names that requests give them. Each error is a sentence for whoever wrote the request.

use serde::Deserialize;
use serde_json::Value;

use super::Text;
use crate::config::{Extension, Extensions, GlslVersion, Limit, Limits, Spec, Target, Workarounds};
use crate::link::{FeedbackMode, LinkOptions};

/// The choice that is called `name`. `what` says what kind of thing they are.
pub fn one_of<T: Copy>(what: &str, name: &str, choices: &[(&str, T)]) -> Result<T, String> {
    choices.iter().find(|&&(known, _)| known == name).map(|&(_, choice)| choice).ok_or_else(|| {
        let known: Vec<&str> = choices.iter().map(|&(known, _)| known).collect();
        format!("unknown {what} `{name}`; the choices are {}", known.join(", "))
    })
}

/// A spec, such as `webgl2`.
pub fn spec(name: &str) -> Result<Spec, String> {
    one_of("spec", name, &Spec::ALL.map(|spec| (spec.name(), spec)))
}

/// A target, such as `hlsl`. `glsl` has a version, which is a string or a number, and 330 by default.
pub fn target(name: &str, glsl_version: Option<&Value>) -> Result<Target, String> {
    let glsl = Target::Glsl(GlslVersion::V330);
    let targets = [("hlsl", Target::Hlsl), ("dxbc", Target::Dxbc), ("essl", Target::Essl), ("glsl", glsl)];
    match (one_of("target", name, &targets)?, glsl_version) {
        (Target::Glsl(_), Some(version)) => {
            let version = version.as_str().map_or_else(|| version.to_string(), str::to_owned);
            one_of("GLSL version", &version, &GlslVersion::ALL.map(|it| (it.name(), it))).map(Target::Glsl)
        }
        (target, _) => Ok(target),
    }
}

/// The default limits, with those that are named changed.
pub fn limits<'n>(changes: impl IntoIterator<Item = (&'n String, &'n i64)>) -> Result<Limits, String> {
    let mut limits = Limits::default();
    for (name, &value) in changes {
        if !Limit::named(name).ok_or_else(|| format!("unknown limit `{name}`"))?.set(&mut limits, value) {
            return Err(format!("{value} is out of range for the limit `{name}`"));
        }
    }
    Ok(limits)
}

/// Other names are passed over, since a context has many extensions that add nothing to the language.
pub fn extensions(names: &[String]) -> Extensions {
    names.iter().filter_map(|name| Extension::from_name(name)).collect()
}

/// The workarounds that are named, or `all`.
pub fn workarounds(names: &[String]) -> Result<Workarounds, String> {
    names.iter().try_fold(Workarounds::default(), |chosen, name| {
        chosen.with_named(name).ok_or_else(|| format!("unknown workaround `{name}`"))
    })
}

/// What `transformFeedbackVaryings` takes: `varyings`, and a `mode` of `interleaved` or `separate`.
#[derive(Deserialize)]
#[serde(expecting = "an object with `varyings`")]
pub struct Feedback {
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

/// From the locations of attributes, and what transform feedback captures.
pub fn link_options<'n>(
    locations: impl IntoIterator<Item = (&'n Text, &'n u32)>,
    feedback: Option<&Feedback>,
) -> LinkOptions {
    let bind = |options: LinkOptions, (name, &location): (&Text, &u32)| options.bind_attribute(&name.0, location);
    let options = locations.into_iter().fold(LinkOptions::default(), bind);
    let Some(Feedback { varyings, mode }) = feedback else { return options };
    let mode = match mode {
        Mode::Interleaved => FeedbackMode::Interleaved,
        Mode::Separate => FeedbackMode::Separate,
    };
    options.capture(varyings.iter().map(|name| &name.0), mode)
}
