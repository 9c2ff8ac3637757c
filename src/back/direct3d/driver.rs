//! The constants that the host supplies in `b1`. Each has a fixed offset, and zero stands for GL's default state.

use crate::reflect::Binding;
use crate::tree::{Module, Node, ScalarKind, Ty};

pub(super) const REGISTER: u32 = 1;

#[derive(Clone, Copy)]
pub(super) struct Constant {
    pub name: &'static str,
    /// For an array, the type of an element.
    pub ty: Ty,
    pub offset: u32,
}

const fn at(offset: u32, name: &'static str, ty: Ty) -> Constant {
    Constant { name, ty, offset }
}

pub(super) const DEPTH_RANGE: Constant = at(0, "depth_range", Ty::VEC3);
pub(super) const VIEWPORT: Constant = at(16, "viewport", Ty::VEC4);
pub(super) const CLIP_CONTROL: Constant = at(32, "clip_control", Ty::vector(ScalarKind::Bool, 2));
pub(super) const FIRST_VERTEX: Constant = at(40, "first_vertex", Ty::INT);
pub(super) const DRAW_ID: Constant = at(44, "draw_id", Ty::INT);
pub(super) const VIEW_ID: Constant = at(48, "view_id", Ty::UINT);
pub(super) const CLIP_DISTANCES: Constant = at(52, "clip_distances", Ty::UINT);
pub(super) const SAMPLE_COUNT: Constant = at(56, "sample_count", Ty::INT);
pub(super) const ZERO: Constant = at(60, "zero", Ty::INT);

const OF_THE_DRAW: [Constant; 9] =
    [DEPTH_RANGE, VIEWPORT, CLIP_CONTROL, FIRST_VERTEX, DRAW_ID, VIEW_ID, CLIP_DISTANCES, SAMPLE_COUNT, ZERO];

/// Arrays with room for an element for each sampler register, for the lookups that are emulated.
pub(super) const SAMPLER_STATE: [Constant; 4] = [
    at(64, "sampler_wrap", Ty::vector(ScalarKind::Int, 3)),
    at(320, "sampler_filter", Ty::vector(ScalarKind::Int, 2)),
    at(576, "sampler_lod", Ty::VEC2),
    at(832, "sampler_compare", Ty::vector(ScalarKind::Int, 2)),
];

/// Likewise an array, for the workaround that reads it.
pub(super) const SAMPLER_BASE_LEVEL: Constant = at(1088, "sampler_base_level", Ty::INT);

/// Where the constants of a host's passes start. Each has a register.
const HOST_OFFSET: u32 = 1344;

impl Constant {
    /// A use of it.
    pub fn read<'a>(self, module: &mut Module<'a>) -> Node<'a> {
        module.driver_constant(self.name, self.ty)
    }

    /// A use of one that is an array. Every use in a module must give the same `length`.
    pub fn read_array<'a>(self, module: &mut Module<'a>, length: u32) -> Node<'a> {
        let ty = module.types.array(self.ty, length);
        module.driver_constant(self.name, ty)
    }

    pub fn binding(self, array_size: Option<u32>) -> Binding {
        let unplaced = Binding::new(self.name.to_owned(), self.name.to_owned(), self.ty, array_size);
        Binding { offset: self.offset, array_stride: if array_size.is_some() { 16 } else { 0 }, ..unplaced }
    }
}

/// Those that `module` reads, by offset.
pub(super) fn bindings(module: &Module<'_>) -> Vec<Binding> {
    let binding = |constant: &Constant| {
        let ty = module[module.find_driver_constant(constant.name)?].ty;
        Some(constant.binding(module.types.as_array(ty).map(|(_, length)| length)))
    };
    let of_host = module.host_constants().zip((HOST_OFFSET..).step_by(16)).map(|(id, offset)| {
        let name = module.text(module[id].name);
        Binding { offset, ..Binding::new(name.to_owned(), name.to_owned(), module[id].ty, None) }
    });
    let own = OF_THE_DRAW.iter().chain(&SAMPLER_STATE).chain([&SAMPLER_BASE_LEVEL]);
    own.filter_map(binding).chain(of_host).collect()
}
