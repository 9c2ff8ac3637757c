//! What both stages declare, they must declare alike (ESSL 3.00 §4.2.6, §4.3.5 and §4.3.7).

use std::sync::Arc;

use foldhash::{HashMap, HashSet};

use super::Errors;
use crate::diagnostic::{Code, Diagnostic};
use crate::reflect::{Block, Interface, ShaderVariable, StructType, VariableType};
use crate::source::Location;

/// How two declarations differ: in what, and what each stage says, where.
pub(super) struct Difference {
    aspect: &'static str,
    sides: [(String, Location); 2],
}

impl Difference {
    pub fn of(
        aspect: &'static str,
        pair: [&ShaderVariable; 2],
        describe: impl Fn(&ShaderVariable) -> String,
    ) -> Box<Difference> {
        Box::new(Difference { aspect, sides: pair.map(|variable| (describe(variable), variable.declared_at.clone())) })
    }

    pub fn report(self, code: Code, what: &str, name: &str, errors: &mut Errors) {
        let [(in_vertex, vertex_at), (in_fragment, fragment_at)] = self.sides;
        let message = format!(
            "the {what} `{name}` differs in {}: {in_vertex} in the vertex shader, {in_fragment} in the fragment shader",
            self.aspect
        );
        errors.report(Diagnostic::error(code, fragment_at, message).label(vertex_at, "in the vertex shader"));
    }
}

pub(super) type Outcome = Result<(), Box<Difference>>;

#[derive(Default)]
pub(super) struct Matcher {
    /// Pairs of structs that were found alike, with or without their precisions. Comparing them at each mention could
    /// take exponential time.
    alike: HashSet<(*const StructType, *const StructType, bool)>,
}

impl Matcher {
    pub fn compare(&mut self, pair @ [a, b]: [&ShaderVariable; 2], with_precision: bool) -> Outcome {
        let is_same_type = match (&a.ty, &b.ty) {
            (VariableType::Basic(x), VariableType::Basic(y)) => x == y,
            (VariableType::Struct(x), VariableType::Struct(y)) => x.name == y.name,
            _ => false,
        };
        if !is_same_type || a.array_size != b.array_size {
            return Err(Difference::of("type", pair, |it| format!("`{}`", it.type_name())));
        }
        if a.mapped_name != b.mapped_name {
            return Err(Difference::of("its mapped name", pair, |it| format!("`{}`", it.mapped_name)));
        }
        if with_precision && a.precision != b.precision {
            return Err(Difference::of("precision", pair, |it| format!("`{}`", it.precision.name())));
        }
        // WebGL 2.0 §6.28: even where there is no matrix.
        if a.is_row_major != b.is_row_major {
            return Err(Difference::of("layout", pair, |it| {
                if it.is_row_major { "`row_major`" } else { "`column_major`" }.into()
            }));
        }
        if let (VariableType::Struct(x), VariableType::Struct(y)) = (&a.ty, &b.ty) {
            let key = (Arc::as_ptr(x), Arc::as_ptr(y), with_precision);
            if !self.alike.contains(&key) {
                self.compare_members([&x.fields, &y.fields], [&a.declared_at, &b.declared_at], with_precision)?;
                self.alike.insert(key);
            }
        }
        Ok(())
    }

    fn compare_members(
        &mut self,
        [a, b]: [&[ShaderVariable]; 2],
        declared_at: [&Location; 2],
        with_precision: bool,
    ) -> Outcome {
        for pair in a.iter().zip(b).map(<[_; 2]>::from) {
            if pair[0].name != pair[1].name {
                return Err(Difference::of("a member's name", pair, |it| format!("`{}`", it.name)));
            }
            self.compare(pair, with_precision)?;
        }
        let sides = || [(a.len().to_string(), declared_at[0].clone()), (b.len().to_string(), declared_at[1].clone())];
        if a.len() == b.len() {
            Ok(())
        } else {
            Err(Box::new(Difference { aspect: "its number of members", sides: sides() }))
        }
    }

    fn compare_blocks(&mut self, pair @ [a, b]: [&Block; 2]) -> Outcome {
        let difference = |aspect, describe: fn(&Block) -> String| {
            Err(Box::new(Difference { aspect, sides: pair.map(|it| (describe(it), it.declared_at.clone())) }))
        };
        if a.array_size != b.array_size {
            return difference("array size", |it| it.array_size.map_or("no array".to_owned(), |size| size.to_string()));
        }
        // The names may differ. But without one, the members have other names in the GL API, and no driver links that.
        if a.instance_name.is_some() != b.instance_name.is_some() {
            return difference("its instance name", |it| {
                it.instance_name.as_ref().map_or("none".to_owned(), |name| format!("`{name}`"))
            });
        }
        self.compare_members([&a.members, &b.members], [&a.declared_at, &b.declared_at], true)
    }
}

/// Each name that a stage's uniforms put at file scope, with the block that it is a member of.
fn global_uniforms(interface: &Interface) -> impl Iterator<Item = (&ShaderVariable, Option<&str>)> {
    let nameless = interface.blocks.iter().filter(|block| block.instance_name.is_none());
    let members = nameless.flat_map(|block| block.members.iter().map(|member| (member, Some(block.name.as_str()))));
    interface.uniforms.iter().filter(|uniform| uniform.builtin.is_none()).map(|uniform| (uniform, None)).chain(members)
}

pub(super) fn check_uniforms(vertex: &Interface, fragment: &Interface, errors: &mut Errors) {
    let mut matcher = Matcher::default();
    let in_vertex: HashMap<&str, _> = global_uniforms(vertex).map(|entry| (entry.0.name.as_str(), entry)).collect();
    for (b, b_block) in global_uniforms(fragment) {
        let outcome = match in_vertex.get(b.name.as_str()) {
            // Content relies on a precision that only one stage uses being let through, as Chromium does.
            Some(&(a, None)) if b_block.is_none() => {
                matcher.compare([a, b], a.is_statically_used && b.is_statically_used)
            }
            Some(&(a, a_block)) if a_block != b_block => {
                let side = |block: Option<&str>, it: &ShaderVariable| {
                    (block.map_or("none".to_owned(), |name| format!("`{name}`")), it.declared_at.clone())
                };
                Err(Box::new(Difference { aspect: "its block", sides: [side(a_block, a), side(b_block, b)] }))
            }
            _ => Ok(()),
        };
        if let Err(difference) = outcome {
            difference.report(Code::UniformMismatch, "uniform", &b.name, errors);
        }
        if errors.is_full() {
            return;
        }
    }
    let in_vertex: HashMap<&str, &Block> = vertex.blocks.iter().map(|block| (block.name.as_str(), block)).collect();
    for b in fragment.blocks.iter() {
        if let Some(a) = in_vertex.get(b.name.as_str()).filter(|_| !errors.is_full())
            && let Err(difference) = matcher.compare_blocks([a, b])
        {
            difference.report(Code::UniformMismatch, "uniform block", &b.name, errors);
        }
    }
}
