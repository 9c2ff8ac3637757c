//! Which of a fragment shader's outputs go to a draw buffer, and to which.

use super::{Interface, ShaderVariable};
use crate::tree::BuiltinVariable::{FragColor, FragData, SecondaryFragColor, SecondaryFragData};

impl Interface {
    /// The outputs that feed a draw buffer. One that the author only declares does too, with zeros.
    pub(crate) fn color_outputs(&self) -> impl Iterator<Item = &ShaderVariable> {
        self.outputs.iter().filter(|output| match output.builtin {
            None => !output.is_dropped,
            Some(FragColor | FragData | SecondaryFragColor | SecondaryFragData) => output.is_active,
            Some(_) => false,
        })
    }

    /// The first output that the code uses as the second source of dual-source blending.
    pub(crate) fn active_second_source(&self) -> Option<&ShaderVariable> {
        self.outputs.iter().find(|output| output.is_active && output.is_second_source())
    }
}

impl ShaderVariable {
    pub(crate) fn is_second_source(&self) -> bool {
        self.blend_index == Some(1) || matches!(self.builtin, Some(SecondaryFragColor | SecondaryFragData))
    }

    /// For a colour output: one more than its last location.
    pub(crate) fn draw_buffers_needed(&self) -> u32 {
        self.location.unwrap_or(0).saturating_add(self.array_size.unwrap_or(1))
    }
}
