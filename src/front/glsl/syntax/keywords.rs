//! ESSL 1.00 §3.7 and ESSL 3.00 §3.8.

use crate::config::Version;
use crate::front::kinds;
use crate::tree::{Interpolation, Precision, Sampler, Sampling, Scalar, ScalarKind, Shape, Ty};

#[derive(Clone, Copy, PartialEq)]
pub enum Word {
    Name,
    Type(Ty),
    Bool(bool),
    Qualifier(Qualifier),
    /// Any other keyword, by its kind byte.
    Keyword(u8),
    /// The name of the plugin's built-in at this position.
    Plugin(u32),
    /// A number that has been read before, without a complaint.
    Number(Scalar),
    Reserved,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Qualifier {
    Invariant,
    Interpolation(Interpolation),
    Sampling(Sampling),
    Const,
    Storage(StorageWord),
    Precision(Precision),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum StorageWord {
    In,
    Out,
    InOut,
    Uniform,
    Attribute,
    Varying,
}

impl Word {
    pub fn kind(self) -> u8 {
        match self {
            Word::Name | Word::Plugin(_) => kinds::NAME,
            Word::Type(_) => kinds::TYPE,
            Word::Bool(_) => kinds::BOOL,
            Word::Number(_) => kinds::NUMBER,
            Word::Qualifier(Qualifier::Precision(_)) => kinds::PRECISE,
            Word::Qualifier(_) => kinds::QUALIFIER,
            Word::Keyword(kind) => kind,
            Word::Reserved => kinds::INVALID,
        }
    }
}

/// What `text` is in `version`.
pub fn word(text: &str, version: Version) -> Word {
    use ScalarKind::{Bool, Float, Int, Uint};
    // Most numbers and macros end here, and so do the long names, on which the `match` would be mispredicted.
    if text.len() > "sampler2DArrayShadow".len() || !text.as_bytes().first().is_some_and(u8::is_ascii_lowercase) {
        return Word::Name;
    }
    let is_300 = version == Version::Es300;
    let new = |word: Word| if is_300 { word } else { Word::Name };
    let once_reserved = |word: Word| if is_300 { word } else { Word::Reserved };
    let dropped = |word: Word| if is_300 { Word::Reserved } else { word };
    let storage = |storage| Word::Qualifier(Qualifier::Storage(storage));
    let precision = |precision| Word::Qualifier(Qualifier::Precision(precision));
    let interpolation = |mode| Word::Qualifier(Qualifier::Interpolation(mode));
    let digit = |from_end: usize| u32::from(text.as_bytes()[text.len() - from_end] - b'0');
    let sampler = |texel, shape, is_shadow| Word::Type(Ty::sampler(Sampler { texel, shape, is_shadow }));
    let integer_sampler = |shape| new(sampler(if text.starts_with('i') { Int } else { Uint }, shape, false));
    match text {
        "void" => Word::Type(Ty::VOID),
        "float" => Word::Type(Ty::FLOAT),
        "int" => Word::Type(Ty::INT),
        "bool" => Word::Type(Ty::BOOL),
        "uint" => new(Word::Type(Ty::UINT)),
        "vec2" | "vec3" | "vec4" => Word::Type(Ty::vector(Float, digit(1))),
        "ivec2" | "ivec3" | "ivec4" => Word::Type(Ty::vector(Int, digit(1))),
        "bvec2" | "bvec3" | "bvec4" => Word::Type(Ty::vector(Bool, digit(1))),
        "uvec2" | "uvec3" | "uvec4" => new(Word::Type(Ty::vector(Uint, digit(1)))),
        "mat2" | "mat3" | "mat4" => Word::Type(Ty::matrix(digit(1), digit(1))),
        "mat2x2" | "mat2x3" | "mat2x4" | "mat3x2" | "mat3x3" | "mat3x4" | "mat4x2" | "mat4x3" | "mat4x4" => {
            new(Word::Type(Ty::matrix(digit(3), digit(1))))
        }
        "sampler2D" => sampler(Float, Shape::Flat, false),
        "samplerCube" => sampler(Float, Shape::Cube, false),
        "sampler3D" => once_reserved(sampler(Float, Shape::Volume, false)),
        "sampler2DShadow" => once_reserved(sampler(Float, Shape::Flat, true)),
        "sampler2DArray" => new(sampler(Float, Shape::Layers, false)),
        "samplerCubeShadow" => new(sampler(Float, Shape::Cube, true)),
        "sampler2DArrayShadow" => new(sampler(Float, Shape::Layers, true)),
        "isampler2D" | "usampler2D" => integer_sampler(Shape::Flat),
        "isampler3D" | "usampler3D" => integer_sampler(Shape::Volume),
        "isamplerCube" | "usamplerCube" => integer_sampler(Shape::Cube),
        "isampler2DArray" | "usampler2DArray" => integer_sampler(Shape::Layers),
        "true" => Word::Bool(true),
        "false" => Word::Bool(false),

        "const" => Word::Qualifier(Qualifier::Const),
        "invariant" => Word::Qualifier(Qualifier::Invariant),
        "in" => storage(StorageWord::In),
        "out" => storage(StorageWord::Out),
        "inout" => storage(StorageWord::InOut),
        "uniform" => storage(StorageWord::Uniform),
        "attribute" => dropped(storage(StorageWord::Attribute)),
        "varying" => dropped(storage(StorageWord::Varying)),
        "lowp" => precision(Precision::Low),
        "mediump" => precision(Precision::Medium),
        "highp" => precision(Precision::High),
        "flat" => once_reserved(interpolation(Interpolation::Flat)),
        "smooth" => new(interpolation(Interpolation::Smooth)),
        "centroid" => new(Word::Qualifier(Qualifier::Sampling(Sampling::Centroid))),
        // These two are reserved until an extension defines them, so they are never names.
        "noperspective" => new(interpolation(Interpolation::NoPerspective)),
        "sample" => new(Word::Qualifier(Qualifier::Sampling(Sampling::Sample))),

        "if" => Word::Keyword(kinds::IF),
        "else" => Word::Keyword(kinds::ELSE),
        "for" => Word::Keyword(kinds::FOR),
        "while" => Word::Keyword(kinds::WHILE),
        "do" => Word::Keyword(kinds::DO),
        "return" => Word::Keyword(kinds::RETURN),
        "break" | "continue" | "discard" => Word::Keyword(kinds::JUMP),
        "struct" => Word::Keyword(kinds::STRUCT),
        "precision" => Word::Keyword(kinds::PRECISION),
        "switch" => once_reserved(Word::Keyword(kinds::SWITCH)),
        "default" => once_reserved(Word::Keyword(kinds::DEFAULT)),
        "case" => new(Word::Keyword(kinds::CASE)),
        "layout" => new(Word::Keyword(kinds::LAYOUT)),

        "packed" if !is_300 => Word::Reserved,
        _ if is_always_reserved(text) || is_300 && is_reserved_in_300(text) => Word::Reserved,
        _ => Word::Name,
    }
}

#[rustfmt::skip]
fn is_always_reserved(text: &str) -> bool {
    matches!(text,
        "asm" | "cast" | "class" | "double" | "dvec2" | "dvec3" | "dvec4" | "enum" | "extern" | "external" | "fixed"
        | "fvec2" | "fvec3" | "fvec4" | "goto" | "half" | "hvec2" | "hvec3" | "hvec4" | "inline" | "input"
        | "interface" | "long" | "namespace" | "noinline" | "output" | "public" | "sampler1D" | "sampler1DShadow"
        | "sampler2DRect" | "sampler2DRectShadow" | "sampler3DRect" | "short" | "sizeof" | "static" | "superp"
        | "template" | "this" | "typedef" | "union" | "unsigned" | "using" | "volatile")
}

#[rustfmt::skip]
fn is_reserved_in_300(text: &str) -> bool {
    let of_any_texel = |text: &str| matches!(text,
        "image1D" | "image2D" | "image3D" | "imageCube" | "image1DArray" | "image2DArray" | "imageBuffer"
        | "sampler1D" | "sampler1DArray" | "sampler2DRect" | "samplerBuffer" | "sampler2DMS" | "sampler2DMSArray");
    of_any_texel(text) || text.strip_prefix(['i', 'u']).is_some_and(of_any_texel) || matches!(text,
        "active" | "atomic_uint" | "coherent" | "common" | "filter" | "image1DArrayShadow" | "image1DShadow"
        | "image2DArrayShadow" | "image2DShadow" | "partition" | "patch" | "readonly" | "resource" | "restrict"
        | "sampler1DArrayShadow" | "subroutine" | "writeonly")
}
