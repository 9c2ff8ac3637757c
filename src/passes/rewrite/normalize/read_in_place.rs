//! Reads an array where it is, in place of a copy that nothing changes.
//!
//! A parameter or local that only stands for a uniform, a constant or a global is copied element by element on
//! Direct3D, for each vertex or pixel. So the function gets a version for each such argument.
//!
//! ```glsl
//! mat4 bone(Rig r, int j) { return r.bones[j]; }   … bone(rigs[k], j) …
//! // becomes
//! mat4 bone(int r, int j) { return rigs[r].bones[j]; }   … bone(k, j) …
//! ```

use foldhash::HashMap;

use super::instantiate::{Substitutes, instantiate};
use super::pin;
use crate::passes::analyze::{CallGraph, Usage, Writes};
use crate::tree::{
    Cx, Direction, Edit, Flow, Function, FunctionId, Has, Kind, Module, Node, Storage, Traverser, Ty, Variable,
    VariableId, rewrite_node,
};

/// A copy of this many components costs no more than reading them does.
const MOST_COPIED: u64 = 16;
/// Versions could double at each level of calls. Past this many, arguments are copied.
const MOST_VERSIONS: usize = 256;

/// Expects no initialiser at file scope that is not constant. The functions that it adds come last.
pub(crate) fn read_in_place(module: &mut Module<'_>, calls: &CallGraph, usage: &Usage) {
    if !module.variables().any(|(_, it)| !it.is_global && is_costly(module, it.ty)) {
        return;
    }
    // Earlier passes may have added writes, and a copy of a variable inherits this.
    let writes = Writes::new(module, calls);
    let written: Vec<VariableId> = module.variables().map(|(id, _)| id).filter(|&id| writes.of(id).is_some()).collect();
    written.into_iter().for_each(|id| module[id].is_statically_written = true);
    let mut pass = InPlace {
        usage,
        aliases: Substitutes::default(),
        bodies: module.definitions().map(|(id, body)| (id, *body)).collect(),
        versions: HashMap::default(),
        items: module.root.children().to_vec(),
    };
    let mut next = 0;
    while let Some(&item) = pass.items.get(next).filter(|_| !module.is_too_large(0)) {
        pass.items[next] = rewrite_node(module, &item, &mut pass);
        next += 1;
    }
    module.root = module.block(&pass.items);
}

fn is_costly(module: &Module<'_>, ty: Ty) -> bool {
    !ty.is_opaque() && module.types.has_array(ty) && module.types.components(ty) > MOST_COPIED
}

/// One step from a variable to a part of it.
#[derive(PartialEq, Eq, Hash)]
enum Step {
    Field(u32),
    Element(i64),
    /// By an index of this type, which becomes a parameter.
    AnyElement(Ty),
}

/// Where an argument is.
type Path = (VariableId, Vec<Step>);

fn variable_indices<'a>(argument: &Node<'a>) -> Vec<Node<'a>> {
    let indices = argument.access_chain().filter_map(|access| access.children().get(1));
    let mut indices: Vec<Node<'a>> = indices.filter(|index| !index.is_constant()).copied().collect();
    indices.reverse();
    indices
}

fn path(argument: &Node<'_>) -> Option<Path> {
    let step = |access: &Node<'_>| match access.kind() {
        Kind::Field(position, _) => Some(Step::Field(position)),
        Kind::Index([_, index]) => {
            Some(index.as_scalar().map_or(Step::AnyElement(index.ty()), |at| Step::Element(at.to_i64())))
        }
        _ => None,
    };
    let mut steps: Vec<Step> = argument.access_chain().filter_map(step).collect();
    steps.reverse();
    Some((argument.root_variable()?, steps))
}

struct InPlace<'a, 'u> {
    usage: &'u Usage,
    /// The locals that have been removed.
    aliases: Substitutes<'a>,
    /// As they were before this pass.
    bodies: HashMap<FunctionId, Node<'a>>,
    /// By function, and where each of its arguments is read in place.
    versions: HashMap<(FunctionId, Vec<Option<Path>>), FunctionId>,
    /// The root's children, and then the new versions.
    items: Vec<Node<'a>>,
}

/// Whether `value` is a part of a global that stays as it is: for good, or because `is_undisturbed`.
fn is_steady<'a>(module: &Module<'a>, value: &Node<'a>, is_undisturbed: bool) -> bool {
    let is_steady = |id: VariableId| module[id].is_global && (is_undisturbed || !module[id].is_statically_written);
    is_costly(module, value.ty()) && value.root_variable().is_some_and(is_steady)
}

impl<'a> InPlace<'a, '_> {
    fn call(&mut self, id: FunctionId, call: &Node<'a>, module: &mut Module<'a>) -> Option<Node<'a>> {
        let arguments = call.children();
        // An argument with a call in it may have an effect that is not marked yet.
        let is_undisturbed =
            !self.usage.has_effects(id) && !call.has(Has::EFFECT) && !arguments.iter().any(|it| it.has(Has::CALL));
        let in_place = |(&parameter, argument): (&VariableId, &Node<'a>)| {
            let only_reads = !module[parameter].storage.is_copied_out() && !module[parameter].is_statically_written;
            (only_reads && is_steady(module, argument, is_undisturbed)).then(|| path(argument)).flatten()
        };
        let paths: Vec<Option<Path>> = module[id].parameters.iter().zip(arguments).map(in_place).collect();
        if paths.iter().all(Option::is_none) {
            return None;
        }
        let passed = |(argument, path): (&Node<'a>, &Option<Path>)| match path {
            Some(_) => variable_indices(argument),
            None => vec![*argument],
        };
        let arguments: Vec<Node<'a>> = arguments.iter().zip(&paths).flat_map(passed).collect();
        let key = (id, paths);
        let version = match self.versions.get(&key) {
            Some(&version) => version,
            None if self.versions.len() == MOST_VERSIONS => return None,
            None => self.add_version(id, &key.1, module)?,
        };
        self.versions.insert(key, version);
        // `usage` does not know the new function.
        let call = module.call(version, &arguments).at(call.span());
        Some(if self.usage.has_effects(id) { call.with_effect() } else { call })
    }

    fn add_version(&mut self, id: FunctionId, paths: &[Option<Path>], module: &mut Module<'a>) -> Option<FunctionId> {
        let (mut parameters, mut substitutes) = (Vec::new(), Substitutes::default());
        for (original, path) in module[id].parameters.clone().into_iter().zip(paths) {
            let mut add_parameter = |module: &mut Module<'a>, variable| {
                let id = module.add_variable(variable);
                parameters.push(id);
                module.variable(id)
            };
            let Some((root, steps)) = path else {
                substitutes.insert(original, add_parameter(module, module[original]));
                continue;
            };
            let part = steps.iter().fold(module.variable(*root), |base, step| match *step {
                Step::Field(position) => module.field(base, position),
                Step::Element(at) => module.index(base, module.int(at as i32)),
                Step::AnyElement(ty) => {
                    let index = Variable { ty, storage: Storage::Parameter(Direction::In), ..module[original] };
                    let index = add_parameter(module, index);
                    module.index(base, index)
                }
            });
            substitutes.insert(original, part);
        }
        let body = instantiate(module, self.bodies.get(&id)?, substitutes);
        let version = module.add_function(Function { parameters, ..module[id].clone() });
        self.items.push(module.define(version, body.children()).at(body.span()));
        Some(version)
    }
}

impl<'a> Traverser<'a, Edit> for InPlace<'a, '_> {
    fn pre(&mut self, node: &Node<'a>, cx: &mut Cx<'_, 'a, Edit>) -> Flow {
        if let Some(original) = node.as_variable().and_then(|id| self.aliases.get(&id)) {
            cx.replace(original.at(node.span()));
        }
        Flow::enter_if(!self.aliases.is_empty() || node.has(Has::AGGREGATE_OPERAND | Has::AGGREGATE_INITIALISER))
    }

    fn post(&mut self, node: &Node<'a>, cx: &mut Cx<'_, 'a, Edit>) {
        match node.kind() {
            Kind::Call(id, _) => self.call(id, node, cx.module).into_iter().for_each(|call| cx.replace(call)),
            Kind::Declare(id, Some(value)) => {
                let Variable { storage, is_global, is_statically_written, .. } = cx.module[id];
                let only_reads = storage == Storage::Private && !is_global && !is_statically_written;
                if only_reads && is_steady(cx.module, value, false) {
                    self.aliases.insert(id, pin(*value, cx));
                    cx.remove();
                }
            }
            _ => {}
        }
    }
}
