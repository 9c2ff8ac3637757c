//! From a declaration to the entries that the GL API has for it: one for each scalar, vector, matrix or sampler, or
//! array of them, however deep in structs it lies.

use std::fmt::Write;

use super::{Binding, Cursor, ShaderVariable, VariableType};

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
