//! From the names that a page uses to those that the driver knows, and back.

use std::collections::BTreeMap;
use std::sync::Arc;

use foldhash::HashSet;

use super::{Block, Interface, ShaderVariable, VariableType};
use crate::tree::BuiltinVariable;

/// A source name and a mapped name, ordered as: the one that is given, the one that is wanted.
type Direction = for<'n> fn(&'n str, &'n str) -> [&'n str; 2];

impl Interface {
    /// A name of the GL API, such as `lights[1].color` or `Scene.view`, as it is in the translated code.
    pub fn mapped_name(&self, source_name: &str) -> Option<String> {
        self.translate(source_name, |source, mapped| [source, mapped])
    }

    /// A name that the driver reports, as the author wrote it.
    pub fn source_name(&self, mapped_name: &str) -> Option<String> {
        self.translate(mapped_name, |source, mapped| [mapped, source])
    }

    /// For ESSL and GLSL: from the name of each variable, field and block that the author declared here, to its name in
    /// the translated code.
    pub fn name_map(&self) -> BTreeMap<&str, &str> {
        let mut names: BTreeMap<_, _> = self.blocks.iter().map(|it| (&*it.name, &*it.mapped_name)).collect();
        let mut pending = vec![&self.uniforms, &self.attributes, &self.varyings, &self.outputs];
        pending.extend(self.blocks.iter().map(|block| &block.members));
        let mut seen = HashSet::default();
        while let Some(variables) = pending.pop() {
            for variable in variables.iter().filter(|it| it.builtin.is_none()) {
                names.insert(&variable.name, &variable.mapped_name);
                if let VariableType::Struct(declared) = &variable.ty
                    && seen.insert(Arc::as_ptr(declared))
                {
                    pending.push(&declared.fields);
                }
            }
        }
        names
    }

    /// Every variable whose name stands at file scope, which includes the members of blocks without an instance name.
    pub(crate) fn global_variables(&self) -> impl Iterator<Item = &ShaderVariable> {
        let members = self.blocks.iter().filter(|block| block.instance_name.is_none()).flat_map(|block| &block.members);
        [&self.uniforms, &self.attributes, &self.varyings, &self.outputs].into_iter().flatten().chain(members)
    }

    fn translate(&self, path: &str, direction: Direction) -> Option<String> {
        let mut parts = Vec::new();
        let mut members: &[ShaderVariable] = &[];
        for part in path.split('.') {
            let (name, subscript) = part.split_at(part.find('[').unwrap_or(part.len()));
            let of_variable = |it| Self::step(direction, name, it);
            let of_block = |it| Self::block_step(direction, name, it);
            let (wanted, inner) = match parts.is_empty() {
                true => {
                    self.global_variables().find_map(of_variable).or_else(|| self.blocks.iter().find_map(of_block))?
                }
                false => members.iter().find_map(of_variable)?,
            };
            parts.push([wanted, subscript].concat());
            members = inner;
        }
        Some(parts.join("."))
    }

    fn step<'i>(
        direction: Direction,
        name: &str,
        variable: &'i ShaderVariable,
    ) -> Option<(&'i str, &'i [ShaderVariable])> {
        let [given, wanted] = direction(&variable.name, &variable.mapped_name);
        (given == name).then_some((wanted, variable.fields()))
    }

    fn block_step<'i>(direction: Direction, name: &str, block: &'i Block) -> Option<(&'i str, &'i [ShaderVariable])> {
        let [given, wanted] = direction(&block.name, &block.mapped_name);
        (given == name).then_some((wanted, &block.members))
    }

    pub(crate) fn name_builtins(&mut self, name: impl Fn(BuiltinVariable) -> &'static str) {
        for variable in
            [&mut self.uniforms, &mut self.attributes, &mut self.varyings, &mut self.outputs].into_iter().flatten()
        {
            if let Some(builtin) = variable.builtin {
                name(builtin).clone_into(&mut variable.mapped_name);
            }
        }
    }
}
