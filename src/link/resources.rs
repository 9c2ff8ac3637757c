//! A program's samplers and uniform blocks are within the context's limits.

use super::Errors;
use super::Linkable;
use crate::config::Limits;
use crate::diagnostic::{Code, Diagnostic};
use crate::reflect::Block;

pub(super) fn check(shaders: [Linkable<'_>; 2], limits: &Limits, errors: &mut Errors) {
    let samplers = shaders.map(|shader| shader.sampler_count);
    let sampler_limits = [
        ("MaxVertexTextureImageUnits", limits.max_vertex_texture_image_units),
        ("MaxTextureImageUnits", limits.max_texture_image_units),
        ("MaxCombinedTextureImageUnits", limits.max_combined_texture_image_units),
    ];
    check_counts(samplers, sampler_limits, Code::TooManySamplers, "samplers", errors);

    // A std140 block counts as active whether or not it is used (OpenGL ES 3.0 §2.12.6).
    let blocks = shaders
        .map(|shader| shader.interface.blocks.iter().map(|block| u64::from(block.array_size.unwrap_or(1))).sum());
    let block_limits = [
        ("MaxVertexUniformBlocks", limits.max_vertex_uniform_blocks),
        ("MaxFragmentUniformBlocks", limits.max_fragment_uniform_blocks),
        ("MaxCombinedUniformBlocks", limits.max_combined_uniform_blocks),
    ];
    check_counts(blocks, block_limits, Code::TooManyBlocks, "uniform blocks", errors);

    let all_blocks = || shaders.into_iter().flat_map(|shader| &shader.interface.blocks);
    let has_too_many_parts = |block: &&Block| block.flat_size().weight() > limits.max_flattened_variables.into();
    if let Some(block) = all_blocks().find(|block| block.bytes > limits.max_uniform_block_size.into()) {
        let error = Diagnostic::error(
            Code::BlockTooLarge,
            block.declared_at.clone(),
            format!("the uniform block `{}` takes {} bytes", block.name, block.bytes),
        );
        errors.report(error.limit("MaxUniformBlockSize", limits.max_uniform_block_size));
    } else if let Some(block) = all_blocks().find(has_too_many_parts) {
        let message = format!("the uniform block `{}` has too many parts, or their names are too long", block.name);
        let error = Diagnostic::error(Code::TooManyVariables, block.declared_at.clone(), message);
        errors.report(error.limit("MaxFlattenedVariables", limits.max_flattened_variables));
    }
}

/// `limits` are for the vertex shader, the fragment shader, and both together.
fn check_counts([vertex, fragment]: [u64; 2], limits: [(&str, u32); 3], code: Code, noun: &str, errors: &mut Errors) {
    let counts = [("vertex shader", vertex), ("fragment shader", fragment), ("program", vertex + fragment)];
    if let Some(((owner, count), (name, limit))) =
        counts.into_iter().zip(limits).find(|&((_, count), (_, limit))| count > limit.into())
    {
        errors.report(Diagnostic::unplaced(code, format!("the {owner} has {count} {noun}")).limit(name, limit));
    }
}
