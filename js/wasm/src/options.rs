//! The options of each call, which `js/src/options.ts` describes, and the compiler that they ask for.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Number, Value};
use subtend::hlsl::{Checker, LanguageVersion, Profile};
use subtend::json::Text;
use subtend::json::named::{self, Feedback};
use subtend::report::shadertoy;
use subtend::{Compiler, Extensions, Limits, LinkOptions, Source, Spec, Stage, Target};

use crate::loop_limit::limit_loops;
use crate::{Misuse, host};

/// Reads the next argument. An error names the option at fault.
pub fn receive<T: DeserializeOwned>() -> Result<T, Misuse> {
    let text = host::receive();
    serde_path_to_error::deserialize(&mut serde_json::Deserializer::from_str(&text)).map_err(|error| {
        let message = error.inner().to_string();
        let place = format!(" at line {} column {}", error.inner().line(), error.inner().column());
        format!("option `{}`: {}", error.path(), message.trim_end_matches(&place))
    })
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a string or a number")]
enum MacroBody {
    Text(String),
    Number(Number),
}

#[derive(Default, Deserialize)]
#[serde(transparent)]
struct Defines(BTreeMap<String, MacroBody>);

impl Defines {
    fn add_to<C>(&self, compiler: C, define: fn(C, &str, &str) -> C) -> C {
        self.0.iter().fold(compiler, |compiler, (name, body)| match body {
            MacroBody::Text(text) => define(compiler, name, text),
            MacroBody::Number(number) => define(compiler, name, &number.to_string()),
        })
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object with `name` and `text`")]
struct Prelude {
    name: Text,
    text: Text,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
struct GlslOptions {
    stage: Option<String>,
    name: Option<Text>,
    spec: Option<String>,
    extensions: Option<Vec<String>>,
    limits: BTreeMap<String, i64>,
    defines: Defines,
    preludes: Vec<Prelude>,
    shadertoy: bool,
    include: bool,
    lint: Option<bool>,
    restrict_timing: bool,
    refuse_double_underscores: bool,
    color: bool,
    target: Option<String>,
    glsl_version: Option<Value>,
    workarounds: Vec<String>,
    line_directives: bool,
    longest_name: Option<u32>,
    loop_limit: Option<i32>,
}

/// A shader, and the compiler that its options ask for.
pub struct Glsl {
    pub compiler: Compiler,
    pub stage: Stage,
    pub target: Option<Target>,
    pub limits: Limits,
    pub color: bool,
    name: String,
    text: String,
}

impl Glsl {
    /// Reads the next two arguments: the options and the source.
    pub fn receive(lints_by_default: bool) -> Result<Glsl, Misuse> {
        let (options, text) = (receive::<GlslOptions>()?, host::receive());
        let stage = match &options.stage {
            Some(name) => named::one_of("stage", name, &[Stage::Vertex, Stage::Fragment].map(|it| (it.name(), it)))?,
            None if options.shadertoy => Stage::Fragment,
            None => return Err("the option `stage` is needed: 'vertex' or 'fragment'".into()),
        };
        let built_in = options.shadertoy.then(shadertoy::prelude);
        let built_in = built_in.iter().map(|it| Source { name: &it.name, text: &it.text });
        let own = options.preludes.iter().map(|it| Source { name: &it.name.0, text: &it.text.0 });
        let preludes: Vec<Source<'_>> = built_in.chain(own).collect();
        let spec = match &options.spec {
            Some(name) => named::spec(name)?,
            None if preludes.iter().any(|it| Spec::for_source(it.text) == Spec::WebGl2) => Spec::WebGl2,
            None => Spec::for_source(&text),
        };
        let target = options.target.as_deref().map(|name| named::target(name, options.glsl_version.as_ref()));
        let (target, limits) = (target.transpose()?, named::limits(&options.limits)?);

        let mut compiler = Compiler::new(spec)
            .target(target)
            .limits(limits.clone())
            .extensions(options.extensions.as_deref().map_or_else(Extensions::all, named::extensions))
            .workarounds(named::workarounds(&options.workarounds)?)
            .lint(options.lint.unwrap_or(lints_by_default))
            .line_directives(options.line_directives)
            .restrict_timing(options.restrict_timing)
            .refuse_double_underscores(options.refuse_double_underscores);
        compiler = options.defines.add_to(compiler, Compiler::define);
        compiler = preludes.into_iter().fold(compiler, Compiler::prelude);
        compiler = options.longest_name.into_iter().fold(compiler, Compiler::longest_name);
        if options.include {
            compiler = compiler.includes(host::include);
        }
        if let Some(iterations) = options.loop_limit {
            compiler = compiler.pass("limit_loops", move |module, _| limit_loops(module, iterations.max(0)));
        }
        let name = options.name.map_or_else(|| format!("<{stage}>"), |name| name.0);
        Ok(Glsl { compiler, stage, target, limits, color: options.color, name, text })
    }

    pub fn source(&self) -> Source<'_> {
        Source { name: &self.name, text: &self.text }
    }

    pub fn needed_target(&self) -> Result<Target, Misuse> {
        self.target.ok_or_else(|| "the option `target` is needed: 'hlsl', 'dxbc', 'essl' or 'glsl'".into())
    }
}

/// What completes one stage's code, or a program's.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct Linking {
    attribute_locations: BTreeMap<Text, u32>,
    feedback: Option<Feedback>,
    pub listing: bool,
    pub color: bool,
}

impl Linking {
    pub fn options(&self) -> LinkOptions {
        named::link_options(&self.attribute_locations, self.feedback.as_ref())
    }
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct HlslOptions {
    pub name: Option<Text>,
    profile: Option<String>,
    entry: Option<String>,
    limits: BTreeMap<String, i64>,
    defines: Defines,
    include: bool,
    hlsl_version: Option<u32>,
    #[serde(rename = "enable16BitTypes")]
    enable_16bit_types: bool,
    row_major: bool,
    payload_qualifiers: Option<bool>,
    warnings_as_errors: bool,
    pub color: bool,
}

impl HlslOptions {
    pub fn checker(&self) -> Result<Checker, Misuse> {
        let profile = match (&self.profile, &self.entry) {
            (Some(name), _) => name.parse().map_err(|error| format!("unknown profile `{name}`; {error}"))?,
            (None, Some(_)) => return Err("the option `entry` needs a `profile`, such as 'ps_5_0'".into()),
            (None, None) => Profile::LIBRARY,
        };
        let mut checker = Checker::new(profile)
            .entry(self.entry.as_deref().unwrap_or("main"))
            .limits(named::limits(&self.limits)?)
            .enable_16bit_types(self.enable_16bit_types)
            .row_major(self.row_major)
            .warnings_as_errors(self.warnings_as_errors);
        if let Some(year) = self.hlsl_version {
            let version = LanguageVersion::ALL.iter().find(|version| version.year() == year);
            checker =
                checker.language_version(*version.ok_or("option `hlslVersion`: expected 2016, 2017, 2018 or 2021")?);
        }
        // Without a profile, nothing says that the shader is for a model that needs them.
        let payload_qualifiers = self.payload_qualifiers.or(self.profile.is_none().then_some(false));
        checker = payload_qualifiers.into_iter().fold(checker, Checker::payload_qualifiers);
        if self.include {
            checker = checker.includes(host::include);
        }
        Ok(self.defines.add_to(checker, Checker::define))
    }
}
