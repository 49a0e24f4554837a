// The dark behind a room.

in vec2 uv;
out vec4 pixel;

void main() {
    pixel = vec4(stored(mix(zenith, horizon, uv.y)), 1);
}
