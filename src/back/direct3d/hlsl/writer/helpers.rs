//! Functions that the output defines for itself, each once, at its first use.
//!
//! They wrap what HLSL spells with an operand twice or in another order. Each has a name of its own for each set of types,
//! since HLSL's overloads do not tell `float4` from `float2x2`, nor always `int` from `uint`.

use std::fmt::Write;

use foldhash::HashMap;

use super::{Hlsl, numeric_name};
use crate::back::text::line_directives::GENERATED;
use crate::back::text::printer::function_text;
use crate::tree::{Builtin, Level, Node, Ty};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Helper {
    Builtin(Builtin),
    ArrayType,
    Pick,
}

impl Helper {
    fn stem(self) -> &'static str {
        match self {
            Helper::Builtin(Builtin::Select) => "select",
            Helper::Builtin(op) => op.name(),
            Helper::ArrayType => "array",
            Helper::Pick => "pick",
        }
    }
}

#[derive(Default)]
pub(super) struct Helpers<'a> {
    names: HashMap<(Helper, [Option<Ty>; 2]), &'a str>,
    pub text: String,
    /// That of the statement being written, if it has one.
    pub line_directive: String,
}

impl Helpers<'_> {
    fn add(&mut self, definition: &str) {
        self.text.push('\n');
        for line in definition.split_inclusive('\n') {
            self.text.extend([&self.line_directive, line]);
        }
        if !self.line_directive.is_empty() {
            self.text.push_str(GENERATED);
        }
    }
}

impl<'a> Hlsl<'a, '_> {
    /// The name of a helper for up to two `types`. At its first use, `define` makes its text from that name.
    pub(super) fn helper(
        &mut self,
        helper: Helper,
        types: &[Ty],
        define: impl FnOnce(&mut Self, &str) -> String,
    ) -> &'a str {
        let key = (helper, [types.first().copied(), types.get(1).copied()]);
        if let Some(name) = self.helpers.names.get(&key) {
            return name;
        }
        let mut name = helper.stem().to_owned();
        if matches!(helper, Helper::Builtin(Builtin::Texture(lookup)) if lookup.level == Level::Bias) {
            name.push_str("Bias");
        }
        for &ty in types {
            let _ = match ty {
                _ if ty.is_numeric() => write!(name, "_{}", numeric_name(ty)),
                _ if ty.is_aggregate() => write!(name, "_{ty}{}", ty.index()),
                _ => write!(name, "_{ty}"),
            };
        }
        let definition = define(self, &name);
        self.helpers.add(&definition);
        let name = self.module.arena.text(&name);
        self.helpers.names.insert(key, name);
        name
    }

    /// A helper for `node`: a function of its children, called `a`, `b` and `c`, that returns `value`. Its name tells
    /// the first two of their types.
    pub(super) fn function_helper(
        &mut self,
        helper: Helper,
        node: &Node<'a>,
        value: impl FnOnce() -> String,
    ) -> &'a str {
        let parameters: Vec<Ty> = node.children().iter().map(Node::ty).collect();
        let distinct = if parameters.len() > 1 && parameters[0] != parameters[1] { 2 } else { 1 };
        self.helper(helper, &parameters[..distinct], |hlsl, name| {
            let declared: Vec<String> =
                parameters.iter().zip(["a", "b", "c"]).map(|(&ty, name)| hlsl.declared(ty, name)).collect();
            let header = format!("{}({})", hlsl.declared(node.ty(), name), declared.join(", "));
            function_text(&header, &format!("return {};", value()))
        })
    }
}
