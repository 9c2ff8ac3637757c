//! The flags of FXC and DXC, so that a build's command line works as it is. Each becomes one of this command's own, or
//! is dropped if it only concerns the code that a compiler makes.

use std::ffi::OsString;
use std::path::Path;

use subtend::hlsl::LanguageVersion;

/// The commands that read HLSL.
const COMMANDS: [&str; 4] = ["check", "tree", "calls", "lsp"];

const SWITCHES: [(&str, &str); 6] = [
    ("Zpr", "--row-major"),
    ("Zpc", "--column-major"),
    ("WX", "--warnings-as-errors"),
    ("enable-16bit-types", "--enable-16bit-types"),
    ("enable-payload-qualifiers", "--payload-qualifiers=true"),
    ("disable-payload-qualifiers", "--payload-qualifiers=false"),
];

/// Those whose value follows, joined to them or as the next argument.
const WITH_VALUES: [(&str, &str); 5] = [("HV", "--hlsl-version"), ("T", "-T"), ("E", "-E"), ("I", "-I"), ("D", "-D")];

const IGNORED: &str = "O0 O1 O2 O3 Od Op Zi Zs Zss Zsb Cc Ni No Lx Vd Vi Gfa Gfp Ges Gis Gpp nologo no-warnings spirv \
    all-resources-bound all_resources_bound res-may-alias res_may_alias enable_unbounded_descriptor_tables \
    pack-optimized pack_optimized pack-prefix-stable pack_prefix_stable ignore-line-directives";
const IGNORED_PREFIXES: &str = "Qstrip_ Qembed_ Qsource_ Wno- fspv- fvk- fdiagnostics- ffinite- fno-";
const IGNORED_WITH_VALUES: &str = "Fo Fh Fc Fd Fe Fx Fl Fre Frs Fsh Vn denorm validator-version rootsig-define \
    auto-binding-space exports default-linkage force-rootsig-ver force_rootsig_ver";

enum Flag<'a> {
    Switch(&'static str),
    /// This command's flag, and the value that is joined to the compiler's.
    WithValue(&'static str, &'a str),
    /// How many arguments belong to it.
    Ignored(usize),
}

/// `name` is without its `-` or `/`.
fn flag(name: &str) -> Option<Flag<'_>> {
    let value_after = |prefix: &str| name.strip_prefix(prefix).map(|value| value.trim_start_matches('='));
    if let Some(&(_, own)) = SWITCHES.iter().find(|(theirs, _)| *theirs == name) {
        return Some(Flag::Switch(own));
    }
    if let Some(value) = IGNORED_WITH_VALUES.split_whitespace().filter_map(value_after).min_by_key(|value| value.len())
    {
        return Some(Flag::Ignored(value.is_empty().into()));
    }
    match name {
        "fvk-b-shift" | "fvk-s-shift" | "fvk-t-shift" | "fvk-u-shift" | "fvk-bind-globals" => Some(Flag::Ignored(2)),
        _ if IGNORED.split_whitespace().any(|it| it == name) => Some(Flag::Ignored(0)),
        _ if IGNORED_PREFIXES.split_whitespace().any(|it| name.starts_with(it)) => Some(Flag::Ignored(0)),
        _ => WITH_VALUES.iter().find_map(|&(theirs, own)| Some(Flag::WithValue(own, value_after(theirs)?))),
    }
}

/// The program's arguments, in this command's own spelling.
pub fn respell(mut arguments: impl Iterator<Item = OsString>) -> Vec<OsString> {
    let mut own: Vec<OsString> = arguments.by_ref().take(2).collect();
    if !own.get(1).is_some_and(|command| COMMANDS.iter().any(|it| command == it)) {
        return own.into_iter().chain(arguments).collect();
    }
    while let Some(argument) = arguments.next() {
        let text = argument.to_str().unwrap_or_default();
        // FXC's flags start with a slash, as a path may.
        let is_path = |rest: &&str| Path::new(text).exists() || rest.contains('/');
        let name = text.strip_prefix('-').or_else(|| text.strip_prefix('/').filter(|rest| !is_path(rest)));
        match name.and_then(flag) {
            Some(Flag::Switch(flag)) => own.push(flag.into()),
            Some(Flag::WithValue(flag, "")) => own.extend([flag.into()].into_iter().chain(arguments.next())),
            Some(Flag::WithValue(flag, value)) => own.extend([flag.into(), value.into()]),
            Some(Flag::Ignored(values)) => arguments.by_ref().take(values).for_each(drop),
            None if text == "--" => own.extend([argument].into_iter().chain(arguments.by_ref())),
            None => own.push(argument),
        }
    }
    own
}

pub fn language_version(year: &str) -> Result<LanguageVersion, &'static str> {
    let version = LanguageVersion::ALL.iter().find(|version| version.year().to_string() == year);
    version.copied().ok_or("expected 2016, 2017, 2018 or 2021")
}
