//! The HLSL front end accepts what the HLSL writer writes, and finds each value where the reflection says it is.

use subtend::hlsl::{Checker, RegisterClass, Resource, Shader};
use subtend::reflect::Binding;
use subtend::{LinkOptions, Stage, Target, Translation};

use crate::support;

fn bound(shader: &Shader, class: RegisterClass, register: u32) -> Option<&Resource> {
    shader.resources.iter().find(|it| (it.class, it.register) == (class, Some(register)))
}

/// Each value's offset and, for an array, its stride.
fn compare(shader: &Shader, register: u32, reflected: &[Binding], name: &str) {
    let constants = bound(shader, RegisterClass::ConstantBuffer, register).map_or(&[][..], |it| &it.constants);
    let found: Vec<_> = constants.iter().map(|it| (it.offset, it.array_stride)).collect();
    let wanted: Vec<_> = reflected.iter().map(|it| (it.offset, it.array_size.map_or(0, |_| it.array_stride))).collect();
    assert_eq!(found, wanted, "b{register} of {name}");
}

/// Returns how many values were compared.
fn read_back(translation: &Translation, prefix: &str, name: &str) -> usize {
    for model in ["5_0", "6_0"] {
        let checker = Checker::new(format!("{prefix}_{model}").parse().unwrap());
        let shader = checker
            .check(translation.code())
            .unwrap_or_else(|errors| panic!("{name}: {errors}\n{}", translation.code()));
        assert!(shader.warnings.is_empty(), "{name}: {}\n{}", shader.warnings, translation.code());
        compare(&shader, 0, translation.uniforms(), name);
        compare(&shader, 1, translation.driver_constants(), name);
        for block in translation.blocks() {
            let bytes = bound(&shader, RegisterClass::ConstantBuffer, block.register).and_then(|it| it.bytes);
            assert!(bytes.is_none_or(|bytes| u64::from(bytes) <= block.bytes), "{} of {name}", block.name);
        }
        for sampler in translation.samplers() {
            assert!(
                bound(&shader, RegisterClass::ShaderResource, sampler.slot).is_some(),
                "{} of {name}",
                sampler.name
            );
        }
    }
    translation.uniforms().len() + translation.driver_constants().len()
}

#[test]
fn lone_stages() {
    let mut compared = 0;
    for sample in support::samples() {
        let compiler = sample.compiler.target(Target::Hlsl);
        // A few valid shaders are beyond Direct3D's limits.
        let Ok(shader) = compiler.compile(sample.stage, &sample.source) else { continue };
        let Ok(translation) = compiler.translate_alone(&shader, &LinkOptions::default()) else { continue };
        compared += read_back(&translation, if sample.stage == Stage::Vertex { "vs" } else { "ps" }, &sample.name);
    }
    assert!(compared > 100, "only {compared} values were compared");
}

#[test]
fn linked_programs() {
    let (samples, mut programs, mut geometry_shaders) = (support::samples(), 0, 0);
    for vertex in &samples {
        let partner = vertex.name.strip_suffix(".vert").map(|stem| format!("{stem}.frag"));
        let Some(fragment) = samples.iter().find(|it| Some(&it.name) == partner.as_ref()) else { continue };
        let compiler = vertex.compiler.clone().target(Target::Hlsl);
        let [a, b] = [vertex, fragment].map(|it| compiler.compile(it.stage, &it.source).unwrap());
        let program = compiler.link(&a, &b, &LinkOptions::default()).unwrap();
        read_back(&program.vertex, "vs", &vertex.name);
        read_back(&program.fragment, "ps", &fragment.name);
        programs += 1;
        if let Some(geometry) = &program.geometry {
            read_back(geometry, "gs", &vertex.name);
            geometry_shaders += 1;
        }
    }
    assert!(programs > 3 && geometry_shaders > 0, "{programs} programs, {geometry_shaders} geometry shaders");
}
