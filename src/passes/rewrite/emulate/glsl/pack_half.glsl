// Rounds to the nearest half, and ties to even.
uint to_half(float x) {
    uint bits = floatBitsToUint(x), magnitude = bits & 0x7fffffffu;
    uint normal = min(magnitude - 0x38000000u + 0xfffu + (magnitude >> 13 & 1u) >> 13, 0x7c00u);
    uint denormal = uint(roundEven(abs(x) * 16777216.0));
    return bits >> 16 & 0x8000u | (magnitude > 0x7f800000u ? 0x7e00u : magnitude < 0x38800000u ? denormal : normal);
}

float from_half(uint bits) {
    uint magnitude = bits & 0x7fffu;
    uint normal = (magnitude << 13) + (magnitude < 0x7c00u ? 0x38000000u : 0x70000000u);
    uint denormal = floatBitsToUint(float(magnitude) / 16777216.0);
    return uintBitsToFloat((bits & 0x8000u) << 16 | (magnitude < 0x400u ? denormal : normal));
}

uint packHalf2x16(vec2 v) {
    return to_half(v.x) | to_half(v.y) << 16;
}

vec2 unpackHalf2x16(uint bits) {
    return vec2(from_half(bits), from_half(bits >> 16));
}
