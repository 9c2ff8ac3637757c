// Laplace expansion by two pairs of columns. Each pair has six 2 x 2 minors: three of the upper rows alone, which
// are a cross product, and three with the last row.

vec3 lower_minors(vec4 a, vec4 b) {
    return a.xyz * b.w - b.xyz * a.w;
}

float determinant(mat4 m) {
    return dot(cross(m[0].xyz, m[1].xyz), lower_minors(m[2], m[3]))
        + dot(cross(m[2].xyz, m[3].xyz), lower_minors(m[0], m[1]));
}

// The cofactors of one column of a pair, up to their sign, from its partner and the other pair's minors.
vec4 cofactors(vec4 partner, vec3 upper, vec3 lower) {
    return vec4(cross(partner.xyz, lower) + upper * partner.w, dot(-partner.xyz, upper));
}

mat4 inverse(mat4 m) {
    vec3 upper01 = cross(m[0].xyz, m[1].xyz), lower01 = lower_minors(m[0], m[1]);
    vec3 upper23 = cross(m[2].xyz, m[3].xyz), lower23 = lower_minors(m[2], m[3]);
    float volume = dot(upper01, lower23) + dot(upper23, lower01);
    return transpose(mat4(
        cofactors(m[1], upper23, lower23) / volume, cofactors(m[0], upper23, lower23) / -volume,
        cofactors(m[3], upper01, lower01) / volume, cofactors(m[2], upper01, lower01) / -volume));
}
