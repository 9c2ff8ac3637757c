//! Stages, shader models, and the profiles made of them.

use std::fmt;
use std::str::FromStr;

macro_rules! stages {
    ($($variant:ident = $name:literal,)*) => {
        /// What an entry point is run for.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Stage {
            $(#[doc = concat!("`[shader(\"", $name, "\")]`")] $variant,)*
        }

        impl Stage {
            /// Every stage.
            pub const ALL: &[Stage] = &[$(Stage::$variant,)*];

            /// Its name in a `shader` attribute.
            pub fn name(self) -> &'static str {
                match self {
                    $(Stage::$variant => $name,)*
                }
            }
        }
    };
}

stages! {
    Vertex = "vertex", Hull = "hull", Domain = "domain", Geometry = "geometry", Pixel = "pixel", Compute = "compute",
    Amplification = "amplification", Mesh = "mesh", RayGeneration = "raygeneration", Intersection = "intersection",
    AnyHit = "anyhit", ClosestHit = "closesthit", Miss = "miss", Callable = "callable",
}

impl Stage {
    /// Whether it runs in groups of threads, and so needs `numthreads`.
    pub fn has_threads(self) -> bool {
        matches!(self, Stage::Compute | Stage::Amplification | Stage::Mesh)
    }
}

impl fmt::Display for Stage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// The major and minor version of a profile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ShaderModel(pub u8, pub u8);

impl fmt::Display for ShaderModel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.0, self.1)
    }
}

/// A version of the language, as DXC's `-HV` chooses it. FXC has one of its own, which is older than all of these.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum LanguageVersion {
    /// The first that DXC had.
    Hlsl2016,
    /// Adds enumerations.
    Hlsl2017,
    /// The last in which `&&`, `||` and `?:` take vectors, and a `for` leaves its variable behind.
    Hlsl2018,
    /// Adds templates, overloaded operators, bit fields and `using`.
    #[default]
    Hlsl2021,
}

impl LanguageVersion {
    /// Every version, oldest first.
    pub const ALL: &[LanguageVersion] = &[Self::Hlsl2016, Self::Hlsl2017, Self::Hlsl2018, Self::Hlsl2021];

    /// The value of `__HLSL_VERSION`.
    pub fn year(self) -> u32 {
        match self {
            Self::Hlsl2016 => 2016,
            Self::Hlsl2017 => 2017,
            Self::Hlsl2018 => 2018,
            Self::Hlsl2021 => 2021,
        }
    }
}

const NEWEST: ShaderModel = ShaderModel(6, 9);

/// Each kind of profile: its prefix, stage and first model, and the macro and number by which a shader knows it.
const KINDS: [(&str, Option<Stage>, ShaderModel, &str, u32); 9] = [
    ("vs", Some(Stage::Vertex), ShaderModel(4, 0), "__SHADER_STAGE_VERTEX", 1),
    ("hs", Some(Stage::Hull), ShaderModel(5, 0), "__SHADER_STAGE_HULL", 3),
    ("ds", Some(Stage::Domain), ShaderModel(5, 0), "__SHADER_STAGE_DOMAIN", 4),
    ("gs", Some(Stage::Geometry), ShaderModel(4, 0), "__SHADER_STAGE_GEOMETRY", 2),
    ("ps", Some(Stage::Pixel), ShaderModel(4, 0), "__SHADER_STAGE_PIXEL", 0),
    ("cs", Some(Stage::Compute), ShaderModel(4, 0), "__SHADER_STAGE_COMPUTE", 5),
    ("as", Some(Stage::Amplification), ShaderModel(6, 5), "__SHADER_STAGE_AMPLIFICATION", 14),
    ("ms", Some(Stage::Mesh), ShaderModel(6, 5), "__SHADER_STAGE_MESH", 13),
    ("lib", None, ShaderModel(4, 0), "__SHADER_STAGE_LIBRARY", 6),
];

/// A stage and a shader model, parsed from a name such as `cs_6_0` or `lib_6_3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Profile {
    kind: usize,
    model: ShaderModel,
}

impl Profile {
    /// A library of the newest shader model, which asks the least of a shader.
    pub const LIBRARY: Profile = Profile { kind: KINDS.len() - 1, model: NEWEST };

    /// Its stage. A library has none.
    pub fn stage(self) -> Option<Stage> {
        KINDS[self.kind].1
    }

    /// Its shader model.
    pub fn model(self) -> ShaderModel {
        self.model
    }

    /// Whether it is FXC's to compile, and not DXC's.
    pub(crate) fn is_legacy(self) -> bool {
        self.model.0 < 6
    }

    /// The macros that DXC defines. FXC defines none.
    pub(super) fn macros(self, version: LanguageVersion) -> Vec<(&'static str, u32)> {
        let own = [
            ("__HLSL_VERSION", version.year()),
            ("__DXC_VERSION_MAJOR", 1),
            ("__DXC_VERSION_MINOR", 8),
            ("__DXC_VERSION_RELEASE", 2505),
            ("__DXC_VERSION_COMMITS", 0),
            ("__hlsl_dx_compiler", 1),
            ("__SHADER_TARGET_STAGE", KINDS[self.kind].4),
            ("__SHADER_TARGET_MAJOR", self.model.0.into()),
            ("__SHADER_TARGET_MINOR", self.model.1.into()),
        ];
        let stages = KINDS.iter().map(|&(.., name, number)| (name, number));
        stages.chain(own).filter(|_| !self.is_legacy()).collect()
    }
}

impl FromStr for Profile {
    type Err = UnknownProfile;

    fn from_str(name: &str) -> Result<Profile, UnknownProfile> {
        let (prefix, version) = name.split_once('_').ok_or(UnknownProfile)?;
        let model = match version.as_bytes() {
            b"6_x" if prefix == "lib" => NEWEST,
            b"4_0_level_9_1" | b"4_0_level_9_3" => ShaderModel(4, 0),
            &[major @ (b'4' | b'5'), b'_', minor @ (b'0' | b'1')] | &[major @ b'6', b'_', minor @ b'0'..=b'9'] => {
                ShaderModel(major - b'0', minor - b'0')
            }
            _ => return Err(UnknownProfile),
        };
        let kind = KINDS.iter().position(|&(known, _, first, ..)| known == prefix && model >= first);
        kind.map(|kind| Profile { kind, model }).ok_or(UnknownProfile)
    }
}

impl fmt::Display for Profile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}_{}_{}", KINDS[self.kind].0, self.model.0, self.model.1)
    }
}

/// A name is no [`Profile`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct UnknownProfile;

impl fmt::Display for UnknownProfile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(
            "a profile is a stage and a shader model, such as `cs_6_0`: `vs`, `gs`, `ps`, `cs` and `lib` start at \
             `4_0`, `hs` and `ds` at `5_0`, `as` and `ms` at `6_5`, and all end at `6_9`",
        )
    }
}

impl std::error::Error for UnknownProfile {}
