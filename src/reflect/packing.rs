//! Whether variables fit in a grid of four columns, by the algorithm of ESSL 1.00 Appendix A §7.

use std::cmp::Reverse;

use super::{Cursor, Interface, ShaderVariable, leaves};
use crate::config::{Limits, Stage};
use crate::diagnostic::{Code, Diagnostic};
use crate::tree::Ty;

/// The columns and rows that one value of `ty` takes. A `mat2` takes two whole rows.
fn footprint(ty: Ty) -> (u32, u64) {
    match ty.rows().max(ty.columns()) {
        2 if ty.is_matrix() => (4, 2),
        side if ty.is_matrix() => (side, side.into()),
        width => (width, 1),
    }
}

/// Whether `variables`, and `components` more that can go anywhere, fit in `rows`. Samplers take no room.
pub(crate) fn fits<'v>(
    variables: impl Iterator<Item = &'v ShaderVariable> + Clone,
    components: u32,
    rows: u32,
) -> bool {
    let rows = u64::from(rows);
    // Most shaders would fit with whole rows for everything.
    if variables.clone().map(ShaderVariable::unpacked_rows).fold(components.into(), u64::saturating_add) <= rows {
        return true;
    }
    let mut items = Vec::new();
    for variable in variables {
        leaves(variable, &mut Cursor::std140(), &mut |leaf| {
            items.extend(rectangle(leaf.ty, leaf.size()));
        });
    }
    pack(items, rows).is_some_and(|free| free >= components.into())
}

/// Whether arrays of these types and lengths fit in `rows` of four components, by ESSL 1.00 Appendix A §7. A compile
/// and a link check this themselves; it is for a host that has link rules of its own.
pub fn fits_in_rows(arrays: impl IntoIterator<Item = (Ty, u32)>, rows: u32) -> bool {
    pack(arrays.into_iter().filter_map(|(ty, length)| rectangle(ty, length)).collect(), rows.into()).is_some()
}

/// The width and height of an array, unless it is of samplers.
fn rectangle(ty: Ty, length: u32) -> Option<(u32, u64)> {
    let (width, height) = footprint(ty);
    ty.is_numeric().then_some((width, height * u64::from(length)))
}

/// `items` are widths and heights. Returns how many components are left free.
fn pack(mut items: Vec<(u32, u64)>, rows: u64) -> Option<u64> {
    items.sort_by_key(|&item| Reverse(item));
    let heights = |wanted: u32| items.iter().filter(move |(width, _)| *width == wanted).map(|&(_, height)| height);
    let of_three: u64 = heights(3).sum();
    let below = rows.checked_sub(heights(4).sum::<u64>() + of_three)?;
    // Pairs fill the left half from the top, then the right half from the bottom.
    let mut halves = [below; 2];
    for height in heights(2) {
        *halves.iter_mut().find(|free| **free >= height)? -= height;
    }
    // What is left of each column is one run. A scalar goes where it leaves the least.
    let mut columns = [halves[0], halves[0], halves[1], halves[1] + of_three];
    for height in heights(1) {
        *columns.iter_mut().filter(|free| **free >= height).min()? -= height;
    }
    Some(columns.iter().sum())
}

impl ShaderVariable {
    /// The rows that it takes if nothing shares them. Saturates.
    pub(crate) fn unpacked_rows(&self) -> u64 {
        let each = match &self.ty {
            super::VariableType::Basic(ty) => u64::from(ty.is_numeric()) * footprint(*ty).1,
            super::VariableType::Struct(declared) => declared.rows,
        };
        each.saturating_mul(self.array_size.unwrap_or(1).into())
    }
}

/// WebGL 1.0 §6.26: the uniforms that are statically used must fit.
pub(crate) fn check_uniforms(interface: &Interface, stage: Stage, limits: &Limits) -> Result<(), Box<Diagnostic>> {
    let (name, rows) = match stage {
        Stage::Vertex => ("MaxVertexUniformVectors", limits.max_vertex_uniform_vectors),
        Stage::Fragment => ("MaxFragmentUniformVectors", limits.max_fragment_uniform_vectors),
    };
    let used = interface.uniforms.iter().filter(|uniform| uniform.is_statically_used);
    match used.clone().max_by_key(|uniform| uniform.unpacked_rows()) {
        Some(largest) if !fits(used, 0, rows) => {
            let message =
                format!("the uniforms do not fit in {rows} rows of four components; `{}` is the largest", largest.name);
            Err(Diagnostic::error(Code::TooManyUniforms, largest.declared_at.clone(), message).limit(name, rows).into())
        }
        _ => Ok(()),
    }
}
