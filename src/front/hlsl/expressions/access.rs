//! Variables, and selecting from a value: fields, swizzles and indices.

use crate::diagnostic::{Code, Diagnostic, closest};
use crate::front::hlsl::builtins::{self, HEAP_RESOURCE, HEAP_SAMPLER, SLICES, Template, Traits};
use crate::front::hlsl::{Builder, invalid};
use crate::tree::{Kind, Node, ScalarKind, Span, Swizzle, Ty, VariableId};

/// The rows and columns that `_m00_m12` or `_11_23` chooses.
pub(super) fn matrix_cells(letters: &str) -> Option<Vec<(u32, u32)>> {
    let is_zero_based = letters.starts_with("_m");
    let cell = |text: &str| match (text.as_bytes(), is_zero_based) {
        (&[b'm', row @ b'0'..=b'3', column @ b'0'..=b'3'], true) => Some(((row - b'0').into(), (column - b'0').into())),
        (&[row @ b'1'..=b'4', column @ b'1'..=b'4'], false) => Some(((row - b'1').into(), (column - b'1').into())),
        _ => None,
    };
    letters.strip_prefix('_')?.split('_').map(cell).collect::<Option<Vec<_>>>().filter(|cells| cells.len() <= 4)
}

impl<'a> Builder<'a, '_> {
    pub(super) fn variable_use(&mut self, id: VariableId, span: Span) -> Node<'a> {
        self.module[id].is_statically_used = true;
        self.module.variable(id).at(span)
    }

    /// The struct in a `ConstantBuffer` or `TextureBuffer`.
    pub(in crate::front::hlsl) fn buffer_contents(&self, ty: Ty) -> Option<Ty> {
        builtins::buffer_contents(&self.module.types, ty)
    }

    pub(super) fn field(&self, base: Node<'a>, position: u32) -> Node<'a> {
        let ty = self.module.types.fields(base.ty())[position as usize].ty;
        Node::new(Kind::Field(position, self.module.arena.node(base)), ty)
    }

    /// `base.name`, where the name is at token `at`.
    pub(super) fn member(&mut self, base: Node<'a>, at: u32) -> Node<'a> {
        let base = self.buffer_contents(base.ty()).map_or(base, |contents| self.converted(base, contents));
        let (ty, text, span) = (base.ty(), self.text(at), base.span().to(Span::token(at)));
        let has =
            |traits| Template::of(&self.module.types, ty).is_some_and(|it| it.has(traits) && !it.has(Traits::CUBE));
        let node = match self.module.types.find_field(ty, self.name(at)) {
            _ if ty.is_error() => invalid(span),
            Some(position) => self.field(base, position),
            None if ty.is_matrix() => self.matrix_swizzle(base, at),
            None if ty.is_numeric() => self.swizzle(base, text, Span::token(at)),
            None if text == "mips" && has(Traits::SAMPLED) || text == "sample" && has(Traits::MULTISAMPLED) => {
                let slices = self.object_type(SLICES, Some(ty));
                Node::new(Kind::Intrinsic(self.name(at), self.module.arena.nodes(&[base])), slices)
            }
            None if text == "Length" && self.options.profile.is_legacy() && (ty.is_array() || has(Traits::PATCH)) => {
                let count = self.module.types.as_object(ty).and_then(|patch| patch.count);
                self.module.int(count.unwrap_or(self.module.types.length(ty)) as i32)
            }
            None => {
                let fields = self.module.types.fields(ty).iter().map(|field| self.module.text(field.name));
                let help = closest(text, fields).map(|known| format!("did you mean `{known}`?"));
                let error = Diagnostic::error(
                    Code::NoSuchField,
                    Span::token(at),
                    format!("{} has no field called `{text}`", self.quoted(ty)),
                );
                self.sink.report(error.maybe_help(help));
                invalid(span)
            }
        };
        node.at(span)
    }

    /// Components of a vector or scalar.
    pub(super) fn swizzle(&mut self, base: Node<'a>, letters: &str, at: Span) -> Node<'a> {
        let from =
            |set: &str| letters.chars().map(|letter| set.find(letter).map(|it| it as u8)).collect::<Option<Vec<u8>>>();
        let fault = match from("xyzw").or_else(|| from("rgba")) {
            None => "a swizzle takes its letters all from `xyzw`, or all from `rgba`".to_owned(),
            Some(chosen) if chosen.len() > 4 => "a swizzle has at most four letters".to_owned(),
            Some(chosen) => match chosen.iter().position(|&it| u32::from(it) >= base.ty().rows()) {
                Some(beyond) => format!("it is too short for `{}`", &letters[beyond..=beyond]),
                None => return self.module.swizzle(base, Swizzle::new(chosen)),
            },
        };
        self.refuse(Code::BadSwizzle, at, format!("{} has no `.{letters}`: {fault}", self.quoted(base.ty())))
    }

    /// Its node is an intrinsic that the swizzle names.
    fn matrix_swizzle(&mut self, base: Node<'a>, at: u32) -> Node<'a> {
        let (ty, letters) = (base.ty(), self.text(at));
        let fault = match matrix_cells(letters) {
            None => "a matrix takes up to four of `_m00` to `_m33`, or of `_11` to `_44`",
            Some(cells) if cells.iter().any(|&(row, column)| row >= ty.columns() || column >= ty.rows()) => {
                "it is too small"
            }
            Some(cells) => {
                return Node::new(
                    Kind::Intrinsic(self.name(at), self.module.arena.nodes(&[base])),
                    ty.with_size(cells.len() as u32),
                );
            }
        };
        self.refuse(Code::BadSwizzle, Span::token(at), format!("{} has no `.{letters}`: {fault}", self.quoted(ty)))
    }

    /// `base[index]`.
    pub(super) fn indexed(&mut self, base: Node<'a>, index: Node<'a>, span: Span) -> Node<'a> {
        if base.ty().is_error() || index.ty().is_error() {
            return invalid(span);
        }
        if let Some(call) = self.operator_call("[]", base, &[index], base.span().end, span) {
            return call;
        }
        let Some((element, length, width)) = self.indexing(base.ty()) else {
            return self.refuse(Code::BadIndex, base.span(), format!("{} cannot be indexed", self.quoted(base.ty())));
        };
        if index.ty().is_numeric() && index.ty().components() != width {
            let wanted = if width == 1 { "a scalar".to_owned() } else { format!("a `uint{width}`") };
            let message =
                format!("the index of {} must be {wanted}, not {}", self.quoted(base.ty()), self.quoted(index.ty()));
            return self.refuse(Code::BadIndex, index.span(), message);
        }
        let kind = index.ty().scalar_kind().filter(|kind| kind.is_integer()).unwrap_or(ScalarKind::Uint);
        let index = self.coerce(index, Ty::vector(kind, width));
        match index.as_scalar().map(|position| position.to_i64()) {
            Some(position) if length > 0 && !(0..length.into()).contains(&position) => {
                let message = format!(
                    "the index {position} is outside {}, whose indices are 0 to {}",
                    self.quoted(base.ty()),
                    length - 1
                );
                self.refuse(Code::BadIndex, index.span(), message).at(span)
            }
            Some(_) if !base.ty().is_object() && matches!(base.kind(), Kind::Constant(_) | Kind::Variable(_)) => {
                self.module.index(base, index).at(span)
            }
            _ => Node::new(Kind::Index(self.module.arena.array([base, index])), element).at(span),
        }
    }

    /// What indexing gives, how many there are (0 if that is not known), and the components of an index.
    fn indexing(&mut self, ty: Ty) -> Option<(Ty, u32, u32)> {
        let Some(object) = self.module.types.as_object(ty) else {
            return self.module.types.indexed(ty).map(|(element, length)| (element, length, 1));
        };
        match (object.template, Template::named(object.template)) {
            ("ResourceDescriptorHeap", _) => Some((self.object_type(HEAP_RESOURCE, None), 0, 1)),
            ("SamplerDescriptorHeap", _) => Some((self.object_type(HEAP_SAMPLER, None), 0, 1)),
            (SLICES, _) => Some((object.element?, 0, 1)),
            (_, Some(template)) if template.has(Traits::PATCH) => Some((object.element?, object.count?, 1)),
            (_, Some(template)) if template.has(Traits::INDEXED) => Some((object.element?, 0, template.coordinates)),
            _ => None,
        }
    }
}
