//! A function's attributes merge across repeats and prototypes.

use crate::diagnostic::{Code, Diagnostic};
use crate::front::hlsl::attributes::Attribute;
use crate::front::hlsl::{Builder, Stage};
use crate::tree::FunctionId;

impl Builder<'_, '_> {
    /// Adds the attributes of one declaration to those that the function has from earlier ones.
    pub(super) fn merge_attributes(&mut self, id: FunctionId, attributes: Vec<Attribute>) {
        let start = attributes.first().map_or(0, |first| first.span.start);
        for attribute in attributes {
            match self.facts.function(id).attribute(attribute.name) {
                Some(earlier) if earlier.values == attribute.values => {}
                Some(earlier) => {
                    // Like clang, blame the first of one declaration's, and otherwise the later declaration.
                    let is_same_declaration = earlier.span.start >= start;
                    let (at, other) = if is_same_declaration {
                        (earlier.span, attribute.span)
                    } else {
                        (attribute.span, earlier.span)
                    };
                    let function = self.module.text(self.module[id].name);
                    let message = format!("`{function}` has two `{}` attributes that differ", attribute.name);
                    self.sink
                        .report(Diagnostic::error(Code::AttributeConflict, at, message).label(other, "the other one"));
                }
                None => {
                    if attribute.name == "numthreads" {
                        self.check_thread_counts(&attribute);
                    }
                    self.facts.functions[id.index()].attributes.push(attribute);
                }
            }
        }
    }

    fn check_thread_counts(&mut self, attribute: &Attribute) {
        let (limits, total) = match self.options.profile {
            profile if profile.model().0 == 4 => ([768, 768, 1], 768),
            profile if matches!(profile.stage(), Some(Stage::Mesh | Stage::Amplification)) => ([128; 3], 1024),
            _ => ([1024, 1024, 64], 1024),
        };
        let counts = attribute.integers();
        let axes = counts.iter().zip(limits).zip(['X', 'Y', 'Z']);
        let message = match axes.into_iter().find(|&((count, limit), _)| !(1..=limit).contains(count)) {
            Some(((count, limit), axis)) => format!("the {axis} thread count is {count}, and must be 1 to {limit}"),
            None => match counts.iter().product::<i64>() {
                product if product > total => {
                    format!("the group has {product} threads, and at most {total} are allowed")
                }
                _ => return,
            },
        };
        self.sink.error(Code::BadThreadCount, attribute.span, message);
    }
}
