//! Where each member goes in a constant buffer: by the tree's rules of packing, and by `packoffset`.

use super::Describer;
use crate::diagnostic::{Code, Diagnostic};
use crate::front::hlsl::Profile;
use crate::front::hlsl::declarations::Modifiers;
use crate::tree::layout::{Cursor, Extent, Layout, REGISTER, Rules, vectors};
use crate::tree::{Language, ScalarKind, Span, Ty, Types, VariableId};

/// How many registers a numeric type starts. Here, as in all of this file, `is_row_major` is HLSL's word, whose rows
/// are the tree's columns.
pub(super) fn registers(ty: Ty, is_row_major: bool) -> u32 {
    vectors(ty, !is_row_major).0
}

pub(super) struct Layouts<'t> {
    types: &'t Types,
    layout: Layout,
}

impl<'t> Layouts<'t> {
    pub fn new(types: &'t Types, profile: Profile) -> Self {
        Layouts {
            types,
            layout: Layout::of_language(types, Rules::ConstantBuffer, Language::Hlsl, profile.is_legacy()),
        }
    }

    pub fn field_offset(&self, ty: Ty, position: usize) -> u64 {
        self.layout.field_offset(ty, position as u32, false)
    }

    pub fn extent(&self, ty: Ty, is_row_major: bool) -> Extent {
        self.layout.extent(self.types, ty, !is_row_major)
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
                bytes: layouts.extent(self.module[id].ty, is_row_major).bytes,
                by,
            }
        });
        let mut placed: Vec<Placed> = placed.collect();
        let mut cursor = Cursor::new(Rules::ConstantBuffer, self.check_packoffsets(layouts, &placed));
        for member in placed.iter_mut().filter(|member| member.by.is_none()) {
            member.offset = cursor.advance(layouts.extent(self.module[member.id].ty, member.is_row_major));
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
            let make = if self.options.profile.is_legacy() { Diagnostic::error } else { Diagnostic::warning };
            let fault = make(Code::MixedPackoffset, module[loose.id].span, message).label(by, "this one is placed");
            self.sink.report(fault.note("DXC puts it after the placed members, and FXC refuses it"));
        }
        sorted.sort_by_key(|(member, _)| member.offset);
        let mut furthest: Option<(&Placed, Span)> = None;
        for (member, by) in sorted {
            let ty = module[member.id].ty;
            let mut cursor = Cursor::new(Rules::ConstantBuffer, member.offset);
            if cursor.advance(layouts.extent(ty, member.is_row_major)) != member.offset {
                let reason = match member.offset % ty.scalar_kind().map_or(4, ScalarKind::bytes) {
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
