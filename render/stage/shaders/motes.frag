in vec2 corner;
flat in vec4 tint;
flat in float hollow;
out vec4 pixel;

void main() {
    float r = length(corner);
    float soft = mix(1. - smoothstep(0., 1., r), max(1. - abs(r - .82) * 7., 0.), hollow);
    pixel = tint * soft * (tint.a > 0. ? 1. : soft);
}
