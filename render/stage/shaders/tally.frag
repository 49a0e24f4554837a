uniform sampler2D glyphs;

in vec2 corner;
flat in vec4 detail;
flat in vec4 tint;
out vec4 pixel;

void main() {
    vec2 size = vec2(textureSize(glyphs, 0)), on = clamp(corner, -1., 1.) * vec2(.5, -.5) + .5;
    vec2 ink = texture(glyphs, vec2((detail.x + on.x) * size.y / size.x, on.y), -.5).rg;
    vec3 colour = tint.rgb * (1.25 - .65 * on.y);
    if (detail.x < 0.) {
        // Health, over a thin line of poise, in a dark frame.
        float along = corner.x * detail.w / (detail.w - .36) * .5 + .5, framed = step(abs(along - .5), .5);
        float health = step(abs(on.y - .39), .21) * framed, poise = step(abs(on.y - .77), .085) * framed;
        ink = vec2(health * (along < detail.y ? 1. : .05) + poise * step(along, detail.z), .85);
        colour = mix(colour, vec3(.55, .7, .9), poise);
    }
    pixel = vec4(stored(mix(vec3(.008, .006, .014), colour, ink.x * ink.x)), 1) * max(ink.x, ink.y) * tint.a;
}
