//! The object types, and `vector` and `matrix`: what goes between their angle brackets, and what each can do.

use std::sync::LazyLock;

use foldhash::HashMap;

use crate::front::hlsl::{RegisterClass, ShaderModel};
use crate::tree::{Ty, Types};

// Objects that an author cannot name.
pub const HEAP_RESOURCE: &str = "resource from a heap";
pub const HEAP_SAMPLER: &str = "sampler from a heap";
/// What `.mips` and `.sample` give: indexing it gives the texture at one level or sample.
pub const SLICES: &str = "slices of";

/// What an object can do. The table of methods goes by these.
#[derive(Clone, Copy)]
pub struct Traits(u32);

macro_rules! traits {
    ($($name:ident = $bit:literal,)*) => { impl Traits { $(pub const $name: Traits = Traits(1 << $bit);)* } };
}

traits! {
    SAMPLED = 0, GATHERED = 1, MULTISAMPLED = 2, LAYERED = 3, CUBE = 4, VOLUME = 5, INDEXED = 6, WRITABLE = 7,
    SIZED = 8, BYTES = 9, COUNTED = 10, APPENDED = 11, CONSUMED = 12, STREAM = 13, PATCH = 14, CONSTANTS = 15,
    FEEDBACK = 16, RAY_QUERY = 17,
}

impl Traits {
    pub const NONE: Traits = Traits(0);

    pub const fn or(self, other: Traits) -> Traits {
        Traits(self.0 | other.0)
    }
}

/// What stands between the angle brackets.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Takes {
    Nothing,
    /// At most four components; for a read-only object, `float4` if left out.
    Texel,
    /// At most four components, and a number of samples that may be left out.
    TexelAndSamples,
    Data,
    Struct,
    DataAndCount,
    Flags,
    Vector,
    Matrix,
}

pub struct Template {
    pub name: &'static str,
    pub takes: Takes,
    pub class: Option<RegisterClass>,
    /// The components of a coordinate, the layer included.
    pub coordinates: u32,
    /// How many numbers `GetDimensions` gives.
    pub sizes: usize,
    traits: Traits,
    pub since: ShaderModel,
}

const fn row(
    name: &'static str,
    takes: Takes,
    class: Option<RegisterClass>,
    coordinates: u32,
    sizes: usize,
    list: &[Traits],
) -> Template {
    let (mut traits, mut at) = (if sizes > 0 { Traits::SIZED } else { Traits::NONE }, 0);
    while at < list.len() {
        traits = traits.or(list[at]);
        at += 1;
    }
    Template { name, takes, class, coordinates, sizes, traits, since: ShaderModel(4, 0) }
}

#[rustfmt::skip]
pub(super) const TEMPLATES: &[Template] = {
    use {Takes::*, Traits as T};
    let (b, t) = (Some(RegisterClass::ConstantBuffer), Some(RegisterClass::ShaderResource));
    let (u, s) = (Some(RegisterClass::UnorderedAccess), Some(RegisterClass::Sampler));
    &[
        row("Texture1D", Texel, t, 1, 1, &[T::SAMPLED, T::INDEXED]),
        row("Texture1DArray", Texel, t, 2, 2, &[T::SAMPLED, T::INDEXED, T::LAYERED]),
        row("Texture2D", Texel, t, 2, 2, &[T::SAMPLED, T::INDEXED, T::GATHERED]),
        row("Texture2DArray", Texel, t, 3, 3, &[T::SAMPLED, T::INDEXED, T::GATHERED, T::LAYERED]),
        row("Texture3D", Texel, t, 3, 3, &[T::SAMPLED, T::INDEXED, T::VOLUME]),
        row("TextureCube", Texel, t, 3, 2, &[T::SAMPLED, T::GATHERED, T::CUBE]),
        row("TextureCubeArray", Texel, t, 4, 3, &[T::SAMPLED, T::GATHERED, T::CUBE, T::LAYERED]),
        row("Texture2DMS", TexelAndSamples, t, 2, 3, &[T::MULTISAMPLED, T::INDEXED]),
        row("Texture2DMSArray", TexelAndSamples, t, 3, 4, &[T::MULTISAMPLED, T::INDEXED, T::LAYERED]),
        row("Buffer", Texel, t, 1, 1, &[T::INDEXED]),
        row("StructuredBuffer", Data, t, 1, 2, &[T::INDEXED]),
        row("ByteAddressBuffer", Nothing, t, 1, 1, &[T::BYTES]),

        row("RWTexture1D", Texel, u, 1, 1, &[T::INDEXED, T::WRITABLE]),
        row("RWTexture1DArray", Texel, u, 2, 2, &[T::INDEXED, T::WRITABLE]),
        row("RWTexture2D", Texel, u, 2, 2, &[T::INDEXED, T::WRITABLE]),
        row("RWTexture2DArray", Texel, u, 3, 3, &[T::INDEXED, T::WRITABLE]),
        row("RWTexture3D", Texel, u, 3, 3, &[T::INDEXED, T::WRITABLE]),
        row("RWTexture2DMS", TexelAndSamples, u, 2, 3, &[T::MULTISAMPLED, T::INDEXED, T::WRITABLE]).since(6, 7),
        row("RWTexture2DMSArray", TexelAndSamples, u, 3, 4, &[T::MULTISAMPLED, T::INDEXED, T::WRITABLE, T::LAYERED])
            .since(6, 7),
        row("RWBuffer", Texel, u, 1, 1, &[T::INDEXED, T::WRITABLE]),
        row("RWStructuredBuffer", Data, u, 1, 2, &[T::INDEXED, T::WRITABLE, T::COUNTED]),
        row("RWByteAddressBuffer", Nothing, u, 1, 1, &[T::BYTES, T::WRITABLE]),
        row("AppendStructuredBuffer", Data, u, 1, 2, &[T::APPENDED]),
        row("ConsumeStructuredBuffer", Data, u, 1, 2, &[T::CONSUMED]),

        row("RasterizerOrderedTexture1D", Texel, u, 1, 1, &[T::INDEXED, T::WRITABLE]),
        row("RasterizerOrderedTexture1DArray", Texel, u, 2, 2, &[T::INDEXED, T::WRITABLE]),
        row("RasterizerOrderedTexture2D", Texel, u, 2, 2, &[T::INDEXED, T::WRITABLE]),
        row("RasterizerOrderedTexture2DArray", Texel, u, 3, 3, &[T::INDEXED, T::WRITABLE]),
        row("RasterizerOrderedTexture3D", Texel, u, 3, 3, &[T::INDEXED, T::WRITABLE]),
        row("RasterizerOrderedBuffer", Texel, u, 1, 1, &[T::INDEXED, T::WRITABLE]),
        row("RasterizerOrderedStructuredBuffer", Data, u, 1, 2, &[T::INDEXED, T::WRITABLE, T::COUNTED]),
        row("RasterizerOrderedByteAddressBuffer", Nothing, u, 1, 1, &[T::BYTES, T::WRITABLE]),
        row("FeedbackTexture2D", Flags, u, 2, 2, &[T::FEEDBACK]).since(6, 5),
        row("FeedbackTexture2DArray", Flags, u, 3, 3, &[T::FEEDBACK, T::LAYERED]).since(6, 5),

        row("SamplerState", Nothing, s, 0, 0, &[]),
        row("SamplerComparisonState", Nothing, s, 0, 0, &[]),
        row("ConstantBuffer", Struct, b, 0, 0, &[T::CONSTANTS]),
        row("TextureBuffer", Struct, t, 0, 0, &[T::CONSTANTS]),
        row("RaytracingAccelerationStructure", Nothing, t, 0, 0, &[]).since(6, 3),
        row("RayQuery", Flags, None, 0, 0, &[T::RAY_QUERY]).since(6, 5),

        row("InputPatch", DataAndCount, None, 0, 0, &[T::PATCH]),
        row("OutputPatch", DataAndCount, None, 0, 0, &[T::PATCH]),
        row("PointStream", Data, None, 0, 0, &[T::STREAM, T::APPENDED]),
        row("LineStream", Data, None, 0, 0, &[T::STREAM, T::APPENDED]),
        row("TriangleStream", Data, None, 0, 0, &[T::STREAM, T::APPENDED]),

        row("string", Nothing, None, 0, 0, &[]),
        row("vector", Vector, None, 0, 0, &[]),
        row("matrix", Matrix, None, 0, 0, &[]),
    ]
};

impl Template {
    const fn since(self, major: u8, minor: u8) -> Template {
        Template { since: ShaderModel(major, minor), ..self }
    }

    pub fn named(name: &str) -> Option<&'static Template> {
        static BY_NAME: LazyLock<HashMap<&str, &Template>> =
            LazyLock::new(|| TEMPLATES.iter().map(|it| (it.name, it)).collect());
        BY_NAME.get(name).copied()
    }

    pub fn of(types: &Types, ty: Ty) -> Option<&'static Template> {
        Template::named(types.as_object(ty)?.template)
    }

    /// Whether it has all of `traits`.
    pub fn has(&self, traits: Traits) -> bool {
        self.traits.0 & traits.0 == traits.0
    }

    pub fn has_any(&self, traits: Traits) -> bool {
        self.traits.0 & traits.0 != 0
    }
}

/// The struct in a `ConstantBuffer` or `TextureBuffer`.
pub fn buffer_contents(types: &Types, ty: Ty) -> Option<Ty> {
    Template::of(types, ty).filter(|template| template.has(Traits::CONSTANTS)).and(types.as_object(ty)?.element)
}
