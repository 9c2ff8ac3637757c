//! Calls of the author's functions and of built-in ones.

use crate::diagnostic::{Code, Diagnostic};
use crate::front::glsl::names::Wanted;
use crate::front::glsl::scopes::Symbol;
use crate::front::glsl::{Builder, builtins, invalid};
use crate::tree::builtins::lowering_overloads;
use crate::tree::{Builtin, Kind, Node, ScalarKind, Span, Storage, Ty};

const MOST_CANDIDATES: usize = 12;

impl<'a> Builder<'a, '_> {
    /// A call of the name at token `at`.
    pub(super) fn call(&mut self, at: u32, arguments: &[Node<'a>], span: Span) -> Node<'a> {
        let found = self.scopes.find(self.name(at));
        match found {
            Some(Symbol::Function(_)) => {
                if let Some(id) = self.functions.find(self.module, self.name(at), arguments) {
                    let call = self.module.call(id, arguments);
                    return if call.is_effectful() { self.check_out_arguments(call, span) } else { call };
                }
            }
            None => {}
            Some(_) => {
                self.report_name(at, found, Wanted::Function);
                return invalid(span);
            }
        }
        for overload in builtins::overloads(self.text(at)).iter().filter(|overload| overload.needs.fits(self.module)) {
            if let Some(ty) = overload.apply(arguments) {
                if let Some(extension) = overload.needs.extension {
                    self.require_extension(Span::token(at), self.text(at), extension);
                }
                return self.builtin_call(overload.op, ty, arguments, span);
            }
        }
        let for_lowering = if self.declared.is_library { lowering_overloads(self.text(at)) } else { &[] };
        if let Some((op, ty)) = for_lowering.iter().find_map(|it| Some((it.op, it.apply(arguments)?))) {
            return self.builtin_call(op, ty, arguments, span);
        }
        if let Some(registered) = self.plugin(at) {
            return self.plugin_call(registered, arguments, span);
        }
        self.report_no_overload(at, found.is_some(), arguments, span);
        invalid(span)
    }

    fn check_out_arguments(&mut self, call: Node<'a>, span: Span) -> Node<'a> {
        let mut is_valid = true;
        for (position, argument) in call.children().iter().enumerate() {
            is_valid &= !self.module.writes_child(&call, position) || self.check_assignable(argument);
        }
        if is_valid { call } else { invalid(span) }
    }

    fn builtin_call(&mut self, op: Builtin, ty: Ty, arguments: &[Node<'a>], span: Span) -> Node<'a> {
        if let Some(position) = op.offset_argument() {
            self.check_texel_offset(&arguments[position]);
        }
        if self.config.lints {
            self.lint_call(op, arguments, span);
        }
        if op.interpolates() {
            self.check_interpolant(op, &arguments[0]);
        }
        let call = self.module.builtin(op, ty, arguments);
        if call.is_effectful() { self.check_out_arguments(call, span) } else { call }
    }

    /// ESSL 3.00 §8.8 and WebGL 2.0 §6.11.
    fn check_texel_offset(&mut self, offset: &Node<'a>) {
        let Kind::Constant(values) = offset.kind() else {
            return self.sink.error(Code::NotConstant, offset.span(), "a texel offset must be a constant expression");
        };
        let (lowest, highest) =
            (self.config.limits.min_program_texel_offset, self.config.limits.max_program_texel_offset);
        if let Some(value) = values.iter().find(|value| !(lowest.into()..=highest.into()).contains(&value.to_i64())) {
            self.sink.error(
                Code::BadArgument,
                offset.span(),
                format!("the texel offset {value} is not within {lowest} to {highest}"),
            );
        }
    }

    /// GL_OES_shader_multisample_interpolation: an input, or an element of an array of them.
    fn check_interpolant(&mut self, op: Builtin, interpolant: &Node<'a>) {
        let whole = match interpolant.kind() {
            Kind::Index([array, _]) if array.ty().is_array() => array,
            _ => interpolant,
        };
        if !whole
            .as_variable()
            .is_some_and(|id| self.module[id].storage == Storage::Input && self.module[id].builtin.is_none())
        {
            self.sink.error(
                Code::BadArgument,
                interpolant.span(),
                format!("`{op}` needs a whole input variable, or an element of one"),
            );
        }
    }

    #[cold]
    fn report_no_overload(&mut self, at: u32, is_declared: bool, arguments: &[Node<'a>], span: Span) {
        let (name, text) = (self.name(at), self.text(at));
        let builtin = || builtins::overloads(text).iter().filter(|overload| overload.needs.fits(self.module));
        if !is_declared && builtin().next().is_none() {
            return self.report_name(at, None, Wanted::Function);
        }
        let own: Vec<_> =
            self.module.functions().filter(|(_, function)| function.name == name).take(MOST_CANDIDATES).collect();
        let has_invalid_parameter =
            own.iter().flat_map(|(_, it)| &it.parameters).any(|&id| self.module[id].ty.is_error());
        if has_invalid_parameter || arguments.iter().any(|argument| argument.ty().is_error()) {
            return;
        }
        let given: Vec<String> =
            arguments.iter().take(2 * MOST_CANDIDATES).map(|argument| self.module.type_name(argument.ty())).collect();
        let mut error =
            Diagnostic::error(Code::NoMatchingOverload, span, format!("no `{text}` takes ({})", given.join(", ")));

        let has_same_count = builtin().any(|overload| overload.parameter_count() == arguments.len());
        let likely = builtin().filter(|overload| !has_same_count || overload.parameter_count() == arguments.len());
        let candidates: Vec<String> =
            own.iter().map(|&(id, _)| self.module.signature(id)).chain(likely.map(|it| it.describe(text))).collect();
        error = error.note(format!(
            "there {} `{}`",
            if candidates.len() == 1 { "is only" } else { "are" },
            candidates.join("`, `")
        ));
        if let [(_, only)] = own[..] {
            error = error.label(only.span, "declared here");
        }

        // The commonest cause is an integer where a float is needed.
        let as_float = |node: &Node<'a>| {
            if node.ty().is_integer() { self.module.convert(*node, ScalarKind::Float) } else { *node }
        };
        let mut attempts =
            (0..arguments.len().min(MOST_CANDIDATES)).filter(|&it| arguments[it].ty().is_integer()).map(|first| {
                let converted = arguments
                    .iter()
                    .enumerate()
                    .map(|(it, argument)| if it >= first { as_float(argument) } else { *argument });
                (first, converted.collect::<Vec<_>>())
            });
        let fits_own = |tried: &[Node<'a>]| {
            own.iter().any(|(_, it)| it.parameters.iter().map(|&id| self.module[id].ty).eq(tried.iter().map(Node::ty)))
        };
        let fix =
            attempts.find(|(_, tried)| fits_own(tried) || builtin().any(|overload| overload.apply(tried).is_some()));
        let help = fix.and_then(|(first, tried)| self.conversion(&arguments[first], tried[first].ty()));
        self.sink.report(error.maybe_help(help));
    }
}
