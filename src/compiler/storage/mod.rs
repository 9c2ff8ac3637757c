//! Shaders and programs as bytes, for a cache or another process.

mod envelope;
mod key;

use std::sync::{Arc, OnceLock};

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_bytes::ByteBuf;

pub use envelope::LoadError;
pub use key::CacheKey;

use super::{Program, Shader, Translation};
use crate::back::{Compiled, Finished};
use crate::config::{Stage, Target, Version};
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::link::{Captured, FeedbackMode};
use crate::reflect::{Binding, Bindings, ProgramInterface, Reflection, StoredInterface};
use crate::source::{SourceTable, StoredLocation};
use envelope::{open, seal};

#[derive(Serialize, Deserialize)]
struct StoredShader {
    stage: Stage,
    version: Version,
    target: Option<Target>,
    interface: StoredInterface,
    bindings: Bindings,
    warnings: Vec<Diagnostic<StoredLocation>>,
    compiled: Compiled,
    /// A link's errors point into these.
    sources: SourceTable,
}

impl Shader {
    /// Bytes for [`from_bytes`](Self::from_bytes). They hold the source, and are also what `Serialize` writes.
    pub fn to_bytes(&self) -> Vec<u8> {
        let Shader { stage, version, target, reflection, warnings, compiled } = self.clone();
        let mut sources = SourceTable::default();
        let interface = StoredInterface::new(&reflection.interface, &mut sources);
        let warnings = warnings.0.into_iter().map(|warning| warning.resolve(|at| sources.store(&at))).collect();
        let bindings = reflection.bindings.clone();
        seal("shader", &StoredShader { stage, version, target, interface, bindings, warnings, compiled, sources })
    }

    /// The shader that [`to_bytes`](Self::to_bytes) was called on, unless the bytes are damaged or from another version.
    pub fn from_bytes(bytes: &[u8]) -> Result<Shader, LoadError> {
        let StoredShader { stage, version, target, interface, bindings, warnings, compiled, sources } =
            open("shader", bytes)?;
        let reflection = Arc::new(Reflection { interface: interface.restore(&sources), bindings });
        let warnings = warnings.into_iter().map(|warning| warning.resolve(|at| sources.restore(at))).collect();
        Ok(Shader { stage, version, target, reflection, warnings: Diagnostics(warnings), compiled })
    }
}

/// It has the program's finished lists in the place of the stages' declarations, and so needs no source.
#[derive(Serialize, Deserialize)]
struct StoredProgram {
    stages: [StoredTranslation; 2],
    geometry: Option<StoredTranslation>,
    feedback: Vec<Captured>,
    feedback_mode: FeedbackMode,
    interface: ProgramInterface,
}

#[derive(Serialize, Deserialize)]
struct StoredTranslation {
    code: Finished,
    attributes: Vec<Binding>,
    bindings: Bindings,
}

impl StoredTranslation {
    fn new(translation: &Translation) -> StoredTranslation {
        let Translation { code, attributes, reflection } = translation.clone();
        StoredTranslation { code, attributes, bindings: reflection.bindings.clone() }
    }

    fn restore(self) -> Translation {
        let StoredTranslation { code, attributes, bindings } = self;
        Translation { code, attributes, reflection: Arc::new(Reflection { bindings, ..Reflection::default() }) }
    }
}

impl Program {
    /// Bytes for [`from_bytes`](Self::from_bytes). They are also what `Serialize` writes.
    pub fn to_bytes(&self) -> Vec<u8> {
        let stored = StoredProgram {
            stages: [&self.vertex, &self.fragment].map(StoredTranslation::new),
            geometry: self.geometry.as_ref().map(StoredTranslation::new),
            feedback: self.feedback.clone(),
            feedback_mode: self.feedback_mode,
            interface: self.interface().clone(),
        };
        seal("program", &stored)
    }

    /// The program that [`to_bytes`](Self::to_bytes) was called on, unless the bytes are damaged or from another version.
    pub fn from_bytes(bytes: &[u8]) -> Result<Program, LoadError> {
        let StoredProgram { stages, geometry, feedback, feedback_mode, interface } = open("program", bytes)?;
        let [vertex, fragment] = stages.map(StoredTranslation::restore);
        let geometry = geometry.map(StoredTranslation::restore);
        Ok(Program { vertex, fragment, geometry, feedback, feedback_mode, interface: OnceLock::from(interface) })
    }
}

/// Whatever the host's format, it carries the checked bytes.
macro_rules! serde_as_bytes {
    ($($stored:ident),*) => {$(
        impl Serialize for $stored {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.serialize_bytes(&self.to_bytes())
            }
        }

        impl<'de> Deserialize<'de> for $stored {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                $stored::from_bytes(&ByteBuf::deserialize(deserializer)?).map_err(D::Error::custom)
            }
        }
    )*};
}

serde_as_bytes!(Shader, Program);
