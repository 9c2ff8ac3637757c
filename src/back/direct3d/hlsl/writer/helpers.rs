//! Functions that the output defines for itself, each once, at its first use.
//!
//! They spell out what HLSL lacks, and evaluate each operand once. Each has a name of its own for each set of types,
//! since HLSL's overloads do not tell `float4` from `float2x2`, nor always `int` from `uint`.

use std::fmt::Write;

use foldhash::HashMap;

use super::{Hlsl, numeric_name};
use crate::back::text::printer::function_text;
use crate::back::text::statements::Dialect;
use crate::tree::{Builtin, Level, Ty};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Helper {
    Builtin(Builtin),
    ArrayType,
    Equal,
    Pick,
    Diagonal,
    Resize,
    Leading,
    Wrap,
    CubeFace,
}

impl Helper {
    fn stem(self) -> &'static str {
        match self {
            Helper::Builtin(Builtin::Select) => "select",
            Helper::Builtin(op) => op.name(),
            Helper::ArrayType => "array",
            Helper::Equal => "equal",
            Helper::Pick => "pick",

            Helper::Diagonal => "diagonal",
            Helper::Resize => "resize",
            Helper::Leading => "leading",
            Helper::Wrap => "wrap_texel",
            Helper::CubeFace => "on_cube_face",
        }
    }
}

#[derive(Default)]
pub(super) struct Helpers<'a> {
    names: HashMap<(Helper, [Option<Ty>; 2]), &'a str>,
    pub text: String,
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
        self.helpers.text.extend(["\n", &definition]);
        let name = self.module.arena.text(&name);
        self.helpers.names.insert(key, name);
        name
    }

    /// A helper that is a function of parameters called `a`, `b` and `c`. Its name tells the first two of their types.
    pub(super) fn function_helper(
        &mut self,
        helper: Helper,
        result: Ty,
        parameters: &[Ty],
        body: impl FnOnce(&mut Self) -> String,
    ) -> &'a str {
        let named = if matches!(helper, Helper::Diagonal | Helper::Resize | Helper::Leading) {
            &[result, parameters[0]]
        } else {
            parameters
        };
        let distinct = if named.len() > 1 && named[0] != named[1] { 2 } else { 1 };
        self.helper(helper, &named[..distinct], |hlsl, name| {
            let declared: Vec<String> =
                parameters.iter().zip(["a", "b", "c"]).map(|(&ty, name)| hlsl.declared(ty, name)).collect();
            function_text(&format!("{}({})", hlsl.declared(result, name), declared.join(", ")), &body(hlsl))
        })
    }

    /// An expression for whether `a` and `b`, of type `ty`, are equal throughout.
    fn equality(&mut self, ty: Ty, a: &str, b: &str) -> String {
        if ty.is_numeric() { format!("all({a} == {b})") } else { format!("{}({a}, {b})", self.equal_helper(ty)) }
    }

    pub(super) fn equal_helper(&mut self, ty: Ty) -> &'a str {
        self.function_helper(Helper::Equal, Ty::BOOL, &[ty, ty], |hlsl| {
            let mut body = String::from("bool same = true;\n");
            if let Some((element, length)) = hlsl.module.types.as_array(ty) {
                let hint = if length <= 16 { "unroll" } else { "loop" };
                let _ = writeln!(
                    body,
                    "[{hint}] for (int i = 0; i < {length}; i++) same = same && {};",
                    hlsl.equality(element, "a[i]", "b[i]")
                );
            }
            for (field, position) in hlsl.module.types.fields(ty).iter().zip(0..) {
                let mut name = String::new();
                hlsl.field(&mut name, ty, position);
                let _ = writeln!(
                    body,
                    "same = same && {};",
                    hlsl.equality(field.ty, &format!("a.{name}"), &format!("b.{name}"))
                );
            }
            body + "return same;"
        })
    }

    /// Reads at a variable index. FXC would take a dot product with a row of the identity, and so turn an infinity
    /// in any other element into NaN. It indexes an array parameter properly.
    pub(super) fn pick_helper(&mut self, whole: Ty, part: Ty, index: Ty) -> &'a str {
        self.function_helper(Helper::Pick, part, &[whole, index], |hlsl| match hlsl.module.types.indexed(whole) {
            Some((_, count)) if !whole.is_array() => {
                (1..count).fold("return ".to_owned(), |text, at| text + &format!("b == {at} ? a[{at}] : ")) + "a[0];"
            }
            _ => "return a[b];".to_owned(),
        })
    }
}
