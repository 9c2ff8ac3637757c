// Three errors, and then a warning. Fix them to see the picture.

float ring(vec2 at, float radius) {
    return 0.02 / abs(lenght(at) - radius);
}

void mainImage(out vec4 color, in vec2 pixel) {
    vec2 at = (2 * pixel - iResolution.xy) / iResolution.y;
    float glow;
    for (int i = 1; i <= 4; i++) {
        glow += ring(at, 0.2 * float(i) + 0.05 * sin(iTime));
    }
    color = vec4(glow * vec3(0.3, 0.6, 1.0));
}
