//! Where values lie in a buffer: by std140, as Direct3D packs a constant buffer, or unpacked.
//!
//! A register is 16 bytes. Under all three rules a vector does not cross from one to the next, and a struct, each
//! element of an array and each column of a matrix starts a new one.

use crate::tree::{Field, Language, ScalarKind, Ty, Types};

pub(crate) const REGISTER: u64 = 16;

/// The vectors that a matrix is stored as, and the components in each; for any other type, itself.
pub(crate) fn vectors(ty: Ty, is_row_major: bool) -> (u32, u32) {
    if is_row_major && ty.is_matrix() { (ty.rows(), ty.columns()) } else { (ty.columns(), ty.rows()) }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Rules {
    /// OpenGL ES 3.0 §2.12.6.4.
    Std140,
    /// Unlike std140, a vector goes wherever it crosses no register, even in the tail of an array or struct.
    ConstantBuffer,
    /// Each scalar, vector and matrix column has a register of its own.
    Unpacked,
}

/// The room that a value needs.
#[derive(Clone, Copy)]
pub(crate) struct Extent {
    pub bytes: u64,
    alignment: u64,
    /// Whether its last component is one of HLSL's `min16` types, which share no register with others.
    ends_in_minimum_precision: bool,
    /// Whether it ends the current register even if it has no bytes.
    always_aligns: bool,
}

impl Extent {
    const NOTHING: Extent =
        Extent { bytes: 0, alignment: REGISTER, ends_in_minimum_precision: false, always_aligns: false };

    /// The distance between two elements of an array of such values.
    pub fn stride(self) -> u64 {
        self.bytes.next_multiple_of(REGISTER)
    }
}

impl Rules {
    /// For a scalar, vector or matrix.
    fn numeric(self, ty: Ty, is_row_major: bool) -> Extent {
        use ScalarKind::{Min16Float, Min16Int, Min16Uint};
        let (count, components) = vectors(ty, is_row_major);
        let component_bytes = ty.scalar_kind().map_or(4, ScalarKind::bytes);
        let bytes = component_bytes * u64::from(components);
        let alignment = if self == Rules::Std140 { bytes.next_power_of_two() } else { component_bytes };
        let ends_in_minimum_precision = matches!(ty.scalar_kind(), Some(Min16Float | Min16Int | Min16Uint));
        let vector = Extent { bytes, alignment, ends_in_minimum_precision, always_aligns: false };
        if count > 1 || self == Rules::Unpacked { self.repeated(vector, count) } else { vector }
    }

    /// For `count` values that each start a register.
    fn repeated(self, each: Extent, count: u32) -> Extent {
        let last = if self == Rules::ConstantBuffer { each.bytes } else { each.stride() };
        Extent { bytes: each.stride() * u64::from(count.saturating_sub(1)) + last, alignment: REGISTER, ..each }
    }
}

/// Places values one after another.
#[derive(Clone, Copy)]
pub(crate) struct Cursor {
    pub offset: u64,
    rules: Rules,
    /// Absent before the first value.
    follows_minimum_precision: Option<bool>,
}

pub(crate) struct Placement {
    pub offset: u64,
    pub array_stride: u64,
    pub matrix_stride: u64,
}

impl Cursor {
    pub fn new(rules: Rules, offset: u64) -> Cursor {
        Cursor { offset, rules, follows_minimum_precision: None }
    }

    pub fn std140() -> Cursor {
        Cursor::new(Rules::Std140, 0)
    }

    pub fn constant_buffer() -> Cursor {
        Cursor::new(Rules::ConstantBuffer, 0)
    }

    pub fn enter_struct(&mut self) {
        self.offset = self.offset.next_multiple_of(REGISTER);
    }

    pub fn leave_struct(&mut self) {
        if self.rules != Rules::ConstantBuffer {
            self.enter_struct();
        }
    }

    /// Moves past a value, and returns where it starts.
    pub fn advance(&mut self, extent: Extent) -> u64 {
        if extent.bytes == 0 {
            if extent.always_aligns {
                self.enter_struct();
            }
            return self.offset;
        }
        let aligned = self.offset.next_multiple_of(extent.alignment);
        let would_cross = aligned % REGISTER + extent.bytes > REGISTER;
        let changes_precision = self.follows_minimum_precision == Some(!extent.ends_in_minimum_precision);
        let start = if would_cross || changes_precision { aligned.next_multiple_of(REGISTER) } else { aligned };
        (self.offset, self.follows_minimum_precision) = (start + extent.bytes, Some(extent.ends_in_minimum_precision));
        start
    }

    /// Places a scalar, vector or matrix, or an array of them.
    pub fn place(&mut self, ty: Ty, length: Option<u32>, is_row_major: bool) -> Placement {
        let element = self.rules.numeric(ty, is_row_major);
        Placement {
            offset: self.advance(length.map_or(element, |length| self.rules.repeated(element, length))),
            array_stride: length.map_or(0, |_| element.stride()),
            matrix_stride: if ty.is_matrix() { REGISTER } else { 0 },
        }
    }
}

struct StructLayout {
    field_offsets: Vec<u64>,
    extent: Extent,
}

/// The layout of each struct of a module. Samplers and HLSL's objects take no room.
pub(crate) struct Layout {
    rules: Rules,
    language: Language,
    /// FXC starts a new register after a struct without fields.
    aligns_empty_structs: bool,
    structs: Vec<StructLayout>,
    /// The same inside a `row_major` member, which only std140 hands down to a struct's matrices.
    row_major_structs: Vec<StructLayout>,
}

impl Layout {
    pub fn new(types: &Types, rules: Rules) -> Layout {
        Layout::of_language(types, rules, Language::Glsl, false)
    }

    pub fn of_language(types: &Types, rules: Rules, language: Language, aligns_empty_structs: bool) -> Layout {
        let mut layout =
            Layout { rules, language, aligns_empty_structs, structs: Vec::new(), row_major_structs: Vec::new() };
        for (ty, _) in types.structs() {
            layout.structs.push(layout.lay_out(types, ty, false));
            if rules == Rules::Std140 {
                layout.row_major_structs.push(layout.lay_out(types, ty, true));
            }
        }
        layout
    }

    fn lay_out(&self, types: &Types, ty: Ty, is_row_major: bool) -> StructLayout {
        let mut cursor = Cursor::new(self.rules, 0);
        let is_stored_by_row = |field: &Field| match self.language {
            Language::Glsl => self.rules == Rules::Std140 && (is_row_major || field.is_row_major),
            // HLSL's rows are the tree's columns.
            Language::Hlsl => !field.is_row_major,
        };
        let mut offset = 0;
        let field_offsets = types.fields(ty).iter().map(|field| {
            if !field.shares_storage {
                offset = cursor.advance(self.extent(types, field.ty, is_stored_by_row(field)));
            }
            offset
        });
        let field_offsets = field_offsets.collect();
        cursor.leave_struct();
        let ends_in_minimum_precision = cursor.follows_minimum_precision == Some(true);
        StructLayout {
            field_offsets,
            extent: Extent {
                bytes: cursor.offset,
                alignment: REGISTER,
                ends_in_minimum_precision,
                always_aligns: self.aligns_empty_structs && !ty.is_opaque(),
            },
        }
    }

    fn of_struct(&self, ty: Ty, is_row_major: bool) -> &StructLayout {
        let is_handed_down = is_row_major && self.rules == Rules::Std140;
        if is_handed_down { &self.row_major_structs[ty.index()] } else { &self.structs[ty.index()] }
    }

    pub fn extent(&self, types: &Types, ty: Ty, is_row_major: bool) -> Extent {
        match types.as_array(ty) {
            Some((element, length)) => self.rules.repeated(self.extent(types, element, is_row_major), length),
            None => self.element_extent(ty, is_row_major),
        }
    }

    fn element_extent(&self, element: Ty, is_row_major: bool) -> Extent {
        match element {
            _ if element.is_struct() => self.of_struct(element, is_row_major).extent,
            _ if element.is_numeric() => self.rules.numeric(element, is_row_major),
            _ => Extent::NOTHING,
        }
    }

    /// The distance between two elements of an array of `element`, which is no array itself.
    pub fn stride(&self, element: Ty, is_row_major: bool) -> u64 {
        self.element_extent(element, is_row_major).stride()
    }

    /// The size of a value, in bytes and rounded up to whole registers.
    pub fn size(&self, types: &Types, ty: Ty, is_row_major: bool) -> u64 {
        self.extent(types, ty, is_row_major).stride()
    }

    pub fn field_offset(&self, ty: Ty, position: u32, is_row_major: bool) -> u64 {
        self.of_struct(ty, is_row_major).field_offsets[position as usize]
    }
}
