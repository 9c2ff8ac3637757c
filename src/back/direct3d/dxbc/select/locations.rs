//! Where a value lies, how to get to its parts, and how to read and write it there.

use super::{Selector, Value};
use crate::back::direct3d::dxbc::ir::{Alu, Lane, Op, ReadOnly, Vector};
use crate::tree::layout::Layout;
use crate::tree::{ScalarKind, Swizzle, Ty};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Space {
    Slots,
    /// An indexable array of temporary registers.
    Array(u32),
    /// A part of the immediate constant buffer.
    Table(u32),
    Buffer {
        register: u8,
        is_std140: bool,
    },
    /// An array of uniform blocks, each in a buffer of its own.
    Buffers {
        first_register: u8,
    },
}

/// Which components of a vector are meant.
#[derive(Clone, Copy)]
enum Part {
    Whole,
    /// Of a vector of this size.
    Swizzle(u32, Swizzle),
    /// The one among those that is chosen at run time.
    Chosen(u32, Swizzle, Lane),
}

#[derive(Clone, Copy)]
pub(super) struct Location {
    pub space: Space,
    /// In bytes.
    offset: u32,
    /// A number of registers to add.
    index: Option<Lane>,
    /// Whether the matrices here are stored by row; for a column, whether each component is in another register.
    is_row_major: bool,
    part: Part,
}

impl Location {
    pub fn new(space: Space, offset: u32) -> Location {
        Location { space, offset, index: None, is_row_major: false, part: Part::Whole }
    }

    pub fn of_slot(slot: usize) -> Location {
        Location::new(Space::Slots, 16 * slot as u32)
    }

    pub fn register(self) -> u32 {
        self.offset / 16
    }

    pub fn is_whole(self) -> bool {
        matches!(self.part, Part::Whole)
    }

    /// A uniform that reaches past 4 GiB is refused at link, so its offsets only need to do no harm.
    fn further(self, bytes: u64) -> Location {
        Location { offset: (u64::from(self.offset) + bytes).min(u32::MAX.into()) as u32, ..self }
    }

    /// The components that `swizzle` picks of what is here, a vector of `size`.
    pub fn swizzled(self, size: u32, swizzle: Swizzle) -> Location {
        let part = match self.part {
            Part::Swizzle(size, first) => Part::Swizzle(size, first.then(swizzle)),
            Part::Whole | Part::Chosen(..) => Part::Swizzle(size, swizzle),
        };
        Location { part, ..self }
    }

    /// The component at `index` of what is here, a vector of `size`.
    pub fn chosen(self, size: u32, index: Lane) -> Location {
        match self.swizzled(size, Swizzle::new(0..size as u8)).part {
            Part::Swizzle(size, swizzle) => Location { part: Part::Chosen(size, swizzle, index), ..self },
            _ => self,
        }
    }
}

pub(super) fn swizzled(vector: Vector, swizzle: Swizzle) -> Vector {
    swizzle.components().iter().map(|&component| vector[component.into()]).collect()
}

impl<'m> Selector<'_, 'm> {
    fn layout(&self, space: Space) -> &'m Layout {
        match space {
            Space::Slots | Space::Array(_) | Space::Table(_) => &self.layouts.private,
            Space::Buffer { is_std140: false, .. } => &self.layouts.uniforms,
            Space::Buffer { .. } | Space::Buffers { .. } => &self.layouts.blocks,
        }
    }

    /// The field at `position` of the struct `ty`.
    pub(super) fn field(&self, at: Location, ty: Ty, position: u32) -> Location {
        let field = &self.module.types.fields(ty)[position as usize];
        let is_in_block = matches!(at.space, Space::Buffer { is_std140: true, .. });
        let is_row_major = is_in_block && (at.is_row_major || field.is_row_major);
        let holds_matrices = !self.module.types.element(field.ty).is_vector();
        let offset = self.layout(at.space).field_offset(ty, position, at.is_row_major);
        Location { is_row_major: is_row_major && holds_matrices, ..at.further(offset) }
    }

    /// The element or column at `position` of the array or matrix `ty`.
    pub(super) fn element(&self, at: Location, ty: Ty, position: u32) -> Location {
        if let Space::Buffers { first_register } = at.space {
            let register = first_register.saturating_add(position.try_into().unwrap_or(u8::MAX));
            return Location::new(Space::Buffer { register, is_std140: true }, 0);
        }
        at.further(u64::from(position) * self.stride(at, ty))
    }

    fn stride(&self, at: Location, ty: Ty) -> u64 {
        match self.module.types.as_array(ty) {
            Some((element, _)) => self.layout(at.space).stride(element, at.is_row_major),
            None if at.is_row_major => 4,
            None => 16,
        }
    }

    /// The element or column at `index`, which is in range.
    pub(super) fn indexed(&mut self, mut at: Location, ty: Ty, index: Lane) -> Location {
        if let Some(position) = self.code.program.bits(index) {
            // In code that cannot run, a proof that the index is in range may not hold.
            let count = self.module.types.indexed(ty).map_or(1, |(_, count)| count);
            return self.element(at, ty, position.min(count - 1));
        }
        if at.space == Space::Slots || ty.is_matrix() && at.is_row_major {
            at = self.indexable_copy(Value::At(at), ty, None);
        }
        let stride = self.code.uint((self.stride(at, ty) / 16) as u32);
        let registers = self.code.alu(Alu::IntMultiply, [index.into(), stride]);
        let sum = self.code.alu(Alu::IntAdd, [registers, at.index.unwrap_or(Lane::ZERO).into()])[0];
        Location { index: Some(sum).filter(|sum| !sum.is_zero()), ..at }
    }

    /// Calls `visit` with the location and type of each scalar, vector and matrix column of a `ty` at `at`.
    /// The limit on nested structs bounds the recursion.
    pub(super) fn for_each_vector(&mut self, at: Location, ty: Ty, visit: &mut impl FnMut(&mut Self, Location, Ty)) {
        let types = &self.module.types;
        if ty.is_scalar() || ty.is_vector() {
            visit(self, at, ty);
        } else if let Some((element, count)) = types.indexed(ty) {
            for position in 0..count {
                if !self.charge(1) {
                    return;
                }
                self.for_each_vector(self.element(at, ty, position), element, visit);
            }
        } else if self.charge(types.fields(ty).len()) {
            for (field, position) in types.fields(ty).iter().zip(0..) {
                self.for_each_vector(self.field(at, ty, position), field.ty, visit);
            }
        }
    }

    /// The lanes of a scalar or vector.
    pub(super) fn vector(&mut self, value: Value, ty: Ty) -> Vector {
        match value {
            Value::Vector(vector) => vector,
            Value::At(at) if self.failure.is_none() => self.read_vector(at, ty),
            _ => Vector::splat(Lane::UNWRITTEN, ty.rows() as usize),
        }
    }

    /// Each scalar, vector and matrix column of a value.
    pub(super) fn vectors(&mut self, value: Value, ty: Ty) -> Vec<Vector> {
        let Value::At(at) = value else { return vec![self.vector(value, ty)] };
        let mut vectors = Vec::new();
        self.for_each_vector(at, ty, &mut |selector, at, ty| vectors.push(selector.read_vector(at, ty)));
        vectors
    }

    fn read_vector(&mut self, at: Location, ty: Ty) -> Vector {
        let vector = match at.part {
            Part::Whole => self.read_whole(at, ty.rows()),
            Part::Swizzle(size, swizzle) => swizzled(self.read_whole(at, size), swizzle),
            Part::Chosen(size, swizzle, index) => {
                let candidates = swizzled(self.read_whole(at, size), swizzle);
                self.choose_component(candidates, index)
            }
        };
        // A buffer's `true` is anything but zero.
        match at.space {
            Space::Buffer { .. } if ty.is_of(ScalarKind::Bool) => {
                self.code.alu(Alu::IntNotEqual, [vector, Lane::ZERO.into()])
            }
            _ => vector,
        }
    }

    fn read_whole(&mut self, at: Location, size: u32) -> Vector {
        let (register, size) = (at.register(), size as usize);
        let whole = match at.space {
            Space::Slots => return self.slots[register as usize].lanes,
            Space::Array(array) => return self.code.load_from_array(array, register, at.index, size),
            Space::Table(table) if at.index.is_some() => self.code.read(ReadOnly::Table { table, register }, at.index),
            Space::Table(table) => {
                let program = &mut self.code.program;
                Vector(program.tables[table as usize].rows[register as usize].map(|bits| program.literal(bits)))
            }
            Space::Buffer { register: buffer, .. } | Space::Buffers { first_register: buffer } => {
                let first = at.offset as usize % 16 / 4;
                let mut read = |register| self.code.read(ReadOnly::Buffer { buffer, register }, at.index);
                if at.is_row_major {
                    return (register..).take(size).map(|register| read(register)[first]).collect();
                }
                // Only an offset that has saturated can reach past the register.
                return read(register).0.into_iter().cycle().skip(first).take(size).collect();
            }
        };
        whole.lanes().take(size).collect()
    }

    /// Whether each of the first `count` positions is `index`.
    fn matches(&mut self, index: Lane, count: usize) -> Vector {
        let positions = (0..count as u32).map(|position| self.code.program.literal(position)).collect();
        self.code.alu(Alu::IntEqual, [index.into(), positions])
    }

    pub(super) fn choose_component(&mut self, candidates: Vector, index: Lane) -> Vector {
        let matches = self.matches(index, candidates.len());
        let others = candidates.lanes().zip(matches.lanes()).skip(1);
        others.fold(candidates[0].into(), |chosen, (lane, is_it)| self.code.select(is_it.into(), lane.into(), chosen))
    }

    pub(super) fn write(&mut self, target: Location, value: Value, ty: Ty) {
        if ty.is_scalar() || ty.is_vector() {
            let vector = self.vector(value, ty);
            return self.write_vector(target, vector);
        }
        let mut vectors = self.vectors(value, ty).into_iter();
        self.for_each_vector(target, ty, &mut |selector, at, _| {
            vectors.next().into_iter().for_each(|vector| selector.write_vector(at, vector));
        });
    }

    pub(super) fn write_vector(&mut self, at: Location, vector: Vector) {
        let scattered = |swizzle: Swizzle, vector: Vector| {
            let mut lanes = Vector::EMPTY;
            swizzle.components().iter().zip(vector.lanes()).for_each(|(&at, lane)| lanes[at.into()] = lane);
            lanes
        };
        let lanes = match at.part {
            _ if self.failure.is_some() => return,
            Part::Whole => vector,
            Part::Swizzle(_, swizzle) => scattered(swizzle, vector),
            Part::Chosen(size, swizzle, index) => {
                let old = swizzled(self.read_whole(at, size), swizzle);
                let matches = self.matches(index, old.len());
                scattered(swizzle, self.code.select(matches, vector, old))
            }
        };
        match at.space {
            Space::Slots => self.slots[at.register() as usize].write(lanes),
            Space::Array(array) => self.store_in_array(array, at, lanes),
            Space::Table(_) | Space::Buffer { .. } | Space::Buffers { .. } => {}
        }
    }

    fn store_in_array(&mut self, array: u32, at: Location, lanes: Vector) {
        let (index, is_conditional) = (self.code.in_temporary(at.index), self.predicate != Lane::TRUE);
        if is_conditional {
            self.code.open_if(self.predicate);
        }
        self.code.store_in_array(array, at.register(), index, lanes);
        if is_conditional {
            self.code.close_region(Op::EndIf);
        }
    }
}
