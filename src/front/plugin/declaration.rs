//! How a built-in is called, and whether it can join a compiler.

use std::fmt;

use super::Plugin;
use crate::config::{HostCode, Stage};
use crate::front::glsl::is_part_of_language;
use crate::tree::Ty;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Form {
    Function,
    Keyword,
}

/// A built-in's id, name and form.
#[derive(Clone, Debug)]
pub struct Declaration {
    pub(crate) id: String,
    pub(crate) name: String,
    pub(crate) form: Form,
    /// Each as its result and parameters.
    pub(crate) overloads: Vec<(Ty, Vec<Ty>)>,
    pub(crate) stage: Option<Stage>,
    pub(crate) has_effects: bool,
}

impl Declaration {
    /// A built-in that is called like a function, with one of its [overloads](Self::overload). `id` names it in
    /// dumps and to traversers. An author's own function or variable called `name` takes precedence.
    pub fn function(id: &str, name: &str) -> Declaration {
        Declaration {
            id: id.to_owned(),
            name: name.to_owned(),
            form: Form::Function,
            overloads: Vec::new(),
            stage: None,
            has_effects: false,
        }
    }

    /// A built-in that takes any types and expressions in brackets, and may also stand at file scope, before a `;`.
    /// No author can declare `name`.
    pub fn keyword(id: &str, name: &str) -> Declaration {
        Declaration { form: Form::Keyword, ..Declaration::function(id, name) }
    }

    /// Adds a signature of scalars, vectors, matrices and samplers. As in GLSL ES, arguments must match it exactly.
    pub fn overload(mut self, result: Ty, parameters: &[Ty]) -> Declaration {
        self.overloads.push((result, parameters.to_vec()));
        self
    }

    /// Makes it an error in the other stage.
    pub fn only_in(mut self, stage: Stage) -> Declaration {
        self.stage = Some(stage);
        self
    }

    /// Says that a use does more than give a value, so that its node has [`Has::EFFECT`](crate::tree::Has::EFFECT).
    pub fn with_effects(mut self) -> Declaration {
        self.has_effects = true;
        self
    }
}

/// Why a built-in cannot be registered. Each holds the name or id at fault.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RegistrationError {
    /// The name is no GLSL identifier.
    InvalidName(String),
    /// The name is a keyword, a built-in or reserved in some version of the language, or is another plugin's.
    NameTaken(String),
    /// The id is another plugin's.
    IdTaken(String),
    /// A function has no overload, or an overload has a struct or array, which belongs to one shader.
    BadOverloads(String),
}

impl fmt::Display for RegistrationError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            RegistrationError::InvalidName(name) => write!(f, "`{name}` is not an identifier"),
            RegistrationError::NameTaken(name) => write!(f, "the name `{name}` is taken"),
            RegistrationError::IdTaken(id) => write!(f, "the id `{id}` is taken"),
            RegistrationError::BadOverloads(name) => write!(f, "`{name}` needs overloads, without structs or arrays"),
        }
    }
}

impl std::error::Error for RegistrationError {}

#[derive(Clone, Debug)]
pub(crate) struct Registered {
    pub declaration: Declaration,
    pub plugin: HostCode<dyn Plugin>,
}

pub(crate) fn register(
    registered: &mut Vec<Registered>,
    declaration: Declaration,
    plugin: HostCode<dyn Plugin>,
) -> Result<(), RegistrationError> {
    let Declaration { id, name, form, overloads, .. } = &declaration;
    let is_identifier =
        name.starts_with(|c: char| !c.is_ascii_digit()) && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    let has_aggregate =
        overloads.iter().any(|(result, parameters)| parameters.iter().chain([result]).any(|ty| ty.is_aggregate()));
    if !is_identifier {
        Err(RegistrationError::InvalidName(name.clone()))
    } else if is_part_of_language(name) || registered.iter().any(|other| other.declaration.name == *name) {
        Err(RegistrationError::NameTaken(name.clone()))
    } else if registered.iter().any(|other| other.declaration.id == *id) {
        Err(RegistrationError::IdTaken(id.clone()))
    } else if has_aggregate || overloads.is_empty() && *form == Form::Function {
        Err(RegistrationError::BadOverloads(name.clone()))
    } else {
        registered.push(Registered { declaration, plugin });
        Ok(())
    }
}
