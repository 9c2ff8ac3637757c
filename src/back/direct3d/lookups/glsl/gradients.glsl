// The lookups that find their own level.

texelType textureGrad(highp gsampler s, int unit, pointType p, genType dx, genType dy, genIType offset) {
    return textureLod(s, unit, p, level_of_detail(s, dx, dy), offset);
}

texelType texture(highp gsampler s, int unit, pointType p, float bias, genIType offset) {
    return textureLod(s, unit, p, level_of_detail(s, dFdx(p.AXES), dFdy(p.AXES)) + bias, offset);
}
