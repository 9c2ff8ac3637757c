//! HLSL for a lowered tree: everything but the entry point, which depends on the link.
//!
//! A GLSL `matCxR` is a `floatCxR`, so `m[i]` is the same vector in both languages and products swap their operands.
//! Inputs and outputs are `static` variables, which the entry point copies from and to.

mod constructors;
mod entry_point;
mod expressions;
mod functions;
mod helpers;
mod interpolants;
mod points;
mod resources;
mod textures;
mod types;

pub(in crate::back::direct3d) use entry_point::Code;
pub(in crate::back::direct3d) use functions::lacks;
pub(in crate::back::direct3d) use points::geometry_shader;
use types::numeric_name;

use foldhash::HashSet;

use crate::back::Refusal;
use crate::back::direct3d::driver;
use crate::back::direct3d::entry::{Entry, Port};
use crate::back::direct3d::hlsl::flatten_blocks::BufferVariable;
use crate::back::text::printer::{Printer, push_array_size};
use crate::back::text::statements::{Dialect, Writer};
use crate::config::Config;
use crate::passes::analyze::{UniqueNames, Usage};
use crate::reflect::Bindings;
use crate::reflect::naming::{Class, Naming};
use crate::tree::{Cx, Direction, Flow, FunctionId, Hint, Module, Node, Scalar, Storage, Ty, VariableId};
use helpers::Helpers;

/// Each is about something that the author wrote and that is right as it stands; docs/direct3d.md lists them.
const PRELUDE: &str = "#pragma warning(disable: 3556 3571 4000)\n";

struct Hlsl<'a, 'm> {
    module: &'m Module<'a>,
    names: UniqueNames,
    /// The declaration of each struct that has been mentioned, after those that it holds.
    structs: String,
    is_declared: Vec<bool>,
    /// The limit on the bytes of output.
    largest: usize,
    helpers: Helpers<'a>,
    interpolants: HashSet<interpolants::Element>,
    /// By variable: the register of a uniform's first sampler.
    first_samplers: Vec<u32>,
    /// Whether an integer divisor has been hidden behind the driver constant `zero`.
    needs_zero: bool,
    /// Whether a float that is not finite has been hidden there.
    has_infinities: bool,
}

/// Also lists the driver constants that the code needs, in `bindings`.
pub(super) fn write<'a>(
    module: &Module<'a>,
    config: &Config,
    usage: &Usage,
    entry: &Entry<'a>,
    bindings: &mut Bindings,
    buffers: &[BufferVariable],
) -> Result<Code, Refusal> {
    let mut hlsl = Hlsl {
        module,
        names: UniqueNames::new(module),
        structs: String::new(),
        is_declared: vec![false; module.types.structs().len()],
        largest: config.limits.max_output_size as usize,
        helpers: Helpers::default(),
        interpolants: HashSet::default(),
        first_samplers: vec![0; module.variables().len()],
        needs_zero: false,
        has_infinities: false,
    };
    let resources = hlsl.resources(usage, bindings, buffers);
    let mut writer = Writer::new(hlsl, config, module);
    writer.count(&resources);
    writer.items(module)?;
    let [mut inputs, outputs]: [Vec<String>; 2] = [&entry.inputs, &entry.outputs]
        .map(|ports: &Vec<(Port, Node<'a>)>| ports.iter().map(|(_, node)| writer.aside(module, node)).collect());
    let call_of_main = module.main().map(|main| module.call(main, &[]));
    let mut body = String::with_capacity(64);
    for (target, (_, input)) in inputs.iter_mut().zip(&entry.inputs) {
        if let Some(stand_in) = writer.dialect.stand_in(input) {
            body.extend(["    ", target, " = ", &stand_in, ";\n"]);
            *target = stand_in;
        }
    }
    for statement in entry.prologue.iter().chain(&call_of_main) {
        body.extend(["    ", &writer.aside(module, statement), ";\n"]);
    }
    writer.check_length()?;
    let Writer { dialect: hlsl, printer, .. } = writer;
    bindings.driver = driver::bindings(module);
    if (hlsl.needs_zero || hlsl.has_infinities) && module.find_driver_constant(driver::ZERO.name).is_none() {
        bindings.driver.push(driver::ZERO.binding(None));
        bindings.driver.sort_by_key(|constant| constant.offset);
    }
    let mut driver = String::new();
    resources::declare_driver_constants(&mut driver, &bindings.driver);
    let end = if config.line_directives { "#line 1 \"entry point\"\n" } else { "" };
    let text = [PRELUDE, &hlsl.structs, &driver, &resources, &hlsl.helpers.text, &printer.text, end].concat();
    Ok(Code { text, inputs, outputs, body })
}

impl<'a> Hlsl<'a, '_> {
    /// Whether the output may still grow, with `pending` bytes that are in no buffer yet.
    fn has_room(&self, pending: usize) -> bool {
        self.length_apart() + pending <= self.largest
    }

    fn name(&self, out: &mut String, class: Class, id: VariableId) {
        Naming::ClassPrefix.write(out, class, self.names.variable(id), self.module.text(self.module[id].name));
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
        if let Some(state) = self.module[id].ty.as_sampler().and_then(textures::state_type) {
            out.extend([", ", state, " "]);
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
            (_, Storage::Driver) => out.push_str(self.module.text(variable.name)),
            (_, Storage::Uniform | Storage::BlockMember(..)) => self.name(out, Class::Uniform, id),
            _ => self.name(out, Class::Variable, id),
        }
    }

    fn field(&mut self, out: &mut String, of: Ty, position: u32) {
        Naming::ClassPrefix.write(
            out,
            Class::Field,
            0,
            self.module.text(self.module.types.fields(of)[position as usize].name),
        );
    }

    fn function(&mut self, out: &mut String, id: FunctionId) {
        Naming::ClassPrefix.write(
            out,
            Class::Function,
            self.names.function(id),
            self.module.text(self.module[id].name),
        );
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
            _ if variable.is_invariant => "precise ",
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
            if !self.has_room(out.len()) {
                break;
            }
        }
        out.push(')');
    }

    #[inline(always)]
    fn expression(&mut self, printer: &mut Printer<'a>, node: &Node<'a>, cx: &Cx<'_, 'a>) -> Option<Flow> {
        self.special_expression(printer, node, cx)
    }

    fn set_line_directive(&mut self, directive: String) {
        self.helpers.line_directive = directive;
    }

    fn length_apart(&self) -> usize {
        self.structs.len() + self.helpers.text.len()
    }

    fn hint(&self, hint: Hint) -> &'static str {
        match hint {
            Hint::None => "",
            Hint::Loop => "[loop] ",
            Hint::FastLoop => "[loop] [fastopt] ",
            Hint::Unroll => "[unroll] ",
            Hint::Branch => "[branch] ",
            Hint::Flatten => "[flatten] ",
        }
    }
}
