//! Finds variables that are read before they are written, and `out` parameters that are left unwritten.
//!
//! The proof of definite assignment gives up at each loop and jump, which costs only a needless zero. A warning must
//! err the other way, so this follows what may have been written as well as what must have been.
//!
//! ```glsl
//! float a;  a += 1.0;                                   // never written first
//! float b;  if (c) b = 1.0;  use(b);                    // its one write can be passed by
//! float d;  if (c) d = 1.0;  if (e) use(d);             // quiet: `e` may imply `c`
//! ```

mod paths;
mod search;

use foldhash::{HashMap, HashSet};

use super::Definition;
use crate::diagnostic::{Code, Diagnostic};
use crate::tree::{Cx, Direction, Flow, Kind, Module, Node, Span, Storage, Traverser, VariableId, walk_node};

/// Returns the variables that are read too early.
pub(super) fn check<'a>(
    module: &Module<'a>,
    functions: &[Definition<'a>],
    warnings: &mut Vec<Diagnostic<Span>>,
) -> HashSet<VariableId> {
    let mut uses = Uses::default();
    functions.iter().for_each(|(_, body)| walk_node(module, body, &mut uses));
    for item in module.root.children() {
        if let Kind::Declare(id, Some(_)) = item.kind() {
            uses.given_a_value.insert(id);
        }
    }
    // Any function may have written a global, so only one that none writes is certain.
    let mut early_reads: Vec<EarlyRead> = (uses.first_reads_of_globals.iter())
        .filter(|(id, _)| !uses.given_a_value.contains(id))
        .map(|(&id, &at)| EarlyRead { id, at, is_certain: true })
        .collect();
    early_reads.sort_by_key(|read| read.id);
    for &function in functions {
        search::search(module, function, &uses.given_a_value, &mut early_reads, warnings);
    }
    warnings.extend(early_reads.iter().map(|read| read.warning(module)));
    early_reads.iter().map(|read| read.id).collect()
}

struct EarlyRead {
    id: VariableId,
    at: Span,
    /// Whether no path to it has a write.
    is_certain: bool,
}

impl EarlyRead {
    fn warning(&self, module: &Module<'_>) -> Diagnostic<Span> {
        let variable = &module[self.id];
        let verb = if self.is_certain { "is" } else { "can be" };
        let message = format!("`{}` {verb} read before it is written", module.text(variable.name));
        let warning = Diagnostic::warning(Code::UnwrittenVariable, self.at, message).help(match variable.storage {
            Storage::Parameter(_) => "write it first, or make it `inout` to get the caller's value",
            Storage::Output => "write it first",
            _ => "give it a value where it is declared",
        });
        if variable.builtin.is_some() { warning } else { warning.label(variable.span, "declared here") }
    }
}

/// What an expression does with a variable in it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Access {
    /// It needs the old value, as `+=` and `++` do too.
    Read,
    /// It gives a value. Authors use `inout` for that as often as `out`.
    Write,
}

/// For the current variable: the swizzles, fields and indices around it, innermost first.
fn selections<'c, 'a>(cx: &Cx<'c, 'a>) -> impl Iterator<Item = &'c Node<'a>> {
    cx.steps().take_while(|&(parent, position)| position == 0 && parent.base().is_some()).map(|(parent, _)| parent)
}

fn access(cx: &Cx<'_, '_>) -> Access {
    match cx.steps().nth(selections(cx).count()) {
        Some((user, _)) if matches!(user.kind(), Kind::Assign(Some(_), _) | Kind::Unary(..)) => Access::Read,
        Some((user, position)) if cx.module.writes_child(user, position) => Access::Write,
        _ => Access::Read,
    }
}

fn is_out_parameter(module: &Module<'_>, id: VariableId) -> bool {
    module[id].storage == Storage::Parameter(Direction::Out)
}

#[derive(Default)]
struct Uses {
    given_a_value: HashSet<VariableId>,
    first_reads_of_globals: HashMap<VariableId, Span>,
}

impl<'a> Traverser<'a> for Uses {
    fn visit_symbol(&mut self, id: VariableId, node: &Node<'a>, cx: &mut Cx<'_, 'a>) -> Flow {
        let variable = &cx.module[id];
        match access(cx) {
            Access::Write => _ = self.given_a_value.insert(id),
            Access::Read if variable.is_global && variable.storage.is_writable() => {
                self.first_reads_of_globals.entry(id).or_insert(node.span());
            }
            Access::Read => {}
        }
        Flow::Skip
    }
}
