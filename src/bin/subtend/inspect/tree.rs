//! The typed tree as JSON. It is written as it is walked, since it may be too deep to build as one value.

use std::fmt::Write;

use serde_json::json;
use subtend::tree::{Cx, Flow, Module, Node, Precision, Traverser, walk};
use subtend::write::Description;

pub fn json(module: &Module<'_>) -> String {
    let mut json = Json(String::new());
    walk(module, &mut json);
    json.0 + "\n"
}

struct Json(String);

impl<'a> Traverser<'a> for Json {
    fn pre(&mut self, node: &Node<'a>, cx: &mut Cx<'_, 'a>) -> Flow {
        let Description { kind, detail, ty, precision, line, .. } = Description::of(cx.module, node);
        let precision = (precision != Precision::None).then(|| precision.name());
        let [detail, ty, precision, line] = [json!(detail), json!(ty), json!(precision), json!(line)];
        let _ = write!(
            self.0,
            r#"{{"kind":"{kind}","detail":{detail},"type":{ty},"precision":{precision},"line":{line},"children":["#
        );
        Flow::Children
    }

    fn between(&mut self, _: &Node<'a>, _: usize, _: &mut Cx<'_, 'a>) -> Flow {
        self.0.push(',');
        Flow::Children
    }

    fn post(&mut self, _: &Node<'a>, _: &mut Cx<'_, 'a>) {
        self.0.push_str("]}");
    }
}
