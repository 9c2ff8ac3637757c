//! Finds the names that ESSL and GLSL output cannot write as `_u` and the name, and what stands for each.
//!
//! A replacement depends on the name alone, so both stages of a program get the same one.
//!
//! ```glsl
//! uniform float aNameOfOverAThousandCharacters…, two__underscores;
//! // is written as
//! uniform float _h1f0c…aNameOfOverAThou, _h9a41…twounderscores;
//! ```

use foldhash::HashMap;

use crate::tree::{Module, Name, Span};

/// That of a symbol with the highest ordinal.
const LONGEST_PREFIX: &str = "_4294967295u";

/// The replacements for a module's names.
#[derive(Debug, Default)]
pub struct MappedNames {
    replacements: HashMap<String, Replacement>,
}

#[derive(Debug)]
struct Replacement {
    text: String,
    /// Whether the name fits after `_u`, and is too long only after a prefix that holds an ordinal.
    is_only_for_ordinals: bool,
}

/// Two names that have the same replacement, which only a page that sought them out has.
#[derive(Clone, Copy, Debug)]
pub struct Collision {
    /// Each name, and where it is declared.
    pub names: [(Name, Span); 2],
}

impl MappedNames {
    /// Shortens each name that would be longer than `longest`, which counts as at least 48, and each that holds
    /// `__`, which drivers may refuse.
    pub fn shortened(module: &Module<'_>, longest: usize) -> Result<MappedNames, Collision> {
        MappedNames::new(module, |name| {
            let fits = |prefix: &str| prefix.len() + name.len() <= longest.max(48);
            let is_reserved = name.as_bytes().windows(2).any(|pair| pair == b"__");
            if !is_reserved && fits(LONGEST_PREFIX) {
                return None;
            }
            let first_letters: String = name.chars().filter(|&c| c != '_').take(16).collect();
            let text = format!("_h{:016x}{first_letters}", stable_hash([name]));
            Some(Replacement { text, is_only_for_ordinals: !is_reserved && fits("_u") })
        })
    }

    /// Replaces every name by `webgl_` and its hash.
    pub fn hashed(module: &Module<'_>, hash: impl Fn(&str) -> u64) -> Result<MappedNames, Collision> {
        MappedNames::new(module, |name| {
            Some(Replacement { text: format!("webgl_{:x}", hash(name)), is_only_for_ordinals: false })
        })
    }

    fn new(module: &Module<'_>, replace: impl Fn(&str) -> Option<Replacement>) -> Result<MappedNames, Collision> {
        let (mut mapped, mut owners) = (MappedNames::default(), HashMap::default());
        for (name, span) in module.declared_names() {
            let text = module.text(name);
            let is_the_authors = !text.is_empty() && !text.starts_with("gl_");
            if let Some(replacement) = is_the_authors.then(|| replace(text)).flatten() {
                let owner: (Name, Span) = *owners.entry(replacement.text.clone()).or_insert((name, span));
                if owner.0 != name {
                    return Err(Collision { names: [owner, (name, span)] });
                }
                mapped.replacements.insert(text.to_owned(), replacement);
            }
        }
        Ok(mapped)
    }

    /// What stands for the symbol with this name and [ordinal](super::UniqueNames), unless a prefix is enough.
    #[inline]
    pub fn replacement(&self, name: &str, ordinal: u32) -> Option<&str> {
        if self.replacements.is_empty() {
            return None;
        }
        let Replacement { text, is_only_for_ordinals } = self.replacements.get(name)?;
        (ordinal > 0 || !is_only_for_ordinals).then_some(text)
    }
}

/// FNV-1a, which unlike the tables' hash is the same in every process and release.
pub(crate) fn stable_hash<'t>(texts: impl IntoIterator<Item = &'t str>) -> u64 {
    let bytes = texts.into_iter().flat_map(|text| text.bytes().chain([0]));
    bytes.fold(0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
}
