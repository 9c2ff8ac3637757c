//! Reflection in the form that the batch protocol, the command and the npm package give it, for serde to write; and
//! the settings that they take by name. `docs/batch.md` and `docs/hlsl-input.md` list the fields.

mod hlsl;
mod interface;
pub mod named;
mod program;
mod text;
mod translation;

pub use hlsl::hlsl_shader;
pub use interface::{StageInterface, check_interface};
pub use program::{LinkedInterface, uniform_location};
pub use text::Text;
pub use translation::{StageBindings, captured};
