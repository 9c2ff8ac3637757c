//! A reply, as JSON.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Serialize;
use serde::ser::{SerializeMap, Serializer};

use crate::json::{LinkedInterface, StageBindings, StageInterface, captured};
use crate::reflect::Interface;
use crate::{Captured, Target, Translation};

#[derive(Default, Serialize)]
pub struct Reply<'r> {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<&'r str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub vertex: Option<Step<'r>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fragment: Option<Step<'r>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub geometry: Option<Step<'r>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub link: Option<Step<'r>>,
}

/// The outcome of a compile or a link.
#[derive(Default)]
pub struct Step<'r> {
    pub ok: bool,
    pub log: String,
    pub translation: Option<(&'r Translation, Target)>,
    pub feedback: &'r [Captured],
    pub interface: Option<&'r Interface>,
    pub program: Option<LinkedInterface<'r>>,
}

impl Serialize for Step<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("ok", &self.ok)?;
        map.serialize_entry("log", &self.log)?;
        if let Some((translation, target)) = self.translation {
            match target {
                Target::Dxbc => map.serialize_entry("bytecode", &BASE64_STANDARD.encode(translation.bytecode()))?,
                _ => map.serialize_entry("code", translation.code())?,
            }
            StageBindings { translation, target }.add_to(&mut map)?;
        }
        if let Some(interface) = self.interface {
            map.serialize_entry("interface", &StageInterface(interface))?;
        }
        if let Some(program) = &self.program {
            map.serialize_entry("interface", program)?;
        }
        if !self.feedback.is_empty() {
            map.serialize_entry("feedback", &self.feedback.iter().map(captured).collect::<Vec<_>>())?;
        }
        map.end()
    }
}
