// Wraps and loads the texels of a 2D or 3D texture or an array.

// Four coordinates at once. The odd modes clamp, and the even ones repeat.
ivec4 wrap(vec4 texel, vec4 size, ivec4 mode) {
    vec4 period = mix(size, 2.0 * size, equal(mode, ivec4(MIRRORED_REPEAT)));
    vec4 within = texel - period * floor((texel + 0.5) / period);
    vec4 repeated = min(within, 2.0 * size - 1.0 - within);
    vec4 unrepeated = mix(texel, max(texel, -1.0 - texel), equal(mode, ivec4(MIRROR_CLAMP)));
    return ivec4(clamp(mix(repeated, unrepeated, bvec4(mode & 1)), vec4(0.0), size - 1.0));
}

texelType load(highp gsampler s, pointType p, genIType texel, int level) {
#ifdef LAYERED
    float layer = clamp(floor(p.z + 0.5), 0.0, float(textureSize(s, 0).z - 1));
    return texelFetch(s, ivec3(texel, layer), level);
#else
    return texelFetch(s, texel, level);
#endif
}
