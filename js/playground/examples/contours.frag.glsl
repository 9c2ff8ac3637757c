// A map in WebGL 1, whose lines stay one pixel wide.
#extension GL_OES_standard_derivatives : enable
precision highp float;

uniform float time;
varying vec2 place;

float ridge(vec2 at) {
    return sin(at.x + 1.3 * sin(at.y + 0.2 * time));
}

float height(vec2 at) {
    float sum = 0.0, weight = 0.5;
    for (int octave = 0; octave < 4; octave++) {
        sum += weight * ridge(at);
        at = mat2(1.1, 1.4, -1.4, 1.1) * at + 1.7;
        weight *= 0.45;
    }
    return 0.5 + 0.55 * sum;
}

float line(float level) {
    return 1.0 - min(abs(fract(level) - 0.5) / fwidth(level), 1.0);
}

void main() {
    float level = 14.0 * height(1.6 * place);
    float band = floor(level + 0.5) / 14.0;
    vec3 ground = mix(vec3(0.05, 0.16, 0.3), vec3(1.0, 0.62, 0.42), band * band);
    ground.g += 0.3 * band * (1.0 - band);
    gl_FragColor = vec4(ground + 0.35 * line(level), 1.0);
}
