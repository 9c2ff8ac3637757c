//! The typed tree as JSON. It is written as it is walked, since it may be too deep to build as one value.

use std::fmt::{self, Write};

use serde_json::json;

use super::bounded::{Bounded, within};
use crate::config::Limits;
use crate::diagnostic::Diagnostics;
use crate::tree::{Cx, Flow, Module, Node, Precision, Traverser, walk};
use crate::write::Description;

/// Each node has its `kind`, `detail`, `type`, `precision`, `line` and `children`.
pub fn json(module: &Module<'_>, limits: &Limits) -> Result<String, Diagnostics> {
    within(limits, |out| {
        let mut json = Json { out, outcome: Ok(()) };
        walk(module, &mut json);
        json.put(format_args!("\n"));
        json.outcome
    })
}

struct Json<'o> {
    out: &'o mut Bounded,
    outcome: fmt::Result,
}

impl Json<'_> {
    fn put(&mut self, text: fmt::Arguments<'_>) -> Flow {
        self.outcome = self.outcome.and_then(|()| self.out.write_fmt(text));
        if self.outcome.is_ok() { Flow::Children } else { Flow::Stop }
    }
}

impl<'a> Traverser<'a> for Json<'_> {
    fn pre(&mut self, node: &Node<'a>, cx: &mut Cx<'_, 'a>) -> Flow {
        let Description { kind, detail, ty, precision, line, .. } = Description::of(cx.module, node);
        let precision = (precision != Precision::None).then(|| precision.name());
        let [detail, ty, precision, line] = [json!(detail), json!(ty), json!(precision), json!(line)];
        self.put(format_args!(
            r#"{{"kind":"{kind}","detail":{detail},"type":{ty},"precision":{precision},"line":{line},"children":["#
        ))
    }

    fn between(&mut self, _: &Node<'a>, _: usize, _: &mut Cx<'_, 'a>) -> Flow {
        self.put(format_args!(","))
    }

    fn post(&mut self, _: &Node<'a>, _: &mut Cx<'_, 'a>) {
        self.put(format_args!("]}}"));
    }
}
