//! The functions, resources and operations that each entry point reaches.

use foldhash::HashSet;

use super::Describer;
use super::entry_points::a_shader;
use super::operations::Needs;
use super::resources::Resources;
use crate::diagnostic::{Code, Diagnostic, Halt};
use crate::front::hlsl::Stage;
use crate::front::hlsl::listed;
use crate::tree::{Cx, Flow, FunctionId, Kind, Module, Node, Span, Traverser, VariableId, walk};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Use {
    Function(FunctionId),
    Variable(VariableId),
    Operation(Needs),
}

pub(super) struct Reach<'r> {
    resources: &'r Resources,
    /// What the initialisers of globals use, then what each function does, with the first mention.
    uses: Vec<Vec<(Use, Span)>>,
    recorded: HashSet<(usize, Use)>,
    work: u64,
}

impl<'r> Reach<'r> {
    pub fn new(module: &Module<'_>, resources: &'r Resources) -> Self {
        let uses = vec![Vec::new(); 1 + module.functions().len()];
        let mut reach = Reach { resources, uses, recorded: HashSet::default(), work: 0 };
        walk(module, &mut reach);
        reach
    }
}

impl<'a> Traverser<'a> for Reach<'_> {
    fn pre(&mut self, node: &Node<'a>, cx: &mut Cx<'_, 'a>) -> Flow {
        let used = match node.kind() {
            Kind::Call(id, _) => Use::Function(id),
            Kind::Variable(id) if self.resources.of_variables.contains_key(&id) => Use::Variable(id),
            Kind::Discard => Use::Operation(Needs::Pixels),
            Kind::Intrinsic(name, _) => match Needs::of(cx.module.text(name)) {
                Some(needs) => Use::Operation(needs),
                None => return Flow::Children,
            },
            _ => return Flow::Children,
        };
        let user = cx.function().map_or(0, |id| 1 + id.index());
        if self.recorded.insert((user, used)) {
            self.uses[user].push((used, node.span()));
        }
        Flow::Children
    }
}

impl Describer<'_, '_> {
    /// Also checks that each function on the way has a body, unless another library may give it one.
    pub(super) fn reached_resources(
        &mut self,
        reach: &mut Reach<'_>,
        entry: FunctionId,
        stage: Stage,
    ) -> Result<Vec<usize>, Halt> {
        let (at, limit) = (self.module[entry].span, self.options.limits.max_search_work);
        let roots = [Some(entry), self.facts.function(entry).patch_function];
        let mut pending: Vec<(Use, Span)> = roots.into_iter().flatten().map(|id| (Use::Function(id), at)).collect();
        pending.extend(&reach.uses[0]);
        let (mut seen, mut found) = (HashSet::default(), Vec::new());
        while let Some((used, span)) = pending.pop() {
            let before = found.len();
            match used {
                _ if !seen.insert(used) => {}
                Use::Operation(needs) => self.check_operation(needs, span, entry, stage),
                Use::Variable(id) => {
                    let (buffer, objects) = reach.resources.of_variables[&id].clone();
                    found.extend(buffer.into_iter().chain(objects));
                }
                Use::Function(id) if !self.facts.function(id).is_defined && self.options.profile.stage().is_some() => {
                    let message = format!("`{}` is called but never defined", self.module.signature(id));
                    let error = Diagnostic::error(Code::UndefinedFunction, span, message);
                    self.sink.report(error.label(self.module[id].span, "declared here"));
                }
                Use::Function(id) => pending.extend(&reach.uses[1 + id.index()]),
            }
            reach.work += 1 + (found.len() - before) as u64;
            if reach.work > limit.into() {
                let error = Diagnostic::error(
                    Code::TooMuchSearching,
                    at,
                    "finding each entry point's resources takes too much work",
                );
                return Err(self.sink.fatal(error.limit("MaxSearchWork", limit)));
            }
        }
        found.sort_unstable();
        found.dedup();
        Ok(found)
    }

    /// The compilers mind only where the operation survives optimisation.
    fn check_operation(&mut self, needs: Needs, at: Span, entry: FunctionId, stage: Stage) {
        let model = self.options.profile.model();
        if !needs.is_met_by(stage, model) {
            let stages = Stage::ALL.iter().filter(|&&it| needs.is_met_by(it, model)).map(|it| it.name());
            let warning = Diagnostic::warning(Code::WrongStage, at, format!("{} cannot do this", a_shader(stage)));
            let note = format!("it is allowed in {} shaders", listed(stages, "and"));
            self.sink.report(warning.label(self.module[entry].span, "this entry point reaches it").note(note));
        }
    }
}
