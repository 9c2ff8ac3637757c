//! What a name of the source is called in the output.
//!
//! A prefix keeps it apart from the target's keywords and from our own names, and the ordinal that tells
//! overloads and shadowing declarations apart goes into the prefix, where no name of the author's can imitate it.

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

impl Class {
    fn prefix(self) -> char {
        match self {
            Class::Variable => 'v',
            Class::Uniform => 'u',
            Class::SamplerState => 'w',
            Class::Function => 'f',
            Class::Struct => 's',
            Class::Field => 'm',
            Class::Block => 'b',
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Naming<'n> {
    /// For Direct3D: `v_color`, and `v1_color` for one that shadows it; `t3` for a temporary.
    ClassPrefix,
    /// For GL: `_ucolor`, `_1ucolor` and `_t3`, unless the name has a replacement.
    UnderscorePrefix(&'n MappedNames),
    /// `color`, `color_1` and `t3`: for people only, since two of these can meet.
    Unprefixed,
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
                out.push_str(if matches!(self, Naming::UnderscorePrefix(_)) { "_t" } else { "t" });
                push_number(out, ordinal);
            }
            Naming::ClassPrefix => {
                out.push(class.prefix());
                push_ordinal(out, "");
                out.push('_');
                out.push_str(name);
            }
            Naming::UnderscorePrefix(names) => match names.replacement(name, ordinal) {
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
            Naming::Unprefixed => {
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

/// Most numbers in a shader have a digit or two, and `write!` is slow for those.
#[inline]
pub(crate) fn push_number(out: &mut String, number: u32) {
    if number >= 10 {
        push_number(out, number / 10);
    }
    out.push(char::from(b'0' + (number % 10) as u8));
}
