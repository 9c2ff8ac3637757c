//! Finds a program's resources by the names that a page gives. `None` stands for GL's -1, null or `INVALID_INDEX`.

use super::{Binding, Placement, ProgramInterface};

/// What `getUniformLocation` finds: a uniform that is in no block, or one element of it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct UniformLocation {
    /// Its position in [`ProgramInterface::uniforms`].
    pub index: usize,
    /// The element; 0 if it is no array.
    pub element: u32,
    /// The elements from this one to the end, which is the most that one `uniform…v` call sets.
    pub count: u32,
    /// The name to give a GL driver.
    pub mapped_name: String,
    /// Where the vertex shader has this element, if it is active there.
    pub vertex: Option<Placement>,
    /// The same for the fragment shader.
    pub fragment: Option<Placement>,
}

impl ProgramInterface {
    /// `getAttribLocation`.
    pub fn attribute_location(&self, name: &str) -> Option<u32> {
        self.attributes.iter().find(|attribute| attribute.name == name)?.location
    }

    /// `getUniformIndices`, for one name. An array is found with or without `[0]`.
    pub fn uniform_index(&self, name: &str) -> Option<usize> {
        self.uniform_element(name).filter(|&(_, element)| element == 0).map(|(index, _)| index)
    }

    /// `getUniformLocation`, for a name such as `lights[2].color`, `weights` or `weights[3]`.
    pub fn uniform_location(&self, name: &str) -> Option<UniformLocation> {
        let (index, element) = self.uniform_element(name)?;
        let uniform = &self.uniforms[index];
        let advance = |first: Placement| match uniform.ty.is_numeric() {
            true => {
                Placement { offset: first.offset.saturating_add(first.array_stride.saturating_mul(element)), ..first }
            }
            false => Placement { register: first.register + element, ..first },
        };
        let mapped_name = match uniform.mapped_name.strip_suffix("[0]") {
            Some(array) => format!("{array}[{element}]"),
            None => uniform.mapped_name.clone(),
        };
        let (vertex, fragment) = (uniform.vertex.map(advance), uniform.fragment.map(advance));
        let count = uniform.size() - element;
        vertex.or(fragment).and(Some(UniformLocation { index, element, count, mapped_name, vertex, fragment }))
    }

    /// `getUniformBlockIndex`. The name of an array of blocks stands for its first.
    pub fn block_index(&self, name: &str) -> Option<usize> {
        self.blocks.iter().position(|block| matches!(block.name.strip_prefix(name), Some("" | "[0]")))
    }

    /// `getFragDataLocation`, for a name such as `color` or `layers[1]`.
    pub fn output_location(&self, name: &str) -> Option<u32> {
        self.output_element(name).map(|(output, element)| output.slot + element)
    }

    /// `getFragDataIndexEXT`: 1 for the second source of dual-source blending, and 0 for any other output.
    pub fn output_blend_index(&self, name: &str) -> Option<u32> {
        self.output_element(name).map(|(output, _)| output.blend_index)
    }

    fn uniform_element(&self, name: &str) -> Option<(usize, u32)> {
        let (base, subscript) = split_subscript(name)?;
        let index = *self.uniform_indices.get(base)?;
        Some((index, element(subscript, self.uniforms.get(index)?.array_size)?))
    }

    fn output_element(&self, name: &str) -> Option<(&Binding, u32)> {
        let (base, subscript) = split_subscript(name)?;
        let output = self.outputs.iter().find(|output| output.name == base)?;
        Some((output, element(subscript, output.array_size)?))
    }
}

/// Takes a last `[N]` off a name. N is in decimal, with no sign, space or leading zero (OpenGL ES 3.1 §7.3.1.1).
fn split_subscript(name: &str) -> Option<(&str, Option<u32>)> {
    let Some(rest) = name.strip_suffix(']') else { return Some((name, None)) };
    let (base, digits) = rest.rsplit_once('[')?;
    let is_plain = digits == "0" || digits.starts_with(|first| matches!(first, '1'..='9'));
    Some((base, Some(digits.parse().ok().filter(|_| is_plain)?)))
}

fn element(subscript: Option<u32>, array_size: Option<u32>) -> Option<u32> {
    match subscript {
        None => Some(0),
        Some(element) => (element < array_size?).then_some(element),
    }
}
