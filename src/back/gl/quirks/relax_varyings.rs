//! Drops the qualifiers of varyings that a desktop driver would refuse, or would want the other stage to repeat.
//!
//! ```glsl
//! invariant out vec3 normal;   // ESSL 3.00, whose fragment shader cannot say `invariant`
//! // becomes, below GLSL 4.30,
//! out vec3 normal;
//! ```

use crate::config::{GlslVersion, Stage, Target, Version, Workarounds};
use crate::tree::{Module, Sampling, VariableId};

pub(crate) fn relax_varyings(module: &mut Module<'_>, target: Target, workarounds: Workarounds) {
    let (is_300, is_fragment) = (module.version == Some(Version::Es300), module.stage == Some(Stage::Fragment));
    let drops_all = workarounds.drop_invariant_and_centroid && is_300;
    let version = if let Target::Glsl(version) = target { Some(version) } else { None };
    let is_from = |first: u32| version.and_then(GlslVersion::number).is_some_and(|number| number >= first);

    let qualified = module.variables().filter(|(_, it)| it.is_invariant || it.sampling == Sampling::Centroid);
    for id in qualified.map(|(id, _)| id).collect::<Vec<VariableId>>() {
        let variable = &mut module[id];
        let is_refused = match variable.builtin {
            Some(_) => is_fragment,
            None if is_300 => is_fragment || !is_from(430),
            None => is_fragment && is_from(430),
        };
        variable.is_invariant &= !(drops_all || version.is_some() && is_refused);
        if drops_all && variable.sampling == Sampling::Centroid {
            variable.sampling = Sampling::Center;
        }
    }
}
