//! Checks a tree that a host's pass or plugin may have changed: for the invariants, and for what the front end would
//! have refused had an author written it.

use foldhash::HashSet;

use super::invariants;
use crate::config::Version;
use crate::diagnostic::{Code, Diagnostic, Halt, Sink};
use crate::tree::builtins::{NAMES, Overload, overloads};
use crate::tree::{
    BinaryOp, BuiltinVariable, Cx, Edit, Flow, Has, Kind, Module, Name, Node, ScalarKind, Span, Storage, Traverser, Ty,
    UnaryOp, VariableId, rewrite,
};

type Fault = (Span, &'static str);

/// Also brings the variables' static use up to date. `what` names the tree in the message.
pub(crate) fn check(module: &mut Module<'_>, what: &str, sink: &mut Sink<Span>) -> Result<(), Halt> {
    module.stage_and_version().map_err(|error| sink.fatal(*error))?;
    let outcome = invariants::check(module)
        .and_then(|()| check_names(module))
        .and_then(|()| check_host_constants(module))
        .and_then(|()| {
            let mut pass = Recheck(Ok(()));
            rewrite(module, &mut pass);
            pass.0
        });
    outcome.map_err(|(span, fault)| {
        sink.fatal(Diagnostic::error(Code::InvalidTree, span, format!("{what} is not valid: {fault}")))
    })
}

/// A name is written as it is, so anything but an identifier would be code.
fn check_names(module: &Module<'_>) -> Result<(), Fault> {
    let is_identifier = |name: Name| module.text(name).bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
    if let Some((_, span)) = module.declared_names().find(|&(name, _)| !is_identifier(name)) {
        return Err((span, "a name is not an identifier"));
    }
    let variables = module
        .variables()
        .filter(|(_, it)| it.storage.is_interface() && it.storage != Storage::Driver)
        .map(|(_, it)| (it.name, it.span));
    let mut seen = HashSet::default();
    match variables
        .chain(module.blocks().map(|(_, it)| (it.name, it.span)))
        .find(|&(name, _)| name == Name::NONE || !seen.insert(name))
    {
        Some((_, span)) => Err((span, "a uniform, input or output has no name of its own")),
        None => Ok(()),
    }
}

/// Each has one register on Direct3D, and on GL a name that is not mapped.
fn check_host_constants(module: &Module<'_>) -> Result<(), Fault> {
    const MOST: usize = 256;
    let fault = module.host_constants().enumerate().find_map(|(position, id)| match &module[id] {
        _ if position == MOST => Some("it has more than 256 host constants"),
        it if !it.ty.is_scalar() && !it.ty.is_vector() => Some("a host constant is no scalar or vector"),
        it => module.text(it.name).contains("__").then_some("a host constant has `__` in its name"),
    });
    fault.map_or(Ok(()), |fault| Err((Span::NONE, fault)))
}

/// The front end counts the clip and cull distances that the author uses.
fn count_distances(id: VariableId, cx: &mut Cx<'_, '_, Edit>) {
    if let Some(distances @ (BuiltinVariable::ClipDistance | BuiltinVariable::CullDistance)) = cx.module[id].builtin {
        let index =
            cx.parent().and_then(|it| if let Kind::Index([_, index]) = it.kind() { index.as_scalar() } else { None });
        let needed = index.map_or(cx.module.types.length(cx.module[id].ty), |index| index.to_i64() as u32 + 1);
        let count = cx.module.distance_count_mut(distances);
        *count = needed.max(*count);
    }
}

struct Recheck(Result<(), Fault>);

fn needs_essl_300<'a>(node: &Node<'a>, module: &Module<'a>) -> bool {
    use BinaryOp::*;
    let is_new = |ty: Ty| {
        let element = module.types.element(ty);
        element.is_of(ScalarKind::Uint) || element.is_matrix() && element.rows() != element.columns()
    };
    match node.kind() {
        Kind::Switch(_) | Kind::Unary(UnaryOp::BitNot, _) => true,
        Kind::Binary(Remainder | ShiftLeft | ShiftRight | BitAnd | BitXor | BitOr, _) => true,
        Kind::Assign(Some(Remainder | ShiftLeft | ShiftRight | BitAnd | BitXor | BitOr), _) => true,
        Kind::Declare(id, value) => is_new(module[id].ty) || value.is_some() && module.types.has_array(module[id].ty),
        Kind::Binary(Equal | NotEqual, [whole, _]) | Kind::Assign(_, [whole, _]) | Kind::Return(Some(whole)) => {
            module.types.has_array(whole.ty())
        }
        Kind::Construct([_, ..]) | Kind::Ternary(_) if node.ty().is_array() => true,
        _ => is_new(node.ty()),
    }
}

impl<'a> Traverser<'a, Edit> for Recheck {
    fn pre(&mut self, node: &Node<'a>, cx: &mut Cx<'_, 'a, Edit>) -> Flow {
        let module = &*cx.module;
        let is_present =
            |it: &Overload| it.needs.fits(module) && it.needs.extension.is_none_or(|it| module.extensions.contains(it));
        let fault = match node.kind() {
            Kind::Intrinsic(..) => "it has one of HLSL's intrinsics",
            Kind::TypeArgument if !cx.parent().is_some_and(|parent| matches!(parent.kind(), Kind::Plugin(..))) => {
                "a type stands as a value"
            }
            Kind::Declare(..) if cx.depth() == 1 && node.has(Has::CALL | Has::EFFECT | Has::PLUGIN) => {
                "a global's initialiser has a call or an effect"
            }
            Kind::Builtin(op, arguments)
                if !NAMES
                    .iter()
                    .flat_map(|name| overloads(name))
                    .any(|it| it.op == op && is_present(it) && it.apply(arguments).is_some()) =>
            {
                "a built-in function does not exist in this version and stage"
            }
            _ if module.version == Some(Version::Es100) && needs_essl_300(node, module) => {
                "it has something that ESSL 1.00 does not"
            }
            Kind::Variable(id)
                if module[id].storage == Storage::Driver && module.host_constants().all(|it| it != id) =>
            {
                "it reads a driver constant"
            }
            Kind::Variable(id) => {
                cx.module[id].is_statically_written |= cx.is_written();
                cx.module[id].is_statically_used = true;
                count_distances(id, cx);
                return Flow::Skip;
            }
            _ => return Flow::Children,
        };
        self.0 = Err((node.span(), fault));
        Flow::Stop
    }
}
