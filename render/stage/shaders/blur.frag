// One direction of the bloom's blur. BRIGHT keeps only what is brighter than white.

uniform sampler2D source;
uniform vec2 stride;

in vec2 uv;
out vec4 pixel;

void main() {
    vec3 sum = vec3(0);
    for (int i = -8; i <= 8; i++) {
        vec3 c = texture(source, uv + stride * i).rgb;
#ifdef BRIGHT
        c = any(isnan(c)) ? vec3(0) : clamp(c - .95, 0., 6.);
#endif
        sum += c * exp(-i * i / 26.);
    }
    pixel = vec4(sum / 9., 1);
}
