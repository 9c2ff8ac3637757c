//! What the pipeline sees of a finished tree: entry points with their signatures, and resources with their layouts.

mod certain;
mod entry_points;
mod layout;
mod operations;
mod parameters;
mod points;
mod reach;
mod registers;
mod resources;
mod signature;
mod signature_limits;
mod stages;
mod system_values;

use super::{Facts, Options};
use crate::diagnostic::{Code, Diagnostic, Diagnostics, Halt, Sink};
use crate::front::call_chains::check_chains;
use crate::front::hlsl::Shader;
use crate::tree::call_graph::CallGraph;
use crate::tree::{Module, Span, Ty};

struct Describer<'a, 'b> {
    module: &'b Module<'a>,
    facts: &'b Facts,
    options: &'b Options,
    sink: &'b mut Sink<Span>,
    /// Entries that signatures and buffers have flattened to so far.
    flattened: u64,
}

/// Checks the rules that need the whole shader. The result has no warnings: they are in `sink`.
pub(crate) fn describe(
    module: &Module<'_>,
    facts: &Facts,
    options: &Options,
    sink: &mut Sink<Span>,
) -> Result<Shader, Halt> {
    check_chains(module, &CallGraph::from_entry(module, None), &options.limits, sink);
    let mut describer = Describer { module, facts, options, sink, flattened: 0 };
    let resources = describer.resources()?;
    describer.check_buffer_slots(&resources);
    let mut reach = reach::Reach::new(module, facts, &resources);
    let mut entry_points = Vec::new();
    for (id, stage) in describer.find_entry_points() {
        let mut entry = describer.entry_point(id, stage)?;
        let [mentioned, certain] = describer.reached_resources(&mut reach, id, stage)?;
        entry.resources = mentioned;
        describer.check_registers(&resources, &entry, &certain);
        entry_points.push(entry);
    }
    sink.check()?;
    Ok(Shader { entry_points, resources: resources.list, warnings: Diagnostics::default() })
}

impl<'a> Describer<'a, '_> {
    fn token_text(&self, at: Span) -> &'a str {
        self.module.sources.tokens[at.start as usize].text(&self.module.names)
    }

    fn quoted(&self, ty: Ty) -> String {
        format!("`{}`", self.module.type_name(ty))
    }

    /// Counts one step of flattening. A long name counts for more, since it is copied into the result.
    fn charge(&mut self, name: &str, at: Span) -> Result<(), Halt> {
        let limit = self.options.limits.max_flattened_variables;
        self.flattened += 1 + name.len() as u64 / 256;
        if self.flattened > limit.into() {
            let error =
                Diagnostic::error(Code::TooManyVariables, at, "the signatures and buffers flatten to too many entries");
            return Err(self.sink.fatal(error.limit("MaxFlattenedVariables", limit)));
        }
        if self.sink.is_full() { Err(Halt) } else { Ok(()) }
    }
}
