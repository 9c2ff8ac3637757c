//! What a name of the source is called in the output.
//!
//! A prefix keeps it apart from the target's keywords and from our own names, and the ordinal that tells namesakes
//! apart goes into the prefix, where no name of the author's can imitate it.

use std::fmt::Write;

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
pub(crate) enum Naming {
    /// `v_color`, and `v1_color` for a namesake; `t3` for a temporary.
    Hlsl,
}

impl Naming {
    #[inline]
    pub fn write(self, out: &mut String, class: Class, ordinal: u32, name: &str) {
        let is_temporary = name.is_empty() && class == Class::Variable;
        out.push(if is_temporary { 't' } else { b"vuwfsmb"[class as usize] as char });
        if ordinal > 0 || is_temporary {
            push_number(out, ordinal);
        }
        if !is_temporary {
            out.push('_');
            out.push_str(name);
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
