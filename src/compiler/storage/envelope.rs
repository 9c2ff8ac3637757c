//! A checksum, then a line that says what follows and which version wrote it, then the value in postcard's format.
//!
//! Nothing is decoded until both are found right, so a link can rely on a loaded shader as on a compiled one.

use std::fmt;

use serde::Serialize;
use serde::de::DeserializeOwned;
use sha2::{Digest, Sha256};

use crate::config::VERSION;

const CHECKSUM_LENGTH: usize = 32;

/// Why bytes give no [`Shader`](crate::Shader) or [`Program`](crate::Program). Compile or link again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LoadError {
    /// They are cut short or changed, or were never a value of this type.
    Damaged,
    /// Another version of subtend wrote them.
    OtherVersion,
}

impl fmt::Display for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            LoadError::Damaged => f.write_str("the bytes are damaged, or hold something else"),
            LoadError::OtherVersion => write!(f, "the bytes are not from version {VERSION} of subtend"),
        }
    }
}

impl std::error::Error for LoadError {}

pub(super) fn seal(kind: &str, value: &impl Serialize) -> Vec<u8> {
    let heading = format!("{kind} {VERSION}\n").into_bytes();
    let content = postcard::to_extend(value, heading).expect("every list has a length, and memory takes any write");
    [&Sha256::digest(&content)[..], &content].concat()
}

pub(super) fn open<T: DeserializeOwned>(kind: &str, bytes: &[u8]) -> Result<T, LoadError> {
    let (checksum, content) = bytes.split_at_checked(CHECKSUM_LENGTH).ok_or(LoadError::Damaged)?;
    if Sha256::digest(content)[..] != *checksum {
        return Err(LoadError::Damaged);
    }
    let rest = content.strip_prefix(kind.as_bytes()).ok_or(LoadError::Damaged)?;
    let value = rest.strip_prefix(format!(" {VERSION}\n").as_bytes()).ok_or(LoadError::OtherVersion)?;
    postcard::from_bytes(value).map_err(|_| LoadError::Damaged)
}
