attribute vec2 position;
uniform vec2 resolution;
varying vec2 place;

void main() {
    place = position * resolution / resolution.y;
    gl_Position = vec4(position, 0.0, 1.0);
}
