// A sampler's state and mip levels (OpenGL ES 3.0 section 3.8.10). `unit` is the sampler's register.

uniform ivec3 sampler_wrap[16];
uniform ivec2 sampler_filter[16];
uniform vec2 sampler_lod[16];
uniform ivec2 sampler_compare[16];

const int MIRRORED_REPEAT = 2, MIRROR_CLAMP = 3;
const int MIPMAP_NEAREST = 1, NO_MIPMAP = 2;

genType level_size(highp gsampler s, int level) {
    return genType(max(textureSize(s, 0).AXES >> level, 1));
}

float level_of_detail(highp gsampler s, genType dx, genType dy) {
    genType size = genType(textureSize(s, 0).AXES), across = dx * size, down = dy * size;
    return 0.5 * log2(max(max(dot(across, across), dot(down, down)), 1e-18));
}

float clamp_lod(int unit, float lod) {
    return min(max(lod, sampler_lod[unit].x), sampler_lod[unit].y + 1000.0);
}

// The level for a clamped `lod`. It is whole unless two are to be blended.
float choose_level(highp gsampler s, int unit, float lod, bool can_blend) {
    int mode = sampler_filter[unit].y;
    float level = can_blend && mode != MIPMAP_NEAREST ? lod : ceil(lod - 0.5);
    return clamp(level, 0.0, mode == NO_MIPMAP ? 0.0 : float(textureLevels(s) - 1));
}
