//! What HLSL adds to the preprocessor: its pragmas, `#warning` and its predefined macros.

use super::include::Files;
use super::macros::Origin;
use super::{Preprocessed, Preprocessor, check_size};
use crate::config::{Includes, Limits, Spec};
use crate::diagnostic::{Code, Diagnostics, Halt};
use crate::source::{Source, Token};
use crate::tree::Arena;

/// What the host decides about preprocessing HLSL.
pub(crate) struct HlslSetup<'c> {
    pub limits: &'c Limits,
    /// Macros as `NAME BODY` lines.
    pub defines: &'c [String],
    pub predefined: &'c [(&'static str, u32)],
    pub includes: Option<&'c dyn Includes>,
    /// Whether `##` joins its operands after expanding them, as FXC's does.
    pub pastes_expanded: bool,
    /// The order of matrices before any `#pragma pack_matrix`.
    pub is_row_major: bool,
}

pub(super) struct Hlsl {
    pub pastes_expanded: bool,
    /// For each `#pragma pack_matrix`: the tokens before it, and whether it says `row_major`.
    packings: Vec<(usize, bool)>,
}

pub(crate) fn preprocess_hlsl<'a>(
    setup: &HlslSetup<'_>,
    arena: &'a Arena<'a>,
    source: Source<'a>,
    diagnostics: &mut Diagnostics,
) -> Result<Preprocessed<'a>, Halt> {
    check_size(&[source], setup.limits, diagnostics)?;
    let mut preprocessor = Preprocessor::new(setup.limits, Spec::Gles3, arena, source.text.len());
    preprocessor.hlsl =
        Some(Box::new(Hlsl { pastes_expanded: setup.pastes_expanded, packings: vec![(0, setup.is_row_major)] }));
    preprocessor.files = Some(Box::new(Files::new(source, setup.includes)));
    preprocessor.define_number("__LINE__", Origin::Line, "0");
    let predefined = setup.predefined.iter().map(|(name, value)| format!("{name} {value}"));
    let defines: Vec<String> = predefined.chain(setup.defines.iter().cloned()).collect();
    let outcome = preprocessor.run(&defines, &[], &[source], source.text);
    preprocessor.mark_row_major();
    preprocessor.finish(outcome, diagnostics)
}

impl Preprocessor<'_, '_> {
    #[cold]
    pub(super) fn hlsl_directive(&mut self, name: Token) -> Result<(), Halt> {
        match name.text(&self.names) {
            "include" => self.include(),
            "warning" => self.message_directive(name, Code::WarningDirective),
            "pragma" => self.hlsl_pragma(),
            _ => self.unknown_directive(name, ["include", "warning"]),
        }
    }

    /// Other pragmas, such as `warning`, speak to a particular compiler.
    fn hlsl_pragma(&mut self) -> Result<(), Halt> {
        let line = self.read_line()?;
        let words: Vec<&str> = line[..line.len() - 1].iter().map(|token| token.text(&self.names)).collect();
        let Some(hlsl) = &mut self.hlsl else { return Ok(()) };
        match words[..] {
            ["once"] => self.read_only_once(),
            ["pack_matrix", "(", order @ ("row_major" | "column_major"), ")", ..] => {
                hlsl.packings.push((self.output.len(), order == "row_major"));
            }
            ["pack_matrix", "(", _, ..] => {
                self.sink.report(self.lenient(self.expected("`row_major` or `column_major`", line[2])));
            }
            _ => {}
        }
        Ok(())
    }

    fn mark_row_major(&mut self) {
        let Some(hlsl) = &self.hlsl else { return };
        let mut end = self.output.len();
        for &(start, is_row_major) in hlsl.packings.iter().rev() {
            let start = start.min(end);
            if is_row_major {
                self.output[start..end].iter_mut().for_each(|token| token.flags |= Token::ROW_MAJOR);
            }
            end = start;
        }
    }
}
