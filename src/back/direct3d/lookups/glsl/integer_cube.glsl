// A cube of integers, which is bound as six layers (OpenGL ES 3.0 table 3.21).

int cube_face(vec3 p) {
    vec3 extent = abs(p);
    return extent.z >= max(extent.x, extent.y) ? 4 + int(p.z < 0.0)
        : extent.y >= extent.x ? 2 + int(p.y < 0.0) : int(p.x < 0.0);
}

// A direction in the axes of a face: s, t, and the distance along its normal.
vec3 on_face(vec3 v, int face) {
    float side = (face & 1) == 0 ? 1.0 : -1.0;
    vec3 signs = face < 2 ? vec3(-side, -1.0, side) : face < 4 ? vec3(1.0, side, side) : vec3(side, -1.0, side);
    return (face < 2 ? v.zyx : face < 4 ? v.xzy : v) * signs;
}

// The gradient of the coordinates on the face, by the quotient rule.
vec2 face_gradient(vec3 p, vec3 gradient) {
    int face = cube_face(p);
    vec3 point = on_face(p, face), change = on_face(gradient, face);
    return 0.5 * (change.xy * point.z - point.xy * change.z) / (point.z * point.z);
}

texelType textureLod(highp gsampler s, int unit, vec3 p, float lod) {
    int face = cube_face(p), level = int(choose_level(s, unit, clamp_lod(unit, lod), false));
    vec3 point = on_face(p, face);
    vec2 size = level_size(s, level), texel = floor((0.5 * point.xy / point.z + 0.5) * size);
    return texelFetch(s, ivec3(clamp(texel, vec2(0.0), size - 1.0), face), level);
}

texelType textureGrad(highp gsampler s, int unit, vec3 p, vec3 dx, vec3 dy) {
    return textureLod(s, unit, p, level_of_detail(s, face_gradient(p, dx), face_gradient(p, dy)));
}

texelType texture(highp gsampler s, int unit, vec3 p, float bias) {
    return textureLod(s, unit, p, level_of_detail(s, face_gradient(p, dFdx(p)), face_gradient(p, dFdy(p))) + bias);
}
