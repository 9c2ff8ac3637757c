//! Lookups that suit textures of any size and content.
//!
//! A fetched texel is the same everywhere, so it is rounded to a small integer and used like any other. Filtering is
//! not exact, so its results only add up in `tint`, which becomes the colour's alpha.

use super::Generator;
use super::range::Range::{Small, Stored};
use super::types::{Scalar, Type};

const FETCHES: &str = "\
uniform highp isampler2D counts;
vec4 fetch(highp sampler2D from, ivec2 at) {
    return floor(clamp(texelFetch(from, at % textureSize(from, 0), 0), 0.0, 1.0) * 8.0);
}";

impl Generator {
    pub fn declare_textures(&mut self) {
        self.line("uniform highp sampler2D image;\nfloat tint = 0.0;");
        if self.essl3 {
            self.line(FETCHES);
        }
    }

    /// A scalar or vector that comes from a texture.
    pub fn fetch(&mut self, ty: &Type, depth: usize) -> Option<String> {
        if !(self.has_textures && self.essl3 && matches!(ty, Type::Vector(..))) {
            return None;
        }
        let at = self.argument(&Type::Vector(Scalar::Int, 2), Small, depth);
        self.size += 4;
        Some(match self.random.below(4) {
            0 => format!("{ty}(texelFetch(counts, {at} % textureSize(counts, 0), 0) & 15)"),
            1 => format!("{ty}((textureSize(image, 0) + {at}).xyxy & 15)"),
            _ => format!("{ty}(fetch(image, {at}))"),
        })
    }

    /// Takes no derivative, so it may stand anywhere.
    pub fn lookup_at_level(&mut self) {
        let at = self.expression(&Type::Vector(Scalar::Float, 2), Stored, 1);
        let level = self.random.below(3);
        self.line(&format!("tint += textureLod(image, mod({at}, 16.0) / 16.0, {level}.0).x;"));
    }

    /// For the start of `main`, where all pixels are still together.
    pub fn lookups_with_derivatives(&mut self) {
        let function = if self.essl3 { "texture" } else { "texture2D" };
        let lookup = |shift: &str| format!("tint += {function}(image, (gl_FragCoord.xy + {shift}) / 128.0).y;");
        match self.random.below(3) {
            0 => self.line(&lookup("1.0")),
            1 => self.line(&format!("if (knobs.x > 0) {}", lookup("2.0"))),
            _ => self.braced("for (int tap = 0; tap < 2; tap++) {", "}", |this| {
                this.line(&lookup("float(tap)"));
                if !this.discards {
                    this.nested(|this| {
                        this.surroundings.loops.push(2);
                        this.assignment_statement();
                    });
                }
            }),
        }
    }
}
