//! What holds for any input. The property tests and the fuzz targets both check it.

use subtend::hlsl::Checker;
use subtend::{Code, Compiler, Diagnostics, Extensions, GlslVersion, Limits, LinkOptions, Spec, Stage, Target};

pub const TARGETS: [Target; 5] = [
    Target::Hlsl,
    Target::Essl,
    Target::Dxbc,
    Target::Glsl(GlslVersion::Compatibility),
    Target::Glsl(GlslVersion::V330),
];

pub fn translate(compiler: &Compiler, target: Target, stage: Stage, source: &str) -> Result<String, Diagnostics> {
    let compiler = compiler.clone().target(target);
    let translation = compiler.translate_alone(&compiler.compile(stage, source)?, &LinkOptions::default())?;
    Ok(translation.listing().into_owned())
}

/// The safety passes add depth, variables and uniforms, so a translation may be past limits that its source was within.
pub fn lifted_limits() -> Limits {
    let mut limits = Limits::default();
    for name in [
        "MaxExpressionComplexity",
        "MaxNesting",
        "MaxCallStackDepth",
        "MaxTotalPrivateSize",
        "MaxVertexUniformVectors",
        "MaxFunctionParameters",
    ] {
        assert!(subtend::Limit::named(name).unwrap().set(&mut limits, i32::MAX.into()));
    }
    limits
}

/// Nothing panics, which with debug assertions includes the tree checker after each pass; the result is the same each
/// time; the verdict does not depend on the target; and ESSL and HLSL output is valid. Returns whether the source is valid.
pub fn check(compiler: &Compiler, stage: Stage, source: &str) -> bool {
    let verdict = compiler.compile(stage, source);
    if let Err(errors) = &verdict {
        assert!(errors.has_errors() && errors.info_log().lines().count() == errors.len(), "{errors}");
        assert_eq!(errors.info_log(), compiler.compile(stage, source).unwrap_err().info_log());
        errors.iter().flat_map(|it| &it.at).for_each(|at| assert!(at.source_text().get(at.range()).is_some()));
        return false;
    }
    for target in TARGETS {
        let [first, second] = [(); 2].map(|()| translate(compiler, target, stage, source));
        match (first, second) {
            (Ok(code), Ok(again)) => {
                assert!(code.is_ascii() && code == again, "{target:?} differs from run to run:\n{code}");
                compiles_again(compiler, target, stage, &code);
            }
            (errors, _) => {
                let errors = errors.unwrap_err();
                let is_of_the_target = |code| {
                    matches!(
                        code,
                        Code::BeyondTarget | Code::OutputTooLarge | Code::TooManyAttributes | Code::AttributeAlias
                    )
                };
                assert!(errors.iter().any(|it| is_of_the_target(it.code)), "{target:?}: {errors}");
            }
        }
    }
    true
}

fn compiles_again(compiler: &Compiler, target: Target, stage: Stage, code: &str) {
    let errors = match target {
        Target::Essl => {
            // By the rules of its source, since a browser's GL may apply WebGL's again. But the names that
            // the writer reserves, and an extension that WebGL knows by another name, are meant for the driver.
            let is_native = code.contains("GL_EXT_clip_cull_distance");
            let reader = if is_native { Compiler::new(Spec::Gles3) } else { compiler.clone() };
            let reader = reader.extensions(Extensions::all()).limits(lifted_limits());
            reader.compile(stage, &code.replace("webgl_", "own_")).err()
        }
        Target::Hlsl => {
            let profile = if stage == Stage::Vertex { "vs_5_0" } else { "ps_5_0" };
            Checker::new(profile.parse().unwrap()).limits(lifted_limits()).check(code).err()
        }
        _ => None,
    };
    if let Some(errors) = errors {
        panic!("the {target:?} is not valid: {errors}\n{code}");
    }
}
