//! A short source can stand for gigabytes of names, so every description is made within `MaxOutputSize`.

use std::fmt;

use crate::config::Limits;
use crate::diagnostic::{Diagnostics, too_much_text};

/// Text that refuses to grow past a length.
pub struct Bounded {
    text: String,
    largest: usize,
}

impl fmt::Write for Bounded {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        if self.text.len() + text.len() > self.largest {
            return Err(fmt::Error);
        }
        self.text.push_str(text);
        Ok(())
    }
}

/// What `write` writes, unless that is too much.
pub fn within(limits: &Limits, write: impl FnOnce(&mut Bounded) -> fmt::Result) -> Result<String, Diagnostics> {
    let mut out = Bounded { text: String::new(), largest: limits.max_output_size as usize };
    write(&mut out).map_err(|fmt::Error| too_much_text("the description", limits.max_output_size))?;
    Ok(out.text)
}
