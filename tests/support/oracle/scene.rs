//! What a program is drawn with. `examples/direct3d/README.md` describes the settings.

use std::collections::{BTreeMap, HashMap};

use subtend::reflect::Block;
use subtend::tree::Sampler;

use super::buffer::pack;
use super::sampler_state::SamplerState;
use super::texture::Texture;

/// The target's width and height.
pub const SIZE: f64 = 8.0;

#[derive(Clone)]
pub struct Scene {
    /// One value for all corners, or one for each.
    pub attributes: HashMap<String, Vec<Vec<f64>>>,
    /// By the names of the GL API, with the components element by element and column by column.
    pub uniforms: HashMap<String, Vec<f64>>,
    /// The words of each block's buffer.
    pub blocks: HashMap<String, Vec<u32>>,
    /// The tag of each element of a sampler.
    pub textures: HashMap<String, Vec<f64>>,
    pub samplers: HashMap<String, SamplerState>,
    pub depth_range: [f64; 2],
    pub draws_points: bool,
    pub instances: u32,
    /// What every pixel of a fixture must hold, by location.
    pub outputs: BTreeMap<usize, Vec<f64>>,
    pub depth: Option<f64>,
    /// `direct3d` or `gl`, for a fixture that shows what only those targets give.
    pub only: Option<String>,
    /// Whether it has a setting that only the example host knows.
    pub needs_host: bool,
    /// The pass that gives the fixture its meaning, where GLSL leaves that undefined.
    pub after: Option<String>,
}

impl Default for Scene {
    fn default() -> Scene {
        let corners = [[-1.0, -1.0], [1.0, -1.0], [-1.0, 1.0], [1.0, 1.0]].map(Vec::from);
        Scene {
            attributes: HashMap::from([("position".to_owned(), corners.into())]),
            uniforms: HashMap::new(),
            blocks: HashMap::new(),
            textures: HashMap::new(),
            samplers: HashMap::new(),
            depth_range: [0.0, 1.0],
            draws_points: false,
            instances: 1,
            outputs: BTreeMap::from([(0, vec![0.0, 1.0, 0.0, 1.0])]),
            depth: None,
            only: None,
            needs_host: false,
            after: None,
        }
    }
}

impl Scene {
    /// From the comments that follow a fixture's first.
    pub fn of_fixture(fragment: &str) -> Scene {
        let lines = fragment.lines().skip_while(|line| line.starts_with("#version"));
        let mut scene = Scene::default();
        lines.map_while(|line| line.strip_prefix("//")).skip(1).for_each(|setting| scene.apply(setting));
        scene
    }

    pub fn apply(&mut self, setting: &str) {
        let (subject, text) = setting.split_once('=').unwrap_or((setting, ""));
        match subject.split_whitespace().collect::<Vec<_>>()[..] {
            ["attribute", name] => drop(self.attributes.insert(name.into(), text.split('|').map(numbers).collect())),
            ["uniform", name] => drop(self.uniforms.insert(name.into(), numbers(text))),
            ["block", name] => write_words(text, self.blocks.entry(name.into()).or_default()),
            ["texture", name] => drop(self.textures.insert(name.into(), numbers(text))),
            ["sampler", name] => self.samplers.entry(name.into()).or_default().set(text),
            ["feedback", _] | ["clockwise" | "upper_left" | "samples" | "clear"] => self.needs_host = true,
            ["depth_range"] => self.depth_range = numbers(text).try_into().unwrap(),
            ["points"] => self.draws_points = true,
            ["instances"] => self.instances = text.trim().parse().unwrap(),
            ["output", location] => drop(self.outputs.insert(location.parse().unwrap(), numbers(text))),
            ["depth"] => self.depth = Some(numbers(text)[0]),
            ["after"] => self.after = Some(text.trim().to_owned()),
            ["only"] => self.only = Some(text.trim().to_owned()),
            _ => panic!("`{setting}` is no setting"),
        }
    }

    /// Gives a block's members the values of the uniforms that have their names.
    pub fn fill_from_uniforms(&mut self, block: &Block) {
        let words = pack(&block.uniforms(), |name, component| self.uniform(name, component));
        self.blocks.insert(block.name.clone(), words.into_iter().map(Option::unwrap_or_default).collect());
    }

    /// A component of an attribute that has `rows` in a column. What the scene leaves out is from (0, 0, 0, 1).
    pub fn attribute(&self, name: &str, corner: usize, rows: usize, [column, row]: [usize; 2]) -> f64 {
        let given = self.attributes.get(name).map_or(&[][..], |corners| &corners[corner % corners.len()]);
        given.get(column * rows + row).copied().filter(|_| row < rows).unwrap_or(if row == 3 { 1.0 } else { 0.0 })
    }

    pub fn uniform(&self, name: &str, component: usize) -> f64 {
        self.uniforms.get(name).and_then(|values| values.get(component)).copied().unwrap_or(0.0)
    }

    /// A component of a value that the host supplies by itself. Zero stands for GL's default state.
    /// `samplers` names the one in each register.
    pub fn driver_constant(&self, name: &str, component: usize, samplers: &[&str]) -> f64 {
        let [near, far] = self.depth_range;
        let mut of_samplers = samplers.iter().flat_map(|sampler| self.sampler_state(sampler).driver_constant(name));
        match name {
            "depth_range" => [near, far, far - near][component],
            "viewport" => [0.0, 0.0, SIZE, SIZE][component],
            _ => of_samplers.nth(component).unwrap_or(0.0),
        }
    }

    fn sampler_state(&self, name: &str) -> SamplerState {
        self.samplers.get(name).copied().unwrap_or_default()
    }

    pub fn clamp_depth(&self, depth: f64) -> f64 {
        let [near, far] = self.depth_range;
        depth.clamp(near.min(far), near.max(far))
    }

    pub fn block_word(&self, name: &str, position: usize) -> u32 {
        self.blocks.get(name).and_then(|words| words.get(position)).copied().unwrap_or(0)
    }

    pub fn texture(&self, name: &str, element: usize, sampler: Sampler) -> Texture {
        let tag = self.textures.get(name).and_then(|tags| tags.get(element)).copied().unwrap_or(0.0);
        Texture { sampler, state: self.sampler_state(name), tag }
    }
}

fn numbers(text: &str) -> Vec<f64> {
    text.split_whitespace().map(|word| word.parse().unwrap()).collect()
}

fn write_words(text: &str, words: &mut Vec<u32>) {
    let mut position = words.len();
    for token in text.split_whitespace() {
        if let Some(offset) = token.strip_prefix('@') {
            position = offset.parse::<usize>().unwrap() / 4;
            continue;
        }
        words.resize(words.len().max(position + 1), 0);
        words[position] = match token.contains('.') {
            true => token.parse::<f32>().unwrap().to_bits(),
            false => token.parse::<i64>().unwrap() as u32,
        };
        position += 1;
    }
}
