// What `surface` hands to a fragment shader, and the light that falls there.

uniform sampler3D volume;
uniform sampler2DShadow shadows;
uniform vec3 key_way;

in vec3 colour;
in vec3 ambient;
in vec2 direct;
in vec3 in_volume;
in vec3 in_shadow;
in vec4 air;
#ifdef HIGH
#include "glows.glsl"
in vec4 on_stage;
in vec4 bent;
#endif

float sunlit() {
    vec3 beyond = abs(in_shadow - .5);
    float outside = smoothstep(.45, .495, max(beyond.x, max(beyond.y, beyond.z)));
#ifdef HIGH
    float sum = 0.;
    vec2 texel = 1.1 / vec2(textureSize(shadows, 0));
    for (int i = 0; i < 4; i++)
        sum += texture(shadows, in_shadow + vec3(texel * vec2(cos(i * 1.571 + .4), sin(i * 1.571 + .4)), 0));
    return max(sum / 4., outside);
#else
    return max(texture(shadows, in_shadow), outside);
#endif
}

// The colour that reaches the eye. `sun` is the share of the key light that nothing blocks.
vec3 lit(vec3 surface, float sun, float gloss) {
    vec4 baked = texture(volume, in_volume);
    vec3 lamplight = baked.rgb * baked.rgb * 4. * lamps, sheen = vec3(0);
#ifdef HIGH
    vec3 n = bent.xyz * inversesqrt(dot(bent.xyz, bent.xyz) + 1e-6);
    lamplight += glow(on_stage.xyz, n);
    vec3 way = normalize(on_stage.xyz - eye);
    float grazing = 1. - min(abs(dot(way, n)), 1.);
    grazing *= grazing;
    sheen = (mix(zenith, horizon, grazing) + lamplight * .5) * gloss * (.04 + .6 * grazing * grazing);
#else
    sheen = (horizon * .16 + lamplight * .08) * gloss;
#endif
    sun = .08 + .92 * sun;  // Some of it is scattered into the shade.
    vec3 light = (ambient + lamplight) * baked.a + sun_colour * direct.x * sun * (.4 + .6 * baked.a);
    return mix(max(surface * (light + direct.y) + sheen, 0.), air.rgb, clamp(air.a, 0., 1.));
}

// The water's mirror shows nothing that lies under it.
bool drowned() {
#ifdef HIGH
    return on_stage.w < 0.;
#else
    return false;
#endif
}
