//! HLSL as input.

pub mod flags;

use std::path::Path;

use clap::Args;
use subtend::hlsl::{Checker, LanguageVersion, Parsed, Profile, Shader};
use subtend::tree::{Arena, Language};
use subtend::{Diagnostics, Source};

use crate::Failure;
use crate::arguments::Context;
use crate::includes::{Files, OpenFiles};
use crate::input::read_named;

#[derive(Args)]
#[command(next_help_heading = "HLSL input")]
pub struct Options {
    /// Read the files as HLSL for this profile, such as `cs_6_0` [default for `.hlsl` files: a library]
    #[arg(short = 'T', long)]
    profile: Option<Profile>,
    /// The entry point [default: main]
    #[arg(short = 'E', long, value_name = "NAME", requires = "profile")]
    entry: Option<String>,
    /// Make `half` and the `min16` types take two bytes
    #[arg(long, overrides_with = "enable_16bit_types")]
    enable_16bit_types: bool,
    /// The language of shader model 6: 2016, 2017, 2018 or 2021; also `-HV` [default: 2021]
    #[arg(long, value_name = "YEAR", value_parser = flags::language_version, overrides_with = "hlsl_version")]
    hlsl_version: Option<LanguageVersion>,
    /// Store matrices by row where the source does not say; also `-Zpr`
    #[arg(long, overrides_with_all = ["row_major", "column_major"])]
    row_major: bool,
    /// Store them by column, which is the default; also `-Zpc`
    #[arg(long, overrides_with_all = ["row_major", "column_major"])]
    column_major: bool,
    /// Whether ray payloads need access qualifiers [default: from shader model 6.7 on]
    #[arg(long, value_name = "BOOL", overrides_with = "payload_qualifiers")]
    payload_qualifiers: Option<bool>,
    /// Refuse HLSL that has warnings; also `-WX`
    #[arg(long, overrides_with = "warnings_as_errors")]
    warnings_as_errors: bool,
}

/// Whether the file is to be read as HLSL: by its extension, or because a profile is given.
pub fn is_hlsl(path: &Path, context: &Context) -> bool {
    let has_extension = |known: &&str| path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(known));
    context.hlsl.profile.is_some() || ["hlsl", "hlsli", "fx", "fxh"].iter().any(has_extension)
}

/// An HLSL file, and the checker that the options ask for.
pub struct Input {
    pub name: String,
    text: String,
    pub checker: Checker,
    pub files: Files,
}

impl Input {
    pub fn read(path: &Path, context: &Context) -> Result<Input, Failure> {
        let (name, text) = read_named(path, context)?;
        Ok(Input::new(name, text, context, OpenFiles::default()))
    }

    pub fn new(name: String, text: String, context: &Context, open: OpenFiles) -> Input {
        let files = Files::new(Language::Hlsl, context, open);
        let (options, limits) = (&context.hlsl, &context.limits.0);
        let checker = Checker::new(options.profile.unwrap_or(Profile::LIBRARY))
            .entry(options.entry.as_deref().unwrap_or("main"))
            .limits(limits.clone())
            .enable_16bit_types(options.enable_16bit_types)
            .row_major(options.row_major)
            .warnings_as_errors(options.warnings_as_errors)
            .includes(files.clone());
        let checker = options.hlsl_version.into_iter().fold(checker, Checker::language_version);
        // Without a profile, nothing says that the shader is for a model that needs them.
        let payload_qualifiers = options.payload_qualifiers.or(options.profile.is_none().then_some(false));
        let checker = payload_qualifiers.into_iter().fold(checker, Checker::payload_qualifiers);
        let checker = context.defines().fold(checker, |checker, (name, body)| checker.define(name, body));
        Input { name, text, checker, files }
    }

    pub fn source(&self) -> Source<'_> {
        Source { name: &self.name, text: &self.text }
    }

    /// The tree, before its calls and entry points are checked by `checker.finish`.
    pub fn parse<'a>(&'a self, arena: &'a Arena<'a>) -> Result<Parsed<'a>, Diagnostics> {
        self.checker.parse(arena, self.source())
    }

    pub fn check(&self) -> Result<Shader, Diagnostics> {
        let arena = Arena::new();
        self.checker.finish(&self.parse(&arena)?)
    }
}
