//! The register of the sampler that an expression stands for, which selects its state among the driver constants.
//!
//! A function that needs it for a parameter gets one more parameter. Once calls are inlined, each is a constant.

use foldhash::HashMap;

use crate::passes::rewrite::safety::sampler_number;
use crate::reflect::Bindings;
use crate::tree::{Cx, Edit, FunctionId, Node, Precision, Storage, Ty, VariableId};

pub(super) struct Registers<'p> {
    pub bindings: &'p Bindings,
    /// For each uniform: the register of its first sampler. It is filled at the first need.
    firsts: HashMap<VariableId, u32>,
    /// For each sampler parameter: the one that was added for its register.
    added: HashMap<VariableId, VariableId>,
    /// For each function: the positions of the samplers whose registers it takes after its own parameters.
    wanted: HashMap<FunctionId, Vec<usize>>,
}

impl<'p> Registers<'p> {
    pub fn new(bindings: &'p Bindings) -> Registers<'p> {
        Registers { bindings, firsts: HashMap::default(), added: HashMap::default(), wanted: HashMap::default() }
    }

    /// An `int` for a `sampler` in the current function.
    pub fn of<'a>(&mut self, sampler: &Node<'a>, cx: &mut Cx<'_, 'a, Edit>) -> Node<'a> {
        let (Some(root), Some(function)) = (sampler.root_variable(), cx.function()) else { return cx.module.int(0) };
        let module = &mut *cx.module;
        if let Some(position) = module[function].parameters.iter().position(|&it| it == root) {
            let register = *self.added.entry(root).or_insert_with(|| {
                let register = module.parameter("unit", Ty::INT, Precision::High);
                module[function].parameters.push(register);
                self.wanted.entry(function).or_default().push(position);
                register
            });
            return module.variable(register);
        }
        if self.firsts.is_empty() {
            let uniforms = module.variables().filter(|(_, variable)| variable.storage == Storage::Uniform);
            self.firsts.extend(uniforms.zip(&self.bindings.starts).map(|((id, _), &(_, first))| (id, first)));
        }
        let first = self.firsts.get(&root).copied().unwrap_or(0);
        module.int((u64::from(first) + sampler_number(&module.types, sampler)) as i32)
    }

    /// The call with the registers that `function` has come to take, if any.
    pub fn pass_on<'a>(
        &mut self,
        function: FunctionId,
        arguments: &[Node<'a>],
        cx: &mut Cx<'_, 'a, Edit>,
    ) -> Option<Node<'a>> {
        let positions = self.wanted.get(&function)?.clone();
        let registers: Vec<_> = positions.into_iter().map(|position| self.of(&arguments[position], cx)).collect();
        Some(cx.module.call(function, &[arguments, &registers].concat()))
    }
}
