//! The faults of drivers that the output can avoid, and which drivers have them.

use super::Target;

/// Describes one field of [`Workarounds`], for hosts that set them by name.
#[derive(Debug)]
pub struct Workaround {
    /// The name of the field, which the command line and the batch protocol use too.
    pub name: &'static str,
    /// What it does.
    pub description: &'static str,
    field: fn(&mut Workarounds) -> &mut bool,
}

impl Workaround {
    /// The workaround called `name`, such as `clamp_point_size`.
    pub fn named(name: &str) -> Option<&'static Workaround> {
        Workarounds::ALL.iter().find(|workaround| workaround.name == name)
    }

    /// Whether it is on in `workarounds`.
    pub fn get(&self, mut workarounds: Workarounds) -> bool {
        *(self.field)(&mut workarounds)
    }

    /// Turns it on or off in `workarounds`.
    pub fn set(&self, workarounds: &mut Workarounds, is_on: bool) {
        *(self.field)(workarounds) = is_on;
    }
}

macro_rules! workarounds {
    ($(#[doc = $doc:literal] $field:ident;)*) => {
        /// Changes to the output that avoid the faults of particular drivers. None is on by default, and
        /// [`for_driver`](Self::for_driver) chooses them. Each is for ESSL and GLSL, unless it names Direct3D.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub struct Workarounds {
            $(#[doc = $doc] pub $field: bool,)*
        }

        impl Workarounds {
            /// Every workaround, in the order of the fields.
            pub const ALL: &[Workaround] = &[$(Workaround {
                name: stringify!($field),
                description: $doc.trim_ascii(),
                field: |workarounds| &mut workarounds.$field,
            },)*];
        }
    };
}

workarounds! {
    /// Writes `a && b` and `a || b` with `?:`, for drivers that evaluate both sides
    short_circuit_as_selection;
    /// Drops `invariant` and `centroid` from ESSL 3.00, for drivers that want both stages to agree on them
    drop_invariant_and_centroid;
    /// Writes the condition of a `for` or `while` as `condition && true`, for drivers that miscount its iterations
    and_true_in_loop_conditions;
    /// Adds the offset of `texelFetchOffset` to its coordinate
    add_fetch_offsets;
    /// Computes `abs` on integers without the built-in function
    emulate_integer_abs;
    /// Computes `isnan` without the built-in function
    emulate_isnan;
    /// Computes `atan(y, x)` without the built-in function, to within 1.2e-5
    emulate_atan2;
    /// Leaves it to the driver to ignore the clip distances that are not turned on, so the code needs no `clip_distances`
    trust_clip_distance_state;
    /// Keeps `gl_PointSize` within the limit `MaxPointSize`, for drivers that draw larger points than they report
    clamp_point_size;
    /// Sets `gl_PointSize` to 1 in a vertex shader that does not write it
    init_point_size;
    /// Keeps `gl_FragDepth` within 0 and 1
    clamp_frag_depth;
    /// Gives only scalars to a constructor that makes a vector of a matrix, or a matrix of vectors
    scalarize_constructors;
    /// Indexes the vector itself where a swizzle of it has a variable index
    unswizzle_dynamic_indices;
    /// Splits a statement such as `v.x = z = e` in two
    split_swizzled_assignments;
    /// Zeroes an array with a statement for each element, and no loop
    zero_without_loops;
    /// Mentions each unused member of a uniform block in `main`, so that the driver reports it as active
    use_unused_blocks;
    /// Gives a fragment shader's only output `layout(location = 0)`, in ESSL and from GLSL 3.30
    explicit_output_locations;
    /// On Direct3D, leaves the first register of a vertex shader's uniforms empty
    skip_constant_register_zero;
    /// On Direct3D, measures a texture at the driver constant `sampler_base_level`, for drivers that ignore the view's
    measure_from_base_level;
}

impl Workarounds {
    /// Every change that avoids a fault: all but `trust_clip_distance_state`, which takes one away.
    pub fn all() -> Workarounds {
        let mut all = Workarounds::default();
        Workarounds::ALL.iter().for_each(|workaround| workaround.set(&mut all, true));
        Workarounds { trust_clip_distance_state: false, ..all }
    }

    /// These and also the one called `name`, if there is one. `all` stands for [`all`](Self::all).
    pub fn with_named(mut self, name: &str) -> Option<Workarounds> {
        if name == "all" {
            return Some(Workarounds { trust_clip_distance_state: self.trust_clip_distance_state, ..Self::all() });
        }
        Workaround::named(name)?.set(&mut self, true);
        Some(self)
    }

    /// Those that ANGLE turns on for a driver, on the operating system that this library was built for.
    ///
    /// For GL, give `GL_VENDOR` and `GL_RENDERER`, and as `target` the context's newest version of GLSL. For Direct3D,
    /// give the adapter's description as either string.
    ///
    /// ```
    /// # use subtend::{Target, Workarounds};
    /// let chosen = Workarounds::for_driver(Target::Essl, "NVIDIA Corporation", "NVIDIA GeForce RTX 3060/PCIe/SSE2");
    /// assert!(chosen.clamp_frag_depth && !chosen.explicit_output_locations);
    /// ```
    pub fn for_driver(target: Target, vendor: &str, renderer: &str) -> Workarounds {
        Workarounds::on_system(std::env::consts::OS, target, Maker::of(vendor, renderer))
    }

    fn on_system(system: &str, target: Target, maker: Option<Maker>) -> Workarounds {
        let [is_nvidia, is_amd, is_qualcomm, is_intel, is_arm] =
            [Maker::Nvidia, Maker::Amd, Maker::Qualcomm, Maker::Intel, Maker::Arm].map(|it| maker == Some(it));
        let desktop_version = match target {
            Target::Hlsl | Target::Dxbc => {
                return Workarounds {
                    skip_constant_register_zero: is_nvidia,
                    measure_from_base_level: is_nvidia,
                    ..Workarounds::default()
                };
            }
            Target::Essl => None,
            Target::Glsl(version) => Some(version.number().unwrap_or(110)),
        };
        let (is_apple, is_android) = (matches!(system, "macos" | "ios"), system == "android");
        Workarounds {
            short_circuit_as_selection: is_apple,
            drop_invariant_and_centroid: desktop_version.is_some_and(|version| version <= 410 || is_amd),
            and_true_in_loop_conditions: is_apple && is_intel,
            add_fetch_offsets: is_apple && is_intel,
            emulate_integer_abs: is_apple && is_intel,
            emulate_atan2: is_nvidia,
            clamp_point_size: is_android || is_nvidia,
            clamp_frag_depth: is_nvidia,
            scalarize_constructors: is_arm || is_nvidia,
            unswizzle_dynamic_indices: is_apple || is_android || system == "windows",
            split_swizzled_assignments: is_nvidia,
            zero_without_loops: is_qualcomm || is_apple && is_intel,
            use_unused_blocks: is_apple && desktop_version.is_some() || system == "linux" && is_amd,
            explicit_output_locations: is_qualcomm,
            ..Workarounds::default()
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Maker {
    Nvidia,
    Amd,
    Qualcomm,
    Intel,
    Arm,
}

impl Maker {
    /// Some drivers name the maker only in the renderer. Whole words count, since `CORPORATION` holds `ATI`.
    fn of(vendor: &str, renderer: &str) -> Option<Maker> {
        const WORDS: [(&str, Maker); 7] = [
            ("NVIDIA", Maker::Nvidia),
            ("AMD", Maker::Amd),
            ("ATI", Maker::Amd),
            ("Radeon", Maker::Amd),
            ("Qualcomm", Maker::Qualcomm),
            ("Intel", Maker::Intel),
            ("Mali", Maker::Arm),
        ];
        let words = || [vendor, renderer].into_iter().flat_map(|text| text.split(|c: char| !c.is_ascii_alphabetic()));
        WORDS.into_iter().find(|(name, _)| words().any(|word| word.eq_ignore_ascii_case(name))).map(|(_, maker)| maker)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::config::GlslVersion;

    fn chosen(system: &str, target: Target, vendor: &str, renderer: &str) -> String {
        let workarounds = Workarounds::on_system(system, target, Maker::of(vendor, renderer));
        Workarounds::ALL.iter().filter(|it| it.get(workarounds)).map(|it| it.name).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn each_driver_gets_its_own() {
        let [old, new] = [GlslVersion::V410, GlslVersion::V450].map(Target::Glsl);
        assert_eq!(chosen("linux", new, "INTEL CORPORATION", "Mesa Intel(R) UHD Graphics 620"), "");
        assert_eq!(chosen("linux", new, "X.Org", "AMD Radeon RX 580"), "drop_invariant_and_centroid use_unused_blocks");
        assert_eq!(
            chosen("linux", new, "NVIDIA Corporation", "Quadro P1000/PCIe/SSE2"),
            "emulate_atan2 clamp_point_size clamp_frag_depth scalarize_constructors split_swizzled_assignments"
        );
        assert_eq!(
            chosen("macos", old, "Apple", "Apple M1"),
            "short_circuit_as_selection drop_invariant_and_centroid unswizzle_dynamic_indices use_unused_blocks"
        );
        assert_eq!(
            chosen("android", Target::Essl, "Qualcomm", "Adreno (TM) 640"),
            "clamp_point_size unswizzle_dynamic_indices zero_without_loops explicit_output_locations"
        );
        assert_eq!(
            chosen("android", Target::Essl, "ARM", "Mali-G78"),
            "clamp_point_size scalarize_constructors unswizzle_dynamic_indices"
        );
        assert_eq!(
            chosen("windows", Target::Dxbc, "", "NVIDIA GeForce GTX 1060"),
            "skip_constant_register_zero measure_from_base_level"
        );
        assert_eq!(chosen("windows", Target::Hlsl, "", "Intel(R) Iris(R) Xe Graphics"), "");
    }
}
