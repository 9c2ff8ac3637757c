//! Gives each variable its location.

use super::locations::{Location, Space};
use super::{Selector, Value};
use crate::back::direct3d::dxbc::ir::{Lane, Table, Vector};
use crate::back::direct3d::{UNIFORMS_REGISTER, driver};
use crate::passes::rewrite::safety::sampler_number;
use crate::reflect::Bindings;
use crate::tree::{BlockId, Kind, Node, Storage, Ty, VariableId};

impl<'a> Selector<'a, '_> {
    /// Locates what the host binds.
    pub(super) fn bind_resources(&mut self, bindings: &Bindings) {
        let module = self.module;
        let plain =
            |register: u32, offset| Location::new(Space::Buffer { register: register as u8, is_std140: false }, offset);
        // A link fails on more blocks than there are registers.
        let first_register = |block: BlockId| {
            let first = bindings.blocks.partition_point(|binding| binding.block < block.index());
            bindings.blocks.get(first).and_then(|binding| binding.register.try_into().ok()).unwrap_or(u8::MAX)
        };
        let start_of = |block| Location::new(Space::Buffer { register: first_register(block), is_std140: true }, 0);
        let mut starts = bindings.starts.iter();
        for (id, variable) in module.variables() {
            self.locations[id.index()] = match variable.storage {
                Storage::Uniform => {
                    starts.next().filter(|_| variable.builtin.is_none()).map(|&(offset, first_sampler)| {
                        self.samplers[id.index()] = first_sampler;
                        plain(UNIFORMS_REGISTER, offset)
                    })
                }
                Storage::Driver => {
                    let binding = bindings.driver.iter().find(|binding| binding.name == module.text(variable.name));
                    binding.map(|binding| plain(driver::REGISTER, binding.offset))
                }
                Storage::BlockMember(block, position) => {
                    Some(self.field(start_of(block), module[block].members, position))
                }
                Storage::BlockInstance(block) if variable.ty.is_array() => {
                    Some(Location::new(Space::Buffers { first_register: first_register(block) }, 0))
                }
                Storage::BlockInstance(block) => Some(start_of(block)),
                _ => None,
            };
        }
    }

    /// Declares the globals that are not the host's. Those without an initialiser start at zero.
    pub(super) fn declare_globals(&mut self) {
        let module = self.module;
        for (id, variable) in module.variables() {
            let is_copied = matches!(variable.storage, Storage::Input | Storage::Output) || variable.builtin.is_some();
            if is_copied && self.usage.is_active(id) {
                self.declare_zero(id);
            }
        }
        for item in module.root.children() {
            match item.kind() {
                Kind::Declare(id, _) if module[id].storage.is_interface() => {}
                Kind::Declare(id, None) => self.declare_zero(id),
                Kind::Declare(..) => drop(self.evaluate(item)),
                _ => {}
            }
        }
    }

    fn declare_zero(&mut self, id: VariableId) {
        let zero = self.filled_slots(self.module[id].ty, Lane::ZERO);
        self.locations[id.index()] = Some(match self.survey.variables[id.index()].is_indexed {
            true => self.copy_to_array(Value::At(zero), self.module[id].ty, Some(id)),
            false => zero,
        });
    }

    pub(super) fn declare(&mut self, id: VariableId, value: Option<Value>) {
        let (ty, uses) = (self.module[id].ty, self.survey.variables[id.index()]);
        let is_composite = ty.is_aggregate() || ty.is_matrix();
        self.locations[id.index()] = Some(match value {
            None if uses.is_indexed => self.array_for(ty, Some(id)),
            None => self.filled_slots(ty, Lane::UNWRITTEN),
            // A copy that never changes, of what never changes either.
            Some(Value::At(at)) if !uses.is_written && is_composite && matches!(at.space, Space::Buffer { .. }) => at,
            Some(value) if uses.is_indexed && uses.is_written => self.copy_to_array(value, ty, Some(id)),
            Some(value) if uses.is_indexed => self.indexable_copy(value, ty, Some(id)),
            Some(value) => self.copy_to_slots(value, ty),
        });
    }

    /// New slots for a `ty`, with `lane` in every component.
    pub(super) fn filled_slots(&mut self, ty: Ty, lane: Lane) -> Location {
        let first = Location::of_slot(self.slots.len());
        self.for_each_vector(first, ty, &mut |selector, _, ty| {
            selector.new_slots([Vector::splat(lane, ty.rows() as usize)]);
        });
        first
    }

    /// The copy follows any slots that were added just before.
    pub(super) fn copy_to_slots(&mut self, value: Value, ty: Ty) -> Location {
        Location::of_slot(if ty.is_scalar() || ty.is_vector() {
            let vector = self.vector(value, ty);
            self.new_slots([vector])
        } else {
            let vectors = self.vectors(value, ty);
            self.new_slots(vectors)
        })
    }

    fn registers(&self, ty: Ty) -> u32 {
        (self.layouts.private.size(&self.module.types, ty, false) / 16).min(u32::MAX.into()) as u32
    }

    /// No function calls itself, so one array serves a variable in every call.
    fn array_for(&mut self, ty: Ty, owner: Option<VariableId>) -> Location {
        let array = owner.and_then(|id| self.arrays[id.index()]).unwrap_or_else(|| {
            self.code.program.arrays.push(self.registers(ty));
            self.code.program.arrays.len() as u32 - 1
        });
        owner.into_iter().for_each(|id| self.arrays[id.index()] = Some(array));
        Location::new(Space::Array(array), 0)
    }

    fn copy_to_array(&mut self, value: Value, ty: Ty, owner: Option<VariableId>) -> Location {
        let array = self.array_for(ty, owner);
        // It has held nothing that matters so far, so it can be filled whether or not this code should run.
        let predicate = std::mem::replace(&mut self.predicate, Lane::TRUE);
        self.write(array, value, ty);
        self.predicate = predicate;
        array
    }

    /// A copy that can be read at a variable index, and is never written.
    pub(super) fn indexable_copy(&mut self, value: Value, ty: Ty, owner: Option<VariableId>) -> Location {
        let slots = match value {
            Value::At(at) if matches!(at.space, Space::Table(_)) => return at,
            Value::At(at) if at.space == Space::Slots && self.failure.is_none() => {
                at.register() as usize..at.register() as usize + self.registers(ty) as usize
            }
            _ => 0..0,
        };
        if slots.is_empty() || !self.charge(slots.len()) || !self.holds_literals(slots.clone()) {
            return self.copy_to_array(value, ty, owner);
        }
        let program = &mut self.code.program;
        let vectors = self.slots[slots].iter().map(|slot| slot.lanes);
        let width = vectors.clone().map(|vector| vector.len()).max().unwrap_or(1);
        let rows = vectors.map(|vector| vector.0.map(|lane| program.bits(lane).unwrap_or(0))).collect();
        let table = *self.tables.entry(Table { rows, width }).or_insert_with_key(|table| {
            program.tables.push(table.clone());
            program.tables.len() as u32 - 1
        });
        Location::new(Space::Table(table), 0)
    }

    /// The register of a sampler parameter, or of the part of a uniform that constants select.
    pub(super) fn sampler(&self, sampler: &Node<'a>) -> u32 {
        let first = sampler.root_variable().map_or(0, |id| self.samplers[id.index()]);
        first.saturating_add(sampler_number(&self.module.types, sampler) as u32)
    }
}
