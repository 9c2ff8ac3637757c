//! Gives a host's pass variables of its own, and the built-in ones that the author has not named.

use foldhash::HashSet;

use crate::config::Limits;
use crate::front::glsl::declare_builtin;
use crate::tree::{BuiltinVariable, Module, Name, Node, Precision, Storage, Ty, Variable, VariableId};

/// Declares a global variable after the author's. Its name may be in use. Without a `value` it starts at zero.
pub fn add_global<'a>(
    module: &mut Module<'a>,
    name: &str,
    ty: Ty,
    precision: Precision,
    value: Option<Node<'a>>,
) -> VariableId {
    let variable = Variable { is_global: true, ..Variable::new(module.intern(name), ty, precision) };
    declare(module, variable, value)
}

/// Declares a uniform that the page does not see, named `webgl_` and `name`.
///
/// The host finds it in [`Translation::uniforms`](crate::Translation::uniforms) or `samplers`, and the program's
/// answers for the GL API leave it out. If that name is taken, `_2`, `_3` and so on follows it.
pub fn add_uniform(module: &mut Module<'_>, name: &str, ty: Ty, precision: Precision) -> VariableId {
    let name = ReservedNames::new(module).claim(module, name);
    let plain = Variable::new(name, ty, precision);
    declare(module, Variable { storage: Storage::Uniform, is_global: true, is_hidden: true, ..plain }, None)
}

/// A use of a scalar or vector that the host supplies as the [driver constant](crate::Translation::driver_constants)
/// `host_` and `name`. It takes nothing from the page's limits. The first use of a name fixes its type and precision.
pub fn host_constant<'a>(module: &mut Module<'a>, name: &str, ty: Ty, precision: Precision) -> Node<'a> {
    module.host_constant(name, ty, precision)
}

/// A built-in variable, whether or not the author names it. `limits` give the lengths of arrays.
///
/// There is none if the stage or version lacks it, or if its extension is not in [`Module::extensions`].
pub fn builtin_variable(module: &mut Module<'_>, builtin: BuiltinVariable, limits: &Limits) -> Option<VariableId> {
    module.builtin_variable(builtin).or_else(|| declare_builtin(module, builtin, limits))
}

fn declare<'a>(module: &mut Module<'a>, variable: Variable<'a>, value: Option<Node<'a>>) -> VariableId {
    let id = module.add_variable(variable);
    module.root = module.block(&[module.root.children(), &[module.declare(id, value)]].concat());
    id
}

/// Hands out names that WebGL keeps from authors, for what the host or the other stage knows by name.
pub(super) struct ReservedNames(HashSet<Name>);

impl ReservedNames {
    pub fn new(module: &Module<'_>) -> ReservedNames {
        let variables = module.variables().filter(|(_, it)| it.storage.is_interface()).map(|(_, it)| it.name);
        ReservedNames(variables.chain(module.blocks().map(|(_, it)| it.name)).collect())
    }

    pub fn claim(&mut self, module: &mut Module<'_>, stem: &str) -> Name {
        let (mut name, mut count) = (module.intern(&format!("webgl_{stem}")), 1);
        while !self.0.insert(name) {
            count += 1;
            name = module.intern(&format!("webgl_{stem}_{count}"));
        }
        name
    }
}
