//! Which functions are entry points, and the attributes that each stage needs or forbids.

use super::Describer;
use super::registers::fault;
use crate::diagnostic::{Code, Diagnostic, Halt, closest, excerpt};
use crate::front::hlsl::attributes::{Attribute, Value};
use crate::front::hlsl::declarations::Modifiers;
use crate::front::hlsl::{EntryPoint, Stage};
use crate::tree::FunctionId;

/// What the compilers need to make code for a stage.
const EXPECTED_ATTRIBUTES: [(Stage, &[&str]); 4] = [
    (Stage::Geometry, &["maxvertexcount"]),
    (Stage::Hull, &["domain", "partitioning", "outputtopology", "outputcontrolpoints", "patchconstantfunc"]),
    (Stage::Domain, &["domain"]),
    (Stage::Mesh, &["outputtopology"]),
];

/// What means nothing on the other stages. DXC refuses it there, and FXC does not.
const STAGE_ATTRIBUTES: [(&str, &[Stage]); 10] = [
    ("WaveSize", &[Stage::Compute]),
    ("earlydepthstencil", &[Stage::Pixel]),
    ("maxvertexcount", &[Stage::Geometry]),
    ("instance", &[Stage::Geometry]),
    ("domain", &[Stage::Hull, Stage::Domain]),
    ("partitioning", &[Stage::Hull]),
    ("outputcontrolpoints", &[Stage::Hull]),
    ("patchconstantfunc", &[Stage::Hull]),
    ("maxtessfactor", &[Stage::Hull]),
    ("outputtopology", &[Stage::Hull, Stage::Mesh]),
];

fn declared_stage(attribute: &Attribute) -> Option<Stage> {
    if let [Value::Stage(stage)] = attribute.values[..] { Some(stage) } else { None }
}

/// `a pixel shader`, `an amplification shader`.
pub(super) fn a_shader(stage: Stage) -> String {
    format!("{} {stage} shader", if stage.name().starts_with(['a', 'i']) { "an" } else { "a" })
}

impl Describer<'_, '_> {
    pub(super) fn find_entry_points(&mut self) -> Vec<(FunctionId, Stage)> {
        let (module, facts, profile) = (self.module, self.facts, self.options.profile);
        let Some(stage) = profile.stage() else {
            let marked = |id| Some((id, declared_stage(facts.function(id).attribute("shader")?)?));
            return module.functions().filter_map(|(id, _)| marked(id)).collect();
        };
        let name = excerpt(&self.options.entry);
        let error = match facts.named_entries[..] {
            [] => {
                let known = closest(&name, module.definitions().map(|(id, _)| module.text(module[id].name)));
                Diagnostic::unplaced(Code::MissingMain, format!("the shader does not define its entry point, `{name}`"))
                    .maybe_help(known.map(|known| format!("did you mean `{known}`?")))
            }
            [first, second, ..] => Diagnostic::error(
                Code::BadEntryPoint,
                module[second].span,
                format!("the entry point `{name}` is overloaded"),
            )
            .label(module[first].span, "also defined here"),
            [id] => match facts.function(id).attribute("shader").and_then(|it| Some((it.span, declared_stage(it)?))) {
                Some((at, declared)) if declared != stage => {
                    let message = format!(
                        "this makes `{name}` {}, but the profile `{profile}` is for {}",
                        a_shader(declared),
                        a_shader(stage)
                    );
                    Diagnostic::error(Code::AttributeConflict, at, message).label(module[id].span, "the entry point")
                }
                _ => return vec![(id, stage)],
            },
        };
        self.sink.report(error);
        Vec::new()
    }

    /// Its resources are left to fill in.
    pub(super) fn entry_point(&mut self, id: FunctionId, stage: Stage) -> Result<EntryPoint, Halt> {
        let (function, facts) = (&self.module[id], self.facts.function(id));
        let name = self.module.text(function.name);
        self.charge(name, function.span)?;
        self.check_attributes(id, stage);
        self.check_stage(id, stage);
        let [inputs, outputs] = self.signature(id, id, stage)?;
        let patch_constants =
            match (facts.attribute("patchconstantfunc").filter(|_| stage == Stage::Hull), facts.patch_function) {
                (Some(_), Some(patch_function)) => {
                    let [_, outputs] = self.signature(id, patch_function, stage)?;
                    outputs
                }
                (Some(attribute), None) => {
                    self.sink.error(Code::UndeclaredName, attribute.span, "there is no function of this name");
                    Vec::new()
                }
                (None, _) => Vec::new(),
            };
        let threads = facts
            .attribute("numthreads")
            .and_then(|it| it.integers().try_into().ok())
            .map(|counts: [i64; 3]| counts.map(|it| it as u32));
        let at = self.module.locate(function.span);
        Ok(EntryPoint {
            name: name.to_owned(),
            stage,
            threads,
            inputs,
            outputs,
            patch_constants,
            resources: Vec::new(),
            at,
        })
    }

    fn check_attributes(&mut self, id: FunctionId, stage: Stage) {
        let (function, facts) = (&self.module[id], self.facts.function(id));
        let name = self.module.text(function.name);
        let missing = |attribute: &str| format!("`{name}` is {}, and so needs `{attribute}`", a_shader(stage));
        match facts.attribute("numthreads") {
            None if stage.has_threads() => {
                let error = Diagnostic::error(Code::MissingAttribute, function.span, missing("numthreads"));
                self.sink.report(error.help("put the size of a group before it, as in `[numthreads(8, 8, 1)]`"));
            }
            Some(attribute) if !stage.has_threads() => {
                let message = format!("`{name}` is {}, and so cannot have `numthreads`", a_shader(stage));
                let error = Diagnostic::error(Code::BadAttribute, attribute.span, message);
                self.sink.report(error.note("it is allowed on compute, amplification and mesh shaders"));
            }
            _ => {}
        }
        let expected =
            EXPECTED_ATTRIBUTES.iter().filter(|(its_stage, _)| *its_stage == stage).flat_map(|(_, names)| *names);
        for attribute in expected.filter(|name| facts.attribute(name).is_none()) {
            // clang takes a mesh shader that makes no mesh.
            let is_needed = stage != Stage::Mesh || !function.parameters.is_empty();
            self.sink.report(fault(is_needed, Code::MissingAttribute, function.span, missing(attribute)));
        }
        for (attribute, _) in STAGE_ATTRIBUTES.iter().filter(|(_, stages)| !stages.contains(&stage)) {
            if let Some(Attribute { span, .. }) = facts.attribute(attribute) {
                let message = format!("`{attribute}` means nothing on {}", a_shader(stage));
                self.sink.report(fault(!self.options.profile.is_legacy(), Code::BadAttribute, *span, message));
            }
        }
        if facts.result.modifiers.has(Modifiers::STATIC) || facts.object.is_some() {
            self.sink.error(Code::BadEntryPoint, function.span, "an entry point cannot be `static`, or a method");
        }
    }
}
