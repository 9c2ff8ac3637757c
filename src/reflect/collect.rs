//! Copies a module's interface out of its tables.

use std::sync::Arc;

use super::{Block, FlatSize, Interface, ShaderVariable, StructType, VariableType};
use crate::config::Stage;
use crate::passes::analyze::{CallGraph, MappedNames, Usage};
use crate::reflect::naming::{Class, Naming};
use crate::tree::layout::{Layout, Rules};
use crate::tree::{BuiltinVariable, Field, Module, Storage, Ty, Variable, VariableId};

impl Interface {
    /// The interface of a tree, with names mapped by the `_u` prefix.
    pub fn new(module: &Module<'_>) -> Interface {
        collect(module, &Usage::new(module, &CallGraph::new(module)), Naming::UnderscorePrefix(&MappedNames::default()))
    }
}

pub(crate) fn collect(module: &Module<'_>, usage: &Usage, naming: Naming<'_>) -> Interface {
    let mut collector = Collector { module, usage, naming, structs: vec![None; module.types.structs().len()] };
    let mut interface = Interface { view_count: module.view_count, ..Interface::default() };
    if module.blocks().len() > 0 {
        let layout = Layout::new(&module.types, Rules::Std140);
        interface.blocks.extend(module.blocks().map(|(_, block)| collector.block(block, &layout)));
    }
    // They are large, so a list that grew would spend its time moving them.
    interface.uniforms.reserve(module.variables().filter(|(_, it)| it.storage == Storage::Uniform).count());
    for (id, variable) in module.variables() {
        let list = match (variable.storage, module.stage) {
            (Storage::Input, Some(Stage::Vertex)) => &mut interface.attributes,
            (Storage::Output, Some(Stage::Fragment)) => &mut interface.outputs,
            (Storage::Input | Storage::Output, _) => &mut interface.varyings,
            (Storage::Uniform, _) => &mut interface.uniforms,
            (Storage::BlockMember(block, position), _) => {
                let block = &mut interface.blocks[block.index()];
                let member = &mut block.members[position as usize];
                (member.is_statically_used, member.is_active) = (variable.is_statically_used, usage.is_active(id));
                block.is_statically_used |= member.is_statically_used;
                block.is_active |= member.is_active;
                continue;
            }
            _ => continue,
        };
        list.push(collector.variable(id, variable));
    }
    interface
}

struct Collector<'m, 'a> {
    module: &'m Module<'a>,
    usage: &'m Usage,
    naming: Naming<'m>,
    structs: Vec<Option<Arc<StructType>>>,
}

impl<'a> Collector<'_, 'a> {
    fn variable(&mut self, id: VariableId, variable: &Variable<'a>) -> ShaderVariable {
        let class = if variable.storage == Storage::Uniform { Class::Uniform } else { Class::Variable };
        let mut field = Field::new(variable.name, variable.ty, variable.precision);
        field.span = variable.span;
        let mut described = ShaderVariable {
            builtin: variable.builtin,
            is_statically_used: variable.is_statically_used,
            is_active: self.usage.is_active(id),
            is_invariant: variable.is_invariant,
            interpolation: variable.interpolation,
            sampling: variable.sampling,
            location: variable.location,
            blend_index: variable.blend_index,
            is_hidden: variable.is_hidden,
            ..self.field(&field, class)
        };
        if let Some(builtin) = variable.builtin {
            described.mapped_name = builtin.name().to_owned();
            described.array_size = match builtin {
                BuiltinVariable::ClipDistance => Some(self.module.distance_counts[0]),
                BuiltinVariable::CullDistance => Some(self.module.distance_counts[1]),
                _ => described.array_size,
            };
        }
        described
    }

    fn field(&mut self, field: &Field, class: Class) -> ShaderVariable {
        let (name, types) = (self.module.text(field.name), &self.module.types);
        ShaderVariable {
            name: name.to_owned(),
            mapped_name: self.naming.mapped(class, name),
            ty: self.element_type(types.element(field.ty)),
            array_size: types.as_array(field.ty).map(|(_, length)| length),
            precision: field.precision,
            builtin: None,
            is_statically_used: false,
            is_active: false,
            is_invariant: false,
            interpolation: Default::default(),
            sampling: Default::default(),
            location: None,
            blend_index: None,
            is_row_major: field.is_row_major,
            declared_at: self.module.locate(field.span),
            is_hidden: false,
            is_dropped: false,
        }
    }

    fn fields(&mut self, ty: Ty) -> Vec<ShaderVariable> {
        self.module.types.fields(ty).iter().map(|field| self.field(field, Class::Field)).collect()
    }

    fn element_type(&mut self, ty: Ty) -> VariableType {
        let Some(declared) = self.module.types.as_struct(ty) else { return VariableType::Basic(ty) };
        let shared = self.structs[ty.index()].clone().unwrap_or_else(|| {
            let mut fields = self.fields(ty);
            if self.module.text(declared.name).starts_with("gl_") && !matches!(self.naming, Naming::ClassPrefix) {
                fields.iter_mut().for_each(|field| field.mapped_name.clone_from(&field.name));
            }
            let flat_size = FlatSize::of(&fields);
            let rows = fields.iter().map(ShaderVariable::unpacked_rows).fold(0, u64::saturating_add);
            let (name, has_data) = (self.module.text(declared.name).to_owned(), self.module.types.has_data(ty));
            Arc::new(StructType { name, fields, flat_size, rows, has_data })
        });
        self.structs[ty.index()] = Some(Arc::clone(&shared));
        VariableType::Struct(shared)
    }

    fn block(&mut self, block: &crate::tree::UniformBlock, layout: &Layout) -> Block {
        let module = self.module;
        let (name, instance) = (module.text(block.name), block.instance.map(|id| &module[id]));
        let is_statically_used = instance.is_some_and(|instance| instance.is_statically_used);
        let is_active = block.instance.is_some_and(|id| self.usage.is_active(id));
        let mut members = self.fields(block.members);
        members
            .iter_mut()
            .for_each(|member| (member.is_statically_used, member.is_active) = (is_statically_used, is_active));
        Block {
            name: name.to_owned(),
            mapped_name: self.naming.mapped(Class::Block, name),
            instance_name: instance.map(|instance| module.text(instance.name).to_owned()),
            array_size: instance.and_then(|instance| module.types.as_array(instance.ty)).map(|(_, length)| length),
            members,
            bytes: layout.size(&module.types, block.members, false),
            is_statically_used,
            is_active,
            declared_at: module.locate(block.span),
        }
    }
}
