pub(crate) enum IntegerError {
    Malformed,
    TooLarge,
}

/// The value of a decimal, octal or hexadecimal literal without a suffix.
pub(crate) fn parse_integer(text: &str) -> Result<u32, IntegerError> {
    parse_wide_integer(text)?.try_into().map_err(|_| IntegerError::TooLarge)
}

/// The same, for HLSL's 64 bits.
pub(crate) fn parse_wide_integer(text: &str) -> Result<u64, IntegerError> {
    let (digits, radix) = match text.as_bytes() {
        [b'0', b'x' | b'X', ..] => (&text[2..], 16),
        [b'0', _, ..] => (&text[1..], 8),
        _ => (text, 10),
    };
    if digits.is_empty() || !digits.chars().all(|digit| digit.is_digit(radix)) {
        return Err(IntegerError::Malformed);
    }
    u64::from_str_radix(digits, radix).map_err(|_| IntegerError::TooLarge)
}
