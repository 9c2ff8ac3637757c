//! Gives zero to everything that GLSL leaves undefined, so that a page cannot read what was there before
//! (WebGL 1.0 §6.32 and §6.39): variables, outputs, `out` parameters, and the result of a path without `return`.
//! What is always written before it is read needs none.
//!
//! ```glsl
//! float f(out vec2 p) { float x, y; float a[99]; y = a[k]; if (c) return x + y; }
//! // becomes
//! float f(out vec2 p) {
//!     p = vec2(0.0);  float x = 0.0;  float y;  float a[99];  for (int i = 0; i < 99; ++i) a[i] = 0.0;
//!     y = a[k];  if (c) return x + y;
//!     return 0.0;
//! }
//! ```

use foldhash::HashMap;

use crate::config::Stage;
use crate::passes::analyze::{DefiniteAssignment, Unwritten, Usage};
use crate::passes::rewrite::prepend_to_main;
use crate::tree::{
    BuiltinVariable, Cx, Direction, Edit, Flow, Function, FunctionId, Has, Kind, Module, Name, Node, Precision,
    Storage, Traverser, Ty, Variable, VariableId, rewrite,
};

/// What the target language offers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Zeroing {
    /// It can write a zero of any type, and its globals and outputs start at zero, as on Direct3D. There an `out`
    /// parameter that is not written keeps the caller's value, as in browsers, and content relies on that.
    Native,
    /// Arrays and structs are zeroed part by part, as in GLSL.
    ByParts,
    /// Likewise, and an array with a statement for each element in the place of a loop.
    ByElements,
}

/// FXC takes seconds over a zero of thousands of components, and a fraction of that over a loop.
const LARGEST_NATIVE_ZERO: u64 = 256;
/// A loop needs the whole array in registers, of which Direct3D has 4,096. With constant indices it needs few.
const LONGEST_LOOP: u32 = 4000;

/// Afterwards no variable is read before it has a value, and every function ends in a `return` if it needs one.
pub(crate) fn zero_variables(module: &mut Module<'_>, usage: &Usage, zeroing: Zeroing) {
    let unwritten = if zeroing == Zeroing::Native { Unwritten::KeepsEarlierValue } else { Unwritten::NeedsZero };
    let assignment = DefiniteAssignment::new(module, unwritten);
    let (functions, at_start, globals) = Default::default();
    rewrite(module, &mut Zero { zeroing, usage, assignment, functions, at_start, globals });
}

struct Zero<'a, 'u> {
    zeroing: Zeroing,
    usage: &'u Usage,
    assignment: DefiniteAssignment,
    /// For each struct, a function that zeroes one. Spelling it out at each use could take exponential space.
    functions: HashMap<Ty, FunctionId>,
    at_start: Vec<Node<'a>>,
    globals: Vec<Node<'a>>,
}

type Context<'c, 'a> = Cx<'c, 'a, Edit>;

impl<'a> Zero<'a, '_> {
    fn has_literal(&self, ty: Ty, module: &Module<'a>) -> bool {
        let suits_a_loop = || {
            ty.is_array()
                && module.types.components(ty) > LARGEST_NATIVE_ZERO
                && module.types.length(ty) <= LONGEST_LOOP
        };
        ty.is_numeric() || self.zeroing == Zeroing::Native && !suits_a_loop()
    }

    /// A statement that zeroes `lvalue`.
    fn clear(&mut self, lvalue: Node<'a>, cx: &mut Context<'_, 'a>) -> Node<'a> {
        if self.has_literal(lvalue.ty(), cx.module) {
            return cx.module.assign(lvalue, cx.module.zero(lvalue.ty()));
        }
        let Some((element, length)) = cx.module.types.as_array(lvalue.ty()) else {
            let function = self.function_for(lvalue.ty(), cx);
            return cx.module.call(function, &[lvalue]);
        };
        let function = (!self.has_literal(element, cx.module)).then(|| self.function_for(element, cx));
        let clear_element = |module: &Module<'a>, index| {
            let element = module.index(lvalue, index);
            match function {
                Some(function) => module.call(function, &[element]),
                None => module.assign(element, module.zero(element.ty())),
            }
        };
        if self.zeroing != Zeroing::ByElements {
            return cx.module.counted_loop(length, |module, index| vec![clear_element(module, index)]);
        }
        let module = &*cx.module;
        let indices = (0..length as i32).take_while(|_| !module.is_too_large(0));
        module.block(&indices.map(|at| clear_element(module, module.int(at))).collect::<Vec<_>>())
    }

    fn function_for(&mut self, ty: Ty, cx: &mut Context<'_, 'a>) -> FunctionId {
        if let Some(&function) = self.functions.get(&ty) {
            return function;
        }
        let storage = Storage::Parameter(Direction::Out);
        let value = cx.module.add_variable(Variable { storage, ..Variable::new(Name::NONE, ty, Precision::None) });
        let name = cx.module.intern("zero");
        let function = cx.module.add_function(Function::new(name, vec![value], Ty::VOID, Precision::None));
        let fields = 0..cx.module.types.fields(ty).len() as u32;
        let body: Vec<_> =
            fields.map(|position| self.clear(cx.module.field(cx.module.variable(value), position), cx)).collect();
        cx.add_function(function, &body);
        self.functions.insert(ty, function);
        function
    }

    /// Stands for the zero of an array or struct, which a user's pass can build and GLSL cannot write.
    fn global_zero(&mut self, ty: Ty, cx: &mut Context<'_, 'a>) -> Node<'a> {
        let id = cx.module.add_variable(Variable { is_global: true, ..Variable::new(Name::NONE, ty, Precision::None) });
        let (zero, declaration) = (cx.module.variable(id), cx.module.declare(id, None));
        let statement = self.clear(zero, cx);
        self.at_start.push(statement);
        self.globals.push(declaration);
        zero
    }

    /// Element by element, since outputs can be indexed only by constants.
    fn clear_outputs(&mut self, cx: &mut Context<'_, 'a>) {
        if cx.module.stage == Some(Stage::Vertex) {
            cx.module.position();
        }
        let is_wanted = |(id, variable): &(_, &Variable<'a>)| match variable.builtin {
            Some(builtin) => builtin == BuiltinVariable::Position || self.usage.is_active(*id),
            None => true,
        };
        let outputs: Vec<_> = cx
            .module
            .variables()
            .filter(|&(id, it)| it.storage == Storage::Output && !self.assignment.is_written_first(id))
            .filter(is_wanted)
            .map(|(id, _)| id)
            .collect();
        for id in outputs {
            let (whole, module) = (cx.module.variable(id), &cx.module);
            let is_varying = module[id].builtin.is_none() && module.stage == Some(Stage::Vertex);
            let length = match module[id].builtin {
                _ if !whole.ty().is_array() || is_varying => None,
                Some(BuiltinVariable::ClipDistance) => Some(module.distance_counts[0]),
                Some(BuiltinVariable::CullDistance) => Some(module.distance_counts[1]),
                _ => Some(module.types.length(whole.ty())),
            };
            let lvalues: Vec<_> = length.map_or(vec![whole], |length| {
                (0..length as i32).map(|at| module.index(whole, module.int(at))).collect()
            });
            for lvalue in lvalues {
                let statement = self.clear(lvalue, cx);
                self.at_start.push(statement);
            }
        }
    }

    fn complete_function(
        &mut self,
        id: FunctionId,
        body: &Node<'a>,
        cx: &mut Context<'_, 'a>,
    ) -> Option<Vec<Node<'a>>> {
        let may_stay_unwritten = |&parameter: &VariableId| {
            cx.module[parameter].storage == Storage::Parameter(Direction::Out)
                && !self.assignment.is_written_first(parameter)
        };
        let unwritten: Vec<_> = cx.module[id].parameters.iter().copied().filter(may_stay_unwritten).collect();
        let Function { result, precision, .. } = cx.module[id];
        let needs_return = result != Ty::VOID && !body.always_jumps();
        if !needs_return && unwritten.is_empty() {
            return None;
        }
        let mut statements = Vec::new();
        for parameter in unwritten {
            match self.zeroing {
                Zeroing::Native => cx.module[parameter].storage = Storage::Parameter(Direction::InOut),
                Zeroing::ByParts | Zeroing::ByElements => {
                    statements.push(self.clear(cx.module.variable(parameter), cx))
                }
            }
        }
        statements.extend(body.children());
        if needs_return && self.has_literal(result, cx.module) {
            statements.push(cx.module.return_value(cx.module.zero(result)));
        } else if needs_return {
            let id = cx.module.temporary(result, precision);
            let value = cx.module.variable(id);
            statements.extend([cx.module.declare(id, None), self.clear(value, cx), cx.module.return_value(value)]);
        }
        Some(statements)
    }
}

impl<'a> Traverser<'a, Edit> for Zero<'a, '_> {
    fn pre(&mut self, node: &Node<'a>, cx: &mut Context<'_, 'a>) -> Flow {
        if matches!(node.kind(), Kind::Construct([])) && self.zeroing != Zeroing::Native {
            let zero = self.global_zero(node.ty(), cx);
            cx.replace(zero.at(node.span()));
        }
        let Kind::Declare(id, None) = node.kind() else {
            // Any function may need a `return`, or have an `out` parameter.
            let is_root_or_function = cx.depth() == 0 || matches!(node.kind(), Kind::Function(..));
            return Flow::enter_if(is_root_or_function || node.has(Has::BARE_DECLARATION | Has::ZERO_AGGREGATE));
        };
        let Variable { ty, storage, is_global, .. } = cx.module[id];
        let starts_at_zero = is_global && self.zeroing == Zeroing::Native;
        if storage != Storage::Private || starts_at_zero || self.assignment.is_written_first(id) {
            return Flow::Skip;
        }
        if self.has_literal(ty, cx.module) {
            cx.replace(cx.module.declare(id, Some(cx.module.zero(ty))).at(node.span()));
            return Flow::Skip;
        }
        let statement = self.clear(cx.module.variable(id), cx);
        if is_global {
            self.at_start.push(statement);
        } else {
            // Before, and not after: the declaration may be the first statement of a `for`.
            cx.insert_before(*node);
            cx.insert_before(statement);
            cx.remove();
        }
        Flow::Skip
    }

    fn post(&mut self, node: &Node<'a>, cx: &mut Context<'_, 'a>) {
        if let Kind::Function(id, body) = node.kind() {
            if let Some(statements) = self.complete_function(id, body, cx) {
                cx.replace(cx.module.define(id, &statements).at(node.span()));
            }
        } else if cx.depth() == 0 && self.zeroing != Zeroing::Native {
            self.clear_outputs(cx);
            cx.module.root = cx.module.block(&[&self.globals, node.children()].concat());
            prepend_to_main(cx.module, &self.at_start);
            cx.replace(cx.module.root);
        }
    }
}
