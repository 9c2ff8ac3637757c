//! Draws a program after every pass of a target, and from what the writer made of it.

use std::path::Path;

use subtend::reflect::Interface;
use subtend::tree::{Arena, Module};
use subtend::{Compiler, Extensions, LinkOptions, Program, Shader, Spec, Stage, Target, Translation};

use super::picture::Picture;
use super::tree::{Corners, Interpreter, Rules};
use super::{Fault, Scene, bytecode};
use crate::support::invariants::lifted_limits;
use crate::support::read;

pub enum Expectation {
    /// What the scene's `output` and `depth` settings say.
    OfTheScene,
    /// Whatever the tree draws as it was parsed.
    AsParsed,
}

pub struct Case {
    pub name: String,
    /// Without a target.
    pub compiler: Compiler,
    pub vertex: String,
    pub fragment: String,
    pub scene: Scene,
    pub expectation: Expectation,
    /// Earlier trees are not drawn: a host's pass or plugin may be what gives the source its meaning.
    pub first_pass: &'static str,
}

impl Case {
    /// From the path of a fixture's fragment shader.
    pub fn of_fixture(path: &Path) -> Case {
        let mut case = Case::of_fragment(&path.file_name().unwrap().to_string_lossy(), &read(path));
        if path.with_extension("vert").exists() {
            case.vertex = read(path.with_extension("vert"));
        }
        case
    }

    /// From a fragment shader that is written as a fixture is.
    pub fn of_fragment(name: &str, fragment: &str) -> Case {
        let spec = Spec::for_source(fragment);
        let start = if spec == Spec::WebGl2 { "#version 300 es\nin" } else { "attribute" };
        Case {
            name: name.to_owned(),
            compiler: Compiler::new(spec).extensions(Extensions::all()),
            vertex: format!("{start} vec4 position; void main() {{ gl_Position = position; }}\n"),
            fragment: fragment.to_owned(),
            scene: Scene::of_fixture(fragment),
            expectation: Expectation::OfTheScene,
            first_pass: "parse",
        }
    }

    fn source(&self, stage: Stage) -> &str {
        if stage == Stage::Vertex { &self.vertex } else { &self.fragment }
    }
}

/// The first thing that goes wrong, with the case, the target, the stage and the pass.
pub fn check(case: &Case, target: Target) -> Result<(), String> {
    let is_for_direct3d = target.is_direct3d();
    if case.scene.needs_host || case.scene.only.as_ref().is_some_and(|only| (only == "direct3d") != is_for_direct3d) {
        return Ok(());
    }
    let compiler = case.compiler.clone().target(target);
    let mut checker = Checker { case, compiler, is_for_direct3d, corners: None, picture: None };
    let mut check_stage = |stage: Stage| {
        let in_stage = |fault| format!("{}, {target:?}, {} shader, {fault}", case.name, stage.name());
        let shader = checker.check_passes(stage).map_err(in_stage)?;
        if target == Target::Essl {
            checker.read_back(&shader).map_err(in_stage)?;
        }
        Ok::<_, String>(shader)
    };
    let (vertex, fragment) = (check_stage(Stage::Vertex)?, check_stage(Stage::Fragment)?);
    let in_program = |fault| format!("{}, {target:?}, {fault}", case.name);
    let program = checker.compiler.link(&vertex, &fragment, &LinkOptions::default());
    let program = program.map_err(|errors| in_program(format!("refused at link: {errors}")))?;
    if target == Target::Dxbc { checker.run_bytecode(&program).map_err(in_program) } else { Ok(()) }
}

/// Draws the source itself, by the rules for a finished translation.
pub fn check_untranslated(case: &Case, is_for_direct3d: bool) -> Result<(), Fault> {
    let mut checker = Checker { case, compiler: case.compiler.clone(), is_for_direct3d, corners: None, picture: None };
    let reader = &case.compiler;
    [Stage::Vertex, Stage::Fragment].into_iter().try_for_each(|it| checker.run_text(reader, it, case.source(it), None))
}

struct Checker<'c> {
    case: &'c Case,
    compiler: Compiler,
    is_for_direct3d: bool,
    /// What each stage gave the first time that it ran.
    corners: Option<Vec<Corners>>,
    picture: Option<Picture>,
}

impl Checker<'_> {
    fn check_passes(&mut self, stage: Stage) -> Result<Shader, Fault> {
        let (compiler, case) = (self.compiler.clone(), self.case);
        let first_pass = case.scene.after.as_deref().unwrap_or(case.first_pass);
        let mut passes_left = 0;
        let shader = compiler.observe(stage, case.source(stage), |_, _| passes_left += 1);
        let shader = shader.map_err(|errors| format!("refused: {errors}"))?;

        let (mut rules, mut source_variables) = (self.rules(false), None);
        let (mut has_begun, mut last_checked, mut outcome) = (false, None, Ok(()));
        let observer = |pass: &str, module: &Module<'_>| {
            passes_left -= 1;
            rules.indices_clamp &= !pass.contains("clamp");
            rules.unwritten_is_zero &= !pass.contains("zero");
            if passes_left == 0 {
                rules = self.rules(true);
            }
            has_begun |= pass == first_pass;
            if !has_begun || outcome.is_err() {
                return;
            }
            let state = Some((module.root.key(), rules));
            if std::mem::replace(&mut last_checked, state) != state {
                let source_variables = *source_variables.get_or_insert(module.variables().len());
                let tree = Interpreter { module, scene: &case.scene, rules, source_variables, translated_from: None };
                outcome = self.run(tree).map_err(|fault| format!("after {pass}: {fault}"));
            }
        };
        compiler.observe(stage, case.source(stage), observer).unwrap();
        assert!(has_begun, "no pass is called {first_pass}");
        outcome.map(|()| shader)
    }

    fn read_back(&mut self, shader: &Shader) -> Result<(), Fault> {
        let code = shader.code().unwrap();
        let spec = if Spec::for_source(code) == Spec::WebGl2 { Spec::Gles3 } else { Spec::Gles2 };
        let reader = Compiler::new(spec).extensions(Extensions::all()).limits(lifted_limits());
        let outcome = self.run_text(&reader, shader.stage(), code, Some(shader.interface()));
        outcome.map_err(|fault| format!("as written: {fault}\n{code}"))
    }

    fn run_text(
        &mut self,
        reader: &Compiler,
        stage: Stage,
        text: &str,
        translated_from: Option<&Interface>,
    ) -> Result<(), Fault> {
        let arena = Arena::new();
        let (module, _) = &reader.parse(&arena, stage, text).map_err(|errors| errors.info_log())?;
        let (scene, source_variables) = (&self.case.scene, module.variables().len());
        self.run(Interpreter { module, scene, rules: self.rules(true), source_variables, translated_from })
    }

    fn run_bytecode(&mut self, program: &Program) -> Result<(), Fault> {
        let outcome = bytecode::draw(program, &self.case.scene).and_then(|picture| self.judge(picture));
        let stages = [Some(&program.vertex), program.geometry.as_ref(), Some(&program.fragment)].into_iter().flatten();
        outcome
            .map_err(|fault| format!("as bytecode: {fault}\n{}", stages.map(Translation::listing).collect::<String>()))
    }

    fn rules(&self, is_lowered: bool) -> Rules {
        Rules {
            indices_clamp: !is_lowered,
            unwritten_is_zero: !is_lowered,
            is_for_direct3d: self.is_for_direct3d,
            discard_ends_nothing: is_lowered && self.is_for_direct3d,
        }
    }

    fn run(&mut self, tree: Interpreter<'_, '_>) -> Result<(), Fault> {
        if tree.module.stage == Some(Stage::Fragment) {
            let picture = tree.shade_pixels(self.corners.as_ref().unwrap())?;
            return self.judge(picture);
        }
        let instances = tree.shade_vertices()?;
        match &self.corners {
            Some(reference) => instances.iter().zip(reference).try_for_each(|(found, wanted)| found.matches(wanted))?,
            None => self.corners = Some(instances),
        }
        Ok(())
    }

    fn judge(&mut self, picture: Picture) -> Result<(), Fault> {
        match self.case.expectation {
            Expectation::OfTheScene => picture.meets(&self.case.scene),
            Expectation::AsParsed => picture.matches(self.picture.get_or_insert_with(|| picture.clone())),
        }
    }
}
