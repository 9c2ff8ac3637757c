//! What a host binds, from the reflection alone: see `docs/direct3d.md`.

use std::collections::HashMap;

use subtend::Translation;

use crate::support::oracle::buffer::{Buffer, pack};
use crate::support::oracle::scene::Scene;
use crate::support::oracle::texture::Texture;

pub struct Bindings {
    buffers: HashMap<u32, Buffer>,
    pub textures: HashMap<u32, Texture>,
}

impl Bindings {
    pub fn new(reflection: &Translation, scene: &Scene) -> Bindings {
        let samplers: Vec<&str> =
            reflection.samplers().iter().flat_map(|it| vec![it.name.as_str(); it.size() as usize]).collect();
        let mut buffers = HashMap::from([
            (0, pack(reflection.uniforms(), |name, component| scene.uniform(name, component))),
            (
                1,
                pack(reflection.driver_constants(), |name, component| {
                    scene.driver_constant(name, component, &samplers)
                }),
            ),
        ]);
        for block in reflection.blocks() {
            let words = (0..block.bytes as usize / 4).map(|word| Some(scene.block_word(&block.name, word)));
            buffers.insert(block.register, words.collect());
        }
        let mut textures = HashMap::new();
        for binding in reflection.samplers() {
            for element in 0..binding.size() {
                let texture = scene.texture(&binding.name, element as usize, binding.ty.as_sampler().unwrap());
                textures.insert(binding.slot + element, texture);
            }
        }
        Bindings { buffers, textures }
    }

    pub fn constant(&self, buffer: u32, word: usize) -> Option<u32> {
        *self.buffers.get(&buffer)?.get(word)?
    }
}
