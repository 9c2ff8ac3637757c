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

bitflags::bitflags! {
    /// What an object can do. The table of methods goes by these.
    #[derive(Clone, Copy)]
    pub struct Traits: u32 {
        const SAMPLED = 1;
        const GATHERED = 1 << 1;
        const MULTISAMPLED = 1 << 2;
        const LAYERED = 1 << 3;
        const CUBE = 1 << 4;
        const VOLUME = 1 << 5;
        const INDEXED = 1 << 6;
        const WRITABLE = 1 << 7;
        const SIZED = 1 << 8;
        const BYTES = 1 << 9;
        const COUNTED = 1 << 10;
        const APPENDED = 1 << 11;
        const CONSUMED = 1 << 12;
        const STREAM = 1 << 13;
        const PATCH = 1 << 14;
        const CONSTANTS = 1 << 15;
        const FEEDBACK = 1 << 16;
        const RAY_QUERY = 1 << 17;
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
    let (mut traits, mut at) = (if sizes > 0 { Traits::SIZED } else { Traits::empty() }, 0);
    while at < list.len() {
        traits = traits.union(list[at]);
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
        row("ConstantBuffer", Struct, b, 0, 0, &[T::CONSTANTS]).since(5, 1),
        row("TextureBuffer", Struct, t, 0, 0, &[T::CONSTANTS]).since(5, 1),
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
        self.traits.contains(traits)
    }

    pub fn has_any(&self, traits: Traits) -> bool {
        self.traits.intersects(traits)
    }
}

/// The struct in a `ConstantBuffer` or `TextureBuffer`.
pub fn buffer_contents(types: &Types, ty: Ty) -> Option<Ty> {
    Template::of(types, ty).filter(|template| template.has(Traits::CONSTANTS)).and(types.as_object(ty)?.element)
}
