// The nearest texel of the nearest level, since integers are never filtered.
texelType textureLod(highp gsampler s, int unit, pointType p, float lod, genIType offset) {
    int level = int(choose_level(s, unit, clamp_lod(unit, lod), false));
    genType size = level_size(s, level);
    return load(s, p, wrap(floor(p.AXES * size) + genType(offset), size, sampler_wrap[unit].AXES), level);
}
