in vec2 corner;
flat in vec4 tint;
out vec4 pixel;

void main() {
    vec2 rays = sqrt(abs(corner));
    float amount = clamp(2.2 * (1. - mix(length(corner), rays.x + rays.y, tint.a)), 0., 1.);
    float strength = min(max(tint.r, max(tint.g, tint.b)), 1.);
    pixel = vec4(stored(tint.rgb + amount * amount * tint.a * 2.), .5) * amount * strength;
}
