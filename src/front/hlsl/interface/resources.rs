//! The shader's buffers, textures and samplers, with their registers and constants.

use std::ops::Range;

use foldhash::HashMap;

use super::Describer;
use super::layout::Layouts;
use crate::diagnostic::{Code, Diagnostic, Halt};
use crate::front::hlsl::builtins::{Template, buffer_contents, is_subobject};
use crate::front::hlsl::facts::Register;
use crate::front::hlsl::{Constant, RegisterClass, Resource};
use crate::tree::layout::REGISTER;
use crate::tree::{BlockId, Span, Storage, Ty, VariableId};

/// 4096 registers.
const LARGEST_BUFFER: u64 = 65_536;

#[derive(Default)]
pub(super) struct Resources {
    pub list: Vec<Resource>,
    /// Where each is declared.
    spans: Vec<Span>,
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
    /// Where the global is declared.
    span: Span,
}

/// What is declared at global scope and takes a register.
enum Declared {
    Buffer(BlockId),
    LooseUniforms,
    Object(VariableId),
}

impl Describer<'_, '_> {
    pub(super) fn resources(&mut self) -> Result<Resources, Halt> {
        let (module, facts) = (self.module, self.facts);
        let is_uniform = |ty: Ty| !facts.builtin_structs.iter().any(|&(name, it)| it == ty && is_subobject(name));
        let uniforms =
            module.variables().filter(|(_, it)| it.storage == Storage::Uniform && is_uniform(it.ty)).map(|(id, _)| id);
        let (objects, loose): (Vec<_>, Vec<_>) =
            uniforms.partition(|&id| module.types.innermost(module[id].ty).is_object());
        let mut declared: Vec<(Span, Declared)> =
            objects.into_iter().map(|id| (module[id].span, Declared::Object(id))).collect();
        declared.extend(module.blocks().map(|(id, block)| (block.span, Declared::Buffer(id))));
        declared.extend(loose.first().map(|&first| (module[first].span, Declared::LooseUniforms)));
        declared.sort_by_key(|(span, _)| span.start);

        let (layouts, mut resources) = (Layouts::new(&module.types), Resources::default());
        for (span, declared) in declared {
            let (name, is_texture, register, members) = match declared {
                Declared::Object(id) => {
                    let (start, path) = (resources.list.len(), module.text(module[id].name).to_owned());
                    let part = Part { path, ty: module[id].ty, is_row_major: false, offset: 0, span };
                    self.add_object(part, facts.variable(id).register, &layouts, &mut resources)?;
                    resources.of_variables.insert(id, (None, start..resources.list.len()));
                    continue;
                }
                Declared::Buffer(id) => {
                    let buffer = &facts.buffers[id.index()];
                    (module.text(module[id].name), buffer.is_texture, buffer.register, &buffer.members)
                }
                Declared::LooseUniforms => ("$Globals", false, None, &loose),
            };
            let (keyword, class) = if is_texture {
                ("tbuffer", RegisterClass::ShaderResource)
            } else {
                ("cbuffer", RegisterClass::ConstantBuffer)
            };
            self.charge(name, span)?;
            let buffer = resources.add(name, keyword.to_owned(), class, register, span);
            self.fill_buffer(buffer, members, &layouts, &mut resources)?;
        }
        Ok(resources)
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
            let path = self.module.text(variable.name).to_owned();
            let part = Part {
                path,
                ty: variable.ty,
                is_row_major: member.is_row_major,
                offset: member.offset,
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
        let message =
            || format!("`{}` takes {bytes} bytes, and a constant buffer holds {LARGEST_BUFFER}", resource.name);
        let Ok(size) = u32::try_from(bytes) else {
            return Err(self.sink.fatal(Diagnostic::error(Code::BlockTooLarge, span, message())));
        };
        // The compilers mind only if the buffer survives optimisation.
        if bytes > LARGEST_BUFFER && resource.class == RegisterClass::ConstantBuffer {
            self.sink.report(Diagnostic::warning(Code::BlockTooLarge, span, message()));
        }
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
                name: part.path,
            });
        } else if let Some((ty, length)) = types.as_array(part.ty) {
            for position in 0..length {
                let (path, offset) =
                    (format!("{}[{position}]", part.path), part.offset + stride(ty) * u64::from(position));
                self.add_constants(Part { path, ty, offset, ..part }, buffer, layouts, resources)?;
            }
        } else {
            for (position, field) in types.fields(part.ty).iter().enumerate() {
                let path = format!(
                    "{}{}{}",
                    part.path,
                    if part.path.is_empty() { "" } else { "." },
                    self.module.text(field.name)
                );
                let offset = part.offset + layouts.field_offset(part.ty, position);
                let inner = Part { path, ty: field.ty, is_row_major: field.is_row_major, offset, span: part.span };
                self.add_constants(inner, buffer, layouts, resources)?;
            }
        }
        Ok(())
    }

    /// Two resources may share a register unless both survive optimisation, which only a compiler knows.
    pub(super) fn check_registers(&mut self, resources: &Resources, used: &[usize]) {
        let bound = used.iter().filter_map(|&it| {
            let Resource { class, space, register, count, .. } = resources.list[it];
            Some((
                (class, space),
                register?,
                count.map_or(u32::MAX, |count| register.unwrap_or(0).saturating_add(count)),
                it,
            ))
        });
        let mut bound: Vec<_> = bound.collect();
        bound.sort_unstable();
        let clash = bound.windows(2).find(|pair| pair[0].0 == pair[1].0 && pair[1].1 < pair[0].2);
        if let Some(&[(.., first), ((class, _), register, _, second)]) = clash {
            let (a, b) = (&resources.list[first].name, &resources.list[second].name);
            let message = format!(
                "an entry point uses both `{a}` and `{b}`, which share the register `{}{register}`",
                class.letter()
            );
            let warning = Diagnostic::warning(Code::BadRegister, resources.spans[second], message);
            self.sink.report(warning.label(resources.spans[first], "the other one"));
        }
    }
}
