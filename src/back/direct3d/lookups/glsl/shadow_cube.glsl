// A cube cannot be loaded from, and Direct3D compares only at the level that the quad's coordinates give. So there are
// four lookups. In each, one pixel leads, and the others look where its gradients would put them.

// The arguments after `p` are where this pixel looks when the one beside, above or opposite it leads.
float compare_for(highp samplerCubeShadow s, bvec2 is_led_across, vec4 p, vec3 beside, vec3 above, vec3 opposite) {
    vec3 direction = is_led_across.x ? (is_led_across.y ? opposite : beside) : (is_led_across.y ? above : p.xyz);
    return texture(s, vec4(direction, p.w));
}

float textureGrad(highp samplerCubeShadow s, vec4 p, vec3 dx, vec3 dy, vec2 pixel) {
    bvec2 is_odd = bvec2(ivec2(pixel) & 1);
    vec2 inward = 1.0 - 2.0 * vec2(is_odd);
    vec3 beside = p.xyz + inward.x * dx, above = p.xyz + inward.y * dy, opposite = beside + inward.y * dy;
    // A value plus its difference is the neighbour's, so each pixel takes what the others have worked out for it.
    beside += inward.x * dFdxFine(beside);
    above += inward.y * dFdyFine(above);
    opposite += inward.x * dFdxFine(opposite);
    opposite += inward.y * dFdyFine(opposite);
    vec4 results = vec4(
        compare_for(s, is_odd, p, beside, above, opposite),
        compare_for(s, bvec2(!is_odd.x, is_odd.y), p, beside, above, opposite),
        compare_for(s, bvec2(is_odd.x, !is_odd.y), p, beside, above, opposite),
        compare_for(s, not(is_odd), p, beside, above, opposite));
    vec2 row = is_odd.y ? results.zw : results.xy;
    return is_odd.x ? row.y : row.x;
}

float texture(highp samplerCubeShadow s, vec4 p, float bias, vec2 pixel) {
    float scale = exp2(clamp(bias, -16.0, 16.0));
    return textureGrad(s, p, dFdx(p.xyz) * scale, dFdy(p.xyz) * scale, pixel);
}

// Without a quad, no other level can be reached. The further arguments are there to be evaluated.

float at_level_zero(highp samplerCubeShadow s, vec4 p, float lod) {
    return textureLod(s, p, 0.0);
}

float at_level_zero(highp samplerCubeShadow s, vec4 p, vec3 dx, vec3 dy) {
    return textureLod(s, p, 0.0);
}
