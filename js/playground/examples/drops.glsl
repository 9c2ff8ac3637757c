// A ray marcher for Shadertoy. Drag the picture to turn it.

float blend(float a, float b) {
    float near = max(0.6 - abs(a - b), 0.0);
    return min(a, b) - near * near / 2.4;
}

float drop(vec3 p, float phase) {
    float lift = 0.7 + 0.75 * sin(iTime + 2.0 * phase);
    return length(p - vec3(1.1 * cos(phase), lift, 1.1 * sin(phase))) - 0.45;
}

float scene(vec3 p) {
    float nearest = p.y;
    for (int i = 0; i < 5; i++) {
        nearest = blend(nearest, drop(p, 1.2566 * float(i)));
    }
    return nearest;
}

vec3 normalAt(vec3 p) {
    const vec2 e = vec2(0.002, 0);
    vec3 nearby = vec3(scene(p + e.xyy), scene(p + e.yxy), scene(p + e.yyx));
    return normalize(nearby - scene(p));
}

float march(vec3 from, vec3 ray) {
    float travelled = 0.0;
    for (int i = 0; i < 64; i++) {
        float gap = scene(from + travelled * ray);
        if (gap < 0.003 || travelled > 14.0) break;
        travelled += gap;
    }
    return travelled;
}

vec3 sky(vec3 ray) {
    vec3 glow = mix(vec3(1.0, 0.5, 0.35), vec3(0.08, 0.12, 0.4), sqrt(abs(ray.y)));
    return glow + pow(max(dot(ray, vec3(-0.48, 0.64, 0.6)), 0.0), 60.0);
}

vec3 trace(vec3 eye, vec3 ray) {
    float far = march(eye, ray);
    vec3 hit = eye + far * ray, n = normalAt(hit);
    float open = clamp(0.3 + scene(hit + 0.5 * n) / 0.7, 0.0, 1.0);
    return mix(open * sky(reflect(ray, n)), sky(ray), smoothstep(5.0, 14.0, far));
}

void mainImage(out vec4 color, in vec2 pixel) {
    vec2 at = (2.0 * pixel - iResolution.xy) / iResolution.y;
    float turn = 6.0 * iMouse.x / iResolution.x;
    mat2 orbit = mat2(cos(turn), sin(turn), -sin(turn), cos(turn));
    vec3 eye = vec3(0, 1.7, 4.2), ray = normalize(vec3(at - vec2(0, 0.5), -2.4));
    eye.xz *= orbit;
    ray.xz *= orbit;
    color = vec4(sqrt(trace(eye, ray)), 1.0);
}
