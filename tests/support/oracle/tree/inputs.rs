//! The values that variables start with: from the scene, the rasteriser and the vertex shader.

use std::array::from_fn;
use std::mem::replace;

use subtend::tree::{BlockId, BuiltinVariable, Interpolation, Scalar, ScalarKind, Storage, Ty, Variable, VariableId};

use super::value::{self, Component, Value, from_bits, from_number};
use super::{Corners, Fault, Interpreter, Invocations, Machine, std140};
use crate::support::oracle::lanes::ALL;
use crate::support::oracle::raster::Quad;

impl Interpreter<'_, '_> {
    /// A name of the tree, such as `lights[1].color`, as the author wrote it.
    pub(super) fn source_name(&self, name: &str) -> String {
        self.translated_from.and_then(|interface| interface.source_name(name)).unwrap_or_else(|| name.to_owned())
    }
}

impl Machine<'_, '_> {
    pub(super) fn first_value(&mut self, id: VariableId) -> Result<Value, Fault> {
        let (module, scene) = (self.module, self.setup.scene);
        let variable = &module[id];
        if let Some(constant) = variable.value {
            let active = replace(&mut self.active, ALL);
            return self.evaluate(constant).inspect(|_| self.active = active);
        }
        let name = module.text(variable.name);
        Ok(match (variable.storage, variable.builtin) {
            (Storage::Input | Storage::Uniform, Some(builtin)) => self.builtin_input(builtin, variable),
            (Storage::Input, None) => self.input(&self.setup.source_name(name), variable)?,
            (Storage::Uniform, None) => self.uniform(name, variable.ty),
            (Storage::Driver, _) => {
                // A fixture that sets a sampler's state uses every sampler that it declares.
                let uniforms = module.variables().filter(|(_, it)| it.storage == Storage::Uniform);
                let samplers: Vec<&str> = uniforms
                    .flat_map(|(_, it)| vec![module.text(it.name); module.types.samplers(it.ty) as usize])
                    .collect();
                self.numbers(variable.ty, |component, _| scene.driver_constant(name, component, &samplers))
            }
            (Storage::BlockInstance(block), _) => {
                let members = std140::members(&module.types, module[block].members);
                let layout: std140::Layout = members.into_iter().flat_map(|member| member.layout).collect();
                (0..module.types.length(variable.ty)).flat_map(|element| self.read(block, element, &layout)).collect()
            }
            (Storage::BlockMember(block, position), _) => self.block_member(block, position as usize, variable),
            _ => self.blank(variable.ty, variable.is_global),
        })
    }

    /// A value from the number of each component in each invocation.
    fn numbers(&self, ty: Ty, number: impl Fn(usize, usize) -> f64) -> Value {
        let component = |(position, zero): (usize, Component)| {
            from_fn(|lane| Some(from_number(number(position, lane), zero[lane]?.kind())))
        };
        value::zero(&self.module.types, ty).into_iter().enumerate().map(component).collect()
    }

    fn builtin_input(&self, builtin: BuiltinVariable, variable: &Variable<'_>) -> Value {
        use BuiltinVariable::*;
        use Invocations::*;
        self.numbers(variable.ty, |component, lane| match (builtin, self.invocations) {
            (VertexId, _) => lane as f64,
            (InstanceId, Vertices { instance }) => instance.into(),
            (FragCoord, Pixels { quad, .. }) => quad.frag_coord[lane][component].into(),
            (PointCoord, Pixels { quad, .. }) => quad.point_coord[lane][component].into(),
            (FrontFacing, Pixels { quad, .. }) => quad.is_front_facing.into(),
            (DepthRange, _) => self.setup.scene.driver_constant("depth_range", component, &[]),
            (SamplePosition, _) => 0.5,
            (SampleMaskIn, _) => 1.0,
            // The first draw, view and sample, with no distance turned on.
            _ => 0.0,
        })
    }

    fn input(&self, name: &str, variable: &Variable<'_>) -> Result<Value, Fault> {
        let rows = variable.ty.rows() as usize;
        match self.invocations {
            Invocations::Vertices { .. } => Ok(self.numbers(variable.ty, |component, corner| {
                self.setup.scene.attribute(name, corner, rows, [component / rows, component % rows])
            })),
            Invocations::Pixels { quad, corners } => varying(name, variable.interpolation, quad, corners),
        }
    }

    fn uniform(&mut self, name: &str, ty: Ty) -> Value {
        let (module, scene) = (self.module, self.setup.scene);
        let (element, length) = (module.types.element(ty), module.types.length(ty) as usize);
        if ty.is_struct() {
            let fields = module.types.fields(ty).iter();
            return fields.flat_map(|it| self.uniform(&format!("{name}.{}", module.text(it.name)), it.ty)).collect();
        }
        if element.is_struct() {
            return (0..length).flat_map(|index| self.uniform(&format!("{name}[{index}]"), element)).collect();
        }
        let name = self.setup.source_name(name);
        let Some(sampler) = element.as_sampler() else {
            return self.numbers(ty, |component, _| scene.uniform(&name, component));
        };
        let first = self.textures.len();
        self.textures.extend((0..length).map(|index| scene.texture(&name, index, sampler)));
        (first..first + length).map(|position| [Some(Scalar::Int(position as i32)); 4]).collect()
    }

    /// A pass may have given the member the type `uvec4[N]`, which stands for its registers.
    fn block_member(&self, block: BlockId, position: usize, variable: &Variable<'_>) -> Value {
        let (types, members) = (&self.module.types, self.module[block].members);
        let std140::Member { mut layout, start } = std140::members(types, members).swap_remove(position);
        if variable.ty != types.fields(members)[position].ty {
            layout = (start..start + value::size(types, variable.ty)).map(|word| (word, ScalarKind::Uint)).collect();
        }
        self.read(block, variable.location.unwrap_or(0), &layout)
    }

    fn read(&self, block: BlockId, element: u32, layout: &std140::Layout) -> Value {
        let (module, block) = (self.module, &self.module[block]);
        let mut name = self.setup.source_name(module.text(block.name));
        if block.instance.is_some_and(|instance| module[instance].ty.is_array()) {
            name += &format!("[{element}]");
        }
        layout
            .iter()
            .map(|&(word, kind)| [Some(from_bits(self.setup.scene.block_word(&name, word), kind)); 4])
            .collect()
    }
}

fn varying(name: &str, how: Interpolation, quad: &Quad, corners: &Corners) -> Result<Value, Fault> {
    let written = corners.outputs.get(name).ok_or_else(|| format!("the vertex shader has no `{name}`"))?;
    let interpolate = |component: &Component| match how {
        Interpolation::Flat => [component[quad.provoking]; 4],
        _ => from_fn(|lane| quad.interpolate(component.map(|it| it.map(Scalar::to_f32)), how, lane).map(Scalar::Float)),
    };
    Ok(written.iter().map(interpolate).collect())
}
