//! Names for the entries of a cache. Pages choose the sources, so the hash must resist collisions.

use std::fmt;

use sha2::{Digest, Sha256};

use crate::compiler::Compiler;
use crate::config::{Stage, VERSION};
use crate::link::LinkOptions;
use crate::source::Source;

/// A SHA-256 hash of all that a result depends on. It displays in hexadecimal, which suits a file name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CacheKey(pub [u8; 32]);

impl Compiler {
    /// A key that changes with subtend's version and with every setting.
    ///
    /// It cannot look into your code. It has the name of each pass and the declaration of each plugin, so put a version
    /// in the name or id of one whose work changes. It knows a function that hashes names by what it makes of one.
    /// It does not have the files that [`includes`](Self::includes) gives, so cache no shader that includes one.
    pub fn cache_key(&self) -> CacheKey {
        let sample_hash = self.config.name_hash.as_ref().map(|hash| hash("aSample_name0"));
        // The derived `Debug` cannot miss a setting, and it quotes strings.
        CacheKey::of([format!("compiler {VERSION} {self:?} {sample_hash:?}").as_bytes()])
    }

    /// The key of what [`compile_strings`](Self::compile_strings) gives.
    pub fn shader_key(&self, stage: Stage, strings: &[Source<'_>]) -> CacheKey {
        let texts = strings.iter().flat_map(|source| [source.name, source.text]).map(str::as_bytes);
        CacheKey::of([b"shader", &self.cache_key().0[..], stage.name().as_bytes()].into_iter().chain(texts))
    }

    /// The key of what [`link`](Self::link) gives for the shaders that have these keys.
    pub fn program_key(&self, vertex: CacheKey, fragment: CacheKey, options: &LinkOptions) -> CacheKey {
        CacheKey::of([b"program", &self.cache_key().0[..], &vertex.0, &fragment.0, format!("{options:?}").as_bytes()])
    }
}

impl CacheKey {
    fn of<'p>(parts: impl IntoIterator<Item = &'p [u8]>) -> CacheKey {
        let add = |hash: Sha256, part: &[u8]| hash.chain_update((part.len() as u64).to_le_bytes()).chain_update(part);
        CacheKey(parts.into_iter().fold(Sha256::new(), add).finalize().into())
    }
}

impl fmt::Display for CacheKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|byte| write!(f, "{byte:02x}"))
    }
}
