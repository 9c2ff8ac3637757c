//! The limits on loops and indices in Appendix A §4 and §5 of ESSL 1.00, which WebGL makes binding.

use super::super::analyze::{CountedLoop, HeaderPart};
use crate::config::Stage;
use crate::diagnostic::{Code, Diagnostic, Sink};
use crate::tree::{Cx, Flow, Has, Kind, Module, Node, Span, Storage, Traverser, VariableId, walk};

pub(crate) fn check(module: &Module<'_>, sink: &mut Sink<Span>) {
    if module.root.has(Has::LOOP | Has::DYNAMIC_INDEX) {
        let is_index = vec![false; module.variables().len()];
        walk(module, &mut AppendixA { sink, is_index, loops: 0, restricted_from: None, doubtful_from: None });
    }
}

struct AppendixA<'s> {
    sink: &'s mut Sink<Span>,
    /// By variable: whether it is a loop's index. Its scope ends with the loop, so this is never cleared.
    is_index: Vec<bool>,
    loops: u32,
    /// The depth of the outermost index expression being visited that may use only constants and loop indices.
    restricted_from: Option<usize>,
    /// The same for an index that only Chromium restricts.
    doubtful_from: Option<usize>,
}

impl AppendixA<'_> {
    fn refuse_loop(&mut self, at: Span, message: &str) {
        let error = Diagnostic::error(Code::LoopForm, at, message)
            .note("in ESSL 1.00, WebGL allows only loops like `for (int i = 0; i < 8; i++)`");
        self.sink.report(error.help("loop up to a constant and `break` early, or use `#version 300 es`"));
    }

    fn check_header<'a>(&mut self, node: &Node<'a>, parts: &'a [Node<'a>; 4]) {
        let place =
            |part: &Node<'a>| if part.span() == Span::NONE { Span::token(node.span().start) } else { part.span() };
        match CountedLoop::read(parts) {
            Ok(header) if !header.start.is_constant() => {
                self.refuse_loop(header.start.span(), "the loop's index must start at a constant")
            }
            Ok(header) if !header.bound.is_constant() => {
                self.refuse_loop(header.bound.span(), "the loop's index must be compared with a constant")
            }
            Ok(_) => {}
            Err(HeaderPart::Start) => {
                self.refuse_loop(place(&parts[0]), "the loop must declare and initialise one `int` or `float` index")
            }
            Err(HeaderPart::Condition) => self.refuse_loop(
                place(&parts[1]),
                "the condition must compare the loop's index, on the left, with a constant",
            ),
            Err(HeaderPart::Step) => {
                self.refuse_loop(place(&parts[2]), "the step must add a constant to the loop's index, or subtract one")
            }
        }
        if let Kind::Declare(index, _) = parts[0].kind() {
            self.is_index[index.index()] = true;
        }
    }

    fn check_variable<'a>(&mut self, id: VariableId, node: &Node<'a>, cx: &Cx<'_, 'a>) {
        if !self.is_index[id.index()] {
            return self.check_is_unrestricted(node);
        }
        let is_its_own_step = cx.steps().nth(1).is_some_and(|(parent, position)| {
            matches!(parent.kind(), Kind::For(_, [start, ..]) if position == 2 && matches!(start.kind(), Kind::Declare(own, _) if own == id))
        });
        if !is_its_own_step && cx.is_written() {
            let message =
                format!("the loop's index `{}` cannot be changed in the loop", cx.module.text(cx.module[id].name));
            self.sink.report(
                Diagnostic::error(Code::LoopForm, node.span(), message).label(cx.module[id].span, "declared here"),
            );
        }
    }

    fn check_is_unrestricted(&mut self, node: &Node<'_>) {
        if self.restricted_from.take().is_some() {
            let error = Diagnostic::error(
                Code::IndexForm,
                node.span(),
                "an index can be made only of constants and loop indices",
            );
            let rule = "in ESSL 1.00, WebGL allows other indices only on a vertex shader's uniforms";
            self.sink.report(error.note(rule).help("loop over the elements and compare, or use `#version 300 es`"));
        } else if self.doubtful_from.take().is_some() {
            let message = "Chromium allows any index only directly on a uniform, not on a part of one";
            self.sink.report(Diagnostic::warning(Code::NotInChromium, node.span(), message));
        }
    }
}

impl<'a> Traverser<'a> for AppendixA<'_> {
    fn pre(&mut self, node: &Node<'a>, cx: &mut Cx<'_, 'a>) -> Flow {
        let may_write_index = self.loops > 0 && (node.has(Has::EFFECT) || node.as_variable().is_some());
        let is_restricted = self.restricted_from.or(self.doubtful_from).is_some() && node.has(Has::RUNTIME_VALUE);
        if !may_write_index && !is_restricted && !node.has(Has::LOOP | Has::DYNAMIC_INDEX) {
            return Flow::Skip;
        }
        match node.kind() {
            Kind::Variable(id) => self.check_variable(id, node, cx),
            Kind::Call(..) => self.check_is_unrestricted(node),
            Kind::For(_, parts) => self.check_header(node, parts),
            Kind::While(..) | Kind::DoWhile(..) => {
                self.refuse_loop(Span::token(node.span().start), "`while` and `do` loops are not allowed")
            }
            _ => {}
        }
        self.loops += u32::from(node.is_loop());
        if self.sink.is_full() { Flow::Stop } else { Flow::Children }
    }

    fn between(&mut self, node: &Node<'a>, _: usize, cx: &mut Cx<'_, 'a>) -> Flow {
        if let (Kind::Index([base, _]), None) = (node.kind(), self.restricted_from) {
            let is_uniform = base.root_variable().is_some_and(|id| cx.module[id].storage == Storage::Uniform);
            let selected = cx.steps().take_while(|&(parent, position)| position == 0 && parent.base().is_some()).last();
            let picks_sampler = selected.map_or(node, |(outermost, _)| outermost).ty().is_opaque();
            if cx.module.stage != Some(Stage::Vertex) || !is_uniform || picks_sampler {
                self.restricted_from = Some(cx.depth());
            } else if base.as_variable().is_none() {
                self.doubtful_from.get_or_insert(cx.depth());
            }
        }
        Flow::Children
    }

    fn post(&mut self, node: &Node<'a>, cx: &mut Cx<'_, 'a>) {
        self.loops -= u32::from(node.is_loop());
        self.restricted_from.take_if(|depth| *depth == cx.depth());
        self.doubtful_from.take_if(|depth| *depth == cx.depth());
    }
}
