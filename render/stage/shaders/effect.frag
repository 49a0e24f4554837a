// Unlit, with its alpha multiplied in. It is ADD, GLOW, ALPHA or SOLID.

uniform sampler2DArray reel;

in vec2 uv;
flat in float page;
in vec4 tint;
in vec4 air;
out vec4 pixel;

void main() {
    int shown = int(page) % textureSize(reel, 0).z;
    vec4 c = clamp(texture(reel, vec3(uv, shown)) * tint, 0., 1.);
    float fog = clamp(air.a, 0., 1.);
#if defined(ADD) || defined(GLOW)
#ifdef ADD
    vec3 light = c.rgb * c.a * (1. - fog);
#else
    vec3 light = c.rgb * c.rgb * (1. - fog);
#endif
#ifdef HIGH
    // Effects are made for a screen that adds in sRGB. This is about as bright in linear light.
    light *= .35 + .9 * light;
#endif
    pixel = vec4(light, 0);
#else
#ifdef SOLID
    c.a = 1.;
#endif
    if (c.a < .03) discard;
    pixel = vec4(stored(mix(c.rgb * c.rgb * .7, air.rgb, fog)), 1) * c.a;
#endif
}
