//! Follows one function's local variables and `out` parameters along its paths.

use std::mem::{replace, take};

use foldhash::HashSet;

use super::paths::Paths;
use super::{Access, EarlyRead, access, is_out_parameter, selections};
use crate::diagnostic::{Code, Diagnostic};
use crate::front::flow::can_complete;
use crate::passes::analyze::{Components, CountedLoop, selected_components};
use crate::passes::lint::Definition;
use crate::tree::{BinaryOp, Cx, Flow, Kind, Module, Node, Span, Storage, Traverser, Ty, VariableId, walk_node};

/// Each branch copies what is known of those in scope, so this keeps the search linear.
const MOST_FOLLOWED: usize = 128;

pub(super) fn search<'a>(
    module: &Module<'a>,
    (id, body): Definition<'a>,
    given_a_value: &HashSet<VariableId>,
    early_reads: &mut Vec<EarlyRead>,
    warnings: &mut Vec<Diagnostic<Span>>,
) {
    let (followed, place, branches, targets, pending_writes, sentinels) = Default::default();
    let paths = Paths::entry();
    let mut search = Search {
        given_a_value,
        early_reads,
        warnings,
        followed,
        paths,
        place,
        branches,
        targets,
        pending_writes,
        sentinels,
    };
    module[id].parameters.iter().filter(|&&it| is_out_parameter(module, it)).for_each(|&it| search.declare(it, 0));
    walk_node(module, body, &mut search);
    if can_complete(module, body) {
        search.leave(module, None);
    }
}

/// How much decides whether a point is reached.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Place {
    conditions: u32,
    loops: u32,
    /// The jumps that come before it in the function.
    jumps: u32,
}

struct Followed {
    id: VariableId,
    /// The tree depth of the statement that declares it.
    depth: usize,
    declared_at: Place,
    writes: u32,
    jumps_at_last_write: u32,
    is_reported: bool,
}

/// A loop or `switch`.
struct Target {
    entry: Paths,
    /// The paths that have left by `break` or `continue`.
    exits: Paths,
}

struct Search<'s> {
    given_a_value: &'s HashSet<VariableId>,
    early_reads: &'s mut Vec<EarlyRead>,
    warnings: &'s mut Vec<Diagnostic<Span>>,
    followed: Vec<Followed>,
    paths: Paths,
    place: Place,
    /// For each open `if`: the paths of the arm that is not being visited.
    branches: Vec<Paths>,
    targets: Vec<Target>,
    /// Each with the depth of the assignment or call, at whose end it counts.
    pending_writes: Vec<(usize, usize, Components)>,
    /// The scalars that start as a constant, as in `float nearest = FAR;`.
    sentinels: HashSet<VariableId>,
}

fn is_conditional(node: &Node<'_>) -> bool {
    matches!(
        node.kind(),
        Kind::If(..) | Kind::Switch(_) | Kind::Ternary(_) | Kind::Binary(BinaryOp::And | BinaryOp::Or, _)
    )
}

/// The step of a `for` is visited before the body but runs after it, so it counts as guarded.
fn is_step(cx: &Cx<'_, '_>) -> bool {
    cx.position() == CountedLoop::STEP && cx.parent().is_some_and(|it| matches!(it.kind(), Kind::For(..)))
}

impl Search<'_> {
    fn declare(&mut self, id: VariableId, depth: usize) {
        if self.followed.len() < MOST_FOLLOWED {
            self.paths.declare(self.followed.len());
            let declared_at = self.place;
            self.followed.push(Followed {
                id,
                depth,
                declared_at,
                writes: 0,
                jumps_at_last_write: 0,
                is_reported: false,
            });
        }
    }

    fn use_variable(&mut self, id: VariableId, node: &Node<'_>, cx: &Cx<'_, '_>) {
        let Some(position) = self.followed.iter().rposition(|it| it.id == id && !it.is_reported) else { return };
        let selected = selected_components(node, cx);
        if access(cx) == Access::Write {
            let depth = cx.depth() - selections(cx).count() - 1;
            return self.pending_writes.push((depth, position, selected.unwrap_or(Components::MAX)));
        }
        // An array or struct is often passed on with parts that nobody needs.
        let needs_every_part = selected.is_some() && selections(cx).last().unwrap_or(node).ty().is_numeric();
        let selected = selected.unwrap_or(Components::MAX);
        let lacks =
            |written: Components| if needs_every_part { selected & !written != 0 } else { selected & written == 0 };
        let (written, variable, here) = (self.paths.get(position), &mut self.followed[position], self.place);

        let is_certain = lacks(written.on_some);
        let is_reported = if is_certain {
            // A condition may skip the read until an earlier iteration has written it.
            let is_guarded =
                (here.conditions, here.jumps) != (variable.declared_at.conditions, variable.declared_at.jumps);
            !(here.loops > variable.declared_at.loops && is_guarded && self.given_a_value.contains(&id))
        } else {
            // Several writes may cover every case between them, and a guard of the read may imply that of the write.
            let is_unguarded = here == Place { jumps: variable.jumps_at_last_write, ..variable.declared_at };
            lacks(written.on_all) && variable.writes == 1 && is_unguarded
        };
        if is_reported {
            variable.is_reported = true;
            self.early_reads.push(EarlyRead { id, at: node.span(), is_certain });
        }
    }

    /// At a `return`, or at the end of the function.
    fn leave(&mut self, module: &Module<'_>, statement: Option<&Node<'_>>) {
        // Such a result tells the caller whether there is anything to read.
        let is_status = |value: &Node<'_>| {
            value.ty() == Ty::BOOL
                || value.is_constant()
                || value.as_variable().is_some_and(|id| self.sentinels.contains(&id))
        };
        let returns_status = statement.is_some_and(|it| it.children().iter().any(is_status));
        let parameters = self.followed.iter_mut().take_while(|it| is_out_parameter(module, it.id));
        for (position, parameter) in parameters.enumerate().filter(|(_, it)| !it.is_reported) {
            let written = self.paths.get(position);
            let is_ever_written = self.given_a_value.contains(&parameter.id);
            let is_unwritten = written.on_some == 0 || written.on_all == 0 && parameter.writes == 1;
            if !is_unwritten || returns_status && is_ever_written {
                continue;
            }
            parameter.is_reported = true;
            let variable = &module[parameter.id];
            let fault = if is_ever_written { "is left unwritten on some path" } else { "is never written" };
            let message = format!("the `out` parameter `{}` {fault}", module.text(variable.name));
            let mut warning = Diagnostic::warning(Code::UnwrittenParameter, variable.span, message);
            if let Some(statement) = statement.filter(|_| is_ever_written) {
                warning = warning.label(statement.span(), "such as one that ends here");
            }
            self.warnings.push(warning.help("write it on every path, or make it `inout` to keep the caller's value"));
        }
    }

    fn jump(&mut self) -> Paths {
        self.place.jumps += 1;
        take(&mut self.paths)
    }

    fn end_writes(&mut self, depth: usize) {
        while let Some((_, position, components)) = self.pending_writes.pop_if(|write| write.0 >= depth) {
            self.paths.write(position, components);
            self.followed[position].writes += 1;
            self.followed[position].jumps_at_last_write = self.place.jumps;
        }
    }

    fn open_target(&mut self) {
        self.targets.push(Target { entry: self.paths.clone(), exits: Paths::default() });
    }

    fn close_target(&mut self) {
        let Some(Target { entry, exits }) = self.targets.pop() else { return };
        [entry, exits].into_iter().for_each(|paths| self.paths.join(paths));
        self.paths.trust_every_write();
    }
}

impl<'a> Traverser<'a> for Search<'_> {
    fn pre(&mut self, node: &Node<'a>, cx: &mut Cx<'_, 'a>) -> Flow {
        match node.kind() {
            Kind::Case(_) => self.paths.join(self.targets.last().map(|it| it.entry.clone()).unwrap_or_default()),
            _ if self.paths.are_none() => return Flow::Skip,
            Kind::Variable(id) => self.use_variable(id, node, cx),
            Kind::Declare(id, None) if cx.module[id].storage == Storage::Private => self.declare(id, cx.depth()),
            Kind::Declare(id, Some(value)) if value.as_scalar().is_some() => _ = self.sentinels.insert(id),
            _ if node.is_loop() => {
                self.place.loops += 1;
                self.open_target();
            }
            _ => {}
        }
        self.place.conditions += u32::from(is_step(cx));
        Flow::Children
    }

    fn between(&mut self, node: &Node<'a>, next: usize, _: &mut Cx<'_, 'a>) -> Flow {
        self.place.conditions += u32::from(next == 1 && is_conditional(node));
        match (node.kind(), next) {
            (Kind::If(_, [test, ..]), 1) => {
                let otherwise = match test.as_scalar().map(|it| it.is_true()) {
                    Some(true) => Paths::default(),
                    Some(false) => take(&mut self.paths),
                    None => self.paths.clone(),
                };
                self.branches.push(otherwise);
            }
            (Kind::If(..), _) => {
                let otherwise = self.branches.pop().unwrap_or_default();
                self.branches.push(replace(&mut self.paths, otherwise));
            }
            (Kind::Switch(_), _) => self.open_target(),
            _ => {}
        }
        Flow::Children
    }

    fn post(&mut self, node: &Node<'a>, cx: &mut Cx<'_, 'a>) {
        self.end_writes(cx.depth());
        self.place.conditions -= u32::from(is_conditional(node)) + u32::from(is_step(cx));
        self.place.loops -= u32::from(node.is_loop());
        match node.kind() {
            Kind::If(..) => self.paths.join(self.branches.pop().unwrap_or_default()),
            Kind::Switch(_) | Kind::For(..) | Kind::While(..) | Kind::DoWhile(..) => self.close_target(),
            Kind::Break | Kind::Continue => {
                let paths = self.jump();
                if let Some(target) = self.targets.last_mut() {
                    target.exits.join(paths);
                }
            }
            Kind::Return(_) => {
                self.leave(cx.module, Some(node));
                self.jump();
            }
            Kind::Discard => _ = self.jump(),
            _ => {}
        }
        while self.followed.pop_if(|it| it.depth > cx.depth()).is_some() {}
    }
}
