//! Locations in a form that serde can write, with one copy of the text that they share.

use std::ops::Range;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::map::{Location, SourceMap};

/// The texts that stored locations point into. There is one, unless a plugin's helper has added to it.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct SourceTable(Vec<Arc<SourceMap>>);

#[derive(Serialize, Deserialize)]
pub(crate) struct StoredLocation {
    map: usize,
    range: Range<u32>,
    definition: Option<Range<u32>>,
}

impl SourceTable {
    pub fn store(&mut self, location: &Location) -> StoredLocation {
        let Location { map, range, definition } = location.clone();
        let known = self.0.iter().position(|it| Arc::ptr_eq(it, &map));
        let position = known.unwrap_or_else(|| {
            self.0.push(map);
            self.0.len() - 1
        });
        StoredLocation { map: position, range, definition }
    }

    pub fn restore(&self, StoredLocation { map, range, definition }: StoredLocation) -> Location {
        Location { map: Arc::clone(&self.0[map]), range, definition }
    }
}
