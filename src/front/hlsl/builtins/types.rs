//! The names of numeric types, and making a type of a template and its arguments.

use super::templates::{TEMPLATES, Takes, Template, Traits};
use crate::diagnostic::{Code, Diagnostic};
use crate::front::hlsl::ShaderModel;
use crate::front::hlsl::{Builder, needs_model};
use crate::tree::{Kind, Node, Object, ScalarKind, Span, Ty};

/// Scalar types that are another's under a second name.
const ALIASES: [(&str, ScalarKind); 10] = [
    ("dword", ScalarKind::Uint),
    ("unsigned", ScalarKind::Uint),
    ("int32_t", ScalarKind::Int),
    ("uint32_t", ScalarKind::Uint),
    ("float32_t", ScalarKind::Float),
    ("float64_t", ScalarKind::Double),
    ("min10float", ScalarKind::Min16Float),
    ("min12int", ScalarKind::Min16Int),
    ("int8_t4_packed", ScalarKind::Uint),
    ("uint8_t4_packed", ScalarKind::Uint),
];

/// `float`, `float3` or `float3x4`, for any scalar type.
pub(super) fn numeric_type(text: &str) -> Option<Ty> {
    let mut scalars = ScalarKind::ALL.iter().map(|&kind| (kind.name(), kind)).chain(ALIASES);
    scalars.find_map(|(name, kind)| match *text.strip_prefix(name)?.as_bytes() {
        [] => Some(Ty::scalar(kind)),
        [size @ b'1'..=b'4'] => Some(Ty::hlsl_vector(kind, (size - b'0').into())),
        [rows @ b'1'..=b'4', b'x', columns @ b'1'..=b'4'] => {
            Some(Ty::hlsl_matrix(kind, (rows - b'0').into(), (columns - b'0').into()))
        }
        _ => None,
    })
}

/// For suggestions.
pub fn type_names<'n>() -> impl Iterator<Item = &'n str> {
    let common = "void bool int uint float float2 float3 float4 int2 int3 int4 uint2 uint3 uint4 float3x3 float4x4";
    common.split(' ').chain(TEMPLATES.iter().map(|template| -> &'n str { template.name }))
}

impl<'a> Builder<'a, '_> {
    /// What a type of low precision is, given the host's choice about 16-bit types.
    pub(in crate::front::hlsl) fn sized_kind(&self, kind: ScalarKind) -> ScalarKind {
        match kind {
            _ if !self.options.has_16bit_types => kind,
            ScalarKind::Half | ScalarKind::Min16Float => ScalarKind::Float16,
            ScalarKind::Min16Int => ScalarKind::Int16,
            ScalarKind::Min16Uint => ScalarKind::Uint16,
            _ => kind,
        }
    }

    /// Reports the numeric type `text`, at token `at`, if the profile or the options lack it.
    pub(super) fn check_scalar_type(&mut self, text: &str, at: u32) {
        let Some(kind) = numeric_type(text).and_then(Ty::scalar_kind) else { return };
        let is_16bit = matches!(kind, ScalarKind::Float16 | ScalarKind::Int16 | ScalarKind::Uint16);
        if is_16bit && !self.options.has_16bit_types {
            let error =
                Diagnostic::error(Code::NeedsShaderModel, Span::token(at), format!("`{text}` needs 16-bit types"));
            self.sink.report(error.help("enable them with `-enable-16bit-types`, in shader model 6.2 or later"));
        } else if text.contains("_t") {
            self.require_model(ShaderModel(6, 0), at);
        }
    }

    pub(in crate::front::hlsl) fn object_type(&mut self, template: &'static str, element: Option<Ty>) -> Ty {
        self.module.types.object(Object { template, element, count: None })
    }

    /// `template<arguments…>`.
    pub(in crate::front::hlsl) fn instantiate(
        &mut self,
        template: &'static Template,
        arguments: &[Node<'a>],
        span: Span,
    ) -> Ty {
        if let Some(error) = needs_model(self.options.profile, template.since, span, template.name) {
            self.sink.report(error);
        }
        let is_type = |node: &Node<'a>| matches!(node.kind(), Kind::TypeArgument);
        let element = arguments.first().filter(|first| is_type(first)).map(Node::ty);
        let numbers = arguments[usize::from(element.is_some())..].iter();
        let numbers =
            numbers.map(|it| self.constant_integer(it, "this argument of a template").map(|number| number as u32));
        let Some(numbers) = numbers.collect::<Option<Vec<u32>>>() else { return Ty::ERROR };

        let is_data = |ty: Ty| !ty.is_opaque() && ty != Ty::VOID;
        let is_texel = |ty: Ty| is_data(ty) && !ty.is_array() && self.module.types.components(ty) <= 4;
        let scalar = element.map_or(Some(ScalarKind::Float), |ty| ty.scalar_kind().filter(|_| ty.is_scalar()));
        let size =
            |position: usize| Some(numbers.get(position).copied().unwrap_or(4)).filter(|size| (1..=4).contains(size));
        match (template.takes, scalar, size(0), size(1), numbers.len()) {
            (Takes::Vector, Some(kind), Some(size), _, 0..=1) => return Ty::hlsl_vector(kind, size),
            (Takes::Matrix, Some(kind), Some(rows), Some(columns), 0..=2) => {
                return Ty::hlsl_matrix(kind, rows, columns);
            }
            _ => {}
        }
        let (element, count) = match (template.takes, element, &numbers[..]) {
            (Takes::Nothing, None, []) => (None, None),
            (Takes::Texel, None, []) if !template.has(Traits::WRITABLE) => (Some(Ty::VEC4), None),
            (Takes::Texel | Takes::TexelAndSamples, Some(ty), []) if is_texel(ty) => (element, None),
            (Takes::TexelAndSamples, Some(ty), &[samples]) if is_texel(ty) => {
                (element, Some(samples).filter(|&it| it > 0))
            }
            (Takes::Data, Some(ty), []) if is_data(ty) => (element, None),
            (Takes::Struct, Some(ty), []) if is_data(ty) && ty.is_struct() => (element, None),
            (Takes::DataAndCount, Some(ty), &[count @ 1..=32]) if is_data(ty) => (element, Some(count)),
            (Takes::Flags, None, &[flags] | &[flags, _]) => (None, Some(flags)),
            _ => {
                let message = format!("`{}` takes {}", template.name, wanted(template.takes));
                self.report_substitution(Diagnostic::error(Code::BadType, span, message));
                return Ty::ERROR;
            }
        };
        self.module.types.object(Object { template: template.name, element, count })
    }
}

fn wanted(takes: Takes) -> &'static str {
    match takes {
        Takes::Nothing => "nothing in angle brackets",
        Takes::Texel => "a type of at most four components, as in `<float4>`",
        Takes::TexelAndSamples => "a type of at most four components, and perhaps a number of samples",
        Takes::Data => "one type without objects in it, in angle brackets",
        Takes::Struct => "one struct without objects in it, in angle brackets",
        Takes::DataAndCount => "a type, and 1 to 32 control points, as in `<Corner, 3>`",
        Takes::Flags => "constant flags, in angle brackets",
        Takes::Vector => "a scalar type and a size of 1 to 4, as in `<float, 3>`",
        Takes::Matrix => "a scalar type and two sizes of 1 to 4, as in `<float, 3, 4>`",
    }
}
