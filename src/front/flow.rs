//! Whether control can reach the end of a function. Where that is in doubt, it cannot, so no valid shader is refused.

use crate::tree::{Cx, Flow, Kind, Language, Module, Node, Traverser, walk_node};

/// The ways out of a statement, other than `return` and `discard`.
#[derive(Clone, Copy, Default)]
struct Exits {
    completes: bool,
    breaks: bool,
    continues: bool,
}

const COMPLETES: Exits = Exits { completes: true, breaks: false, continues: false };

pub(crate) fn can_complete<'a>(module: &Module<'a>, body: &'a Node<'a>) -> bool {
    if body.always_jumps() {
        return false;
    }
    let mut finder = Finder(Vec::new());
    walk_node(module, body, &mut finder);
    finder.0.pop().is_some_and(|exits| exits.completes)
}

/// The exits of each child of the open nodes.
struct Finder(Vec<Exits>);

impl<'a> Traverser<'a> for Finder {
    fn pre(&mut self, node: &Node<'a>, _: &mut Cx<'_, 'a>) -> Flow {
        self.0.push(match node.kind() {
            Kind::Block(_) | Kind::If(..) | Kind::Switch(_) | Kind::For(..) | Kind::While(..) | Kind::DoWhile(..) => {
                return Flow::Children;
            }
            Kind::Return(_) | Kind::Discard => Exits::default(),
            Kind::Break => Exits { breaks: true, ..Exits::default() },
            Kind::Continue => Exits { continues: true, ..Exits::default() },
            _ => COMPLETES,
        });
        Flow::Skip
    }

    fn post(&mut self, node: &Node<'a>, cx: &mut Cx<'_, 'a>) {
        let parts = self.0.split_off(self.0.len() - node.children().len());
        let may_end =
            |test: &Node<'a>| !matches!(test.kind(), Kind::Empty) && test.as_scalar().is_none_or(|it| !it.is_true());
        let leaving_if = |completes| Exits { completes, ..Exits::default() };
        self.0.push(match (node.kind(), &parts[..]) {
            (Kind::If(_, [test, ..]), &[_, a, b]) => match test.as_scalar() {
                Some(known) => {
                    if known.is_true() {
                        a
                    } else {
                        b
                    }
                }
                None => a.joined(b, a.completes || b.completes),
            },
            (Kind::For(_, [_, test, ..]) | Kind::While(_, [test, _]), &[.., body]) => {
                leaving_if(may_end(test) || body.breaks)
            }
            (Kind::DoWhile(_, [_, test]), &[body, _]) => {
                leaving_if(may_end(test) && (body.completes || body.continues) || body.breaks)
            }
            (Kind::Switch([_, labelled]), &[_, body]) => {
                // Without a `default`, HLSL's labels may still cover every value of an enumeration.
                let has_default = || labelled.children().iter().any(|it| matches!(it.kind(), Kind::Case(None)));
                let may_miss = cx.module.language == Language::Glsl && !has_default();
                Exits { completes: body.completes || body.breaks || may_miss, breaks: false, ..body }
            }
            _ => node.children().iter().zip(parts).fold(COMPLETES, |so_far, (statement, exits)| {
                let is_reached = so_far.completes || matches!(statement.kind(), Kind::Case(_));
                if is_reached { so_far.joined(exits, exits.completes) } else { so_far }
            }),
        });
    }
}

impl Exits {
    fn joined(self, other: Exits, completes: bool) -> Exits {
        Exits { completes, breaks: self.breaks || other.breaks, continues: self.continues || other.continues }
    }
}
