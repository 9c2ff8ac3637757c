// Compares and filters depths (OpenGL ES 3.0 section 3.8.15), at the levels where Direct3D cannot.

// The low bits of GL's comparison functions say whether less, equal and greater pass.
vec4 compare(int unit, float given, vec4 depths) {
    const int LEQUAL = 3;
    vec3 passes = vec3(bvec3((sampler_compare[unit].x ^ LEQUAL) & ivec3(1, 2, 4)));
    bool has_float_depths = sampler_compare[unit].y != 0;
    vec4 reference = vec4(has_float_depths ? given : clamp(given, 0.0, 1.0));
    vec4 unless_less = mix(passes.zzzz, passes.yyyy, equal(reference, depths));
    return mix(unless_less, passes.xxxx, lessThan(reference, depths));
}

float filter_level(highp gsampler s, int unit, pointType p, ivec2 offset, int level) {
    float linear = float(sampler_filter[unit].x != 0);
    vec2 size = level_size(s, level), position = p.xy * size + vec2(offset) - 0.5 * linear;
    vec2 corner = floor(position), weight = (position - corner) * linear;
    ivec4 edges = wrap(corner.xyxy + vec4(0.0, 0.0, 1.0, 1.0), size.xyxy, sampler_wrap[unit].xyxy);
    vec4 passed = compare(unit, p.REFERENCE, vec4(
        load(s, p, edges.xy, level), load(s, p, edges.zy, level),
        load(s, p, edges.xw, level), load(s, p, edges.zw, level)));
    vec2 rows = mix(passed.xz, passed.yw, weight.x);
    return mix(rows.x, rows.y, weight.y);
}

float textureLod(highp gsampler s, int unit, pointType p, float lod, ivec2 offset) {
    float clamped = clamp_lod(unit, lod), result = 0.0;
    if (textureLevels(s) > 1 && clamped > 0.0) {
        float level = choose_level(s, unit, clamped, true);
        float finer = filter_level(s, unit, p, offset, int(level));
        result = mix(finer, filter_level(s, unit, p, offset, int(ceil(level))), fract(level));
    } else {
        pointType moved = p;
        moved.xy += vec2(offset) / level_size(s, 0);
        result = textureLod(s, moved, 0.0);
    }
    return result;
}
