//! The notation of the tables of intrinsics and methods: `result(parameter, out parameter, optional?, repeated*)`.
//!
//! A numeric type is a component and a size. Open ones are the same throughout a call, and come from its arguments.
//!
//! | component | | size | |
//! |---|---|---|---|
//! | `float`, `uint`, … | itself | none, `3`, `3x4` | itself |
//! | `F` | open: any float | `N` | open: scalar, vector or matrix |
//! | `I` | open: any integer | `V` | open: scalar or vector |
//! | `T` | open: any number | `C`, `L` | the object's coordinates; those and a level |
//! | `A` | open: `bool` too | `G`, `O` | its gradient; its offset, which a cube lacks |
//! | `texel` | the object's | | |
//!
//! `element` is what the object holds, `sizes` its dimensions as `out uint`s, `struct` any struct, `data` any type
//! without objects, `resource` any object, and `Name<>` any instance of that template. A `!` in front marks a hidden
//! side effect.

use std::borrow::Cow;
use std::ops::RangeInclusive;

use super::{Template, Traits};
use crate::front::hlsl::ShaderModel;
use crate::tree::{Direction, ScalarKind};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Class {
    Float,
    Integer,
    Number,
    Any,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Component {
    Fixed(ScalarKind),
    Open(Class),
    Texel,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Size {
    Fixed(u32),
    Matrix(u32, u32),
    Any,
    Vector,
    Coordinates,
    WithLevel,
    Gradient,
    Offset,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pattern {
    Void,
    Numeric(Component, Size),
    Element,
    Sizes,
    Struct,
    Data,
    Resource,
    Named(&'static str),
    Object(&'static str),
    // Results whose shape is computed from the arguments'.
    Product,
    Transposed,
    Determinant,
}

#[derive(Clone, Copy)]
pub struct Slot {
    pub pattern: Pattern,
    pub direction: Direction,
    is_optional: bool,
}

pub struct Signature {
    pub result: Pattern,
    slots: Vec<Slot>,
    repeats_last: bool,
    pub has_effect: bool,
    pub since: ShaderModel,
}

impl Size {
    /// For a size that does not come from the arguments.
    pub fn components(self, template: Option<&Template>) -> u32 {
        match (self, template) {
            (Size::Fixed(size), _) => size,
            (Size::Coordinates, Some(it)) => it.coordinates,
            (Size::WithLevel, Some(it)) => it.coordinates + 1,
            (Size::Gradient | Size::Offset, Some(it)) => it.coordinates - u32::from(it.has(Traits::LAYERED)),
            _ => 1,
        }
    }
}

impl Pattern {
    fn parse(text: &'static str) -> Pattern {
        let open = [("F", Class::Float), ("I", Class::Integer), ("T", Class::Number), ("A", Class::Any)];
        let components = (ScalarKind::ALL.iter().map(|&kind| (kind.name(), Component::Fixed(kind))))
            .chain(open.map(|(letter, class)| (letter, Component::Open(class))))
            .chain([("texel", Component::Texel)]);
        let size = |suffix: &str| match *suffix.as_bytes() {
            [] => Some(Size::Fixed(1)),
            [size @ b'1'..=b'4'] => Some(Size::Fixed((size - b'0').into())),
            [rows, b'x', columns] => Some(Size::Matrix((rows - b'0').into(), (columns - b'0').into())),
            [b'N'] => Some(Size::Any),
            [b'V'] => Some(Size::Vector),
            [b'C'] => Some(Size::Coordinates),
            [b'L'] => Some(Size::WithLevel),
            [b'G'] => Some(Size::Gradient),
            [b'O'] => Some(Size::Offset),
            _ => None,
        };
        let mut numeric =
            components.filter_map(|(prefix, it)| Some(Pattern::Numeric(it, size(text.strip_prefix(prefix)?)?)));
        numeric.next().unwrap_or_else(|| match text {
            "void" => Pattern::Void,
            "element" => Pattern::Element,
            "sizes" => Pattern::Sizes,
            "struct" => Pattern::Struct,
            "resource" => Pattern::Resource,
            "data" => Pattern::Data,
            "product" => Pattern::Product,
            "transposed" => Pattern::Transposed,
            "determinant" => Pattern::Determinant,
            _ => text.strip_suffix("<>").map_or(Pattern::Named(text), Pattern::Object),
        })
    }

    fn describe(self, template: Option<&Template>, element: Option<&str>) -> String {
        let (component, size) = match self {
            Pattern::Numeric(component, size) => (component, size),
            Pattern::Named(name) | Pattern::Object(name) => return name.to_owned(),
            Pattern::Resource => return "resource".to_owned(),
            Pattern::Element => return element.unwrap_or("value").to_owned(),
            _ => return if self == Pattern::Struct { "struct" } else { "value" }.to_owned(),
        };
        let component = match component {
            Component::Fixed(kind) => kind.name(),
            Component::Open(Class::Float) => "float",
            Component::Open(Class::Integer) => "integer",
            _ => "number",
        };
        match (size, size.components(template)) {
            (Size::Any | Size::Vector, _) => format!("{component}N"),
            (Size::Matrix(rows, columns), _) => format!("{component}{rows}x{columns}"),
            (_, 1) => component.to_owned(),
            (_, count) => format!("{component}{count}"),
        }
    }
}

impl Signature {
    pub fn parse(text: &'static str, since: ShaderModel) -> Signature {
        let (result, list) = text.trim_start_matches('!').trim_end_matches(')').split_once('(').unwrap_or_default();
        let slots = list.split(", ").filter(|slot| !slot.is_empty()).map(|slot| {
            let (direction, rest) = match slot.split_once(' ') {
                Some(("out", rest)) => (Direction::Out, rest),
                Some((_, rest)) => (Direction::InOut, rest),
                None => (Direction::In, slot),
            };
            Slot {
                pattern: Pattern::parse(rest.trim_end_matches(['?', '*'])),
                direction,
                is_optional: rest.ends_with(['?', '*']),
            }
        });
        let (repeats_last, has_effect) = (list.ends_with('*'), text.starts_with('!'));
        Signature { result: Pattern::parse(result), slots: slots.collect(), repeats_last, has_effect, since }
    }

    /// Its parameters, as a method of `template` has them.
    pub fn slots(&self, template: Option<&Template>) -> Cow<'_, [Slot]> {
        let varies = |slot: &Slot| matches!(slot.pattern, Pattern::Sizes | Pattern::Numeric(_, Size::Offset));
        let Some(template) = template.filter(|_| self.slots.iter().any(varies)) else {
            return Cow::Borrowed(&self.slots);
        };
        let size = Slot {
            pattern: Pattern::Numeric(Component::Fixed(ScalarKind::Uint), Size::Fixed(1)),
            direction: Direction::Out,
            is_optional: false,
        };
        let expanded = self.slots.iter().flat_map(|&slot| match slot.pattern {
            Pattern::Sizes => std::iter::repeat_n(size, template.sizes),
            Pattern::Numeric(_, Size::Offset) if template.has(Traits::CUBE) => std::iter::repeat_n(slot, 0),
            _ => std::iter::repeat_n(slot, 1),
        });
        expanded.collect()
    }

    /// How many arguments it takes.
    pub fn counts(&self, template: Option<&Template>) -> RangeInclusive<usize> {
        const MOST_REPEATS: usize = 255;
        let slots = self.slots(template);
        slots.iter().filter(|slot| !slot.is_optional).count()
            ..=slots.len() + if self.repeats_last { MOST_REPEATS } else { 0 }
    }

    /// Its parameters, for a message.
    pub fn describe(&self, template: Option<&Template>, element: Option<&str>) -> String {
        match self.result {
            Pattern::Transposed => return "matrix".to_owned(),
            Pattern::Determinant => return "square matrix".to_owned(),
            _ => {}
        }
        let slots = self.slots(template);
        let slots = slots.iter().map(|&Slot { pattern, direction, is_optional }| {
            let direction = match direction {
                Direction::Out => "out ",
                Direction::InOut => "inout ",
                _ => "",
            };
            let text = format!("{direction}{}", pattern.describe(template, element));
            if is_optional { format!("[{text}]") } else { text }
        });
        slots.collect::<Vec<_>>().join(", ")
    }
}
