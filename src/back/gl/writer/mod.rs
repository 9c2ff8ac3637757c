//! ESSL and desktop GLSL for a lowered tree. One dialect writes both; a [`Flavor`] holds what differs.

mod color_note;
mod expressions;
mod interface;
mod types;

use foldhash::HashMap;

use super::flavor::{Flavor, driver_uniform_name};
use crate::back::text::printer::{Printer, push_array_size};
use crate::back::text::statements::{Dialect, Writer};
use crate::config::Config;
use crate::diagnostic::Diagnostic;
use crate::passes::analyze::{UniqueNames, Usage};
use crate::reflect::naming::{Class, Naming};
use crate::tree::{Cx, Direction, Flow, FunctionId, Hint, Module, Node, Scalar, Span, Storage, Ty, VariableId};

struct Glsl<'a, 'm> {
    module: &'m Module<'a>,
    flavor: &'m Flavor,
    naming: Naming<'m>,
    names: UniqueNames,
    main: Option<FunctionId>,
    /// The declaration of each struct that has been mentioned, after those that it holds.
    structs: String,
    /// By struct: its name, once it is declared.
    struct_names: Vec<Option<&'a str>>,
    /// By the hash of their members: the nameless structs that are declared, as their members and their made-up name.
    made_up: HashMap<u64, Vec<(String, &'a str)>>,
    /// The limit on the bytes of output.
    largest: usize,
}

#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Written {
    pub code: String,
    /// The code ends with the inputs and uniforms that it never reads. They are there so that a driver's link can
    /// judge them, and this is how long the code is without them.
    pub needed_length: usize,
}

pub(crate) fn write(
    module: &Module<'_>,
    config: &Config,
    usage: &Usage,
    flavor: &Flavor,
    naming: Naming<'_>,
) -> Result<Written, Box<Diagnostic<Span>>> {
    let mut glsl = Glsl {
        module,
        flavor,
        naming,
        names: UniqueNames::new(module),
        main: module.main(),
        structs: String::new(),
        struct_names: vec![None; module.types.structs().len()],
        made_up: HashMap::default(),
        largest: config.limits.max_output_size as usize,
    };
    let [needed, unread] = glsl.interface(usage);
    let mut writer = Writer::new(glsl, config, module);
    let mut header = flavor.header(module);
    if !matches!(naming, Naming::Unprefixed) {
        color_note::push_color_note(&mut header, module, usage, flavor, &config.limits);
    }
    [&header, &needed, &unread].into_iter().for_each(|text| writer.count(text));
    writer.items(module)?;
    let Writer { dialect: glsl, printer, .. } = writer;
    let code = [header.as_str(), &glsl.structs, &needed, &printer.text, &unread].concat();
    Ok(Written { needed_length: code.len() - unread.len(), code })
}

impl Glsl<'_, '_> {
    /// Whether the output may still grow, with `pending` bytes that are in no buffer yet.
    fn has_room(&self, pending: usize) -> bool {
        self.length_apart() + pending <= self.largest
    }

    /// A variable's precision, type, name and array size.
    fn typed_name(&mut self, out: &mut String, id: VariableId) {
        let variable = &self.module[id];
        self.qualified_element(out, variable.ty, variable.precision);
        out.push(' ');
        self.variable(out, id);
        push_array_size(out, &self.module.types, variable.ty);
    }
}

impl<'a> Dialect<'a> for Glsl<'a, '_> {
    #[inline]
    fn variable(&mut self, out: &mut String, id: VariableId) {
        let variable = &self.module[id];
        match variable.builtin {
            Some(builtin) => out.push_str(self.flavor.builtin_name(builtin)),
            None if variable.storage == Storage::Driver && !matches!(self.naming, Naming::Unprefixed) => {
                out.push_str(&driver_uniform_name(self.module.text(variable.name)))
            }
            None => self.naming.write(out, Class::Variable, self.names.variable(id), self.module.text(variable.name)),
        }
    }

    fn field(&mut self, out: &mut String, of: Ty, position: u32) {
        let Some(declared) = self.module.types.as_struct(of) else { return };
        let naming = if self.module.text(declared.name).starts_with("gl_") { Naming::Unprefixed } else { self.naming };
        naming.write(out, Class::Field, 0, self.module.text(declared.fields[position as usize].name));
    }

    fn function(&mut self, out: &mut String, id: FunctionId) {
        if self.main == Some(id) {
            return out.push_str("main");
        }
        self.naming.write(out, Class::Function, self.names.function(id), self.module.text(self.module[id].name));
    }

    fn constant(&mut self, printer: &mut Printer<'a>, ty: Ty, values: &[Scalar]) {
        expressions::constant(printer, ty, values, self.module.version);
    }

    fn declaration(&mut self, out: &mut String, id: VariableId) {
        out.push_str(if self.module[id].storage == Storage::Const { "const " } else { "" });
        self.typed_name(out, id);
    }

    fn function_header(&mut self, out: &mut String, id: FunctionId) {
        let function = &self.module[id];
        self.qualified_element(out, function.result, function.precision);
        push_array_size(out, &self.module.types, function.result);
        out.push(' ');
        self.function(out, id);
        out.push('(');
        for (position, &parameter) in function.parameters.iter().enumerate() {
            out.push_str(if position == 0 { "" } else { ", " });
            out.push_str(match self.module[parameter].storage {
                Storage::Parameter(Direction::Out) => "out ",
                Storage::Parameter(Direction::InOut) => "inout ",
                _ => "",
            });
            self.typed_name(out, parameter);
            if !self.has_room(out.len()) {
                break;
            }
        }
        out.push(')');
    }

    #[inline(always)]
    fn expression(&mut self, printer: &mut Printer<'a>, node: &Node<'a>, _: &Cx<'_, 'a>) -> Option<Flow> {
        self.special_expression(printer, node)
    }

    fn length_apart(&self) -> usize {
        self.structs.len()
    }

    fn hint(&self, hint: Hint) -> &'static str {
        match hint {
            Hint::None => "",
            Hint::Loop => "/* loop */ ",
            Hint::FastLoop => "/* loop, fastopt */ ",
            Hint::Unroll => "/* unroll */ ",
            Hint::Branch => "/* branch */ ",
            Hint::Flatten => "/* flatten */ ",
        }
    }
}
