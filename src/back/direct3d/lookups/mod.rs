//! Makes each lookup exactly one operation of Direct3D's. Afterwards:
//!
//! - [`Builtin::Texture`] is never projective and never on an integer sampler. In a vertex shader it has a level or
//!   gradients. On a shadow sampler it is implicit, or at the constant level 0.
//! - [`Builtin::TexelFetch`] may also load from a cube of integers, as six layers, and from a 2D or array shadow sampler.
//!
//! What Direct3D cannot sample becomes a call of a function from `glsl/`, which takes the sampler's state from driver
//! constants.
//!
//! ```glsl
//! textureProj(map, p)         // texture(map, project_vec4(p))
//! texture(integers, p)        // texture_isampler2D(integers, 3, p, 0.0, ivec2(0)), for the sampler in register 3
//! ```

mod base_level;
mod library;
mod registers;

pub(super) use base_level::measure_from_base_level;

use crate::config::Stage;
use crate::passes::analyze::Usage;
use crate::passes::rewrite::emulate::Functions;
use crate::reflect::Bindings;
use crate::tree::{
    BinaryOp, Builtin, BuiltinVariable, Cx, Edit, Flow, Has, Kind, Level, Lookup, Module, Node, Precision, Sampler,
    ScalarKind, Shape, Storage, Swizzle, Traverser, Ty, Variable, rewrite,
};
use registers::Registers;

/// Expects `select_samplers` to have run, and each function to follow those that it calls. The new ones do not.
///
/// Returns whether a lookup that took no derivative now does.
pub(super) fn simplify_lookups(module: &mut Module<'_>, usage: &Usage, bindings: &Bindings) -> bool {
    let registers = Registers::new(bindings);
    let mut pass = Simplify { usage, registers, functions: Functions::default(), has_new_gradients: false };
    rewrite(module, &mut pass);
    pass.functions.add_to(module);
    pass.has_new_gradients
}

struct Simplify<'a, 'p> {
    usage: &'p Usage,
    registers: Registers<'p>,
    functions: Functions<'a>,
    has_new_gradients: bool,
}

/// A lookup's arguments, by what they mean.
#[derive(Clone, Copy)]
struct Parts<'a> {
    sampler: Node<'a>,
    point: Node<'a>,
    level: Choice<'a>,
    offset: Option<Node<'a>>,
}

/// A [`Level`], with its arguments.
#[derive(Clone, Copy)]
enum Choice<'a> {
    Implicit,
    Bias(Node<'a>),
    Explicit(Node<'a>),
    Gradient([Node<'a>; 2]),
}

impl<'a> Parts<'a> {
    fn of(lookup: Lookup, arguments: &[Node<'a>]) -> Parts<'a> {
        let level = match lookup.level {
            Level::Implicit => Choice::Implicit,
            Level::Bias => Choice::Bias(arguments[arguments.len() - 1]),
            Level::Explicit => Choice::Explicit(arguments[2]),
            Level::Gradient => Choice::Gradient([arguments[2], arguments[3]]),
        };
        let offset = Builtin::Texture(lookup).offset_argument().map(|position| arguments[position]);
        Parts { sampler: arguments[0], point: arguments[1], level, offset }
    }

    fn lookup(self, module: &Module<'a>, result: Ty) -> Node<'a> {
        let (level, before_offset, bias) = match &self.level {
            Choice::Implicit => (Level::Implicit, &[][..], None),
            Choice::Bias(bias) => (Level::Bias, &[][..], Some(*bias)),
            Choice::Explicit(lod) => (Level::Explicit, std::slice::from_ref(lod), None),
            Choice::Gradient(gradients) => (Level::Gradient, &gradients[..], None),
        };
        let arguments = [&[self.sampler, self.point], before_offset, self.offset.as_slice(), bias.as_slice()].concat();
        let lookup = Lookup { level, is_projective: false, has_offset: self.offset.is_some() };
        module.builtin(Builtin::Texture(lookup), result, &arguments)
    }
}

fn is_constant_where(value: &Node<'_>, holds: fn(f32) -> bool) -> bool {
    matches!(value.kind(), Kind::Constant(values) if values.iter().all(|it| holds(it.to_f32())))
}

/// The same choice in a form that Direct3D can compare depths at, if it has one.
fn comparable<'a>(level: Choice<'a>, module: &Module<'a>) -> Option<Choice<'a>> {
    let is_zero = |value: &Node<'a>| is_constant_where(value, |it| it == 0.0);
    let level_zero = || Choice::Explicit(module.float(0.0));
    match level {
        Choice::Implicit => Some(level),
        Choice::Bias(bias) => is_zero(&bias).then_some(Choice::Implicit),
        Choice::Explicit(lod) => is_constant_where(&lod, |it| it <= 0.0).then(level_zero),
        Choice::Gradient(gradients) => gradients.iter().all(is_zero).then(level_zero),
    }
}

impl<'a> Simplify<'a, '_> {
    fn simplify(&mut self, mut parts: Parts<'a>, sampler: Sampler, result: Ty, cx: &mut Cx<'_, 'a, Edit>) -> Node<'a> {
        if matches!(parts.level, Choice::Implicit) && cx.module.stage == Some(Stage::Vertex) {
            parts.level = Choice::Explicit(cx.module.float(0.0));
        }
        let native_level = match sampler {
            _ if sampler.texel.is_integer() => None,
            _ if sampler.is_shadow => comparable(parts.level, cx.module),
            _ => Some(parts.level),
        };
        match native_level {
            Some(level) => Parts { level, ..parts }.lookup(cx.module, result),
            None => self.emulate(parts, sampler, result, cx),
        }
    }

    /// The coordinates and any reference depth, divided by the last component of `point`.
    fn project(&mut self, point: Node<'a>, sampler: Sampler, module: &mut Module<'a>) -> Node<'a> {
        let (kept, last) = (sampler.shape.coordinates() + u32::from(sampler.is_shadow), point.ty().rows() - 1);
        self.functions.build(module, "project", Ty::FLOAT.with_size(kept), &[point], |_, module, parameters| {
            let coordinates = module.swizzle(parameters[0], Swizzle::new(0..kept as u8));
            let divisor = module.swizzle(parameters[0], Swizzle::new([last as u8]));
            let quotient = module.binary(BinaryOp::Divide, coordinates, divisor);
            vec![module.return_value(quotient)]
        })
    }

    fn emulate(&mut self, parts: Parts<'a>, sampler: Sampler, result: Ty, cx: &mut Cx<'_, 'a, Edit>) -> Node<'a> {
        let is_shadow_cube = sampler.is_shadow && sampler.shape == Shape::Cube;
        let mut arguments = vec![parts.sampler];
        arguments.extend((!is_shadow_cube).then(|| self.registers.of(&parts.sampler, cx)));
        arguments.push(parts.point);
        let module = &mut *cx.module;
        let (mut name, level) = match parts.level {
            Choice::Implicit => ("texture", vec![module.float(0.0)]),
            Choice::Bias(bias) => ("texture", vec![bias]),
            Choice::Explicit(lod) => ("textureLod", vec![lod]),
            Choice::Gradient(gradients) => ("textureGrad", gradients.to_vec()),
        };
        arguments.extend(level);
        if sampler.shape != Shape::Cube {
            let no_offset = || module.zero(Ty::vector(ScalarKind::Int, sampler.shape.dimensions()));
            arguments.push(parts.offset.unwrap_or_else(no_offset));
        } else if is_shadow_cube {
            // It has an explicit level only where the quad may have come apart.
            if module.stage == Some(Stage::Vertex) || matches!(parts.level, Choice::Explicit(_)) {
                name = "at_level_zero";
            } else {
                arguments.push(self.pixel(module));
                self.has_new_gradients |= matches!(parts.level, Choice::Gradient(_));
            }
        }
        let bindings = self.registers.bindings;
        self.functions.read(module, name, result, &arguments, || library::source(sampler, bindings))
    }

    /// `gl_FragCoord.xy`. If only code that never runs has that variable, it is inactive, so there has to be another.
    fn pixel(&self, module: &mut Module<'a>) -> Node<'a> {
        let builtin = BuiltinVariable::FragCoord;
        let id = module.builtin_variable(builtin).filter(|&id| self.usage.is_active(id)).unwrap_or_else(|| {
            let plain = Variable::new(module.intern(builtin.name()), Ty::VEC4, Precision::High);
            module.add_variable(Variable { builtin: Some(builtin), storage: Storage::Input, is_global: true, ..plain })
        });
        module.swizzle(module.variable(id), Swizzle::new(0..2))
    }
}

impl<'a> Traverser<'a, Edit> for Simplify<'a, '_> {
    #[inline]
    fn pre(&mut self, node: &Node<'a>, _: &mut Cx<'_, 'a, Edit>) -> Flow {
        Flow::enter_if(node.has(Has::SAMPLER))
    }

    fn post(&mut self, node: &Node<'a>, cx: &mut Cx<'_, 'a, Edit>) {
        let simplified = match node.kind() {
            Kind::Call(function, arguments) => self.registers.pass_on(function, arguments, cx),
            Kind::Builtin(Builtin::Texture(lookup), arguments) => {
                let is_native = |sampler: &Sampler| {
                    let lacks_level = lookup.level == Level::Implicit && cx.module.stage == Some(Stage::Vertex);
                    let may_be_emulated = sampler.is_shadow && lookup.level != Level::Implicit;
                    !(lookup.is_projective || lacks_level || may_be_emulated || sampler.texel.is_integer())
                };
                arguments[0].ty().as_sampler().filter(|it| !is_native(it)).map(|sampler| {
                    let mut parts = Parts::of(lookup, arguments);
                    if lookup.is_projective {
                        parts.point = self.project(parts.point, sampler, cx.module);
                    }
                    self.simplify(parts, sampler, node.ty(), cx)
                })
            }
            _ => None,
        };
        if let Some(simplified) = simplified {
            cx.replace(simplified.at(node.span()));
        }
    }
}
