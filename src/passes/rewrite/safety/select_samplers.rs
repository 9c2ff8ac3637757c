//! Makes every lookup name one sampler that is known when the shader is compiled.
//!
//! HLSL wants a literal index into samplers (X3512) and keeps them out of structs; ESSL 3.00 and GLSL 3.30 want a
//! constant index too. Where a shader chooses a sampler at run time, or passes an array or struct of them, all its
//! samplers are numbered and functions take numbers. Once the next compiler has inlined, the tests below fold away.
//! Making a copy of a function for each sampler instead could take exponential space.
//!
//! ```glsl
//! uniform sampler2D maps[2];
//! vec4 read(sampler2D map) { return texture2D(map, uv); }   … read(maps[i]) …
//! // becomes
//! vec4 lookup(int which, vec2 p) { … which == 0 ? texture2D(maps[0], p) : texture2D(maps[1], p) … }
//! vec4 read(int map) { return lookup(map, uv); }   … read(0 + i) …
//! ```

use foldhash::HashMap;

use crate::passes::analyze::Usage;
use crate::tree::{
    BinaryOp, Builtin, Cx, Edit, Flow, Function, FunctionId, Has, Kind, Module, Node, Precision, ScalarKind, Storage,
    Traverser, Ty, Types, VariableId, rewrite, walk,
};

/// What the target language can pass to a function.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SamplerArguments {
    /// One sampler, as in HLSL.
    Single,
    /// Also arrays and structs of them, as in GLSL.
    Aggregate,
}

/// Expects indices to be clamped. Afterwards a sampler operand is a sampler parameter, or a part of a uniform that
/// constants select.
pub(crate) fn select_samplers(module: &mut Module<'_>, usage: &Usage, passable: SamplerArguments) {
    let mut search = NeedsNumbers { passable, is_found: false };
    walk(module, &mut search);
    if !search.is_found {
        return;
    }
    let mut pass = Select::default();
    let is_wanted = |&(id, it): &(_, &crate::tree::Variable<'_>)| {
        it.storage == Storage::Uniform && it.ty.is_opaque() && usage.is_active(id)
    };
    for (id, _) in module.variables().filter(is_wanted) {
        pass.first_numbers.insert(id, module.int(pass.samplers.len() as i32));
        collect(module, module.variable(id), &mut pass.samplers);
    }
    for (id, _) in module.definitions() {
        pass.number_parameters(module, id);
    }
    rewrite(module, &mut pass);
}

/// The position, among all the samplers of its variable, of the one that constants select.
pub(crate) fn sampler_number(types: &Types, sampler: &Node<'_>) -> u64 {
    let offset = |access: &Node<'_>| match access.kind() {
        Kind::Field(position, base) => types.samplers_before(base.ty(), position),
        Kind::Index([_, index]) => index.as_scalar().map_or(0, |it| it.to_i64() as u64) * types.samplers(access.ty()),
        _ => 0,
    };
    sampler.access_chain().map(offset).sum()
}

fn collect<'a>(module: &Module<'a>, value: Node<'a>, samplers: &mut Vec<Node<'a>>) {
    match module.types.as_array(value.ty()) {
        _ if !value.ty().is_opaque() => {}
        Some((_, length)) => {
            (0..length as i32).for_each(|at| collect(module, module.index(value, module.int(at)), samplers))
        }
        None if value.ty().is_struct() => {
            (0..module.types.fields(value.ty()).len() as u32)
                .for_each(|at| collect(module, module.field(value, at), samplers));
        }
        None => samplers.push(value),
    }
}

struct NeedsNumbers {
    passable: SamplerArguments,
    is_found: bool,
}

impl<'a> Traverser<'a> for NeedsNumbers {
    fn pre(&mut self, node: &Node<'a>, _: &mut Cx<'_, 'a>) -> Flow {
        let needs_number = |argument: &Node<'a>| {
            let cannot_be_passed = argument.ty().is_aggregate() && self.passable == SamplerArguments::Single;
            argument.ty().is_opaque() && (cannot_be_passed || argument.has(Has::DYNAMIC_INDEX))
        };
        let is_call = matches!(node.kind(), Kind::Call(..) | Kind::Builtin(..));
        self.is_found = is_call && node.children().iter().any(needs_number);
        if self.is_found {
            Flow::Stop
        } else {
            Flow::enter_if(node.has(Has::SAMPLER) && node.has(Has::CALL | Has::DYNAMIC_INDEX))
        }
    }
}

/// A built-in, its argument types, and its constant offset.
type LookupKey = (Builtin, Vec<Ty>, Vec<i64>);

#[derive(Default)]
struct Select<'a> {
    samplers: Vec<Node<'a>>,
    /// For each uniform and parameter that holds samplers: the number of its first.
    first_numbers: HashMap<VariableId, Node<'a>>,
    lookups: HashMap<LookupKey, FunctionId>,
}

type Context<'c, 'a> = Cx<'c, 'a, Edit>;

impl<'a> Select<'a> {
    fn number_parameters(&mut self, module: &mut Module<'a>, function: FunctionId) {
        for parameter in std::mem::take(&mut module[function].parameters) {
            let ty = module[parameter].ty;
            if module.types.has_data(ty) {
                module[function].parameters.push(parameter);
            }
            if ty.is_opaque() {
                let number = module.parameter(module.text(module[parameter].name), Ty::INT, Precision::High);
                module[function].parameters.push(number);
                self.first_numbers.insert(parameter, module.variable(number));
            }
        }
    }

    /// The value to pass on, and the number of its first sampler. If both are wanted, each index is needed twice.
    /// One with an effect is kept in a temporary. The others are repeated, since ESSL 1.00 allows no variable in an index.
    fn split(&self, argument: &Node<'a>, cx: &mut Context<'_, 'a>) -> (Node<'a>, Node<'a>) {
        let needs_temporaries = cx.module.types.has_data(argument.ty()) && argument.has(Has::EFFECT | Has::CALL);
        let mut chain: Vec<&Node<'a>> = argument.access_chain().collect();
        let mut value = chain.pop().copied().unwrap_or(*argument);
        let first =
            value.as_variable().and_then(|id| self.first_numbers.get(&id)).copied().unwrap_or_else(|| cx.module.int(0));
        let offset = sampler_number(&cx.module.types, argument) as i32;
        let mut number =
            if offset == 0 { first } else { cx.module.binary(BinaryOp::Add, first, cx.module.int(offset)) };
        for access in chain.into_iter().rev() {
            let Kind::Index([_, index]) = access.kind() else {
                value = cx.module.rebase(access, value);
                continue;
            };
            let (mut in_value, mut in_number) = (*index, *index);
            if needs_temporaries && !index.is_constant() {
                in_number = cx.declare_temporary(index.ty(), Precision::High, None);
                in_value = cx.module.assign(in_number, *index);
            }
            value = cx.module.index(value, in_value);
            if !index.is_constant() {
                let stride = cx.module.int(cx.module.types.samplers(access.ty()) as i32);
                let offset =
                    cx.module.binary(BinaryOp::Multiply, cx.module.convert(in_number, ScalarKind::Int), stride);
                number = cx.module.binary(BinaryOp::Add, number, offset);
            }
        }
        (value, number)
    }

    /// A function that takes a sampler's number in the place of `call`'s sampler, and has its offset built in.
    fn lookup_function(&mut self, op: Builtin, call: &Node<'a>, cx: &mut Context<'_, 'a>) -> FunctionId {
        let offset = op.offset_argument().map(|position| call.children()[position].kind());
        let offset = if let Some(Kind::Constant(values)) = offset {
            values.iter().map(|it| it.to_i64()).collect()
        } else {
            vec![]
        };
        let key = (op, call.children().iter().map(Node::ty).collect(), offset);
        if let Some(&function) = self.lookups.get(&key) {
            return function;
        }
        let module = &mut *cx.module;
        let mut parameters = vec![module.parameter("which", Ty::INT, Precision::High)];
        let mut arguments = call.children().to_vec();
        for (_, argument) in
            arguments.iter_mut().enumerate().skip(1).filter(|&(at, _)| Some(at) != op.offset_argument())
        {
            parameters.push(module.parameter("", argument.ty(), Precision::High));
            *argument = module.variable(parameters[parameters.len() - 1]);
        }
        // All the lookups are made, and one is kept: under a branch, they would lose their gradients.
        let result = module.temporary(call.ty(), Precision::High);
        let mut body = vec![module.declare(result, Some(module.zero(call.ty())))];
        for (sampler, number) in self.samplers.iter().zip(0..).filter(|(sampler, _)| sampler.ty() == key.1[0]) {
            arguments[0] = *sampler;
            let is_chosen = module.binary(BinaryOp::Equal, module.variable(parameters[0]), module.int(number));
            let texel = module.temporary(call.ty(), Precision::High);
            body.push(module.declare(texel, Some(module.builtin(op, call.ty(), &arguments))));
            body.push(module.assign(
                module.variable(result),
                module.ternary(is_chosen, module.variable(texel), module.variable(result)),
            ));
        }
        body.push(module.return_value(module.variable(result)));
        let name = module.intern(op.name());
        let function = module.add_function(Function::new(name, parameters, call.ty(), Precision::High));
        cx.add_function(function, &body);
        self.lookups.insert(key, function);
        function
    }
}

impl<'a> Traverser<'a, Edit> for Select<'a> {
    fn pre(&mut self, node: &Node<'a>, cx: &mut Context<'_, 'a>) -> Flow {
        if node.ty().is_opaque() && cx.is_statement() && !node.has(Has::EFFECT | Has::CALL) {
            cx.remove();
        }
        Flow::enter_if(node.has(Has::SAMPLER))
    }

    fn post(&mut self, node: &Node<'a>, cx: &mut Context<'_, 'a>) {
        let replacement = match node.kind() {
            Kind::Call(function, arguments) => {
                let mut passed = Vec::new();
                for argument in arguments {
                    if !argument.ty().is_opaque() {
                        passed.push(*argument);
                        continue;
                    }
                    let (value, number) = self.split(argument, cx);
                    passed.extend(cx.module.types.has_data(argument.ty()).then_some(value));
                    passed.push(number);
                }
                cx.module.call(function, &passed)
            }
            Kind::Builtin(op, [sampler, rest @ ..]) if sampler.ty().is_opaque() => {
                let (_, number) = self.split(sampler, cx);
                if number.is_constant() {
                    return;
                }
                let function = self.lookup_function(op, node, cx);
                let others = rest
                    .iter()
                    .zip(1..)
                    .filter(|&(_, at)| Some(at) != op.offset_argument())
                    .map(|(argument, _)| *argument);
                cx.module.call(function, &[number].into_iter().chain(others).collect::<Vec<_>>())
            }
            _ => return,
        };
        cx.replace(replacement.at(node.span()));
    }
}
