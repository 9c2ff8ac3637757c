//! The registers and room that an entry point's resources may take.

use super::Describer;
use super::resources::{LARGEST_BUFFER, Resources, too_large};
use crate::diagnostic::{Code, Diagnostic};
use crate::front::hlsl::{EntryPoint, RegisterClass, Resource, ShaderModel, Stage};
use crate::tree::Span;

/// An error if the compiler is sure to refuse the shader, and otherwise a warning.
pub(super) fn fault(is_certain: bool, code: Code, at: Span, message: String) -> Diagnostic<Span> {
    if is_certain { Diagnostic::error(code, at, message) } else { Diagnostic::warning(code, at, message) }
}

impl Describer<'_, '_> {
    /// `certain` are those of the entry point's resources that no optimisation removes, in order.
    pub(super) fn check_registers(&mut self, resources: &Resources, entry: &EntryPoint, certain: &[usize]) {
        let is_certain = |position: usize| certain.binary_search(&position).is_ok();
        for &position in &entry.resources {
            let (resource, span) = (&resources.list[position], resources.spans[position]);
            let bytes = resource.bytes.filter(|_| resource.class == RegisterClass::ConstantBuffer).map_or(0, u64::from);
            if bytes > LARGEST_BUFFER {
                self.sink.report(fault(
                    is_certain(position),
                    Code::BlockTooLarge,
                    span,
                    too_large(&resource.name, bytes),
                ));
            }
            if resource.class != RegisterClass::ConstantBuffer {
                self.check_slot(resource, span, entry.stage);
            }
            if let Some(message) = self.shared_with_target(resource, entry) {
                self.sink.report(fault(is_certain(position), Code::BadRegister, span, message));
            }
        }
        if !self.report_clash(resources, certain, true) {
            self.report_clash(resources, &entry.resources, false);
        }
    }

    /// FXC minds where a constant buffer is bound even if nothing uses it.
    pub(super) fn check_buffer_slots(&mut self, resources: &Resources) {
        let Some(stage) = self.options.profile.stage() else { return };
        for (resource, &span) in resources.list.iter().zip(&resources.spans) {
            if resource.class == RegisterClass::ConstantBuffer {
                self.check_slot(resource, span, stage);
            }
        }
    }

    /// Before shader model 5.1, each class has a fixed number of registers.
    fn check_slot(&mut self, resource: &Resource, at: Span, stage: Stage) {
        let profile = self.options.profile;
        let slots = match resource.class {
            _ if profile.model() >= ShaderModel(5, 1) => return,
            RegisterClass::ConstantBuffer => 14,
            RegisterClass::ShaderResource => 128,
            RegisterClass::Sampler => 16,
            RegisterClass::UnorderedAccess if profile.model().0 == 5 => 64,
            RegisterClass::UnorderedAccess => u32::from(stage == Stage::Compute),
        };
        if resource.register.unwrap_or(0) >= slots {
            let (name, letter) = (&resource.name, resource.class.letter());
            let message =
                format!("there is no register for `{name}`: `{profile}` has {slots} that start with `{letter}`");
            self.sink.error(Code::BadRegister, at, message);
        }
    }

    /// In shader model 5.0, a pixel shader's `u` registers and render targets are the same slots.
    fn shared_with_target(&self, resource: &Resource, entry: &EntryPoint) -> Option<String> {
        let applies =
            resource.class == RegisterClass::UnorderedAccess && self.options.profile.model() == ShaderModel(5, 0);
        let register = resource.register.filter(|_| applies && entry.stage == Stage::Pixel)?;
        let mut targets = entry.outputs.iter().filter(|output| output.semantic.eq_ignore_ascii_case("SV_Target"));
        let is_taken = targets.any(|target| register < target.index + target.rows);
        is_taken.then(|| format!("`{}` is at `u{register}`, and must come after the render targets", resource.name))
    }

    /// Two resources may share a register unless both survive optimisation. Returns whether two of `used` do.
    fn report_clash(&mut self, resources: &Resources, used: &[usize], is_certain: bool) -> bool {
        let bound = used.iter().filter_map(|&position| {
            let Resource { class, space, register, count, .. } = resources.list[position];
            let first = register?;
            Some(((class, space), first, count.map_or(u32::MAX, |count| first.saturating_add(count)), position))
        });
        let mut bound: Vec<_> = bound.collect();
        bound.sort_unstable();
        let clash = bound.windows(2).find(|pair| pair[0].0 == pair[1].0 && pair[1].1 < pair[0].2);
        let Some(&[(.., first), ((class, _), register, _, second)]) = clash else { return false };
        let (a, b, letter) = (&resources.list[first], &resources.list[second], class.letter());
        let message = format!(
            "an entry point uses both `{}` and `{}`, which share the register `{letter}{register}`",
            a.name, b.name
        );
        // FXC binds only those elements of an array that are used.
        let is_certain = is_certain && (a.count == Some(1) && b.count == Some(1) || !self.options.profile.is_legacy());
        let fault = fault(is_certain, Code::BadRegister, resources.spans[second], message);
        self.sink.report(fault.label(resources.spans[first], "the other one"));
        true
    }
}
