//! Replaces each use of a plugin's built-in by what the plugin makes of it.

use foldhash::HashMap;

use super::globals::ReservedNames;
use crate::config::Config;
use crate::diagnostic::{Code, Diagnostic, Halt, Sink};
use crate::front::glsl::parse_helper;
use crate::front::plugin::{Lowered, Registered};
use crate::tree::{BinaryOp, Cx, Edit, Flow, Has, Kind, Module, Node, Span, Storage, Traverser, rewrite};

pub(crate) fn lower_plugins(
    module: &mut Module<'_>,
    config: &Config,
    plugins: &[Registered],
    sink: &mut Sink<Span>,
) -> Result<(), Halt> {
    let names = ReservedNames::new(module);
    let mut pass = Lower { config, plugins, sink, helpers: HashMap::default(), items: Vec::new(), names };
    rewrite(module, &mut pass);
    module.root = module.block(&[&pass.items, module.root.children()].concat());
    sink.check()?;
    if module.root.has(Has::PLUGIN) && !module.is_too_large(0) {
        return Err(sink.fatal(Diagnostic::unplaced(
            Code::InvalidTree,
            "a plugin lowered its built-in to a tree that still has one",
        )));
    }
    Ok(())
}

struct Lower<'a, 'p> {
    config: &'p Config,
    plugins: &'p [Registered],
    sink: &'p mut Sink<Span>,
    /// By source: what it declares and defines.
    helpers: HashMap<String, &'a [Node<'a>]>,
    /// The same, for all of them in order.
    items: Vec<Node<'a>>,
    names: ReservedNames,
}

impl<'a> Lower<'a, '_> {
    /// Renames the inputs, outputs, uniforms and blocks that follow the first so many, since those are known by name.
    fn reserve_interface(&mut self, module: &mut Module<'a>, [variables, blocks]: [usize; 2]) {
        let declared =
            module.variables().skip(variables).filter(|(_, it)| it.storage.is_interface() && it.builtin.is_none());
        for id in declared.map(|(id, _)| id).collect::<Vec<_>>() {
            let name = self.names.claim(module, module.text(module[id].name));
            module[id].name = name;
            match module[id].storage {
                Storage::Uniform => module[id].is_hidden = true,
                Storage::BlockMember(block, position) => {
                    let members = module[block].members;
                    module.types.rename_field(members, position, name);
                }
                _ => {}
            }
        }
        for id in module.blocks().skip(blocks).map(|(id, _)| id).collect::<Vec<_>>() {
            module[id].name = self.names.claim(module, module.text(module[id].name));
        }
    }

    fn call_helper(
        &mut self,
        id: &str,
        source: String,
        node: &Node<'a>,
        module: &mut Module<'a>,
    ) -> Result<Node<'a>, Halt> {
        let items = match self.helpers.get(&source) {
            Some(&items) => items,
            None => {
                let counts = [module.variables().len(), module.blocks().len()];
                let items = parse_helper(module, self.config, id, &source, node.span(), self.sink)?;
                self.reserve_interface(module, counts);
                self.items.extend(items);
                *self.helpers.entry(source).or_insert(items)
            }
        };
        let arguments: Vec<Node<'a>> =
            node.children().iter().filter(|it| !matches!(it.kind(), Kind::TypeArgument)).copied().collect();
        let fitting = items.iter().rev().find_map(|item| {
            let Kind::Function(function, _) = item.kind() else { return None };
            module[function]
                .parameters
                .iter()
                .map(|&it| module[it].ty)
                .eq(arguments.iter().map(Node::ty))
                .then_some(function)
        });
        let missing = || {
            Diagnostic::error(
                Code::InvalidTree,
                node.span(),
                format!("the helper of `{id}` has no function for these arguments"),
            )
        };
        fitting.map(|function| module.call(function, &arguments)).ok_or_else(|| self.sink.fatal(missing()))
    }
}

/// Before the statement, a temporary's value would be computed too early, once only, and even behind a false `&&`.
/// So only its declaration goes there: `t = x, value`.
fn evaluate_in_place<'a>(value: Node<'a>, inserted: Vec<Node<'a>>, cx: &mut Cx<'_, 'a, Edit>) -> Node<'a> {
    let mut steps = Vec::new();
    for statement in inserted {
        match statement.kind() {
            Kind::Declare(id, Some(&first)) if !cx.module[id].is_global => {
                cx.insert_before(cx.module.declare(id, None));
                steps.push(cx.module.assign(cx.module.variable(id), first));
            }
            _ if statement.is_expression() => steps.push(statement),
            _ => cx.insert_before(statement),
        }
    }
    steps.into_iter().rfold(value, |rest, step| cx.module.binary(BinaryOp::Comma, step, rest))
}

impl<'a> Traverser<'a, Edit> for Lower<'a, '_> {
    fn pre(&mut self, node: &Node<'a>, _: &mut Cx<'_, 'a, Edit>) -> Flow {
        if self.sink.check().is_err() { Flow::Stop } else { Flow::enter_if(node.has(Has::PLUGIN)) }
    }

    fn post(&mut self, node: &Node<'a>, cx: &mut Cx<'_, 'a, Edit>) {
        let Kind::Plugin(id, _) = node.kind() else { return };
        let id = cx.module.plugin_id(id);
        let Some(registered) = self.plugins.iter().find(|it| it.declaration.id == id) else {
            return self.sink.error(Code::InvalidTree, node.span(), format!("this compiler has no plugin `{id}`"));
        };
        let lowered = match registered.plugin.lower(node, cx) {
            Lowered::Nothing => return cx.remove(),
            Lowered::Tree(tree) => Ok(tree),
            Lowered::Helper(source) => self.call_helper(id, source, node, cx.module),
        };
        if let Ok(mut tree) = lowered {
            if tree.is_expression() {
                tree = evaluate_in_place(tree, cx.take_inserted(), cx);
            }
            cx.replace(tree.at(node.span()));
        }
    }
}
