//! Attributes: their arguments, and where each may stand.

use super::syntax::{Pair, Pairs, Rule};
use super::{Builder, listed, next_if, not_covered, span_of};
use crate::diagnostic::{Code, Diagnostic, closest, counted, excerpt};
use crate::front::hlsl::{LanguageVersion, Stage};
use crate::front::kinds;
use crate::tree::{Hint, Kind, Name, Node, Span};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Subject {
    Function,
    Loop,
    If,
    Switch,
}

#[derive(Clone, Copy)]
enum Argument {
    Integer,
    Number,
    Text,
    OneOf(&'static [&'static str]),
    Stage,
    Anything,
}

/// Name, what it may stand before, arguments, and how many of them are required.
type Row = (&'static str, &'static [Subject], &'static [Argument], usize);

#[rustfmt::skip]
const ATTRIBUTES: &[Row] = {
    use {Argument::*, Subject::*};
    &[
        ("numthreads", &[Function], &[Integer; 3], 3),
        ("shader", &[Function], &[Stage], 1),
        ("RootSignature", &[Function], &[Text], 1),
        ("earlydepthstencil", &[Function], &[], 0),
        ("maxvertexcount", &[Function], &[Integer], 1),
        ("instance", &[Function], &[Integer], 1),
        ("domain", &[Function], &[OneOf(&["tri", "quad", "isoline"])], 1),
        ("partitioning", &[Function], &[OneOf(&["integer", "pow2", "fractional_even", "fractional_odd"])], 1),
        ("outputtopology", &[Function], &[OneOf(&["point", "line", "triangle", "triangle_cw", "triangle_ccw"])], 1),
        ("outputcontrolpoints", &[Function], &[Integer], 1),
        ("patchconstantfunc", &[Function], &[Text], 1),
        ("maxtessfactor", &[Function], &[Number], 1),
        ("clipplanes", &[Function], &[Anything; 6], 1),
        ("WaveSize", &[Function], &[Integer; 3], 1),
        ("WaveOpsIncludeHelperLanes", &[Function], &[], 0),
        ("noinline", &[Function], &[], 0),
        ("unroll", &[Loop], &[Anything], 0),
        ("loop", &[Loop], &[], 0),
        ("fastopt", &[Loop], &[], 0),
        ("allow_uav_condition", &[Loop], &[], 0),
        ("branch", &[If, Switch], &[], 0),
        ("flatten", &[If, Switch], &[], 0),
        ("forcecase", &[Switch], &[], 0),
        ("call", &[Switch], &[], 0),
    ]
};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Value {
    Number(f64),
    Text(Name),
    Stage(Stage),
    Other,
}

pub(super) struct Attribute {
    /// As the table spells it.
    pub name: &'static str,
    subjects: &'static [Subject],
    pub values: Vec<Value>,
    pub span: Span,
}

impl<'a> Builder<'a, '_> {
    /// Reads the attributes that `parts` start with, for the declaration or statement after them to take.
    #[inline(never)]
    pub(super) fn read_attributes(&mut self, parts: &mut Pairs<'_>) {
        while let Some(pair) = next_if(parts, Rule::attribute) {
            let attribute = self.attribute(pair);
            self.attributes.extend(attribute);
        }
    }

    pub(super) fn attribute(&mut self, pair: Pair<'_>) -> Option<Attribute> {
        let span = span_of(&pair);
        let at = span.start + if self.kind(span.start + 1) == b'[' { 2 } else { 1 };
        if at == span.start + 2 {
            self.require_version(LanguageVersion::Hlsl2016, span, "attributes in double brackets");
        }
        let written = self.text(at);
        let row = ATTRIBUTES.iter().find(|(name, ..)| name.eq_ignore_ascii_case(written));
        let Some(&(name, subjects, arguments, required)) = row.filter(|_| self.kind(at + 1) != kinds::SCOPE) else {
            self.warn_of_unknown(at, span);
            return None;
        };
        let given = pair.into_inner();
        if !(required..=arguments.len()).contains(&given.len()) {
            let least = if required < arguments.len() { format!("{required} to ") } else { String::new() };
            let wanted = counted(arguments.len(), "argument");
            self.sink.error(
                Code::BadAttribute,
                span,
                format!("`{name}` takes {least}{wanted}, but is given {}", given.len()),
            );
            return None;
        }
        let values = given.zip(arguments).map(|(pair, &wanted)| {
            let node = self.expression(&pair);
            self.attribute_value(name, &node, wanted)
        });
        Some(Attribute { name, subjects, values: values.collect::<Option<_>>()?, span })
    }

    /// The attribute's name starts at token `at`.
    #[cold]
    fn warn_of_unknown(&mut self, at: u32, span: Span) {
        // Looking for a suggestion is too dear to do for warnings that would be dropped.
        self.unknown_attributes += 1;
        if self.unknown_attributes > self.options.limits.max_diagnostics {
            return;
        }
        let end = (at..span.end).find(|&at| matches!(self.kind(at), b'(' | b']')).unwrap_or(span.end);
        let text = excerpt(&(at..end).take(9).map(|at| self.text(at)).collect::<String>());
        let known = closest(&text, ATTRIBUTES.iter().map(|row| row.0)).map(|it| format!("did you mean `{it}`?"));
        let message = format!("there is no attribute called `{text}`, so it has no effect");
        self.sink
            .report(Diagnostic::warning(Code::UnknownAttribute, Span { start: at, end }, message).maybe_help(known));
    }

    fn attribute_value(&mut self, name: &str, node: &Node<'a>, wanted: Argument) -> Option<Value> {
        let literal = if let Kind::Intrinsic(text, []) = node.kind() { self.module.text(text) } else { "" };
        let text = literal.strip_prefix('"').and_then(|text| text.strip_suffix('"'));
        let quoted = |names: &[&str]| listed(names.iter().map(|name| format!("`\"{name}\"`")), "or");
        let expected = match (wanted, text) {
            _ if node.ty().is_error() => return None,
            (Argument::Anything, _) => return Some(Value::Other),
            (Argument::Integer, _) => {
                let value = self.constant_integer(node, &format!("an argument of `{name}`"))?;
                return Some(Value::Number(value as f64));
            }
            (Argument::Number, _) => match node.as_scalar() {
                Some(value) => return Some(Value::Number(value.to_f32().into())),
                None => "a constant number".to_owned(),
            },
            (Argument::Text, Some(text)) => return Some(Value::Text(self.module.intern(text))),
            (Argument::Text, None) => "a string".to_owned(),
            (Argument::OneOf(names), _) => {
                match names.iter().find(|it| text.is_some_and(|text| it.eq_ignore_ascii_case(text))) {
                    Some(name) => return Some(Value::Text(self.module.intern(name))),
                    None => quoted(names),
                }
            }
            (Argument::Stage, Some("node")) => {
                self.sink.report(not_covered(node.span(), "work graphs"));
                return None;
            }
            (Argument::Stage, _) => match Stage::ALL.iter().find(|stage| Some(stage.name()) == text) {
                Some(&stage) => return Some(Value::Stage(stage)),
                None => quoted(&Stage::ALL.iter().map(|stage| stage.name()).collect::<Vec<_>>()),
            },
        };
        self.sink.error(Code::BadAttribute, node.span(), format!("`{name}` takes {expected}"));
        None
    }

    /// Takes the waiting attributes that suit `subject`, and reports the others.
    pub(super) fn take_attributes(&mut self, subject: Option<Subject>) -> Vec<Attribute> {
        let mut attributes = std::mem::take(&mut self.attributes);
        attributes.retain(|Attribute { name, subjects, span, .. }| {
            let fits = subject.is_some_and(|subject| subjects.contains(&subject));
            if !fits {
                let nouns = subjects.iter().map(|&it| match it {
                    Subject::Function => "a function",
                    Subject::Loop => "a loop",
                    Subject::If => "an `if`",
                    Subject::Switch => "a `switch`",
                });
                // A hint in the wrong place does no harm, and the compilers let it pass.
                let make = if *subjects == [Subject::Function] { Diagnostic::error } else { Diagnostic::warning };
                self.sink.report(make(
                    Code::BadAttribute,
                    *span,
                    format!("`{name}` belongs before {}", listed(nouns, "or")),
                ));
            }
            fits
        });
        attributes
    }

    #[inline(never)]
    pub(super) fn take_hint(&mut self, subject: Subject) -> Hint {
        let mut chosen: Option<(Hint, Attribute)> = None;
        for attribute in self.take_attributes(Some(subject)) {
            let hint = match attribute.name {
                "unroll" => Hint::Unroll,
                "loop" => Hint::Loop,
                "fastopt" => Hint::FastLoop,
                "branch" => Hint::Branch,
                "flatten" => Hint::Flatten,
                _ => continue,
            };
            let keeps_loop = |hint| matches!(hint, Hint::Loop | Hint::FastLoop);
            let contradicts = |earlier| earlier != hint && !(keeps_loop(earlier) && keeps_loop(hint));
            if let Some((_, earlier)) = chosen.as_ref().filter(|(earlier, _)| contradicts(*earlier)) {
                let message = format!("`{}` contradicts `{}`", attribute.name, earlier.name);
                let error = Diagnostic::error(Code::AttributeConflict, attribute.span, message);
                self.sink.report(error.label(earlier.span, "given here"));
            }
            chosen = Some((hint, attribute));
        }
        chosen.map_or(Hint::None, |(hint, _)| hint)
    }
}

impl Attribute {
    pub fn text(&self) -> Option<Name> {
        if let [Value::Text(text)] = self.values[..] { Some(text) } else { None }
    }

    pub fn integers(&self) -> Vec<i64> {
        self.values
            .iter()
            .filter_map(|value| if let Value::Number(it) = value { Some(*it as i64) } else { None })
            .collect()
    }
}
