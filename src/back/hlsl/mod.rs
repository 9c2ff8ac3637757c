//! HLSL for a lowered tree: everything but the entry point, which depends on the link.
//!
//! A GLSL `matCxR` is a `floatCxR`, so `m[i]` is the same vector in both languages and products swap their operands.
//! Inputs and outputs are `static` variables, which the entry point copies from and to.

mod constructors;
pub(crate) mod driver;
mod expressions;
mod functions;
mod helpers;
mod resources;
mod textures;
mod types;

pub(crate) use types::numeric_name;

use super::printer::{Printer, push_array_size};
use super::statements::{Dialect, Writer};
use crate::config::Config;
use crate::diagnostic::Diagnostic;
use crate::naming::{Class, Naming};
use crate::passes::analyze::{UniqueNames, Usage};
use crate::passes::rewrite::BufferVariable;
use crate::reflect::Bindings;
use crate::tree::{Cx, Direction, Flow, FunctionId, Hint, Module, Node, Scalar, Span, Storage, Ty, VariableId};
use helpers::Helpers;

/// Each is about something that the author wrote and that is right as it stands; docs/direct3d.md lists them.
const PRELUDE: &str = "#pragma warning(disable: 3556 3571 4000)\n";

struct Hlsl<'a, 'm> {
    module: &'m Module<'a>,
    names: UniqueNames,
    /// The declaration of each struct that has been mentioned, after those that it holds.
    structs: String,
    is_declared: Vec<bool>,
    helpers: Helpers<'a>,
    /// By variable: the register of a uniform's first sampler.
    first_samplers: Vec<u32>,
    /// Whether an integer divisor, or what a pass asked for, has been hidden behind the driver constant `zero`.
    needs_zero: bool,
    /// Whether a float that is not finite has been hidden there.
    has_infinities: bool,
}

/// Also lists the driver constants that the code needs, in `bindings`.
pub(crate) fn write<'a>(
    module: &Module<'a>,
    config: &Config,
    usage: &Usage,
    bindings: &mut Bindings,
    buffers: &[BufferVariable],
) -> Result<String, Box<Diagnostic<Span>>> {
    let mut hlsl = Hlsl {
        module,
        names: UniqueNames::new(module),
        structs: String::new(),
        is_declared: vec![false; module.types.structs().len()],
        helpers: Helpers::default(),
        first_samplers: vec![0; module.variables().len()],
        needs_zero: false,
        has_infinities: false,
    };
    let resources = hlsl.resources(usage, bindings, buffers);
    let mut writer = Writer::new(hlsl, config, module);
    writer.items(module)?;
    let Writer { dialect: hlsl, printer, .. } = writer;
    bindings.driver = driver::constants(module, usage, bindings, hlsl.needs_zero || hlsl.has_infinities);
    let mut driver = String::new();
    driver::declare(&mut driver, &bindings.driver);
    let end = if config.line_directives { "#line 1 \"entry point\"\n" } else { "" };
    Ok([PRELUDE, &hlsl.structs, &driver, &resources, &hlsl.helpers.text, &printer.text, end].concat())
}

impl<'a> Hlsl<'a, '_> {
    fn name(&self, out: &mut String, class: Class, id: VariableId) {
        Naming::Hlsl.write(out, class, self.names.variable(id), self.module.text(self.module[id].name));
    }

    /// A variable's type, name and array size.
    fn typed_name(&mut self, out: &mut String, id: VariableId) {
        let ty = self.module[id].ty;
        self.element_name(out, ty);
        out.push(' ');
        self.variable(out, id);
        push_array_size(out, &self.module.types, ty);
    }

    fn parameter(&mut self, out: &mut String, id: VariableId) {
        out.push_str(match self.module[id].storage {
            Storage::Parameter(Direction::Out) => "out ",
            Storage::Parameter(Direction::InOut) => "inout ",
            // Never `const`, which can make FXC take the caller's array for a constant: `fixtures/draw/array-arguments.frag`.
            _ => "",
        });
        self.typed_name(out, id);
        if let Some(sampler) = self.module[id].ty.as_sampler() {
            out.extend([", ", textures::state_type(sampler), " "]);
            self.name(out, Class::SamplerState, id);
        }
    }
}

impl<'a> Dialect<'a> for Hlsl<'a, '_> {
    /// The same instruction. FXC takes the keyword for a `return` when a loop calls the function, and then misses the
    /// result (X3507) or drops the `discard`: `fixtures/draw/discard-*.frag`.
    const DISCARD: &'static str = "clip(-1)";

    #[inline]
    fn variable(&mut self, out: &mut String, id: VariableId) {
        let variable = &self.module[id];
        match (variable.builtin, variable.storage) {
            (Some(builtin), _) => out.push_str(builtin.name()),
            (_, Storage::Uniform | Storage::BlockMember(..)) => self.name(out, Class::Uniform, id),
            _ => self.name(out, Class::Variable, id),
        }
    }

    fn field(&mut self, out: &mut String, of: Ty, position: u32) {
        Naming::Hlsl.write(
            out,
            Class::Field,
            0,
            self.module.text(self.module.types.fields(of)[position as usize].name),
        );
    }

    fn function(&mut self, out: &mut String, id: FunctionId) {
        Naming::Hlsl.write(out, Class::Function, self.names.function(id), self.module.text(self.module[id].name));
    }

    fn constant(&mut self, printer: &mut Printer<'a>, ty: Ty, values: &[Scalar]) {
        self.has_infinities |= !values.iter().all(|value| value.to_f32().is_finite());
        constructors::constant(printer, ty, values);
    }

    fn declaration(&mut self, out: &mut String, id: VariableId) {
        let variable = &self.module[id];
        out.push_str(match variable.storage {
            Storage::Const => "static const ",
            _ if variable.is_global => "static ",
            _ => "",
        });
        self.typed_name(out, id);
    }

    fn function_header(&mut self, out: &mut String, id: FunctionId) {
        let function = &self.module[id];
        self.result_name(out, function.result);
        out.push(' ');
        self.function(out, id);
        out.push('(');
        for (position, &parameter) in function.parameters.iter().enumerate() {
            out.push_str(if position == 0 { "" } else { ", " });
            self.parameter(out, parameter);
        }
        out.push(')');
    }

    #[inline(always)]
    fn expression(&mut self, printer: &mut Printer<'a>, node: &Node<'a>, cx: &Cx<'_, 'a>) -> Option<Flow> {
        self.special_expression(printer, node, cx)
    }

    fn hint(&self, hint: Hint) -> &'static str {
        ["", "[loop] ", "[loop] [fastopt] ", "[unroll] ", "[branch] ", "[flatten] "][hint as usize]
    }
}
