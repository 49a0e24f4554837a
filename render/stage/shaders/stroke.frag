centroid in vec2 along;
flat in vec4 tint;
out vec4 pixel;

void main() {
    // A crescent: as wide as the blade at its head, and a line at its tail.
    float depth = clamp((along.y - 1. + along.x) / max(along.x, .01), 0., 1.);
    float amount = depth * depth * clamp((1. - along.y) * 30., 0., 1.) * sqrt(clamp(along.x, 0., 1.)) * tint.a;
    vec3 light = mix(tint.rgb * 1.6, vec3(2.2), depth * depth * depth * depth);
    pixel = vec4(stored(light), .6) * amount;
}
