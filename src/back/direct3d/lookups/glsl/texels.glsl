// Wraps and loads the texels of a 2D or 3D texture or an array.

// The odd modes clamp, and the even ones repeat.
genIType wrap(genType texel, genType size, genIType mode) {
    genType period = mix(size, 2.0 * size, equal(mode, genIType(MIRRORED_REPEAT)));
    genType within = texel - period * floor((texel + 0.5) / period);
    genType repeated = min(within, 2.0 * size - 1.0 - within);
    genType unrepeated = mix(texel, max(texel, -1.0 - texel), equal(mode, genIType(MIRROR_CLAMP)));
    return genIType(clamp(mix(repeated, unrepeated, genBType(mode & 1)), genType(0.0), size - 1.0));
}

texelType load(highp gsampler s, pointType p, genIType texel, int level) {
#ifdef LAYERED
    float layer = clamp(floor(p.z + 0.5), 0.0, float(textureSize(s, 0).z - 1));
    return texelFetch(s, ivec3(texel, layer), level);
#else
    return texelFetch(s, texel, level);
#endif
}
