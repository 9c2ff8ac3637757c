//! Keeps every index within its array, matrix or vector (WebGL 1.0 §4.5), unless it provably is.
//!
//! ```glsl
//! lights[k]  …  for (int i = 0; i < n; i++) lights[i]  …  for (int i = 0; i < 4; i++) lights[i]
//! // becomes
//! lights[clamp(k, 0, 3)]  …  lights[min(i, 3)]  …  lights[i]
//! ```

use crate::passes::analyze::{Arithmetic, Interval, Ranges};
use crate::tree::{
    Builtin, Cx, Edit, Flow, Has, Kind, Module, Node, Precision, ScalarKind, Traverser, Ty, Visit, rewrite,
};

/// How the target clamps, and so what a proof may rest on.
#[derive(Clone, Copy)]
pub(crate) enum Clamping {
    /// With 32-bit integers, and exactly as it is written.
    Exact,
    /// With integers of any precision.
    Integers,
    /// Only with floats, as in ESSL 1.00 and GLSL 1.20: `int(clamp(float(i), 0.0, 3.0))`.
    Floats,
    /// For an optimiser that deletes a bound which it wrongly takes to be needless: `clamp(i, zero, 3)`, where the
    /// function gives an `int` zero that it cannot see. It then knows neither end of `max(i, zero)`.
    Hidden(for<'a> fn(&mut Module<'a>) -> Node<'a>),
}

/// Afterwards every index is in range. Expects no jump past a declaration, and variables to be zeroed later.
pub(crate) fn clamp_indices(module: &mut Module<'_>, clamping: Clamping) {
    let arithmetic = match clamping {
        Clamping::Exact => Arithmetic::Exact,
        Clamping::Integers | Clamping::Floats => Arithmetic::ByPrecision,
        Clamping::Hidden(_) => Arithmetic::Optimized,
    };
    let ranges = Ranges::new(module, arithmetic);
    rewrite(module, &mut Clamp { clamping, ranges });
}

struct Clamp<'a> {
    clamping: Clamping,
    ranges: Ranges<'a>,
}

/// The last index as a float that is no greater, at a precision that holds it.
fn last_as_float<'a>(module: &Module<'a>, last: u32) -> Node<'a> {
    let rounded = last as f32;
    let bound = module.float(if rounded as u32 > last { rounded.next_down() } else { rounded });
    bound.with_precision(if last > 1024 { Precision::High } else { Precision::Medium })
}

impl<'a> Clamp<'a> {
    /// `index` within 0 and `last`, unless it is already.
    fn clamped(&mut self, module: &mut Module<'a>, index: Node<'a>, last: u32) -> Option<Node<'a>> {
        let range = self.ranges.of(module, &index).unwrap_or(Interval::new(i64::MIN, i64::MAX));
        let (may_be_negative, may_be_too_large) = (range.least < 0, range.most > last.into());
        if !may_be_negative && !may_be_too_large {
            return None;
        }
        let (ty, kind) = (index.ty(), index.ty().scalar_kind()?);
        let [low, high] = [0, last as i32].map(|bound| module.convert(module.int(bound), kind));
        // A literal takes the precision of the index, which may be too low to hold it.
        let high = match last {
            0..128 => high,
            128..32768 => high.with_precision(Precision::Medium),
            _ => high.with_precision(Precision::High),
        };
        Some(match self.clamping {
            Clamping::Floats => {
                let bounded =
                    [module.convert(index, ScalarKind::Float), module.float(0.0), last_as_float(module, last)];
                module.convert(module.builtin(Builtin::Clamp, Ty::FLOAT, &bounded), kind)
            }
            Clamping::Hidden(hidden_zero) => {
                let zero = hidden_zero(module);
                module.builtin(Builtin::Clamp, ty, &[index, module.convert(zero, kind), high])
            }
            _ if !may_be_negative => module.builtin(Builtin::Min, ty, &[index, high]),
            _ if !may_be_too_large => module.builtin(Builtin::Max, ty, &[index, low]),
            Clamping::Exact | Clamping::Integers => module.builtin(Builtin::Clamp, ty, &[index, low, high]),
        })
    }
}

impl<'a> Traverser<'a, Edit> for Clamp<'a> {
    fn pre(&mut self, node: &Node<'a>, _: &mut Cx<'_, 'a, Edit>) -> Flow {
        Flow::enter_if(node.has(Has::DYNAMIC_INDEX))
    }

    fn visit_access(&mut self, visit: Visit, node: &Node<'a>, cx: &mut Cx<'_, 'a, Edit>) -> Flow {
        if let (Visit::Post, Kind::Index([base, index])) = (visit, node.kind())
            && !index.is_constant()
            && let Some((_, count)) = cx.module.types.indexed(base.ty())
            && let Some(clamped) = self.clamped(cx.module, *index, count - 1)
        {
            cx.replace(cx.module.index(*base, clamped).at(node.span()));
        }
        Flow::Children
    }
}
