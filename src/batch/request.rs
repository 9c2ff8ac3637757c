//! A request, and the compiler that it asks for.

use std::collections::BTreeMap;
use std::fmt;

use serde::de::{IgnoredAny, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::Value;

use crate::json::Text;
use crate::json::named::{self, Feedback};
use crate::{Compiler, LinkOptions};

#[derive(Deserialize)]
pub struct Request {
    pub id: Option<Text>,
    spec: String,
    extensions: Option<Vec<String>>,
    limits: Option<BTreeMap<String, i64>>,
    pub vertex: Option<Text>,
    pub fragment: Option<Text>,
    to: Option<String>,
    version: Option<Value>,
    workarounds: Option<Vec<String>>,
    attribute_locations: Option<BTreeMap<Text, u32>>,
    feedback: Option<Feedback>,
    #[serde(default)]
    line_directives: bool,
    #[serde(default)]
    restrict_timing: bool,
    #[serde(default)]
    pub interface: bool,
    pub uniform_locations: Option<Vec<Text>>,
}

impl Request {
    pub fn compiler(&self) -> Result<Compiler, String> {
        let target = self.to.as_deref().map(|name| named::target(name, self.version.as_ref()));
        Ok(Compiler::new(named::spec(&self.spec)?)
            .limits(named::limits(self.limits.iter().flatten())?)
            .extensions(named::extensions(self.extensions.as_deref().unwrap_or_default()))
            .workarounds(named::workarounds(self.workarounds.as_deref().unwrap_or_default())?)
            .target(target.transpose()?)
            .line_directives(self.line_directives)
            .restrict_timing(self.restrict_timing))
    }

    pub fn link_options(&self) -> LinkOptions {
        named::link_options(self.attribute_locations.iter().flatten(), self.feedback.as_ref())
    }
}

/// The `id` in a line that is no valid request, if the JSON is sound up to there.
pub fn find_id(line: &[u8]) -> Option<String> {
    let mut id = None;
    // The search leaves the rest of the line unread, which to the reader is an error.
    let _ = serde_json::Deserializer::from_slice(line).deserialize_map(IdSearch(&mut id));
    id
}

struct IdSearch<'i>(&'i mut Option<String>);

impl<'de> Visitor<'de> for IdSearch<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a request")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<(), A::Error> {
        while let Some(Text(key)) = fields.next_key()? {
            if key == "id" {
                *self.0 = Some(fields.next_value::<Text>()?.0);
                break;
            }
            fields.next_value::<IgnoredAny>()?;
        }
        Ok(())
    }
}
