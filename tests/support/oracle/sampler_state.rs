//! What `texParameter` sets, and the driver constants that stand for it in `docs/direct3d.md`.

#[derive(Clone, Copy, PartialEq)]
pub enum Wrap {
    Repeat,
    Clamp,
    Mirror,
    MirrorClamp,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Mipmap {
    Linear,
    Nearest,
    None,
}

/// The magnification filter is always `NEAREST`.
#[derive(Clone, Copy)]
pub struct SamplerState {
    pub wrap: [Wrap; 3],
    pub minifies_linearly: bool,
    pub mipmap: Mipmap,
    pub lod_range: [f32; 2],
    compare: &'static str,
    /// Only its driver constant heeds it, as on a driver that ignores where a view starts.
    base_level: f64,
}

/// In the order of GL's constants.
const COMPARISONS: [&str; 8] = ["NEVER", "LESS", "EQUAL", "LEQUAL", "GREATER", "NOTEQUAL", "GEQUAL", "ALWAYS"];

impl Default for SamplerState {
    fn default() -> SamplerState {
        SamplerState {
            wrap: [Wrap::Repeat; 3],
            minifies_linearly: false,
            mipmap: Mipmap::Nearest,
            lod_range: [-1000.0, 1000.0],
            compare: "LEQUAL",
            base_level: 0.0,
        }
    }
}

impl Wrap {
    fn named(name: &str) -> Wrap {
        match name {
            "REPEAT" => Wrap::Repeat,
            "CLAMP_TO_EDGE" => Wrap::Clamp,
            "MIRRORED_REPEAT" => Wrap::Mirror,
            "MIRROR_CLAMP_TO_EDGE" => Wrap::MirrorClamp,
            _ => panic!("`{name}` is no wrap mode"),
        }
    }

    /// OpenGL ES 3.0 table 3.22, and `EXT_texture_mirror_clamp_to_edge`.
    pub fn apply(self, texel: i64, size: i64) -> i64 {
        let mirror = |at: i64| if at >= 0 { at } else { -1 - at };
        match self {
            Wrap::Repeat => texel.rem_euclid(size),
            Wrap::Clamp => texel.clamp(0, size - 1),
            Wrap::Mirror => size - 1 - mirror(texel.rem_euclid(2 * size) - size),
            Wrap::MirrorClamp => mirror(texel).min(size - 1),
        }
    }
}

impl SamplerState {
    /// From a list such as `wrap_s CLAMP_TO_EDGE, min_lod 1`.
    pub fn set(&mut self, settings: &str) {
        for (parameter, value) in settings.split(',').map(|it| it.trim().split_once(' ').unwrap()) {
            match parameter {
                "wrap_s" => self.wrap[0] = Wrap::named(value),
                "wrap_t" => self.wrap[1] = Wrap::named(value),
                "wrap_r" => self.wrap[2] = Wrap::named(value),
                "min_filter" => {
                    self.minifies_linearly = value.starts_with("LINEAR");
                    self.mipmap = match value.split_once("_MIPMAP_") {
                        Some((_, "LINEAR")) => Mipmap::Linear,
                        Some(_) => Mipmap::Nearest,
                        None => Mipmap::None,
                    };
                }
                "min_lod" => self.lod_range[0] = value.parse().unwrap(),
                "max_lod" => self.lod_range[1] = value.parse().unwrap(),
                "base_level" => self.base_level = value.parse().unwrap(),
                "compare" => self.compare = COMPARISONS.into_iter().find(|&it| it == value).unwrap(),
                _ => panic!("no sampler has `{parameter}`"),
            }
        }
    }

    pub fn passes(self, reference: f64, depth: f64) -> bool {
        match self.compare {
            "LESS" => reference < depth,
            "EQUAL" => reference == depth,
            "LEQUAL" => reference <= depth,
            "GREATER" => reference > depth,
            "NOTEQUAL" => reference != depth,
            "GEQUAL" => reference >= depth,
            other => other == "ALWAYS",
        }
    }

    /// This sampler's element of a driver constant; empty for a constant that is not about samplers.
    pub fn driver_constant(self, name: &str) -> Vec<f64> {
        let number = |comparison: &str| COMPARISONS.iter().position(|&it| it == comparison).unwrap();
        match name {
            "sampler_wrap" => self.wrap.map(|wrap| f64::from(wrap as u8)).into(),
            "sampler_filter" => vec![self.minifies_linearly.into(), f64::from(self.mipmap as u8)],
            "sampler_lod" => vec![self.lod_range[0].max(0.0).into(), (self.lod_range[1] - 1000.0).into()],
            "sampler_compare" => vec![(number(self.compare) ^ number("LEQUAL")) as f64, 1.0],
            "sampler_base_level" => vec![self.base_level],
            _ => Vec::new(),
        }
    }
}
