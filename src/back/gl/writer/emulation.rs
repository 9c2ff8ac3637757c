//! Built-in functions that the output defines for itself as `webgl_<name>`: those that the version lacks, and those
//! that a [workaround](crate::Workarounds) avoids.

use super::Glsl;
use super::types::numeric_name;
use crate::back::text::cofactors::{cofactor, inverse};
use crate::back::text::printer::function_text;
use crate::tree::{Builtin, Precision, Ty};

const PACK_HALF: &str = "\
uvec2 bits = floatBitsToUint(a), halves;
for (int i = 0; i < 2; i++) {
    uint size = bits[i] & 0x7fffffffu;
    uint normal = min(size - 0x38000000u + 0xfffu + (size >> 13 & 1u) >> 13, 0x7c00u);
    uint rest = size > 0x7f800000u ? 0x7e00u : size < 0x38800000u ? uint(roundEven(abs(a[i]) * 16777216.0)) : normal;
    halves[i] = bits[i] >> 16 & 0x8000u | rest;
}
return halves.x | halves.y << 16;";

const UNPACK_HALF: &str = "\
uvec2 halves = uvec2(a & 0xffffu, a >> 16), bits;
for (int i = 0; i < 2; i++) {
    uint size = halves[i] & 0x7fffu;
    uint normal = (size << 13) + (size < 0x7c00u ? 0x38000000u : 0x70000000u);
    bits[i] = (halves[i] & 0x8000u) << 16 | (size < 0x400u ? floatBitsToUint(float(size) / 16777216.0) : normal);
}
return uintBitsToFloat(bits);";

const ATAN2: &str = "\
if (b == 0.0) return sign(a) * 1.57079633;
return atan(a / b) + (b > 0.0 ? 0.0 : a >= 0.0 ? 3.14159265 : -3.14159265);";

impl Glsl<'_, '_> {
    /// Whether `op` on a `ty` is spelt out. Defines it at its first use.
    #[inline]
    pub(super) fn emulate(&mut self, op: Builtin, ty: Ty) -> bool {
        use Builtin::*;
        let is_before = |version: u32| !self.flavor.is_es() && self.flavor.version < version;
        let is_emulated = match op {
            Inverse | Determinant => is_before(150),
            PackSnorm2x16 | PackUnorm2x16 | PackHalf2x16 | UnpackSnorm2x16 | UnpackUnorm2x16 | UnpackHalf2x16 => {
                is_before(420)
            }
            Abs => self.workarounds.emulate_integer_abs && ty.is_integer(),
            IsNan => self.workarounds.emulate_isnan,
            Atan2 => self.workarounds.emulate_atan2,
            _ => false,
        };
        if is_emulated && self.emulated.insert((op, ty)) {
            self.define(op, ty);
        }
        is_emulated
    }

    fn define(&mut self, op: Builtin, ty: Ty) {
        let (result, body) = self.definition(op, ty);
        let mut header = String::new();
        self.qualified_element(&mut header, result, Precision::High);
        header.extend([" webgl_", op.name()]);
        for (opening, name) in [("(", " a"), (", ", " b")].into_iter().take(if op == Builtin::Atan2 { 2 } else { 1 }) {
            header.push_str(opening);
            self.qualified_element(&mut header, ty, Precision::High);
            header.push_str(name);
        }
        self.emulations.extend(["\n", &function_text(&(header + ")"), &body)]);
    }

    /// The result and body of a function of `a` and `b`. Defines those that it calls.
    fn definition(&mut self, op: Builtin, ty: Ty) -> (Ty, String) {
        use Builtin::*;
        let (result, body) = match op {
            IsNan | Atan2 if ty.is_vector() => {
                self.emulate(op, Ty::FLOAT);
                let result = if op == IsNan { Ty::BOOL.with_size(ty.rows()) } else { ty };
                let part = |at| {
                    if op == IsNan { format!("webgl_isnan(a[{at}])") } else { format!("webgl_atan(a[{at}], b[{at}])") }
                };
                let parts: Vec<String> = (0..ty.rows()).map(part).collect();
                return (result, format!("return {}({});", numeric_name(result), parts.join(", ")));
            }
            Inverse | Determinant => {
                let size = ty.rows();
                if op == Inverse || size > 2 {
                    self.emulate(Determinant, if op == Inverse { ty } else { Ty::matrix(size - 1, size - 1) });
                }
                let term =
                    |row| format!("a[0][{row}] * {}", cofactor(size, [0, row], numeric_name, "webgl_determinant"));
                return match op {
                    Inverse => (ty, inverse(ty, numeric_name, "webgl_determinant")),
                    _ => (Ty::FLOAT, format!("return {};", (0..size).map(term).collect::<Vec<_>>().join("\n    + "))),
                };
            }
            IsNan => (Ty::BOOL, "return a > 0.0 || a < 0.0 ? false : a != 0.0;"),
            Atan2 => (ty, ATAN2),
            PackSnorm2x16 => (
                Ty::UINT,
                "ivec2 n = ivec2(round(clamp(a, -1.0, 1.0) * 32767.0));\nreturn uint(n.x & 0xffff) | uint(n.y) << 16;",
            ),
            PackUnorm2x16 => {
                (Ty::UINT, "uvec2 n = uvec2(round(clamp(a, 0.0, 1.0) * 65535.0));\nreturn n.x | n.y << 16;")
            }
            PackHalf2x16 => (Ty::UINT, PACK_HALF),
            UnpackSnorm2x16 => (Ty::VEC2, "return max(vec2(ivec2(a << 16, a) >> 16) / 32767.0, -1.0);"),
            UnpackUnorm2x16 => (Ty::VEC2, "return vec2(a & 0xffffu, a >> 16) / 65535.0;"),
            UnpackHalf2x16 => (Ty::VEC2, UNPACK_HALF),
            _ => (ty, "return a * sign(a);"),
        };
        (result, body.to_owned())
    }
}
