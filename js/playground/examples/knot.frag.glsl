#version 300 es
// A thin film on a knot. Change a number, or break something.
precision highp float;

uniform float time;
in vec3 normal;
in vec3 view;
in vec2 surface;
out vec4 color;

struct Light { vec3 direction; vec3 tint; };
const Light LIGHTS[2] = Light[](
    Light(vec3(-0.5, 0.7, 0.5), vec3(1.0, 0.92, 0.85)),
    Light(vec3(0.8, -0.5, 0.3), vec3(0.25, 0.35, 0.8)));

vec3 spectrum(float at) {
    return 0.5 + 0.5 * cos(6.2831853 * (at + vec3(0.0, 0.25, 0.5)));
}

float fresnel(vec3 n, vec3 eye) {
    return pow(1.0 - clamp(dot(n, eye), 0.0, 1.0), 3.0);
}

vec3 film(vec3 n, vec3 eye) {
    return spectrum(surface.x + 0.6 * fresnel(n, eye) - 0.05 * time);
}

vec3 shade(Light light, vec3 n, vec3 eye) {
    float diffuse = max(dot(n, light.direction), 0.0);
    float gloss = max(dot(n, normalize(light.direction + eye)), 0.0);
    vec3 body = film(n, eye) * (0.06 + diffuse);
    return light.tint * (body + pow(gloss, 90.0));
}

void main() {
    vec3 n = normalize(normal), eye = normalize(-view);
    vec3 sum = 0.3 * fresnel(n, eye) * spectrum(surface.x + 0.4);
    for (int i = 0; i < LIGHTS.length(); i++) {
        sum += shade(LIGHTS[i], n, eye);
    }
    color = vec4(pow(sum, vec3(0.55)), 1.0);
}
