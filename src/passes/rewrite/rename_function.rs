//! Gives a function another name.
//!
//! Prototypes, the definition and the calls all refer to one entry of the module's table, so they change together.
//!
//! ```glsl
//! void main() { … }
//! // becomes, so that a new `main` can call it,
//! void authors_main() { … }
//! ```

use crate::tree::{FunctionId, Module};

/// Renames every overload of `from`, and returns them. `main` can be renamed, and another function can become it.
///
/// The new name may be in use: the writers keep namesakes apart. One that is no identifier is refused when the
/// module is compiled.
pub fn rename_function(module: &mut Module<'_>, from: &str, to: &str) -> Vec<FunctionId> {
    let (from, to) = (module.intern(from), module.intern(to));
    let overloads: Vec<FunctionId> = module.functions().filter(|(_, it)| it.name == from).map(|(id, _)| id).collect();
    overloads.iter().for_each(|&id| module[id].name = to);
    overloads
}
