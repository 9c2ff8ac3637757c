//! A string as a page can have it.

use std::fmt;

use serde::de::{Deserialize, Deserializer, Error, Visitor};

/// JavaScript's strings, and so JSON's, may hold half of a surrogate pair. That is read as U+FFFD, which GLSL treats
/// alike: fine in a comment, and an error anywhere else.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Text(pub String);

impl<'de> Deserialize<'de> for Text {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Text, D::Error> {
        deserializer.deserialize_bytes(Lossy)
    }
}

struct Lossy;

impl Visitor<'_> for Lossy {
    type Value = Text;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a string")
    }

    fn visit_bytes<E: Error>(self, bytes: &[u8]) -> Result<Text, E> {
        // Checking is much faster than repairing.
        Ok(Text(str::from_utf8(bytes).map_or_else(|_| String::from_utf8_lossy(bytes).into_owned(), str::to_owned)))
    }
}
