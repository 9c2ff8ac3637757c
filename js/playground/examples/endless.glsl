// Inside the Mandelbrot set, this loop never ends. The picture is drawn from a
// copy of the shader in which a pass has given all loops a budget.

void mainImage(out vec4 color, in vec2 pixel) {
    vec2 at = (2.0 * pixel - iResolution.xy) / iResolution.y;
    vec2 c = vec2(-0.7453, 0.1127) + 0.004 * at;
    vec2 z = vec2(0);
    float steps = 0.0;
    while (dot(z, z) < 64.0) {
        z = vec2(z.x * z.x - z.y * z.y, 2.0 * z.x * z.y) + c;
        steps++;
    }
    vec3 bands = 0.5 + 0.5 * cos(0.5 * sqrt(steps) - iTime + vec3(0, 0.7, 1.4));
    color = vec4(dot(z, z) < 64.0 ? vec3(0) : bands, 1.0);
}
