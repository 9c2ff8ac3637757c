//! The tokens of instructions.

use super::Encoder;
use super::declarations::{dimension, return_types};
use super::operands::{Choice, mask_of};
use crate::back::direct3d::dxbc::ir::{Alu, Evaluation, Modifier, Op, Test, Texture, TextureOp, components};
use crate::back::direct3d::dxbc::machine::{Instruction, Operand, Register};
use crate::back::direct3d::dxbc::tokens::*;

const IN_ORDER: [u8; 4] = [0, 1, 2, 3];
const UINT_RESULT: u32 = 2 << CONTROL_SHIFT;

/// How an operation uses its opcode's operands.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Form {
    Plain,
    /// The opcode has two results, and this is the first or the second.
    FirstResult,
    SecondResult,
    /// The last source is negated; or the only source comes again, negated.
    NegatedSecond,
    WithOwnNegation,
}

fn opcode(op: Alu) -> (Opcode, Form) {
    let plain = match op {
        Alu::Sin => return (Opcode::SinCos, Form::FirstResult),
        Alu::Cos => return (Opcode::SinCos, Form::SecondResult),
        Alu::IntMultiply => return (Opcode::IMul, Form::SecondResult),
        Alu::UintDivide => return (Opcode::UDiv, Form::FirstResult),
        Alu::UintRemainder => return (Opcode::UDiv, Form::SecondResult),
        Alu::IntSubtract => return (Opcode::IAdd, Form::NegatedSecond),
        Alu::IntAbs => return (Opcode::IMax, Form::WithOwnNegation),
        Alu::Move | Alu::Saturate => Opcode::Mov,
        Alu::Select => Opcode::Movc,
        Alu::Add => Opcode::Add,
        Alu::Multiply => Opcode::Mul,
        Alu::MultiplyAdd => Opcode::Mad,
        Alu::Divide => Opcode::Div,
        Alu::Min => Opcode::Min,
        Alu::Max => Opcode::Max,
        Alu::Fraction => Opcode::Frc,
        Alu::RoundToEven => Opcode::RoundNe,
        Alu::RoundDown => Opcode::RoundNi,
        Alu::RoundUp => Opcode::RoundPi,
        Alu::RoundToZero => Opcode::RoundZ,
        Alu::Exp2 => Opcode::Exp,
        Alu::Log2 => Opcode::Log,
        Alu::Sqrt => Opcode::Sqrt,
        Alu::InverseSqrt => Opcode::Rsq,
        Alu::CoarseDx => Opcode::DerivRtxCoarse,
        Alu::CoarseDy => Opcode::DerivRtyCoarse,
        Alu::FineDx => Opcode::DerivRtxFine,
        Alu::FineDy => Opcode::DerivRtyFine,
        Alu::Less => Opcode::Lt,
        Alu::GreaterEqual => Opcode::Ge,
        Alu::Equal => Opcode::Eq,
        Alu::NotEqual => Opcode::Ne,
        Alu::IntAdd => Opcode::IAdd,
        Alu::IntNegate => Opcode::INeg,
        Alu::IntMultiplyAdd => Opcode::IMad,
        Alu::IntMin => Opcode::IMin,
        Alu::IntMax => Opcode::IMax,
        Alu::IntLess => Opcode::ILt,
        Alu::IntGreaterEqual => Opcode::IGe,
        Alu::IntEqual => Opcode::IEq,
        Alu::IntNotEqual => Opcode::INe,
        Alu::UintMin => Opcode::UMin,
        Alu::UintMax => Opcode::UMax,
        Alu::UintLess => Opcode::ULt,
        Alu::UintGreaterEqual => Opcode::UGe,
        Alu::And => Opcode::And,
        Alu::Or => Opcode::Or,
        Alu::Xor => Opcode::Xor,
        Alu::Not => Opcode::Not,
        Alu::ShiftLeft => Opcode::IShl,
        Alu::IntShiftRight => Opcode::IShr,
        Alu::UintShiftRight => Opcode::UShr,
        Alu::FloatToInt => Opcode::FToI,
        Alu::FloatToUint => Opcode::FToU,
        Alu::IntToFloat => Opcode::IToF,
        Alu::UintToFloat => Opcode::UToF,
        Alu::FloatToHalf => Opcode::F32ToF16,
        Alu::HalfToFloat => Opcode::F16ToF32,
    };
    (plain, Form::Plain)
}

impl Encoder<'_> {
    pub(super) fn instruction(&mut self, instruction: &Instruction) {
        // Only the input itself can be evaluated elsewhere in the pixel.
        let takes_stand_in = |position: usize| position > 0 || !matches!(instruction.op, Op::Evaluate(_));
        let destination = self.placed(&instruction.destination, true);
        let sources = [0, 1, 2].map(|position| self.placed(&instruction.sources[position], takes_stand_in(position)));
        let sources = &sources[..sources.iter().take_while(|source| !source.is_none()).count()];
        let precise =
            if instruction.is_precise { u32::from(mask_of(destination.components())) << PRECISE_SHIFT } else { 0 };
        let flags = precise | if instruction.saturates { SATURATES } else { 0 };
        let results = || Operand::new(Register::None, components(instruction.results));
        match instruction.op {
            Op::Alu(op) => self.component_wise(op, flags, &destination, sources),
            Op::Dot => {
                let opcode = match sources[0].components().len() {
                    2 => Opcode::Dp2,
                    3 => Opcode::Dp3,
                    _ => Opcode::Dp4,
                };
                self.emit(opcode, flags, |encoder| {
                    encoder.destination(&destination);
                    sources.iter().for_each(|source| encoder.source(source, &IN_ORDER));
                });
            }
            Op::Texture(texture) => self.lookup(texture, flags, &destination, results().components(), sources),
            Op::Evaluate(evaluation) => {
                let opcode = match evaluation {
                    Evaluation::Centroid => Opcode::EvalCentroid,
                    Evaluation::Sample => Opcode::EvalSampleIndex,
                    Evaluation::Offset => Opcode::EvalSnapped,
                };
                self.emit(opcode, flags, |encoder| {
                    encoder.destination(&destination);
                    encoder.source(&sources[0], destination.components());
                    sources[1..].iter().for_each(|position| encoder.source(position, &IN_ORDER));
                });
            }
            Op::SampleOffset => self.emit(Opcode::SamplePos, flags, |encoder| {
                encoder.destination(&destination);
                encoder.register(
                    Bank::Rasteriser,
                    Choice::new(results().components(), destination.components()).swizzle(),
                    &[],
                );
                encoder.source(&sources[0], &IN_ORDER);
            }),
            Op::If(test) => self.conditional(Opcode::If, test, sources),
            Op::Break(_) if sources.is_empty() => self.emit(Opcode::Break, 0, |_| ()),
            Op::Break(test) => self.conditional(Opcode::BreakIf, test, sources),
            Op::Continue(_) if sources.is_empty() => self.emit(Opcode::Continue, 0, |_| ()),
            Op::Continue(test) => self.conditional(Opcode::ContinueIf, test, sources),
            Op::Discard(test) => self.conditional(Opcode::Discard, test, sources),
            Op::Else => self.emit(Opcode::Else, 0, |_| ()),
            Op::EndIf => self.emit(Opcode::EndIf, 0, |_| ()),
            Op::Loop => self.emit(Opcode::Loop, 0, |_| ()),
            Op::EndLoop => self.emit(Opcode::EndLoop, 0, |_| ()),
            Op::Emit => self.emit(Opcode::EmitStream, 0, |encoder| encoder.register(Bank::Stream, NO_COMPONENTS, &[0])),
            Op::Read(_) | Op::ArrayLoad { .. } | Op::ArrayStore { .. } | Op::Output(_) | Op::Store | Op::Load => {
                unreachable!("{:?} has become an operand or a move", instruction.op)
            }
        }
    }

    fn component_wise(&mut self, op: Alu, flags: u32, destination: &Operand, sources: &[Operand]) {
        let ((opcode, form), positions) = (opcode(op), destination.components());
        self.emit(opcode, flags, |encoder| {
            if form == Form::SecondResult {
                encoder.register(Bank::Null, NO_COMPONENTS, &[]);
            }
            encoder.destination(destination);
            if form == Form::FirstResult {
                encoder.register(Bank::Null, NO_COMPONENTS, &[]);
            }
            let plain = if form == Form::NegatedSecond { &sources[..1] } else { sources };
            plain.iter().for_each(|source| encoder.source(source, positions));
            if let (Form::NegatedSecond | Form::WithOwnNegation, Some(&last)) = (form, sources.last()) {
                encoder.source(&Operand { modifier: Modifier::NEGATE, ..last }, positions);
            }
        });
    }

    /// Without a condition, it tests a literal that passes.
    fn conditional(&mut self, opcode: Opcode, test: Test, condition: &[Operand]) {
        self.emit(opcode, if test == Test::NonZero { TESTS_NON_ZERO } else { 0 }, |encoder| match condition {
            [condition, ..] => encoder.source(condition, &IN_ORDER),
            [] => encoder.literal([u32::MAX; 4], true),
        });
    }

    fn lookup(&mut self, texture: Texture, flags: u32, destination: &Operand, results: &[u8], sources: &[Operand]) {
        let (opcode, control) = match texture.op {
            TextureOp::Sample => (Opcode::Sample, 0),
            TextureOp::SampleBias => (Opcode::SampleB, 0),
            TextureOp::SampleLevel => (Opcode::SampleL, 0),
            TextureOp::SampleGradient => (Opcode::SampleD, 0),
            TextureOp::Compare => (Opcode::SampleC, 0),
            TextureOp::CompareLevelZero => (Opcode::SampleCLz, 0),
            TextureOp::Load => (Opcode::Ld, 0),
            TextureOp::Size => (Opcode::ResInfo, UINT_RESULT),
        };
        let has_state = !matches!(texture.op, TextureOp::Load | TextureOp::Size);
        self.used.read_texture(texture.register, texture.sampler, has_state);
        self.emit(opcode, flags | control | IS_EXTENDED, |encoder| {
            if texture.offset != [0; 3] {
                let fields = texture.offset.iter().rfold(0, |bits, &axis| bits << 4 | axis as u32 & 0xF);
                encoder.tokens.push(TEXEL_OFFSET | fields << OFFSET_SHIFT | IS_EXTENDED);
            }
            encoder
                .tokens
                .push(TEXTURE_DIMENSION | (dimension(texture.sampler) as u32) << EXTENSION_SHIFT | IS_EXTENDED);
            encoder.tokens.push(TEXTURE_RETURN_TYPE | return_types(texture.sampler) << EXTENSION_SHIFT);
            encoder.destination(destination);
            encoder.source(&sources[0], &IN_ORDER);
            let choice = Choice::new(results, destination.components());
            encoder.register(Bank::Texture, choice.swizzle(), &[texture.register.into()]);
            if has_state {
                encoder.register(Bank::Sampler, NO_COMPONENTS, &[texture.register.into()]);
            }
            sources[1..].iter().for_each(|source| encoder.source(source, &IN_ORDER));
        });
    }
}
