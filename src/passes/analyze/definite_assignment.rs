//! Definite assignment: which variables are always written before they are read, component by component.
//!
//! ```glsl
//! vec4 a;  a.rgb = tint;  if (c) a.a = 0.0; else a.a = 1.0;  use(a);   // written first
//! float b;  if (c) b = 1.0;  use(b);                                    // not
//! ```
//!
//! The proof must still be plain to the next compiler once other passes have turned jumps into flags. So a write counts
//! only if nothing but a few `if`s and no jump lies between it and the declaration. Any other write counts as a read of
//! the whole variable.

use crate::tree::{
    BinaryOp, Cx, Direction, Flow, FunctionId, Has, Kind, Module, Node, Storage, Traverser, VariableId, walk_node,
};

/// One bit for each component of a variable. One with more components than bits is followed only as a whole.
pub(crate) type Components = u128;

/// A longer chain of `else if` may be flattened. The limit also keeps the joining of branches linear.
const DEEPEST_BRANCH: usize = 12;

/// What the target does about a variable that is not written first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Unwritten {
    /// It needs a zero, whatever it is.
    NeedsZero,
    /// An `out` parameter starts with the caller's value, which is a read of that. Globals and outputs need nothing.
    KeepsEarlierValue,
}

pub(crate) struct DefiniteAssignment {
    variables: Vec<State>,
}

#[derive(Clone, Copy, Default)]
struct State {
    /// Whether it was declared without a value, and no read has yet come too early.
    is_written_first: bool,
    /// Those that some path to this point has not written.
    unwritten: Components,
    declared_at: Option<Position>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Position {
    /// How many loops, `switch`es, `?:`, `&&` and `||` are around it.
    regions: u32,
    /// A count that rises at each jump which may become a flag.
    jumps: u32,
}

impl DefiniteAssignment {
    /// Expects each function to follow those that it calls, and no jump past a declaration.
    pub fn new(module: &Module<'_>, unwritten: Unwritten) -> DefiniteAssignment {
        let mut search = Search { variables: vec![State::default(); module.variables().len()], ..Search::default() };
        search.keeps_earlier_values = unwritten == Unwritten::KeepsEarlierValue;
        let main = module.main();
        for (id, body) in module.definitions() {
            search.function(module, id, body, Some(id) == main);
        }
        DefiniteAssignment { variables: search.variables }
    }

    /// Whether a variable without an initialiser needs none. An output or `out` parameter is read at the end.
    pub fn is_written_first(&self, id: VariableId) -> bool {
        self.variables.get(id.index()).is_some_and(|state| state.is_written_first)
    }
}

#[derive(Default)]
struct Search {
    variables: Vec<State>,
    keeps_earlier_values: bool,
    position: Position,
    switches: u32,
    /// How many of the function's own variables are still in question. With none, most code need not be visited.
    undecided_locals: u32,
    /// The variables that the current function has declared.
    declared: Vec<VariableId>,
    /// Globals that a function other than `main` mentions.
    shared_globals: Vec<VariableId>,
    /// The writes of the current expression. They count from its end, since the order within it is not always defined.
    pending_writes: Vec<(VariableId, Components)>,
    /// For each open `if`, what each arm has newly written.
    branches: Vec<Branch>,
}

#[derive(Default)]
struct Branch {
    in_then: Vec<(VariableId, Components)>,
    in_current_arm: Vec<(VariableId, Components)>,
}

impl State {
    fn is_undecided(&self) -> bool {
        self.is_written_first && self.unwritten != 0
    }
}

fn first_bits(count: u64) -> Components {
    if count < Components::BITS.into() { (1 << count) - 1 } else { Components::MAX }
}

/// Whether parts of it run any number of times, or not at all, in ways that the analysis does not follow.
fn is_region(node: &Node<'_>) -> bool {
    node.is_loop()
        || matches!(node.kind(), Kind::Switch(_) | Kind::Ternary(_) | Kind::Binary(BinaryOp::And | BinaryOp::Or, _))
}

/// The components of the current variable that the swizzles, fields and indices around it select, if they are constant.
pub(crate) fn selected_components(variable: &Node<'_>, cx: &Cx<'_, '_>) -> Option<Components> {
    let types = &cx.module.types;
    let is_followed_in_parts = types.components(variable.ty()) <= Components::BITS.into();
    let (mut offset, mut selected) = (0, first_bits(types.components(variable.ty())));
    let mut is_swizzled = false;
    for (access, _) in cx.steps().take_while(|&(parent, position)| position == 0 && parent.base().is_some()) {
        let size = types.components(access.ty());
        match access.kind() {
            _ if is_swizzled || !is_followed_in_parts => return None,
            Kind::Swizzle(swizzle, _) => {
                selected = swizzle.components().iter().fold(0, |mask, &it| mask | 1 << (offset + u64::from(it)));
                is_swizzled = true;
                continue;
            }
            Kind::Field(position, base) => {
                let earlier = &types.fields(base.ty())[..position as usize];
                offset += earlier.iter().map(|field| types.components(field.ty)).sum::<u64>();
            }
            Kind::Index([_, index]) => offset += size * index.as_scalar()?.to_i64() as u64,
            _ => return None,
        }
        selected = first_bits(size) << offset;
    }
    Some(selected)
}

impl Search {
    fn function<'a>(&mut self, module: &Module<'a>, id: FunctionId, body: &Node<'a>, is_main: bool) {
        let is_out = |id: &&VariableId| module[**id].storage == Storage::Parameter(Direction::Out);
        let mut results: Vec<VariableId> = module[id].parameters.iter().filter(is_out).copied().collect();
        results.iter().for_each(|&id| self.declare(module, id));
        if is_main && !self.keeps_earlier_values {
            let globals = module.variables().filter(|(_, it)| it.is_global && it.storage.is_writable());
            for (id, variable) in globals {
                self.declare(module, id);
                results.extend((variable.storage == Storage::Output).then_some(id));
            }
            std::mem::take(&mut self.shared_globals).into_iter().for_each(|id| self.read(module, id, Components::MAX));
        }
        walk_node(module, body, self);
        // No write counts after a `return`, so what is written here was written at each of them.
        results.into_iter().for_each(|id| self.read(module, id, Components::MAX));
        while let Some(id) = self.declared.pop() {
            self.update(module, id, |state| state.unwritten = 0);
        }
    }

    fn update(&mut self, module: &Module<'_>, id: VariableId, change: impl FnOnce(&mut State)) {
        let state = &mut self.variables[id.index()];
        let was_undecided = state.is_undecided();
        change(state);
        if !module[id].is_global {
            self.undecided_locals = self.undecided_locals + u32::from(state.is_undecided()) - u32::from(was_undecided);
        }
    }

    fn declare(&mut self, module: &Module<'_>, id: VariableId) {
        let (unwritten, declared_at) = (first_bits(module.types.components(module[id].ty)), Some(self.position));
        self.declared.push(id);
        // A host's pass may have put one declaration in two places. Then the earlier proof is lost.
        let is_first = self.variables[id.index()].declared_at.is_none();
        self.update(module, id, |state| *state = State { is_written_first: is_first, unwritten, declared_at });
    }

    fn read(&mut self, module: &Module<'_>, id: VariableId, components: Components) {
        self.update(module, id, |state| state.is_written_first &= state.unwritten & components == 0);
    }

    fn write(&mut self, module: &Module<'_>, id: VariableId, components: Components) {
        let new = components & self.variables[id.index()].unwritten;
        self.update(module, id, |state| state.unwritten &= !new);
        if let Some(branch) = self.branches.last_mut().filter(|_| new != 0) {
            branch.in_current_arm.push((id, new));
        }
    }

    fn undo(&mut self, module: &Module<'_>, writes: &[(VariableId, Components)]) {
        for &(id, components) in writes {
            self.update(module, id, |state| state.unwritten |= components);
        }
    }

    /// Whether the use of the current variable gives it a value without needing the old one.
    fn is_overwritten(&self, cx: &Cx<'_, '_>) -> bool {
        let user = cx.steps().find(|&(parent, position)| position != 0 || parent.base().is_none());
        match user.map(|(user, position)| (user.kind(), position)) {
            Some((Kind::Assign(None, _), position)) => position == 0,
            Some((Kind::Builtin(op, _), position)) => op.writes_argument(position),
            Some((Kind::Call(id, _), position)) => {
                let parameter = cx.module[id].parameters[position];
                cx.module[parameter].storage == Storage::Parameter(Direction::Out)
                    && (!self.keeps_earlier_values || self.variables[parameter.index()].is_written_first)
            }
            _ => false,
        }
    }

    fn use_variable(&mut self, id: VariableId, node: &Node<'_>, cx: &Cx<'_, '_>) {
        let state = self.variables[id.index()];
        if !state.is_undecided() {
            let is_before_main = state.declared_at.is_none();
            self.shared_globals.extend((is_before_main && node.has(Has::WRITABLE_GLOBAL)).then_some(id));
            return;
        }
        let write_counts = state.declared_at == Some(self.position) && self.branches.len() <= DEEPEST_BRANCH;
        match (selected_components(node, cx), self.is_overwritten(cx)) {
            (Some(components), true) if write_counts => self.pending_writes.push((id, components)),
            (Some(components), false) => self.read(cx.module, id, components),
            _ => self.read(cx.module, id, Components::MAX),
        }
    }

    fn end_expression(&mut self, module: &Module<'_>) {
        while let Some((id, components)) = self.pending_writes.pop() {
            self.write(module, id, components);
        }
    }

    fn count_jumps(&mut self, node: &Node<'_>) {
        self.position.jumps += u32::from(node.has(Has::RETURN) || self.switches > 0 && node.has(Has::BREAK));
    }

    /// What both arms have written is written.
    fn join(&mut self, module: &Module<'_>, mut branch: Branch) {
        for (id, components) in &mut branch.in_then {
            *components &= !self.variables[id.index()].unwritten;
        }
        self.undo(module, &branch.in_current_arm);
        branch.in_then.into_iter().for_each(|(id, components)| self.write(module, id, components));
    }
}

impl<'a> Traverser<'a> for Search {
    fn pre(&mut self, node: &Node<'a>, cx: &mut Cx<'_, 'a>) -> Flow {
        let matters = self.undecided_locals > 0 && node.has(Has::RUNTIME_VALUE)
            || node.has(Has::BARE_DECLARATION)
            || !self.keeps_earlier_values && node.has(Has::WRITABLE_GLOBAL);
        if !matters {
            self.count_jumps(node);
            return Flow::Skip;
        }
        match node.kind() {
            Kind::Variable(id) => {
                self.use_variable(id, node, cx);
                return Flow::Skip;
            }
            // The parts of a `for` do not run in the order of the tree, so its own variable is left alone.
            Kind::Declare(id, None) if !cx.parent().is_some_and(Node::is_loop) => self.declare(cx.module, id),
            Kind::Switch(_) => self.switches += 1,
            _ => {}
        }
        self.position.regions += u32::from(is_region(node));
        Flow::Children
    }

    fn between(&mut self, node: &Node<'a>, next: usize, cx: &mut Cx<'_, 'a>) -> Flow {
        match (node.kind(), next) {
            (Kind::If(..), 1) => self.branches.push(Branch::default()),
            (Kind::If(..), _) => {
                let in_then = self.branches.pop().unwrap_or_default().in_current_arm;
                self.undo(cx.module, &in_then);
                self.branches.push(Branch { in_then, in_current_arm: Vec::new() });
            }
            _ => {}
        }
        Flow::Children
    }

    fn post(&mut self, node: &Node<'a>, cx: &mut Cx<'_, 'a>) {
        self.position.regions -= u32::from(is_region(node));
        match node.kind() {
            Kind::If(..) => self.branches.pop().into_iter().for_each(|branch| self.join(cx.module, branch)),
            Kind::Switch(_) => self.switches -= 1,
            Kind::Return(_) | Kind::Break => self.count_jumps(node),
            _ if !self.pending_writes.is_empty() && !cx.parent().is_some_and(Node::is_expression) => {
                self.end_expression(cx.module)
            }
            _ => {}
        }
    }
}
