//! The words in front of a type: where each may stand, and which exclude each other.

use super::Specifiers;
use crate::diagnostic::{Code, Diagnostic};
use crate::front::hlsl::Builder;
use crate::tree::{Direction, ScalarKind, Span};

/// Where a declaration stands.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Site {
    Global,
    Local,
    Parameter,
    Field,
    Function,
    Typedef,
    Buffer,
}

impl Site {
    pub fn noun(self) -> &'static str {
        match self {
            Site::Global => "a global variable",
            Site::Local => "a local variable",
            Site::Parameter => "a parameter",
            Site::Field => "a field",
            Site::Function => "a function",
            Site::Typedef => "a `typedef`",
            Site::Buffer => "a buffer",
        }
    }
}

macro_rules! modifiers {
    ($($sites:expr => $($constant:ident $word:literal)*;)*) => {
        #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
        enum Bit { $($($constant,)*)* }

        const WORDS: &[(&str, &[Site])] = { use Site::*; &[$($(($word, &$sites),)*)*] };

        bitflags::bitflags! {
            #[derive(Clone, Copy, Default, PartialEq, Eq)]
            pub(in crate::front::hlsl) struct Modifiers: u64 {
                $($(const $constant = 1 << Bit::$constant as u32;)*)*
            }
        }

        impl Modifiers {
            pub fn named(word: &str) -> Option<Modifiers> {
                match word {
                    $($($word => Some(Modifiers::$constant),)*)*
                    _ => None,
                }
            }
        }
    };
}

modifiers! {
    [Global, Local, Parameter, Field, Function, Typedef] =>
        CONST "const" ROW_MAJOR "row_major" COLUMN_MAJOR "column_major" SNORM "snorm" UNORM "unorm"
        PRECISE "precise" VOLATILE "volatile" GLOBALLY_COHERENT "globallycoherent";
    [Global, Local, Function] => STATIC "static";
    [Global, Function] => EXTERN "extern";
    [Global] => SHARED "shared" GROUPSHARED "groupshared";
    [Global, Parameter] => UNIFORM "uniform";
    [Function] => INLINE "inline" EXPORT "export";
    [Typedef] => TYPEDEF "typedef";
    [Global, Parameter, Field, Function] =>
        LINEAR "linear" NO_INTERPOLATION "nointerpolation" NO_PERSPECTIVE "noperspective"
        CENTER "center" CENTROID "centroid" SAMPLE "sample";
    [Parameter] =>
        IN "in" OUT "out" INOUT "inout"
        POINT "point" LINE "line" TRIANGLE "triangle" LINE_ADJACENT "lineadj" TRIANGLE_ADJACENT "triangleadj"
        VERTICES "vertices" INDICES "indices" PRIMITIVES "primitives" PAYLOAD "payload";
}

impl Modifiers {
    /// Those that belong to a type, and so may stand in a cast or between angle brackets.
    pub const OF_TYPES: Modifiers = Modifiers::CONST.through(Modifiers::GLOBALLY_COHERENT);
    pub const INTERPOLATIONS: Modifiers = Modifiers::LINEAR.through(Modifiers::SAMPLE);
    pub const GEOMETRY_INPUTS: Modifiers = Modifiers::POINT.through(Modifiers::TRIANGLE_ADJACENT);
    pub const MESH_PARTS: Modifiers = Modifiers::VERTICES.through(Modifiers::PAYLOAD);
    const DIRECTIONS: Modifiers = Modifiers::IN.through(Modifiers::INOUT);

    /// This one, `last`, and those between them in the table.
    const fn through(self, last: Modifiers) -> Modifiers {
        Modifiers::from_bits_retain(2 * last.bits() - self.bits())
    }

    /// Whether it has any of `other`.
    pub fn has(self, other: Modifiers) -> bool {
        self.intersects(other)
    }

    pub fn words(self) -> impl Iterator<Item = &'static str> {
        WORDS.iter().map(|&(word, _)| word).filter(move |word| Modifiers::named(word).is_some_and(|it| self.has(it)))
    }

    /// `in` and `out` together are `inout`.
    pub fn direction(self) -> Direction {
        let is_written = self.has(Modifiers::OUT | Modifiers::INOUT);
        match self & Modifiers::DIRECTIONS {
            Modifiers::OUT => Direction::Out,
            _ if is_written => Direction::InOut,
            _ if self.has(Modifiers::CONST) => Direction::ConstIn,
            _ => Direction::In,
        }
    }

    /// Whether two different modifiers cannot stand together.
    fn excludes(self, other: Modifiers) -> bool {
        use Modifiers as M;
        const EXCLUSIVE: [(M, M); 9] = [
            (M::ROW_MAJOR, M::COLUMN_MAJOR),
            (M::SNORM, M::UNORM),
            (M::STATIC.union(M::GROUPSHARED), M::EXTERN.union(M::UNIFORM)),
            (M::STATIC, M::EXPORT),
            (M::NO_INTERPOLATION, M::INTERPOLATIONS),
            (M::CONST.union(M::UNIFORM), M::OUT.union(M::INOUT)),
            (M::INOUT, M::DIRECTIONS),
            (M::GEOMETRY_INPUTS, M::GEOMETRY_INPUTS),
            (M::MESH_PARTS, M::MESH_PARTS),
        ];
        EXCLUSIVE.iter().any(|&(a, b)| self.has(a) && other.has(b) || self.has(b) && other.has(a))
    }
}

impl Builder<'_, '_> {
    fn modifier_tokens(specifiers: &Specifiers) -> impl Iterator<Item = u32> + use<> {
        (specifiers.span.start..specifiers.type_span.start).chain(specifiers.type_span.end..specifiers.span.end)
    }

    pub(super) fn read_modifiers(&mut self, specifiers: &Specifiers) -> Modifiers {
        let mut seen: Vec<(Modifiers, u32)> = Vec::new();
        for at in Self::modifier_tokens(specifiers) {
            let (word, span) = (self.text(at), Span::token(at));
            let modifier = Modifiers::named(word).unwrap_or_default();
            let Some(&(earlier, first)) = seen.iter().find(|&&(it, _)| it == modifier || it.excludes(modifier)) else {
                seen.push((modifier, at));
                continue;
            };
            let is_direction = modifier.has(Modifiers::DIRECTIONS) && earlier.has(Modifiers::DIRECTIONS);
            let message = match self.text(first) {
                _ if earlier == modifier => format!("`{word}` is given twice"),
                other if is_direction => format!("`{word}` repeats what `{other}` says"),
                other => format!("`{word}` cannot go with `{other}`"),
            };
            let make = if earlier == modifier && !is_direction { Diagnostic::warning } else { Diagnostic::error };
            self.sink.report(make(Code::BadQualifier, span, message).label(Span::token(first), "given here"));
        }
        seen.iter().fold(Modifiers::empty(), |all, &(modifier, _)| all | modifier)
    }

    pub(super) fn check_modifiers(&mut self, specifiers: &Specifiers, site: Site) {
        let base = self.module.types.innermost(specifiers.ty);
        for at in Self::modifier_tokens(specifiers) {
            let word = self.text(at);
            let message = match word {
                "const" if site == Site::Field => "a field cannot be `const` unless it is `static`".to_owned(),
                _ if WORDS.iter().any(|(it, sites)| *it == word && !sites.contains(&site)) => {
                    format!("{} cannot be `{word}`", site.noun())
                }
                "row_major" | "column_major" if !base.is_matrix() && !base.is_error() => {
                    format!("only a matrix can be `{word}`, and this is {}", self.quoted(base))
                }
                "snorm" | "unorm" if base.scalar_kind().is_some_and(|kind| kind.carrier() != ScalarKind::Float) => {
                    format!("only floats can be `{word}`, and this is {}", self.quoted(base))
                }
                _ => continue,
            };
            self.sink.error(Code::BadQualifier, Span::token(at), message);
        }
    }
}
