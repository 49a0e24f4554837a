// Every pattern is fixed to the land, and each border is where noise crosses a smooth weight.

#include "lit.glsl"
#include "levels.glsl"
#include "mirror.glsl"

in vec4 spot;
in vec4 on_level;
in vec4 far_mask;
in vec3 green;
in vec3 bare;
out vec4 pixel;

#ifdef CARPETED
uniform sampler2DArray carpets;
uniform sampler2D carpet, coarse_carpet;  // A layer from 1, and its repeats in 1024 m as two bytes.

// The pack's textures for the four nearest samples, and the share of them that have one.
vec4 laid(vec2 warp) {
    bool coarse = on_level.z > .5;
    vec2 at = (coarse ? coarse_at(spot.xy) : fine_at(spot.xy)) * 256. - .5 + warp;
    vec2 across = dFdx(spot.xy), up = dFdy(spot.xy);
    vec4 sum = vec4(0);
    for (int i = 0; i < 4; i++) {
        ivec2 corner = ivec2(i & 1, i >> 1), texel = ivec2(floor(at)) + corner & 255;
        vec3 code = round((coarse ? texelFetch(coarse_carpet, texel, 0) : texelFetch(carpet, texel, 0)).rgb * 255.);
        float scale = (code.g * 256. + code.b) / 1024.;
        vec3 c = textureGrad(carpets, vec3(spot.xy * scale, code.r - 1.), across * scale, up * scale).rgb;
        vec2 share = smoothstep(.2, .8, 1. - abs(fract(at) - vec2(corner)));
        sum += vec4(c * c, 1) * share.x * share.y * min(code.r, 1.);
    }
    return sum;
}
#endif

void main() {
    vec4 grain = texture(mottle, spot.xy / 8.) - .5;
    vec4 masks = mix(texture(mask, on_level.xy + grain.gb * (.55 / 256.)), far_mask, on_level.z);
    float far = min(distance(spot.xy, focus) / 200., 1.);
    // Rock and far slopes show their facets, which makes crags of them.
    vec3 facet = cross(dFdx(spot.xyz), dFdy(spot.xyz));
    facet *= inversesqrt(dot(facet, facet) + 1e-20) * sign(facet.z);
    float crag = max(smoothstep(.4, 1., far), masks.b) * smoothstep(.02, .15, 1. - facet.z);
    float relief = mix(1., (max(dot(facet, key_way), 0.) + .03) / (max(direct.x, 0.) + .03), crag * .85);
#ifdef HIGH
    grain = mix(grain, (texture(mottle, spot.xy / 1024.).gbaa - .5) * vec4(.5, .6, .9, .2), far);
#endif
    float ragged = grain.b * .55 + grain.a * .35;
    float paved = smoothstep(.42, .52, masks.g + ragged * .25);
    float cobble = 2. * texture(patterns, vec3(spot.xy * .5, 8)).r;

    // Bare ground has pebbles, and rock has ledges.
    float pebble = smoothstep(.2, .25, grain.a + grain.g * .45 - .06) * (1. - far);
    vec3 earth = bare * (1. + grain.g * .4 + grain.a * .2);
    earth = mix(earth, vec3(.3, .29, .31) * (1. + grain.b), pebble * .7);
    float ledge = fract(spot.z * 1.7 + grain.r * 1.2 + grain.b * .35 + grain.a * .12);
    earth *= 1. + masks.b * (grain.r * .6 + grain.b * .4 + (ledge * .4 - .15) * (1. - far));
    earth *= 1. - masks.b * far * vec3(.5, .5, .42);
    earth = mix(earth, bare * cobble * (.66 + grain.r * .5) * (1. + grain.g * vec3(.5, .25, -.1)), paved);
    float dug = smoothstep(.3, .6, masks.a + ragged * .2);
    earth *= 1. - .6 * dug + 2.4 * dug * (1. - dug);

    float moss = masks.b * max(grain.r * 1.5 + grain.g * .6 + on_level.w - .4, 0.) * (1. - far);
    float grassy = smoothstep(.42, .58, masks.r + moss + ragged) * smoothstep(0., .3, ragged * .4 - spot.w - .1) * (1. - paved);
    vec3 surface = mix(earth, green * (1. + grain.a * .45 + grain.b * .3), grassy);
#ifdef CARPETED
    vec4 own = laid(grain.gb * .55);
    surface = surface * (1. - own.a) + own.rgb;
#endif
    surface *= 1. - .45 * smoothstep(-.16, -.04, spot.w);

    float puddle = smoothstep(0., .08, grain.r + grain.g * .4 - (cobble - 1.) * paved * .15 + lying.x * .42 - .42)
        * smoothstep(.97, .995, on_level.w) * (1. - grassy) * min(lying.x * 3., 1.);
    float drift = lying.y * 1.6 + (on_level.w - 1.) * 2.2 + grain.g * .5 + ragged * .3 - (1. - masks.r) * (.62 + paved * (cobble * .42 - .1)) * (1. - far);
    float snow = smoothstep(.45, .75, drift) * min(lying.y * 6., 1.) * smoothstep(0., .12, -spot.w) * (1. - dug);
    surface = mix(surface * (1. - .5 * puddle), SNOW * (1. + grain.b * .14 + grain.a * .1), snow) * colour;
    surface *= 1. + crag * (facet.z - on_level.w + dot(facet.xy, vec2(.25, -.2))) * .7;
    float gloss = (lying.x * (.5 - .42 * grassy) * mix(1., cobble, paved) + puddle * 1.6) * (1. - snow);
    vec3 c = lit(surface, sunlit() * (relief + (grain.g * .4 + grain.r * .6) * snow), gloss);
#ifdef HIGH
    // While the town is wet, the mirror lies at its level.
    float glassy = gloss * smoothstep(.2, .4, lying.x) * (1. - smoothstep(.02, .1, abs(spot.z))) * (1. - grassy);
    vec2 ripple = (grain.ab + vec2(0, cobble - 1.) * paved * .5) * mix(vec2(.02, .12), vec2(.006, .02), puddle);
    c += mirrored(spot.xyz, ripple) * min(glassy, 1.3) * .26 * (1. - air.a);
#endif
    if (drowned()) discard;
    pixel = vec4(stored(c), 1);
}
