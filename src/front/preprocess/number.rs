pub(crate) enum IntegerError {
    Malformed,
    TooLarge,
}

/// The value of a decimal, octal or hexadecimal literal without a suffix.
pub(crate) fn parse_integer(text: &str) -> Result<u32, IntegerError> {
    parse_wide_integer(text)?.try_into().map_err(|_| IntegerError::TooLarge)
}

/// The same for HLSL, which has 64 bits, and binary and character literals too.
pub(crate) fn parse_hlsl_integer(text: &str) -> Result<u64, IntegerError> {
    match text.as_bytes() {
        [b'0', b'b' | b'B', ..] => parse_digits(&text[2..], 2),
        [b'\'', b'\\', b'x', .., b'\''] => parse_digits(&text[3..text.len() - 1], 16),
        [b'\'', b'\\', b'0'..=b'7', .., b'\''] => parse_digits(&text[2..text.len() - 1], 8),
        [b'\'', b'\\', escaped, b'\''] => Ok(match escaped {
            b'a' => 7,
            b'b' => 8,
            b't' => 9,
            b'n' => 10,
            b'v' => 11,
            b'f' => 12,
            b'r' => 13,
            &itself => itself.into(),
        }),
        &[b'\'', character, b'\''] => Ok(character.into()),
        _ => parse_wide_integer(text),
    }
}

fn parse_wide_integer(text: &str) -> Result<u64, IntegerError> {
    let (digits, radix) = match text.as_bytes() {
        [b'0', b'x' | b'X', ..] => (&text[2..], 16),
        [b'0', _, ..] => (&text[1..], 8),
        _ => (text, 10),
    };
    parse_digits(digits, radix)
}

fn parse_digits(digits: &str, radix: u32) -> Result<u64, IntegerError> {
    if digits.is_empty() || !digits.chars().all(|digit| digit.is_digit(radix)) {
        return Err(IntegerError::Malformed);
    }
    u64::from_str_radix(digits, radix).map_err(|_| IntegerError::TooLarge)
}
