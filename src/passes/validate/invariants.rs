//! The tree checker. Debug builds run it after the front end and after every rewrite; every build runs it after a
//! host's pass or plugin. `docs/architecture.md` lists the invariants.

use crate::config::Stage;
use crate::tree::{Cx, Flow, Has, Kind, Module, Node, Span, Storage, Traverser, Ty, VariableId, walk};

/// The first broken invariant, and where.
pub(crate) fn check(module: &Module<'_>) -> Result<(), (Span, &'static str)> {
    // What the host provides may be mentioned without a declaration, and a global before its own.
    let in_scope = module
        .variables()
        .map(|(_, it)| it.builtin.is_some() || it.storage.block().is_some() || it.storage == Storage::Driver)
        .collect();
    let mut checker =
        Checker { in_scope, declared: Vec::new(), is_defined: vec![false; module.functions().len()], fault: None };
    for item in module.root.children() {
        if let Kind::Declare(id, _) = item.kind()
            && let Some(slot) = checker.in_scope.get_mut(id.index())
        {
            *slot = true;
        }
    }
    walk(module, &mut checker);
    checker.fault.map_or(Ok(()), Err)
}

struct Checker {
    in_scope: Vec<bool>,
    /// The locals in scope, each with the depth of the node whose end ends it.
    declared: Vec<(VariableId, usize)>,
    is_defined: Vec<bool>,
    fault: Option<(Span, &'static str)>,
}

fn require(holds: bool, fault: &'static str) -> Result<(), &'static str> {
    if holds { Ok(()) } else { Err(fault) }
}

impl Checker {
    fn declare(&mut self, id: VariableId, depth: usize) -> Result<(), &'static str> {
        self.declared.push((id, depth));
        require(!std::mem::replace(&mut self.in_scope[id.index()], true), "a variable is declared twice")
    }

    fn check<'a>(&mut self, node: &Node<'a>, cx: &Cx<'_, 'a>) -> Result<(), &'static str> {
        check_ids(node, cx.module)?;
        check_place(node, cx)?;
        require(!node.ty().is_error() && has_right_types(node, cx), "a node's type does not fit its operands")?;
        for (position, child) in node.children().iter().enumerate().filter(|_| node.is_effectful()) {
            let is_writable = child
                .root_variable()
                .is_some_and(|id| id.index() < self.in_scope.len() && cx.module[id].storage.is_writable());
            require(
                is_writable || !cx.module.writes_child(node, position),
                "something that is not writable is written to",
            )?;
        }
        match node.kind() {
            Kind::Variable(id) => require(self.in_scope[id.index()], "a variable is used outside its scope"),
            Kind::Declare(id, _) => {
                require(
                    cx.module[id].is_global == (cx.depth() == 1),
                    "a variable's `is_global` does not fit its place",
                )?;
                let is_local = matches!(cx.module[id].storage, Storage::Private | Storage::Const);
                require(is_local || cx.depth() == 1, "an input, output or uniform is declared in a function")
            }
            Kind::Function(id, body) => {
                require(!std::mem::replace(&mut self.is_defined[id.index()], true), "a function is defined twice")?;
                require(!body.has(Has::BREAK | Has::CONTINUE), "`break` or `continue` is outside any loop")?;
                cx.module[id].parameters.iter().try_for_each(|&parameter| self.declare(parameter, cx.depth()))
            }
            Kind::Discard => require(cx.module.stage == Some(Stage::Fragment), "`discard` is in a vertex shader"),
            _ => Ok(()),
        }
    }
}

fn check_ids<'a>(node: &Node<'a>, module: &Module<'a>) -> Result<(), &'static str> {
    let is_known = match node.kind() {
        Kind::Variable(id) | Kind::Declare(id, _) => id.index() < module.variables().len(),
        Kind::Call(id, _) | Kind::Function(id, _) => id.index() < module.functions().len(),
        _ => true,
    };
    require(is_known, "an id belongs to another module")
}

fn check_place<'a>(node: &Node<'a>, cx: &Cx<'_, 'a>) -> Result<(), &'static str> {
    let is_block = matches!(node.kind(), Kind::Block(_));
    let Some(parent) = cx.parent() else { return require(is_block, "the root is not a block") };
    let is_empty = matches!(node.kind(), Kind::Empty);
    let fits = match (parent.kind(), cx.position(), node.kind()) {
        (_, _, Kind::Function(..)) => cx.depth() == 1,
        (_, _, kind) if cx.depth() == 1 => matches!(kind, Kind::Declare(..) | Kind::Plugin(..)),
        (Kind::Block(_), position, kind) => match cx.ancestors().nth(1).map(Node::kind) {
            Some(Kind::Switch(_)) => position > 0 || matches!(kind, Kind::Case(_)),
            _ => !matches!(kind, Kind::Case(_)),
        },
        (Kind::If(..) | Kind::While(..) | Kind::Switch(_), 1.., _) | (Kind::For(..), 3, _) => is_block,
        (Kind::DoWhile(..) | Kind::Function(..), 0, _) => is_block,
        (Kind::For(..), 0, Kind::Declare(..)) => true,
        (Kind::For(..), ..) => node.is_expression() || is_empty,
        _ => node.is_expression(),
    };
    require(fits, "a node stands where its kind cannot")
}

fn has_right_types<'a>(node: &Node<'a>, cx: &Cx<'_, 'a>) -> bool {
    let (module, ty) = (cx.module, node.ty());
    match node.kind() {
        Kind::Constant(values) => {
            values.len() == ty.components() as usize && values.iter().all(|value| ty.is_of(value.kind()))
        }
        Kind::Variable(id) => ty == module[id].ty,
        Kind::Unary(op, operand) => op.accepts(ty) && operand.ty() == ty,
        Kind::Binary(op, [left, right]) => op.result(left.ty(), right.ty()) == Some(ty),
        Kind::Assign(op, [target, value]) => {
            target.ty() == ty
                && !ty.is_opaque()
                && op.map_or(Some(value.ty()), |op| op.result(ty, value.ty())) == Some(ty)
        }
        Kind::Ternary([condition, yes, no]) => condition.ty() == Ty::BOOL && yes.ty() == ty && no.ty() == ty,
        Kind::Swizzle(swizzle, base) => {
            let is_within = swizzle.components().iter().all(|&component| u32::from(component) < base.ty().rows());
            base.ty().is_vector() && is_within && ty == base.ty().with_size(swizzle.components().len() as u32)
        }
        Kind::Field(position, base) => {
            module.types.fields(base.ty()).get(position as usize).is_some_and(|field| field.ty == ty)
        }
        Kind::Index([base, index]) => module.types.indexed(base.ty()).is_some_and(|(element, count)| {
            let is_in_range = index.as_scalar().is_none_or(|position| (0..count.into()).contains(&position.to_i64()));
            element == ty && matches!(index.ty(), Ty::INT | Ty::UINT) && is_in_range
        }),
        Kind::Construct([]) => ty.is_aggregate() && !ty.is_opaque(),
        Kind::Construct(parts) => match module.types.as_array(ty) {
            Some((element, length)) => parts.len() == length as usize && parts.iter().all(|part| part.ty() == element),
            None if ty.is_struct() => {
                module.types.fields(ty).iter().map(|field| field.ty).eq(parts.iter().map(Node::ty))
            }
            None => ty.is_numeric() && is_numeric_constructor(ty, parts),
        },
        Kind::Call(id, arguments) => {
            ty == module[id].result
                && module[id].parameters.iter().map(|&it| module[it].ty).eq(arguments.iter().map(Node::ty))
        }
        Kind::Builtin(op, arguments) => op.result(arguments) == Some(ty),
        Kind::Declare(id, value) => value.is_none_or(|value| value.ty() == module[id].ty),
        Kind::For(_, [_, condition, ..]) => condition.ty() == Ty::BOOL || matches!(condition.kind(), Kind::Empty),
        Kind::If(_, [condition, ..]) | Kind::While(_, [condition, _]) | Kind::DoWhile(_, [_, condition]) => {
            condition.ty() == Ty::BOOL
        }
        Kind::Switch([selector, block]) => {
            let fits =
                |item: &Node<'a>| !matches!(item.kind(), Kind::Case(Some(label)) if !selector.ty().is_of(label.kind()));
            matches!(selector.ty(), Ty::INT | Ty::UINT) && block.children().iter().all(fits)
        }
        Kind::Return(value) => cx.function().is_some_and(|id| value.map_or(Ty::VOID, Node::ty) == module[id].result),
        _ => true,
    }
}

fn is_numeric_constructor(ty: Ty, parts: &[Node<'_>]) -> bool {
    let given = |parts: &[Node<'_>]| parts.iter().map(|part| part.ty().components()).sum::<u32>();
    parts.iter().all(|part| part.ty().is_numeric())
        && match parts {
            [only] if only.ty().is_scalar() || only.ty().is_matrix() && ty.is_matrix() => true,
            _ => given(parts) >= ty.components() && given(&parts[..parts.len() - 1]) < ty.components(),
        }
}

impl<'a> Traverser<'a> for Checker {
    fn pre(&mut self, node: &Node<'a>, cx: &mut Cx<'_, 'a>) -> Flow {
        self.fault = self.fault.or(self.check(node, cx).err().map(|fault| (node.span(), fault)));
        if self.fault.is_some() { Flow::Stop } else { Flow::Children }
    }

    fn post(&mut self, node: &Node<'a>, cx: &mut Cx<'_, 'a>) {
        while let Some((id, _)) = self.declared.pop_if(|(_, depth)| *depth == cx.depth()) {
            self.in_scope[id.index()] = false;
        }
        if let (Kind::Declare(id, _), 2..) = (node.kind(), cx.depth()) {
            self.fault = self.fault.or(self.declare(id, cx.depth() - 1).err().map(|fault| (node.span(), fault)));
        }
    }
}
