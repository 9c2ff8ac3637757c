//! Variables, and the fields, elements and components of values.

use subtend::tree::{Kind, Node, VariableId};

use super::value::{self, Value};
use super::{Fault, Machine};
use crate::support::oracle::lanes::lanes;

enum Root {
    Variable(VariableId),
    Computed(Value),
}

/// A part of a value, with its indices evaluated.
pub struct Access {
    root: Root,
    start: [usize; 4],
    length: usize,
    /// The offsets from `start`, if they are not simply in order.
    swizzle: Option<Vec<usize>>,
}

impl Access {
    fn offset(&self, component: usize) -> usize {
        self.swizzle.as_ref().map_or(component, |offsets| offsets[component])
    }
}

impl<'a> Machine<'_, 'a> {
    pub(super) fn variable(&mut self, id: VariableId) -> Result<&mut Value, Fault> {
        if self.variables[id.index()].is_none() {
            self.variables[id.index()] = Some(self.first_value(id)?);
        }
        Ok(self.variables[id.index()].as_mut().unwrap())
    }

    pub(super) fn access(&mut self, node: &Node<'a>) -> Result<Access, Fault> {
        let types = &self.module.types;
        let length = value::size(types, node.ty());
        let whole = |root| Access { root, start: [0; 4], length, swizzle: None };
        match node.kind() {
            Kind::Variable(id) => Ok(whole(Root::Variable(id))),
            Kind::Field(position, base) => {
                let earlier = &types.fields(base.ty())[..position as usize];
                let offset: usize = earlier.iter().map(|field| value::size(types, field.ty)).sum();
                let base = self.access(base)?;
                Ok(Access { start: base.start.map(|start| start + offset), length, ..base })
            }
            Kind::Swizzle(swizzle, base) => {
                let base = self.access(base)?;
                let offsets = swizzle.components().iter().map(|&component| base.offset(component.into())).collect();
                Ok(Access { length, swizzle: Some(offsets), ..base })
            }
            Kind::Index([base, index]) => {
                let last = i64::from(types.indexed(base.ty()).unwrap().1) - 1;
                let (mut base, indices) = (self.access(base)?, self.evaluate(index)?);
                for lane in lanes(self.active) {
                    let position = self.written(indices[0][lane], index)?.to_i64();
                    if !self.setup.rules.indices_clamp && !(0..=last).contains(&position) {
                        return Err(self.fault(node, &format!("the index {position} is outside 0 to {last}")));
                    }
                    base.start[lane] += base.offset(position.clamp(0, last) as usize * length);
                }
                Ok(Access { length, swizzle: None, ..base })
            }
            _ => Ok(whole(Root::Computed(self.evaluate(node)?))),
        }
    }

    pub(super) fn load(&mut self, access: &Access) -> Result<Value, Fault> {
        let active = self.active;
        let whole = match &access.root {
            Root::Variable(id) => self.variable(*id)?,
            Root::Computed(value) => value,
        };
        let mut part = vec![[None; 4]; access.length];
        for (position, component) in part.iter_mut().enumerate() {
            lanes(active).for_each(|lane| component[lane] = whole[access.start[lane] + access.offset(position)][lane]);
        }
        Ok(part)
    }

    pub(super) fn store(&mut self, access: &Access, part: &Value) -> Result<(), Fault> {
        let Root::Variable(id) = access.root else { return Err("what is assigned to is no variable".into()) };
        let (active, whole) = (self.active, self.variable(id)?);
        for (position, component) in part.iter().enumerate() {
            lanes(active).for_each(|lane| whole[access.start[lane] + access.offset(position)][lane] = component[lane]);
        }
        Ok(())
    }
}
