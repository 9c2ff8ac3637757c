//! The functions, resources and operations that each entry point reaches.

use foldhash::{HashMap, HashSet};

use super::Describer;
use super::certain::visit_certain;
use super::entry_points::a_shader;
use super::operations::Needs;
use super::registers::fault;
use super::resources::Resources;
use crate::diagnostic::{Code, Diagnostic, Halt};
use crate::front::hlsl::{Facts, Stage, listed};
use crate::tree::{Cx, Flow, FunctionId, Kind, Module, Node, Span, Traverser, VariableId, walk};

/// The most bytes in an element of a structured buffer.
const LARGEST_ELEMENT: u64 = 2048;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Use {
    Function(FunctionId),
    Resource(VariableId),
    Shared(VariableId),
    Operation(Needs),
}

pub(super) struct Reach<'a, 'r> {
    facts: &'r Facts,
    resources: &'r Resources,
    bodies: HashMap<FunctionId, &'a Node<'a>>,
    /// What the initialisers of globals use, then what each function does, with the first mention.
    uses: Vec<Vec<(Use, Span)>>,
    recorded: HashSet<(usize, Use)>,
    work: u64,
}

impl<'a, 'r> Reach<'a, 'r> {
    pub fn new(module: &Module<'a>, facts: &'r Facts, resources: &'r Resources) -> Self {
        let (uses, bodies) = (vec![Vec::new(); 1 + module.functions().len()], module.definitions().collect());
        let mut reach = Reach { facts, resources, bodies, uses, recorded: HashSet::default(), work: 0 };
        walk(module, &mut reach);
        reach
    }

    fn use_by(&self, module: &Module<'a>, node: &Node<'a>) -> Option<Use> {
        Some(match node.kind() {
            Kind::Call(id, _) => Use::Function(id),
            Kind::Variable(id) if self.resources.of_variables.contains_key(&id) => Use::Resource(id),
            Kind::Variable(id) if self.facts.shared_bytes.contains_key(&id) => Use::Shared(id),
            Kind::Discard => Use::Operation(Needs::Pixels),
            Kind::Intrinsic(name, _) => Use::Operation(Needs::of(module.text(name))?),
            _ => return None,
        })
    }

    /// The positions of the resources that a variable is, holds, or lies in.
    fn positions(&self, id: VariableId) -> impl Iterator<Item = usize> + use<> {
        let (buffer, objects) = self.resources.of_variables[&id].clone();
        buffer.into_iter().chain(objects)
    }

    /// The uses in `entry` that are sure to survive optimisation.
    fn certain_uses(&self, module: &Module<'a>, entry: FunctionId) -> HashMap<Use, Span> {
        let mut uses = HashMap::default();
        if let Some(body) = self.bodies.get(&entry) {
            visit_certain(module, body, |node| uses.extend(self.use_by(module, node).map(|used| (used, node.span()))));
        }
        uses
    }
}

impl<'a> Traverser<'a> for Reach<'a, '_> {
    fn pre(&mut self, node: &Node<'a>, cx: &mut Cx<'_, 'a>) -> Flow {
        let Some(used) = self.use_by(cx.module, node) else { return Flow::Children };
        let user = cx.function().map_or(0, |id| 1 + id.index());
        if self.recorded.insert((user, used)) {
            self.uses[user].push((used, node.span()));
        }
        Flow::Children
    }
}

impl<'a> Describer<'a, '_> {
    /// The resources that the entry point mentions, and those of them that it is sure to keep. Also checks each
    /// function, operation and variable on the way.
    pub(super) fn reached_resources(
        &mut self,
        reach: &mut Reach<'a, '_>,
        entry: FunctionId,
        stage: Stage,
    ) -> Result<[Vec<usize>; 2], Halt> {
        let (at, limit) = (self.module[entry].span, self.options.limits.max_search_work);
        let roots = [Some(entry), self.facts.function(entry).patch_function];
        let mut pending: Vec<(Use, Span)> = roots.into_iter().flatten().map(|id| (Use::Function(id), at)).collect();
        pending.extend(&reach.uses[0]);
        let certain = reach.certain_uses(self.module, entry);
        let (mut seen, mut mentioned, mut kept, mut shared) = (HashSet::default(), Vec::new(), Vec::new(), Vec::new());
        while let Some((used, span)) = pending.pop() {
            let before = mentioned.len();
            match used {
                _ if !seen.insert(used) => {}
                Use::Operation(needs) => self.check_operation(needs, span, certain.get(&used), entry, stage),
                Use::Shared(id) => {
                    self.check_operation(Needs::Group, span, certain.get(&used), entry, stage);
                    shared.push(id);
                }
                Use::Resource(id) => {
                    self.check_element_size(id);
                    mentioned.extend(reach.positions(id));
                    kept.extend(reach.positions(id).filter(|_| certain.contains_key(&used)).take(1));
                }
                Use::Function(id) if !self.facts.function(id).is_defined && self.options.profile.stage().is_some() => {
                    let message = format!("`{}` is called but never defined", self.module.signature(id));
                    let error = Diagnostic::error(Code::UndefinedFunction, span, message);
                    self.sink.report(error.label(self.module[id].span, "declared here"));
                }
                Use::Function(id) => {
                    let faults = &self.facts.function(id).faults_if_reached;
                    faults.iter().for_each(|fault| self.sink.report(fault.clone()));
                    reach.work += faults.len() as u64;
                    pending.extend(&reach.uses[1 + id.index()]);
                }
            }
            reach.work += 1 + (mentioned.len() - before) as u64;
            if reach.work > limit.into() {
                let error = Diagnostic::error(
                    Code::TooMuchSearching,
                    at,
                    "finding each entry point's resources takes too much work",
                );
                return Err(self.sink.fatal(error.limit("MaxSearchWork", limit)));
            }
        }
        self.check_shared_memory(shared, entry, stage);
        if self.options.profile.stage() == Some(Stage::Amplification)
            && !seen.contains(&Use::Operation(Needs::Only(stage)))
        {
            self.sink.error(Code::BadEntryPoint, at, "an amplification shader must call `DispatchMesh`");
        }
        Ok([mentioned, kept].map(|mut positions| {
            positions.sort_unstable();
            positions.dedup();
            positions
        }))
    }

    /// The compilers mind only where the operation survives optimisation, which it does at `certain`.
    fn check_operation(&mut self, needs: Needs, at: Span, certain: Option<&Span>, entry: FunctionId, stage: Stage) {
        let model = self.options.profile.model();
        if !needs.is_met_by(stage, model) {
            let stages = Stage::ALL.iter().filter(|&&it| needs.is_met_by(it, model)).map(|it| it.name());
            let message = format!("{} cannot do this", a_shader(stage));
            let fault = fault(certain.is_some(), Code::WrongStage, *certain.unwrap_or(&at), message);
            let note = format!("it is allowed in {} shaders", listed(stages, "and"));
            self.sink.report(fault.label(self.module[entry].span, "this entry point reaches it").note(note));
        }
    }

    fn check_element_size(&mut self, id: VariableId) {
        if let Some(bytes) = self.facts.element_bytes.get(&id).filter(|&&bytes| bytes > LARGEST_ELEMENT) {
            let message = format!("each element takes {bytes} bytes, and a structured buffer allows {LARGEST_ELEMENT}");
            self.sink.error(Code::BadType, self.module[id].span, message);
        }
    }

    fn check_shared_memory(&mut self, variables: Vec<VariableId>, entry: FunctionId, stage: Stage) {
        let most: u64 = match stage {
            _ if self.options.profile.model().0 == 4 => 16 << 10,
            Stage::Mesh => 28 << 10,
            _ => 32 << 10,
        };
        let sizes = variables.iter().map(|id| (self.facts.shared_bytes[id], self.module[*id].span));
        let total: u64 = sizes.clone().map(|(bytes, _)| bytes).sum();
        if let Some((_, largest)) = sizes.max_by_key(|&(bytes, _)| bytes).filter(|_| total > most) {
            let message = format!("the `groupshared` variables take {total} bytes, and {} has {most}", a_shader(stage));
            let error = Diagnostic::error(Code::VariableTooLarge, largest, message);
            self.sink.report(error.label(self.module[entry].span, "this entry point reaches them"));
        }
    }
}
