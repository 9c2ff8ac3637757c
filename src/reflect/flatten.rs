//! From a declaration to the entries that the GL API has for it: one for each scalar, vector, matrix or sampler, or
//! array of them, however deep in structs it lies.

use std::fmt::Write;

use super::{Binding, Block, Cursor, ShaderVariable, VariableType};

/// The greatest [`FlatSize::weight`] of a block whose uniforms are listed.
pub(crate) const LONGEST_LIST: u64 = 1 << 18;

/// What flattening would make, known without doing it. All of it saturates.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct FlatSize {
    /// With one for each sampler of an array.
    pub entries: u64,
    /// In the full names of all the entries.
    pub name_bytes: u64,
}

impl FlatSize {
    pub fn of(members: &[ShaderVariable]) -> FlatSize {
        members.iter().map(ShaderVariable::flat_size).fold(FlatSize::default(), |sum, next| FlatSize {
            entries: sum.entries.saturating_add(next.entries),
            name_bytes: sum.name_bytes.saturating_add(next.name_bytes),
        })
    }

    /// The same entries, `count` times over and each with `name` in front.
    fn under(self, name: &str, count: u32) -> FlatSize {
        let name_bytes = self.name_bytes.saturating_add(self.entries.saturating_mul(name.len() as u64));
        FlatSize {
            entries: self.entries.saturating_mul(count.into()),
            name_bytes: name_bytes.saturating_mul(count.into()),
        }
    }

    /// What counts towards `MaxFlattenedVariables`: the entries, and one more for every 256 bytes of their names.
    pub fn weight(self) -> u64 {
        self.entries.saturating_add(self.name_bytes / 256)
    }
}

impl ShaderVariable {
    pub(crate) fn flat_size(&self) -> FlatSize {
        const ONE: FlatSize = FlatSize { entries: 1, name_bytes: 0 };
        let length = self.array_size.unwrap_or(1);
        match &self.ty {
            VariableType::Basic(ty) if ty.is_numeric() => ONE.under(&self.name, 1),
            VariableType::Basic(_) => ONE.under(&self.name, length),
            VariableType::Struct(declared) => declared.flat_size.under(&self.name, length),
        }
    }
}

impl Block {
    pub(crate) fn flat_size(&self) -> FlatSize {
        FlatSize::of(&self.members).under(if self.instance_name.is_some() { &self.name } else { "" }, 1)
    }
}

/// Gives each leaf of `variable` to `found`, placing those that are no samplers with `cursor`.
pub(crate) fn leaves(variable: &ShaderVariable, cursor: &mut Cursor, found: &mut impl FnMut(Binding)) {
    let names = [variable.name.clone(), variable.mapped_name.clone()];
    descend(variable, names, variable.is_row_major, cursor, found);
}

fn descend(
    variable: &ShaderVariable,
    names: [String; 2],
    is_row_major: bool,
    cursor: &mut Cursor,
    found: &mut impl FnMut(Binding),
) {
    let declared = match &variable.ty {
        VariableType::Struct(declared) => declared,
        &VariableType::Basic(ty) => {
            let [name, mapped_name] = names;
            let mut leaf = Binding::new(name, mapped_name, ty, variable.array_size);
            leaf.precision = variable.precision;
            if ty.is_numeric() {
                let placed = cursor.place(ty, variable.array_size, is_row_major);
                let narrow = |bytes: u64| bytes.min(u32::MAX.into()) as u32;
                (leaf.offset, leaf.array_stride, leaf.matrix_stride) =
                    (narrow(placed.offset), narrow(placed.array_stride), narrow(placed.matrix_stride));
                leaf.is_row_major = is_row_major && ty.is_matrix();
            }
            return found(leaf);
        }
    };
    for element in 0..variable.array_size.unwrap_or(1) {
        if declared.has_data {
            cursor.enter_struct();
        }
        for field in &declared.fields {
            let extend = |path: &str, name: &str| {
                let mut path = String::with_capacity(path.len() + name.len() + 8) + path;
                if variable.array_size.is_some() {
                    let _ = write!(path, "[{element}]");
                }
                path + "." + name
            };
            descend(
                field,
                [extend(&names[0], &field.name), extend(&names[1], &field.mapped_name)],
                is_row_major,
                cursor,
                found,
            );
        }
        cursor.leave_struct();
    }
}
