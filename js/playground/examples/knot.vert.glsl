#version 300 es
// The mesh is a flat grid. This bends it into a tube around a knot.
in vec2 uv;
uniform float time;
uniform vec2 resolution;
out vec3 normal;
out vec3 view;
out vec2 surface;

const float TURN = 6.2831853;

mat2 rotation(float angle) {
    return mat2(cos(angle), sin(angle), -sin(angle), cos(angle));
}

vec3 tumble(vec3 p) {
    p.xy *= rotation(0.15 * time);
    p.xz *= rotation(0.5 * sin(0.4 * time + 0.8));
    return p;
}

vec3 knot(float along) {
    float angle = TURN * along;
    float radius = 2.0 + cos(3.0 * angle);
    vec2 around = vec2(cos(2.0 * angle), sin(2.0 * angle));
    return tumble(vec3(radius * around, 1.2 * sin(3.0 * angle)));
}

void main() {
    vec3 centre = knot(uv.x);
    vec3 ahead = normalize(knot(uv.x + 0.001) - centre);
    vec3 side = normalize(cross(ahead, tumble(vec3(0, 0, 1))));
    normal = cos(TURN * uv.y) * side + sin(TURN * uv.y) * cross(ahead, side);
    view = centre + 0.62 * normal - vec3(0, 0, 11);
    surface = uv;

    vec2 lens = 2.5 * min(resolution.x, resolution.y) / resolution;
    gl_Position = vec4(lens * view.xy, -2.0 * view.z - 15.0, -view.z);
}
