//! Where each value goes in a constant buffer.
//!
//! A register is 16 bytes. A vector does not cross from one to the next; a struct, each element of an array and each
//! row or column of a matrix starts a new one; and what follows may use the rest of the last. Values of minimum
//! precision share no register with others.

use super::Describer;
use crate::diagnostic::{Code, Diagnostic};
use crate::front::hlsl::declarations::Modifiers;
use crate::tree::{ScalarKind, Span, Ty, Types, VariableId};

pub(super) const REGISTER: u64 = 16;

/// For a numeric type: how many registers it starts, and the components in each.
pub(super) fn registers(ty: Ty, is_row_major: bool) -> (u32, u32) {
    // The tree's columns are HLSL's rows.
    if is_row_major || !ty.is_matrix() { (ty.columns(), ty.rows()) } else { (ty.rows(), ty.columns()) }
}

fn component_bytes(ty: Ty) -> u64 {
    ty.scalar_kind().map_or(4, ScalarKind::bytes)
}

fn is_minimum_precision(ty: Ty) -> bool {
    matches!(ty.scalar_kind(), Some(ScalarKind::Min16Float | ScalarKind::Min16Int | ScalarKind::Min16Uint))
}

/// Where the values so far end, and the type of the last.
#[derive(Clone, Copy)]
struct End {
    offset: u64,
    last: Ty,
}

impl End {
    fn at(offset: u64) -> End {
        End { offset, last: Ty::VOID }
    }
}

/// The bytes of `count` things that each start a register.
fn repeated(bytes: u64, count: u32) -> u64 {
    bytes.next_multiple_of(REGISTER) * u64::from(count.saturating_sub(1)) + bytes
}

/// Every struct's layout, each worked out once.
pub(super) struct Layouts<'t> {
    types: &'t Types,
    /// By struct: the offset of each field, then its size.
    structs: Vec<Vec<u64>>,
}

impl<'t> Layouts<'t> {
    pub fn new(types: &'t Types) -> Self {
        let mut layouts = Layouts { types, structs: Vec::new() };
        for (_, declared) in types.structs() {
            let (mut offsets, mut end) = (Vec::new(), End::at(0));
            for field in &declared.fields {
                let offset = layouts.place(end, field.ty, field.is_row_major);
                offsets.push(offset);
                end = End { offset: offset + layouts.bytes(field.ty, field.is_row_major), last: field.ty };
            }
            offsets.push(end.offset);
            layouts.structs.push(offsets);
        }
        layouts
    }

    pub fn field_offset(&self, ty: Ty, position: usize) -> u64 {
        self.structs[ty.index()][position]
    }

    pub fn bytes(&self, ty: Ty, is_row_major: bool) -> u64 {
        match self.types.as_array(ty) {
            Some((element, length)) => repeated(self.bytes(element, is_row_major), length),
            None if ty.is_struct() => self.structs[ty.index()].last().copied().unwrap_or(0),
            None if ty.is_numeric() => {
                let (count, components) = registers(ty, is_row_major);
                repeated(u64::from(components) * component_bytes(ty), count)
            }
            None => 0,
        }
    }

    /// The type of the last scalar, vector or matrix in a `ty`.
    fn last_value(&self, mut ty: Ty) -> Ty {
        while let Some(field) = self.types.fields(self.types.innermost(ty)).last() {
            ty = field.ty;
        }
        self.types.innermost(ty)
    }

    /// The first offset from `end` on where a `ty` may start.
    fn place(&self, end: End, ty: Ty, is_row_major: bool) -> u64 {
        let (offset, bytes) = (end.offset.next_multiple_of(component_bytes(ty)), self.bytes(ty, is_row_major));
        let changes_precision =
            end.last != Ty::VOID && is_minimum_precision(self.last_value(end.last)) != is_minimum_precision(ty);
        match bytes {
            0 => end.offset,
            _ if ty.is_aggregate() || changes_precision || offset % REGISTER + bytes > REGISTER => {
                offset.next_multiple_of(REGISTER)
            }
            _ => offset,
        }
    }
}

/// A variable in a buffer.
#[derive(Clone, Copy)]
pub(super) struct Placed {
    pub id: VariableId,
    pub is_row_major: bool,
    pub offset: u64,
    pub bytes: u64,
    /// The `packoffset` or `register` that says where it goes.
    by: Option<Span>,
}

impl Describer<'_, '_> {
    /// Lays out a buffer. Members that the author has not placed go after all that are.
    pub(super) fn place_members(&mut self, layouts: &Layouts<'_>, members: &[VariableId]) -> Vec<Placed> {
        let placed = members.iter().map(|&id| {
            let decoration = self.facts.variable(id);
            let is_row_major = decoration.modifiers.has(Modifiers::ROW_MAJOR);
            let register = decoration.register.filter(|_| self.module[id].storage.block().is_none());
            let by_register =
                register.and_then(|it| Some((u64::from(it.slot.filter(|slot| slot.0 == 'c')?.1) * REGISTER, it.span)));
            let (offset, by) = decoration.packoffset.or(by_register).unzip();
            Placed {
                id,
                is_row_major,
                offset: offset.unwrap_or(0),
                bytes: layouts.bytes(self.module[id].ty, is_row_major),
                by,
            }
        });
        let mut placed: Vec<Placed> = placed.collect();
        let mut end = End::at(self.check_packoffsets(layouts, &placed));
        for member in placed.iter_mut().filter(|member| member.by.is_none()) {
            member.offset = layouts.place(end, self.module[member.id].ty, member.is_row_major);
            end = End { offset: member.offset + member.bytes, last: self.module[member.id].ty };
        }
        placed
    }

    /// Returns where the last of the placed members ends.
    fn check_packoffsets(&mut self, layouts: &Layouts<'_>, members: &[Placed]) -> u64 {
        let module = self.module;
        let name = |member: &Placed| module.text(module[member.id].name);
        let mut sorted: Vec<(&Placed, Span)> = members.iter().filter_map(|member| Some((member, member.by?))).collect();
        if let (Some(&(_, by)), Some(loose)) = (sorted.first(), members.iter().find(|it| it.by.is_none()))
            && module[loose.id].storage.block().is_some()
        {
            let message = format!("`{}` has no `packoffset`, though other members of its buffer do", name(loose));
            let warning = Diagnostic::warning(Code::MixedPackoffset, module[loose.id].span, message);
            self.sink.report(
                warning.label(by, "this one is placed").note("it goes after the placed members; FXC refuses this"),
            );
        }
        sorted.sort_by_key(|(member, _)| member.offset);
        let mut furthest: Option<(&Placed, Span)> = None;
        for (member, by) in sorted {
            let ty = module[member.id].ty;
            if layouts.place(End::at(member.offset), ty, member.is_row_major) != member.offset {
                let reason = match member.offset % component_bytes(ty) {
                    _ if ty.is_aggregate() => "must start a register",
                    0 => "would cross into the next register",
                    _ => "must start at `x` or `z`",
                };
                self.sink.error(
                    Code::BadPackoffset,
                    by,
                    format!("`{}` is {}, which {reason}", name(member), self.quoted(ty)),
                );
            } else if let Some((earlier, earlier_by)) = furthest.filter(|(it, _)| it.offset + it.bytes > member.offset)
            {
                let error = Diagnostic::error(
                    Code::BadPackoffset,
                    by,
                    format!("`{}` overlaps `{}`", name(member), name(earlier)),
                );
                let bytes = format!("this takes bytes {} to {}", earlier.offset, earlier.offset + earlier.bytes - 1);
                self.sink.report(error.label(earlier_by, bytes));
            }
            if furthest.is_none_or(|(it, _)| it.offset + it.bytes < member.offset + member.bytes) {
                furthest = Some((member, by));
            }
        }
        furthest.map_or(0, |(member, _)| member.offset + member.bytes)
    }
}
