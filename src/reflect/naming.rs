//! What a name of the source is called in the output.
//!
//! A prefix keeps it apart from the target's keywords and from our own names, and the ordinal that tells namesakes
//! apart goes into the prefix, where no name of the author's can imitate it.

use std::fmt::Write;

use crate::passes::analyze::MappedNames;

/// What kind of thing is named.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Class {
    Variable,
    Uniform,
    /// The sampler state that goes with a sampler parameter's texture.
    SamplerState,
    Function,
    Struct,
    Field,
    Block,
}

#[derive(Clone, Copy)]
pub(crate) enum Naming<'n> {
    /// `v_color`, and `v1_color` for a namesake; `t3` for a temporary.
    Hlsl,
    /// `_ucolor`, `_1ucolor` and `_t3`, unless the name has a replacement.
    Glsl(&'n MappedNames),
    /// `color`, `color_1` and `t3`: for people only, since two of these can meet.
    Plain,
}

impl Naming<'_> {
    #[inline]
    pub fn write(self, out: &mut String, class: Class, ordinal: u32, name: &str) {
        let push_ordinal = |out: &mut String, separator: &str| {
            if ordinal > 0 {
                out.push_str(separator);
                push_number(out, ordinal);
            }
        };
        match self {
            _ if name.is_empty() && class == Class::Variable => {
                out.push_str(if matches!(self, Naming::Glsl(_)) { "_t" } else { "t" });
                push_number(out, ordinal);
            }
            Naming::Hlsl => {
                out.push(b"vuwfsmb"[class as usize] as char);
                push_ordinal(out, "");
                out.push('_');
                out.push_str(name);
            }
            Naming::Glsl(names) => match names.replacement(name, ordinal) {
                Some(replacement) => {
                    out.push_str(replacement);
                    push_ordinal(out, "_");
                }
                None => {
                    out.push('_');
                    push_ordinal(out, "");
                    out.push('u');
                    out.push_str(name);
                }
            },
            Naming::Plain => {
                out.push_str(name);
                push_ordinal(out, "_");
            }
        }
    }

    /// The name of a global or a field, as a host sees it.
    pub fn mapped(self, class: Class, name: &str) -> String {
        let mut mapped = String::with_capacity(name.len() + 2);
        self.write(&mut mapped, class, 0, name);
        mapped
    }
}

/// Most numbers in a shader have one digit, and `write!` is slow for those.
#[inline]
pub(crate) fn push_number(out: &mut String, number: u32) {
    match char::from_digit(number, 10) {
        Some(digit) => out.push(digit),
        None => drop(write!(out, "{number}")),
    }
}
