// The nearest texel of the nearest level, since integers are never filtered.
texelType textureLod(highp gsampler s, int unit, pointType p, float lod, genIType offset) {
    int level = int(choose_level(s, unit, clamp_lod(unit, lod), false));
    genType size = level_size(s, level), texel = floor(p.AXES * size) + genType(offset);
    return load(s, p, wrap(texel.FOUR_AXES, size.FOUR_AXES, sampler_wrap[unit].FOUR_AXES).AXES, level);
}
