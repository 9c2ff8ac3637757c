//! The shader's buffers, textures and samplers, with their registers and constants.

use std::ops::Range;

use foldhash::HashMap;

use super::Describer;
use super::layout::Layouts;
use crate::diagnostic::{Code, Diagnostic, Halt};
use crate::front::hlsl::builtins::{Template, buffer_contents, is_subobject};
use crate::front::hlsl::declarations::Modifiers;
use crate::front::hlsl::facts::Register;
use crate::front::hlsl::{Constant, RegisterClass, Resource};
use crate::tree::layout::REGISTER;
use crate::tree::{BlockId, Name, Span, Storage, Ty, VariableId};

/// 4096 registers.
pub(super) const LARGEST_BUFFER: u64 = 65_536;

pub(super) fn too_large(name: &str, bytes: u64) -> String {
    format!("`{name}` takes {bytes} bytes, and a constant buffer holds {LARGEST_BUFFER}")
}

#[derive(Default)]
pub(super) struct Resources {
    pub list: Vec<Resource>,
    /// Where each is declared.
    pub spans: Vec<Span>,
    /// For each global that needs any: the buffer that holds its data, and the objects that it is or holds.
    pub of_variables: HashMap<VariableId, (Option<usize>, Range<usize>)>,
}

impl Resources {
    fn add(
        &mut self,
        name: &str,
        type_name: String,
        class: RegisterClass,
        register: Option<Register>,
        span: Span,
    ) -> usize {
        self.spans.push(span);
        self.list.push(Resource {
            name: name.to_owned(),
            type_name,
            class,
            register: register.and_then(|it| it.slot).map(|(_, number)| number),
            space: register.map_or(0, |it| it.space),
            count: Some(1),
            bytes: None,
            constants: Vec::new(),
        });
        self.list.len() - 1
    }
}

/// A global, or a part of one.
struct Part {
    path: String,
    ty: Ty,
    is_row_major: bool,
    offset: u64,
    bits: Option<(u8, u8)>,
    /// Where the global is declared.
    span: Span,
}

/// What is declared at global scope and takes a register.
enum Declared {
    Buffer(BlockId),
    LooseUniforms,
    Parameters,
    Object(VariableId),
}

impl Describer<'_, '_> {
    pub(super) fn resources(&mut self) -> Result<Resources, Halt> {
        let (module, facts) = (self.module, self.facts);
        let is_uniform = |ty: Ty| !facts.builtin_structs.iter().any(|&(name, it)| it == ty && is_subobject(name));
        let uniforms =
            module.variables().filter(|(_, it)| it.storage == Storage::Uniform && is_uniform(it.ty)).map(|(id, _)| id);
        let is_object = |&id: &VariableId| module.types.innermost(module[id].ty).is_object();
        let (mut objects, loose): (Vec<_>, Vec<_>) = uniforms.partition(is_object);
        let (passed_objects, parameters): (Vec<_>, Vec<_>) = self.uniform_parameters().into_iter().partition(is_object);
        objects.extend(passed_objects);
        let mut declared: Vec<(Span, Declared)> =
            objects.into_iter().map(|id| (module[id].span, Declared::Object(id))).collect();
        declared.extend(module.blocks().map(|(id, block)| (block.span, Declared::Buffer(id))));
        declared.extend(loose.first().map(|&first| (module[first].span, Declared::LooseUniforms)));
        declared.extend(parameters.first().map(|&first| (module[first].span, Declared::Parameters)));
        declared.sort_by_key(|(span, _)| span.start);

        let (layouts, mut resources) = (Layouts::new(&module.types, self.options.profile), Resources::default());
        for (span, declared) in declared {
            let (name, is_texture, register, members) = match declared {
                Declared::Object(id) => {
                    let (start, path) = (resources.list.len(), self.variable_name(id));
                    let part = Part { path, ty: module[id].ty, is_row_major: false, offset: 0, bits: None, span };
                    self.add_object(part, facts.variable(id).register, &layouts, &mut resources)?;
                    resources.of_variables.insert(id, (None, start..resources.list.len()));
                    continue;
                }
                Declared::Buffer(id) => {
                    let buffer = &facts.buffers[id.index()];
                    (
                        self.qualified(&buffer.qualifiers, module[id].name),
                        buffer.is_texture,
                        buffer.register,
                        &buffer.members,
                    )
                }
                Declared::LooseUniforms => ("$Globals".to_owned(), false, None, &loose),
                Declared::Parameters => ("$Params".to_owned(), false, None, &parameters),
            };
            let (keyword, class) = if is_texture {
                ("tbuffer", RegisterClass::ShaderResource)
            } else {
                ("cbuffer", RegisterClass::ConstantBuffer)
            };
            self.charge(&name, span)?;
            let buffer = resources.add(&name, keyword.to_owned(), class, register, span);
            self.fill_buffer(buffer, members, &layouts, &mut resources)?;
        }
        Ok(resources)
    }

    /// FXC gives the host the entry point's `uniform` parameters, and those that are resources, to fill.
    fn uniform_parameters(&self) -> Vec<VariableId> {
        let entry = self.facts.named_entries.first().filter(|_| self.options.profile.is_legacy());
        let is_uniform = |id: &VariableId| {
            let template = Template::of(&self.module.types, self.module.types.innermost(self.module[*id].ty));
            self.facts.variable(*id).modifiers.has(Modifiers::UNIFORM) || template.is_some_and(|it| it.class.is_some())
        };
        entry.into_iter().flat_map(|&id| self.module[id].parameters.iter().copied()).filter(is_uniform).collect()
    }

    fn variable_name(&self, id: VariableId) -> String {
        self.qualified(self.facts.qualifiers.get(&id).map_or(&[], Vec::as_slice), self.module[id].name)
    }

    fn qualified(&self, qualifiers: &[Name], name: Name) -> String {
        qualifiers.iter().chain([&name]).map(|&it| self.module.text(it)).collect::<Vec<_>>().join("::")
    }

    fn fill_buffer(
        &mut self,
        buffer: usize,
        members: &[VariableId],
        layouts: &Layouts<'_>,
        resources: &mut Resources,
    ) -> Result<(), Halt> {
        let placed = self.place_members(layouts, members);
        self.set_size(buffer, placed.iter().map(|it| it.offset + it.bytes).max().unwrap_or(0), resources)?;
        for member in placed {
            let (variable, start) = (&self.module[member.id], resources.list.len());
            let path = self.variable_name(member.id);
            let part = Part {
                path,
                ty: variable.ty,
                is_row_major: member.is_row_major,
                offset: member.offset,
                bits: None,
                span: variable.span,
            };
            self.add_constants(part, buffer, layouts, resources)?;
            resources.of_variables.insert(member.id, (Some(buffer), start..resources.list.len()));
        }
        Ok(())
    }

    fn set_size(&mut self, buffer: usize, end: u64, resources: &mut Resources) -> Result<(), Halt> {
        let (bytes, resource, span) =
            (end.next_multiple_of(REGISTER), &mut resources.list[buffer], resources.spans[buffer]);
        let Ok(size) = u32::try_from(bytes) else {
            return Err(self.sink.fatal(Diagnostic::error(
                Code::BlockTooLarge,
                span,
                too_large(&resource.name, bytes),
            )));
        };
        resource.bytes = Some(size);
        Ok(())
    }

    fn add_object(
        &mut self,
        part: Part,
        register: Option<Register>,
        layouts: &Layouts<'_>,
        resources: &mut Resources,
    ) -> Result<(), Halt> {
        let (types, base) = (&self.module.types, self.module.types.innermost(part.ty));
        let Some(class) = Template::of(types, base).and_then(|template| template.class) else { return Ok(()) };
        self.charge(&part.path, part.span)?;
        let position = resources.add(&part.path, self.module.type_name(base), class, register, part.span);
        resources.list[position].count =
            Some(types.dimensions(part.ty).fold(1, u32::saturating_mul)).filter(|&count| count > 0);
        let Some(contents) = buffer_contents(types, base) else { return Ok(()) };
        self.set_size(position, layouts.extent(contents, false).bytes, resources)?;
        self.add_constants(Part { path: String::new(), ty: contents, offset: 0, ..part }, position, layouts, resources)
    }

    /// The limit on nesting in types bounds the recursion.
    fn add_constants(
        &mut self,
        part: Part,
        buffer: usize,
        layouts: &Layouts<'_>,
        resources: &mut Resources,
    ) -> Result<(), Halt> {
        let (types, base) = (&self.module.types, self.module.types.innermost(part.ty));
        if base.is_object() {
            return self.add_object(part, None, layouts, resources);
        }
        self.charge(&part.path, part.span)?;
        let stride = |element: Ty| layouts.extent(element, part.is_row_major).stride();
        if base.is_numeric() {
            resources.list[buffer].constants.push(Constant {
                type_name: self.module.type_name(part.ty),
                offset: part.offset as u32,
                bytes: layouts.extent(part.ty, part.is_row_major).bytes as u32,
                array_stride: if part.ty.is_array() { stride(base) as u32 } else { 0 },
                is_row_major: part.is_row_major && base.is_matrix(),
                bits: part.bits.map(|(first, width)| first.into()..(first + width).into()),
                name: part.path,
            });
        } else if let Some((ty, length)) = types.as_array(part.ty) {
            for position in 0..length {
                let (path, offset) =
                    (format!("{}[{position}]", part.path), part.offset + stride(ty) * u64::from(position));
                self.add_constants(Part { path, ty, offset, ..part }, buffer, layouts, resources)?;
            }
        } else {
            for (position, field) in types.fields(part.ty).iter().enumerate().filter(|(_, it)| it.name != Name::NONE) {
                let path = format!(
                    "{}{}{}",
                    part.path,
                    if part.path.is_empty() { "" } else { "." },
                    self.module.text(field.name)
                );
                let offset = part.offset + layouts.field_offset(part.ty, position);
                let inner = Part {
                    path,
                    ty: field.ty,
                    is_row_major: field.is_row_major,
                    offset,
                    bits: self.facts.field(part.ty, position).bits,
                    span: part.span,
                };
                self.add_constants(inner, buffer, layouts, resources)?;
            }
        }
        Ok(())
    }
}
