//! Variables, their fields, swizzles and elements, and which of those can be assigned to.

use crate::config::{Extension, Spec};
use crate::diagnostic::{Code, Diagnostic, closest, counted};
use crate::front::glsl::{Builder, invalid};
use crate::front::kinds;
use crate::front::precedence::Precedence;
use crate::tree::{BinaryOp, BuiltinVariable, Direction, Has, Kind, Node, Span, Storage, Swizzle, Ty, VariableId};

impl<'a> Builder<'a, '_> {
    /// The commonest operand is built in its place on the stack, since copying a node that is just made is slow.
    #[inline(always)]
    pub(super) fn push_variable(&mut self, id: VariableId, at: u32) {
        let variable = &mut self.module[id];
        variable.is_statically_used = true;
        let is_special = variable.builtin.is_some() || matches!(variable.storage, Storage::BlockInstance(_));
        self.push(self.module.variable(id).at(Span::token(at)));
        if is_special {
            let node = self.pop_value();
            let checked = self.check_is_selected_from(node);
            self.push(checked);
        }
    }

    /// A block's instance is no value, and neither is `gl_ClipDistance` until it has a size.
    fn check_is_selected_from(&mut self, node: Node<'a>) -> Node<'a> {
        let after =
            self.kinds[node.span().end as usize..].iter().find(|&&kind| kind != b')' && kind != kinds::INNER_CLOSE);
        let message = match after {
            Some(b'[') => return node,
            _ if self.unsized_distance(&node).is_some() => {
                "this array can only be indexed, unless it is declared again with a size"
            }
            Some(b'.') => return node,
            _ if self.is_whole_block(&node) => "a uniform block is not a value: choose one of its members",
            _ => return node,
        };
        self.refuse(node.span(), Diagnostic::error(Code::WrongKindOfName, node.span(), message))
    }

    pub(super) fn is_whole_block(&self, node: &Node<'a>) -> bool {
        let instance = if let Kind::Index([base, _]) = node.kind() { base } else { node };
        instance.as_variable().is_some_and(|id| matches!(self.module[id].storage, Storage::BlockInstance(_)))
    }

    /// `gl_ClipDistance` or `gl_CullDistance`, if it is that and the author has not given it a size.
    fn unsized_distance(&self, node: &Node<'a>) -> Option<BuiltinVariable> {
        let builtin = self.module[node.as_variable()?].builtin?;
        let is_distance = matches!(builtin, BuiltinVariable::ClipDistance | BuiltinVariable::CullDistance);
        (is_distance && !self.sized_distances.contains(&builtin)).then_some(builtin)
    }

    /// `base.name`, with the name at token `at`.
    pub(super) fn member(&mut self, base: Node<'a>, at: u32) -> Node<'a> {
        let (ty, span) = (base.ty(), base.span().to(Span::token(at)));
        if ty.is_vector() {
            return match self.swizzle(ty, at) {
                Some(swizzle) => self.module.swizzle(base, swizzle).at(span),
                None => invalid(span),
            };
        }
        let Some(position) = self.module.types.find_field(ty, self.name(at)) else {
            return self.refuse_member(&base, at);
        };
        let node = self.module.field(base, position).at(span);
        if node.ty().is_opaque() && self.is_300() && base.has(Has::DYNAMIC_INDEX) {
            return self.refuse(
                span,
                Diagnostic::error(Code::BadIndex, span, "a sampler can be chosen only by constant indices"),
            );
        }
        node
    }

    #[cold]
    fn refuse_member(&mut self, base: &Node<'a>, at: u32) -> Node<'a> {
        let (ty, name, span) = (base.ty(), self.text(at), base.span().to(Span::token(at)));
        if ty.is_error() {
            return invalid(span);
        }
        let fields = self.module.types.fields(ty).iter().map(|field| self.module.text(field.name));
        let help = match closest(name, fields) {
            Some(known) => Some(format!("did you mean `{known}`?")),
            None if ty.is_array() && name == "length" => Some("write `.length()`".to_owned()),
            None if ty.is_scalar() => Some("a scalar has no swizzles: use a constructor, such as `vec3(x)`".to_owned()),
            None => None,
        };
        let error =
            Diagnostic::error(Code::NoSuchField, Span::token(at), format!("{} has no field `{name}`", self.quoted(ty)));
        self.refuse(span, error.maybe_help(help))
    }

    /// ESSL 3.00 §5.5.
    fn swizzle(&mut self, vector: Ty, at: u32) -> Option<Swizzle> {
        // The set of letters in the high bits, and the component in the low two.
        let code = |letter: u8| match letter {
            b'x'..=b'z' => letter - b'x',
            b'w' => 3,
            b'r' => 4,
            b'g' => 5,
            b'b' => 6,
            b'a' => 7,
            b's' | b't' => letter - b's' + 8,
            b'p' | b'q' => letter - b'p' + 10,
            _ => 12,
        };
        let text = self.text(at);
        let codes = || text.bytes().map(code);
        let rule = match codes().next().unwrap_or(12) / 4 {
            set if text.len() <= 4
                && set < 3
                && codes().all(|code| code / 4 == set && u32::from(code % 4) < vector.rows()) =>
            {
                return Some(Swizzle::new(codes()));
            }
            _ if codes().any(|code| code == 12) => {
                "a swizzle takes its letters from `xyzw`, `rgba` or `stpq`".to_owned()
            }
            _ if text.len() > 4 => "a swizzle has at most four letters".to_owned(),
            set if codes().any(|code| code / 4 != set) => "a swizzle cannot mix `xyzw`, `rgba` and `stpq`".to_owned(),
            _ => format!("a `{vector}` has only {} components", vector.rows()),
        };
        self.sink.report(
            Diagnostic::error(Code::BadSwizzle, Span::token(at), format!("`{vector}` has no swizzle `{text}`"))
                .note(rule),
        );
        None
    }

    /// `base.name()`, with the name at token `at`.
    pub(super) fn method(&mut self, base: Node<'a>, at: u32) -> Node<'a> {
        let span = base.span().to(Span::token(at + 2));
        if base.ty().is_error() || self.text(at) == "length" && !self.require_300(span, "`.length()`") {
            return invalid(span);
        }
        let (true, Some((_, length))) = (self.text(at) == "length", self.module.types.as_array(base.ty())) else {
            let message = format!("{} has no method `{}`", self.quoted(base.ty()), self.text(at));
            return self.refuse(
                span,
                Diagnostic::error(Code::NoSuchField, Span::token(at), message)
                    .note("the only method is an array's `length`"),
            );
        };
        let length = self.module.int(length as i32).at(span);
        if !base.has(Has::EFFECT | Has::CALL) {
            return length;
        }
        // WebGL allows no array as an operand of `,` (WebGL 2.0 §6.26), so the effects are kept in a part that has none.
        let (module, mut part) = (&mut self.module, base);
        while module.types.has_array(part.ty()) {
            part = if part.ty().is_array() { module.index(part, module.int(0)) } else { module.field(part, 0) };
        }
        module.binary(BinaryOp::Comma, part, length)
    }

    pub(super) fn indexed(&mut self, base: Node<'a>, index: Node<'a>, span: Span) -> Node<'a> {
        if base.ty().is_error() || index.ty().is_error() {
            return invalid(span);
        }
        let error = |message: String| Diagnostic::error(Code::BadIndex, index.span(), message);
        let Some((_, count)) = self.module.types.indexed(base.ty()) else {
            let message = format!("{} cannot be indexed", self.quoted(base.ty()));
            return self.refuse(
                span,
                Diagnostic::error(Code::BadIndex, base.span(), message).note("only arrays, matrices and vectors can"),
            );
        };
        if !matches!(index.ty(), Ty::INT | Ty::UINT) {
            let help = self.conversion(&index, Ty::INT);
            return self.refuse(
                span,
                error(format!("an index must be an integer, not {}", self.quoted(index.ty()))).maybe_help(help),
            );
        }
        match index.as_scalar().map(|value| value.to_i64()) {
            Some(position) if !(0..i64::from(count)).contains(&position) => {
                let error = error(format!("the index {position} is out of range")).note(format!(
                    "{} has {}",
                    self.quoted(base.ty()),
                    counted(count, "element")
                ));
                return self.refuse(span, error.maybe_help(self.draw_buffers_help(&base)));
            }
            Some(position) => {
                if let Some(distances) = self.unsized_distance(&base) {
                    let count = self.module.distance_count_mut(distances);
                    *count = (position as u32 + 1).max(*count);
                }
            }
            None => {
                if let Some(what) = self.needs_constant_index(&base) {
                    return self.refuse(span, error(format!("{what} can be indexed only by a constant expression")));
                }
                if self.is_fragment()
                    && base.as_variable().is_some_and(|id| {
                        self.module[id].storage == Storage::Output && self.module[id].builtin.is_none()
                    })
                {
                    self.warn_of_chromium(
                        index.span(),
                        "a variable index on an output",
                        "build the value in a local variable",
                    );
                }
            }
        }
        let node = self.module.index(base, index).at(span);
        if self.is_whole_block(&node) { self.check_is_selected_from(node) } else { node }
    }

    fn draw_buffers_help(&self, base: &Node<'a>) -> Option<String> {
        let is_frag_data = self.module[base.as_variable()?].builtin == Some(BuiltinVariable::FragData);
        let extension = Extension::DrawBuffers;
        (is_frag_data && !self.declared.enabled.contains(extension)).then(|| match self.config.spec {
            Spec::WebGl2 => "for several draw buffers, start the shader with `#version 300 es`".to_owned(),
            _ => format!("for several draw buffers, add `#extension {extension} : enable`"),
        })
    }

    fn needs_constant_index(&self, base: &Node<'a>) -> Option<&'static str> {
        if self.is_300() && self.module.types.element(base.ty()).as_sampler().is_some() {
            return Some("an array of samplers");
        }
        let variable = &self.module[base.as_variable().filter(|_| base.ty().is_array())?];
        match (variable.storage, variable.builtin) {
            (Storage::BlockInstance(_), _) => Some("an array of uniform blocks"),
            (Storage::Output, None) if self.is_fragment() => Some("an array of fragment outputs"),
            (_, Some(BuiltinVariable::FragData)) if self.config.spec == Spec::WebGl2 => {
                Some("in WebGL 2, `gl_FragData`")
            }
            _ => self.unsized_distance(base).map(|_| "until it is declared again with a size, this array"),
        }
    }

    /// Reports `target` unless it can be assigned to (ESSL 3.00 §5.8), and returns whether it can.
    pub(super) fn check_assignable(&mut self, target: &Node<'a>) -> bool {
        if target.ty().is_error() {
            return false;
        }
        let repeats =
            target.access_chain().any(|part| matches!(part.kind(), Kind::Swizzle(swizzle, _) if swizzle.has_repeats()));
        let root = target.root_variable();
        let reason = match root.map(|id| self.module[id].storage) {
            _ if target.is_constant() => "a constant",
            None => "a temporary value",
            Some(Storage::Const) => "a constant",
            Some(Storage::Parameter(Direction::ConstIn)) => "a `const` parameter",
            Some(Storage::Input) => "an input",
            Some(storage) if !storage.is_writable() => "a uniform",
            _ if target.ty().is_opaque() => "a sampler",
            _ if repeats => "a swizzle that repeats a component",
            _ => {
                root.into_iter().for_each(|id| self.module[id].is_statically_written = true);
                if root.is_some_and(|id| self.module[id].ty.is_opaque()) {
                    self.warn_of_chromium(
                        target.span(),
                        "to change a struct that holds a sampler",
                        "change a copy of the field",
                    );
                }
                return true;
            }
        };
        let error = Diagnostic::error(Code::NotAssignable, target.span(), format!("cannot assign to {reason}"));
        self.sink.report(match root.map(|id| &self.module[id]) {
            Some(variable) if variable.builtin.is_none() && !repeats => error.label(variable.span, "declared here"),
            _ => error,
        });
        false
    }
}
