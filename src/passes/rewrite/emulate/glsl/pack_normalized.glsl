uint packSnorm2x16(vec2 v) {
    ivec2 steps = ivec2(round(clamp(v, -1.0, 1.0) * 32767.0));
    return uint(steps.x & 0xffff) | uint(steps.y) << 16;
}

uint packUnorm2x16(vec2 v) {
    uvec2 steps = uvec2(round(clamp(v, 0.0, 1.0) * 65535.0));
    return steps.x | steps.y << 16;
}

vec2 unpackSnorm2x16(uint bits) {
    return max(vec2(ivec2(bits << 16, bits) >> 16) / 32767.0, -1.0);
}

vec2 unpackUnorm2x16(uint bits) {
    return vec2(bits & 0xffffu, bits >> 16) / 65535.0;
}
