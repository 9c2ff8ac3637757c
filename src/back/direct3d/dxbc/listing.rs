//! Bytecode as text, in the notation of Microsoft's disassembler. It reads the containers that this back end writes.

use std::fmt::Write;

use super::tokens::*;

pub fn listing(container: &[u8]) -> String {
    let words: Vec<u32> = container.as_chunks().0.iter().map(|&bytes| u32::from_le_bytes(bytes)).collect();
    let chunk = |position: usize| words.get(*words.get(8 + position)? as usize / 4..);
    let mut out = String::new();
    for (position, title) in ["Input", "Output"].into_iter().enumerate() {
        chunk(position).and_then(|chunk| signature(&mut out, title, chunk));
    }
    chunk(2).and_then(|chunk| code(&mut out, chunk.get(2..)?));
    out
}

fn letters(components: impl Iterator<Item = u32>) -> String {
    components.filter_map(|component| "xyzw".chars().nth(component as usize)).collect()
}

fn masked(mask: u32) -> String {
    letters((0..4).filter(|component| mask & 1 << component != 0))
}

fn signature(out: &mut String, title: &str, chunk: &[u32]) -> Option<()> {
    let &[tag, length, count, ..] = chunk else { return None };
    let bytes: Vec<u8> = chunk.get(2..2 + length as usize / 4)?.iter().flat_map(|word| word.to_le_bytes()).collect();
    let _ = writeln!(out, "// {title} signature:");
    for entry in chunk.get(4..)?.chunks(if tag.to_le_bytes() == *b"OSG5" { 7 } else { 6 }).take(count as usize) {
        let &[.., name, index, _, _, register, masks] = entry else { return None };
        let name = String::from_utf8_lossy(bytes.get(name as usize..)?.split(|&byte| byte == 0).next()?);
        let place =
            if register == u32::MAX { String::new() } else { format!(" in register {register}.{}", masked(masks)) };
        let _ = writeln!(out, "//     {name}{index}{place}");
    }
    Some(())
}

fn code(out: &mut String, tokens: &[u32]) -> Option<()> {
    let _ = writeln!(out, "{}_5_0", ProgramType::from_number(tokens.first()? >> 16)?.name());
    let (mut rest, mut depth) = (tokens.get(2..)?, 0usize);
    while let Some(&first) = rest.first() {
        let opcode = Opcode::from_number(first & OPCODE_MASK)?;
        let length = if opcode == Opcode::CustomData { *rest.get(1)? } else { first >> LENGTH_SHIFT & 0x7F };
        let (instruction, after) = rest.split_at_checked(length as usize)?;
        depth = depth.saturating_sub(matches!(opcode, Opcode::Else | Opcode::EndIf | Opcode::EndLoop).into());
        let _ = write!(out, "{:1$}{2}", "", 2 * depth, opcode.name());
        Reader { tokens: instruction.get(1..)? }.instruction(out, opcode, first)?;
        out.push('\n');
        depth += usize::from(matches!(opcode, Opcode::If | Opcode::Else | Opcode::Loop));
        rest = after;
    }
    Some(())
}

/// Registers have no type, so this guesses it from the exponent.
fn number(bits: u32) -> String {
    let float = f32::from_bits(bits);
    if float.is_normal() { format!("{float:?}") } else { bits.cast_signed().to_string() }
}

fn numbers(values: &[u32]) -> String {
    values.iter().map(|&bits| number(bits)).collect::<Vec<_>>().join(", ")
}

/// What is left of an instruction.
struct Reader<'t> {
    tokens: &'t [u32],
}

impl Reader<'_> {
    fn next(&mut self) -> Option<u32> {
        self.tokens.split_off_first().copied()
    }

    fn instruction(&mut self, out: &mut String, opcode: Opcode, first: u32) -> Option<()> {
        use Opcode::*;
        let control = first >> CONTROL_SHIFT & 0xF;
        let text = match opcode {
            CustomData => {
                let rows: Vec<String> =
                    self.tokens.get(1..)?.chunks(4).map(|row| format!("\n  {{{}}}", numbers(row))).collect();
                format!("{{{} }}", rows.join(","))
            }
            DclGlobalFlags => "refactoringAllowed".to_owned(),
            DclInputPrimitive => "point".to_owned(),
            DclOutputTopology => "trianglestrip".to_owned(),
            DclTemps | DclMaxOut => self.next()?.to_string(),
            DclIndexableTemp => format!("x{}[{}], {}", self.next()?, self.next()?, self.next()?),
            DclConstantBuffer => {
                let &[_, register, length] = self.tokens else { return None };
                format!("cb{register}[{length}], {}", if control == 0 { "immediateIndexed" } else { "dynamicIndexed" })
            }
            DclSampler => {
                format!("{}, {}", self.operand()?, if control == 0 { "mode_default" } else { "mode_comparison" })
            }
            DclResource => {
                let (texture, texel) = (self.operand()?, ReturnType::from_number(self.next()? & 0xF)?);
                format!("{} ({}) {texture}", Dimension::from_number(control)?.name(), texel.name())
            }
            DclInput | DclInputSgv | DclInputSiv | DclInputPs | DclInputPsSgv | DclInputPsSiv | DclOutput
            | DclOutputSiv => {
                let mode =
                    InterpolationMode::from_number(control).map_or(String::new(), |it| format!("{} ", it.name()));
                let register = self.operand()?;
                let meaning = self
                    .next()
                    .and_then(SystemValue::from_number)
                    .map_or(String::new(), |it| format!(", {}", it.name()));
                mode + &register + &meaning
            }
            _ => {
                self.suffixes(out, opcode, first)?;
                std::iter::from_fn(|| self.operand()).collect::<Vec<_>>().join(", ")
            }
        };
        out.extend([if text.is_empty() { "" } else { " " }, &text]);
        Some(())
    }

    fn suffixes(&mut self, out: &mut String, opcode: Opcode, first: u32) -> Option<()> {
        if let Opcode::If | Opcode::BreakIf | Opcode::ContinueIf | Opcode::Discard = opcode {
            out.push_str(if first & TESTS_NON_ZERO != 0 { "_nz" } else { "_z" });
        }
        out.push_str(if first & SATURATES != 0 { "_sat" } else { "" });
        let mut last = first;
        while last & IS_EXTENDED != 0 {
            last = self.next()?;
            if last & 0x3F == TEXEL_OFFSET {
                // Each field is signed.
                let [u, v, w] = [0, 4, 8].map(|field| (last << (28 - OFFSET_SHIFT - field)).cast_signed() >> 28);
                let _ = write!(out, "_aoffimmi({u},{v},{w})");
            }
        }
        out.push_str(if first >> PRECISE_SHIFT & 0xF != 0 { " [precise]" } else { "" });
        Some(())
    }

    fn operand(&mut self) -> Option<String> {
        let first = self.next()?;
        let modifier = if first & IS_EXTENDED != 0 { self.next()? } else { 0 };
        let bank = Bank::from_number(first >> BANK_SHIFT & 0xFF)?;
        if bank == Bank::Literal {
            let count = if first & 3 == ONE_COMPONENT { 1 } else { 4 };
            return Some(format!("l({})", numbers(self.tokens.split_off(..count)?)));
        }
        let (mut text, count) = (bank.name().to_owned(), first >> INDEX_COUNT_SHIFT & 3);
        for position in 0..count {
            let index = match first >> (INDEX_FORM_SHIFT + 3 * position) & 7 {
                REGISTER_INDEX => self.operand()?,
                CONSTANT_PLUS_REGISTER_INDEX => format!("{1} + {0}", self.next()?, self.operand()?),
                _ => self.next()?.to_string(),
            };
            let is_subscript = position > 0 || bank == Bank::Table || bank == Bank::Input && count > 1;
            text += &if is_subscript { format!("[{index}]") } else { index };
        }
        let chosen = first >> COMPONENTS_SHIFT;
        let components = match first & 0xF {
            BY_MASK => masked(chosen),
            BY_SWIZZLE => letters((0..4).map(|position| chosen >> (2 * position) & 3)),
            BY_SELECTION => letters([chosen & 3].into_iter()),
            _ => String::new(),
        };
        let (sign, bar) =
            (if modifier & NEGATED != 0 { "-" } else { "" }, if modifier & ABSOLUTE != 0 { "|" } else { "" });
        Some([sign, bar, &text, if components.is_empty() { "" } else { "." }, &components, bar].concat())
    }
}
