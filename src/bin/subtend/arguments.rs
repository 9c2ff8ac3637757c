use std::path::PathBuf;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::error::ErrorKind;
use clap::{Arg, ArgMatches, Args, FromArgMatches, Parser, Subcommand, ValueEnum, value_parser};
use subtend::{
    Code, Compiler, Diagnostic, Extension, Extensions, GlslVersion, Limit, Limits, Severity, Spec, Stage, Target,
    Workarounds,
};

#[derive(Parser)]
#[command(
    version,
    about,
    after_help = "Exit status: 0 if every shader is valid, 1 if one is not, 2 if the call or a file was wrong."
)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Say whether shaders are valid, and why not
    Check(Check),
    /// Translate one shader, or link and translate a vertex and a fragment shader
    Translate(Translate),
    /// Print each function's size and call sites, and the deepest chain
    Calls(Graph),
    /// Print what each value flows into
    Deps(Graph),
    /// Print the typed tree
    Tree(Tree),
    /// Print what each rewriting pass changes, as a diff
    Explain(Explain),
    /// Answer JSON requests, one a line, from standard input
    Batch,
    /// Serve an editor over standard input and output, as a language server
    Lsp(Lsp),
}

#[derive(Args)]
pub struct Check {
    /// The shaders, or folders to find them in; `-` is standard input
    #[arg(required = true)]
    pub files: Vec<PathBuf>,
    /// Also link each vertex shader with the fragment shader of its name, or with the only one
    #[arg(long)]
    pub link: bool,
    /// How to print the verdicts and diagnostics
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
    /// Short for `--format json`
    #[arg(long, conflicts_with = "format")]
    json: bool,
    #[command(flatten)]
    pub warnings: WarningFlags,
    #[command(flatten)]
    pub context: Context,
}

impl Check {
    pub fn format(&self) -> Format {
        if self.json { Format::Json } else { self.format }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    /// For people, on standard error
    Text,
    /// JSON, on standard output
    Json,
    /// SARIF 2.1.0 for code scanning, on standard output
    Sarif,
}

#[derive(Args)]
pub struct WarningFlags {
    /// Make each warning an error
    #[arg(long)]
    deny_warnings: bool,
    /// Leave out the warnings that have this code
    #[arg(long, value_name = "CODE", value_delimiter = ',', value_parser = code)]
    allow: Vec<Code>,
}

impl WarningFlags {
    pub fn apply(&self, diagnostics: &mut Vec<Diagnostic>) {
        diagnostics.retain(|it| it.severity == Severity::Error || !self.allow.contains(&it.code));
        for warning in diagnostics.iter_mut().filter(|it| self.deny_warnings && it.severity == Severity::Warning) {
            warning.severity = Severity::Error;
            warning
                .notes
                .push(format!("`--deny-warnings` makes this an error, unless `--allow {}` is given", warning.code));
        }
    }
}

#[derive(Args)]
pub struct Lsp {
    /// Has no effect; some editors add it
    #[arg(long, hide = true)]
    stdio: bool,
    #[command(flatten)]
    pub warnings: WarningFlags,
    #[command(flatten)]
    pub context: Context,
}

#[derive(Args)]
pub struct Translate {
    /// One shader, or a vertex and a fragment shader; `-` is standard input
    #[arg(required = true, num_args = 1..=2)]
    pub files: Vec<PathBuf>,
    #[command(flatten)]
    pub target: TargetFlags,
    /// Write to this file; for a program, to this path with each stage's extension added
    #[arg(short, long, value_name = "PATH")]
    pub output: Option<PathBuf>,
    /// Print the code with its reflection, as `batch` does
    #[arg(long)]
    pub json: bool,
    /// Give an attribute a location, as `bindAttribLocation` does
    #[arg(long, value_name = "NAME=LOCATION", value_parser = binding)]
    pub bind: Vec<(String, u32)>,
    /// Keep these varyings for interleaved transform feedback
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    pub capture: Vec<String>,
    /// Put `#line` in HLSL, so that FXC's messages point at the source
    #[arg(long)]
    pub line_directives: bool,
    #[command(flatten)]
    pub context: Context,
}

#[derive(Args)]
pub struct Graph {
    /// The shader; `-` is standard input
    pub file: PathBuf,
    /// Print for Graphviz
    #[arg(long)]
    pub dot: bool,
    #[command(flatten)]
    pub context: Context,
}

#[derive(Args)]
pub struct Tree {
    /// The shader; `-` is standard input
    pub file: PathBuf,
    /// Print it as JSON
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub context: Context,
}

#[derive(Args)]
pub struct Explain {
    /// The shader; `-` is standard input
    pub file: PathBuf,
    /// Print only what this pass changes
    #[arg(long, value_name = "NAME")]
    pub pass: Option<String>,
    #[command(flatten)]
    pub target: TargetFlags,
    #[command(flatten)]
    pub context: Context,
}

#[derive(Args)]
pub struct TargetFlags {
    /// The language to write
    #[arg(long, default_value = "hlsl", value_parser = ["hlsl", "dxbc", "essl", "glsl"])]
    pub to: String,
    /// The version for `--to glsl`; `compatibility` is the lowest that the shader needs
    #[arg(long, value_name = "VERSION", default_value = "330", value_parser = one_of(&GlslVersion::ALL.map(|it| (it.name(), it))))]
    glsl_version: GlslVersion,
    /// Avoid these faults of drivers
    #[arg(long, value_name = "NAME", value_delimiter = ',', value_parser = workaround_names(), hide_short_help = true)]
    workarounds: Vec<String>,
}

fn workaround_names() -> PossibleValuesParser {
    let named = Workarounds::ALL.iter().map(|it| PossibleValue::new(it.name).help(it.description));
    PossibleValuesParser::new(named.chain([PossibleValue::new("all").help("All but `trust_clip_distance_state`")]))
}

impl TargetFlags {
    pub fn apply(&self, compiler: &Compiler) -> Compiler {
        compiler.clone().target(self.target()).workarounds(self.workarounds())
    }

    fn workarounds(&self) -> Workarounds {
        self.workarounds.iter().fold(Workarounds::default(), |chosen, name| chosen.with_named(name).unwrap_or(chosen))
    }

    fn target(&self) -> Target {
        match self.to.as_str() {
            "hlsl" => Target::Hlsl,
            "dxbc" => Target::Dxbc,
            "essl" => Target::Essl,
            _ => Target::Glsl(self.glsl_version),
        }
    }
}

/// What a browser's context would decide.
#[derive(Args)]
#[command(next_help_heading = "Context")]
pub struct Context {
    /// The stage [default: from the file's name]
    #[arg(long, value_parser = one_of(&[("vertex", Stage::Vertex), ("fragment", Stage::Fragment)]))]
    pub stage: Option<Stage>,
    /// The rules [default: WebGL 1 or 2, from `#version`]
    #[arg(long, value_parser = one_of(&Spec::ALL.map(|spec| (spec.name(), spec))))]
    spec: Option<Spec>,
    /// The extensions that are turned on; none if no name follows the `=` [default: all]
    #[arg(long, value_name = "NAME", value_delimiter = ',', value_parser = extension)]
    extensions: Option<Vec<Option<Extension>>>,
    /// Define a macro; its value is 1 unless one is given
    #[arg(short = 'D', value_name = "NAME[=VALUE]")]
    defines: Vec<String>,
    /// Also look for included files in this folder
    #[arg(short = 'I', long = "include", value_name = "FOLDER")]
    pub folders: Vec<PathBuf>,
    /// Read this file before each GLSL shader; `shadertoy` declares Shadertoy's inputs and calls `mainImage`
    #[arg(long = "prelude", value_name = "FILE")]
    pub preludes: Vec<PathBuf>,
    /// Refuse a shader whose running time could depend on a texel
    #[arg(long)]
    restrict_timing: bool,
    #[command(flatten)]
    pub hlsl: crate::hlsl::Options,
    #[command(flatten)]
    pub limits: LimitFlags,
}

impl Context {
    pub fn defines(&self) -> impl Iterator<Item = (&str, &str)> {
        self.defines.iter().map(|define| define.split_once('=').unwrap_or((define, "1")))
    }

    /// `texts` are a shader and its preludes.
    pub fn compiler<'t>(&self, texts: impl IntoIterator<Item = &'t str>) -> Compiler {
        let extensions =
            self.extensions.as_ref().map_or_else(Extensions::all, |named| named.iter().flatten().copied().collect());
        let newest = || texts.into_iter().map(Spec::for_source).find(|&it| it == Spec::WebGl2).unwrap_or(Spec::WebGl1);
        let compiler = Compiler::new(self.spec.unwrap_or_else(newest));
        self.defines()
            .fold(compiler, |compiler, (name, body)| compiler.define(name, body))
            .extensions(extensions)
            .restrict_timing(self.restrict_timing)
            .limits(self.limits.0.clone())
    }
}

fn one_of<T: Copy + Send + Sync + 'static>(choices: &[(&'static str, T)]) -> impl TypedValueParser<Value = T> + use<T> {
    let choices = choices.to_vec();
    PossibleValuesParser::new(choices.iter().map(|&(name, _)| name)).try_map(move |given| {
        choices.iter().find(|(name, _)| *name == given).map(|&(_, value)| value).ok_or("no such choice")
    })
}

fn extension(name: &str) -> Result<Option<Extension>, String> {
    let found = Extension::from_name(name).or_else(|| Extension::from_name(&format!("GL_{name}")));
    let known = || Extension::ALL.iter().map(|it| it.name()).collect::<Vec<_>>().join(", ");
    if found.is_some() || name.is_empty() { Ok(found) } else { Err(format!("the extensions are {}", known())) }
}

fn code(name: &str) -> Result<Code, &'static str> {
    let found = Code::ALL.iter().copied().find(|code| code.name() == name);
    found.ok_or("a code is the name in a diagnostic's brackets, such as `division-by-zero`")
}

fn binding(text: &str) -> Result<(String, u32), &'static str> {
    text.split_once('=')
        .and_then(|(name, location)| Some((name.to_owned(), location.parse().ok()?)))
        .ok_or("write it as `position=0`")
}

/// One flag for each of the library's limits.
pub struct LimitFlags(pub Limits);

fn flag(limit: &Limit) -> String {
    limit.field.replace('_', "-")
}

impl Args for LimitFlags {
    fn augment_args(command: clap::Command) -> clap::Command {
        command.args(Limits::ALL.iter().map(|limit| {
            let help = format!("{} [default: {}]", limit.description, limit.get(&Limits::default()));
            let flag = Arg::new(limit.field).long(flag(limit)).value_name("N").value_parser(value_parser!(i64));
            flag.allow_negative_numbers(true).help(help).help_heading("Limits").hide_short_help(true)
        }))
    }

    fn augment_args_for_update(command: clap::Command) -> clap::Command {
        LimitFlags::augment_args(command)
    }
}

impl FromArgMatches for LimitFlags {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let mut flags = LimitFlags(Limits::default());
        flags.update_from_arg_matches(matches).map(|()| flags)
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        match Limits::ALL
            .iter()
            .find(|limit| matches.get_one(limit.field).is_some_and(|&value| !limit.set(&mut self.0, value)))
        {
            Some(limit) => Err(clap::Error::raw(
                ErrorKind::InvalidValue,
                format!("the value of `--{}` is out of range", flag(limit)),
            )),
            None => Ok(()),
        }
    }
}
