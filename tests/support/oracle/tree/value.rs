//! Values, as flat lists of components.

use subtend::tree::{Scalar, ScalarKind, Ty, Types};

use crate::support::oracle::lanes::{Mask, lanes};

/// One component in each invocation; `None` where it was never written.
pub type Component = [Option<Scalar>; 4];

/// Field by field, element by element and column by column.
pub type Value = Vec<Component>;

pub fn unwritten(types: &Types, ty: Ty) -> Value {
    vec![[None; 4]; size(types, ty)]
}

pub fn size(types: &Types, ty: Ty) -> usize {
    if ty == Ty::VOID { 0 } else { types.components(ty) as usize }
}

pub fn zero(types: &Types, ty: Ty) -> Value {
    match (types.as_array(ty), ty.scalar_kind()) {
        (Some((element, length)), _) => zero(types, element).repeat(length as usize),
        (_, Some(kind)) => vec![[Some(from_number(0.0, kind)); 4]; ty.components() as usize],
        _ if ty.is_struct() => types.fields(ty).iter().flat_map(|field| zero(types, field.ty)).collect(),
        _ => unwritten(types, ty),
    }
}

pub fn copy(target: &mut [Component], source: &[Component], mask: Mask) {
    for (target, source) in target.iter_mut().zip(source) {
        lanes(mask).for_each(|lane| target[lane] = source[lane]);
    }
}

/// Every scalar is exact as a double.
pub fn number(scalar: Scalar) -> f64 {
    match scalar {
        Scalar::Bool(value) => value.into(),
        Scalar::Int(value) => value.into(),
        Scalar::Uint(value) => value.into(),
        Scalar::Float(value) => value.into(),
    }
}

/// A number out of an integer's range saturates.
pub fn from_number(number: f64, kind: ScalarKind) -> Scalar {
    match kind {
        ScalarKind::Bool => Scalar::Bool(number != 0.0),
        ScalarKind::Int => Scalar::Int(number as i32),
        ScalarKind::Uint => Scalar::Uint(number as u32),
        _ => Scalar::Float(number as f32),
    }
}

pub fn from_bits(bits: u32, kind: ScalarKind) -> Scalar {
    match kind {
        ScalarKind::Bool => Scalar::Bool(bits != 0),
        ScalarKind::Int => Scalar::Int(bits as i32),
        ScalarKind::Uint => Scalar::Uint(bits),
        _ => Scalar::Float(f32::from_bits(bits)),
    }
}

pub fn convert(scalar: Scalar, kind: ScalarKind) -> Scalar {
    match scalar {
        _ if scalar.kind() == kind => scalar,
        Scalar::Int(_) | Scalar::Uint(_) if kind.is_integer() => from_bits(scalar.bits(), kind),
        _ => from_number(number(scalar), kind),
    }
}
