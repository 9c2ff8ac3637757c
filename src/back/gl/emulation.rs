//! Which built-in functions the output defines for itself: those that its version lacks, and those that a
//! [workaround](Workarounds) avoids.

use super::flavor::Flavor;
use crate::config::Workarounds;
use crate::tree::{Builtin, Node};

/// False where no shader can need an emulation, which saves a walk.
pub(super) fn may_lack_any(flavor: &Flavor, workarounds: Workarounds) -> bool {
    !flavor.is_es() || workarounds.emulate_integer_abs || workarounds.emulate_isnan || workarounds.emulate_atan2
}

pub(super) fn lacks(flavor: &Flavor, workarounds: Workarounds, op: Builtin, arguments: &[Node<'_>]) -> bool {
    use Builtin::*;
    let is_before = |version: u32| !flavor.is_es() && flavor.version < version;
    let is_packing =
        matches!(op, PackSnorm2x16 | PackUnorm2x16 | PackHalf2x16 | UnpackSnorm2x16 | UnpackUnorm2x16 | UnpackHalf2x16);
    matches!(op, Inverse | Determinant) && is_before(150)
        // Where the author uses it, an extension brings it.
        || op == FloatBitsToUint && is_before(330)
        || is_packing && is_before(420)
        || op == Abs && workarounds.emulate_integer_abs && arguments[0].ty().is_integer()
        || op == IsNan && workarounds.emulate_isnan
        || op == Atan2 && workarounds.emulate_atan2
}
