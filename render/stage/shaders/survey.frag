// A chunk's layers, four to a sheet of weights. SLOTS is the most that one can have.

#include "survey_sky.glsl"

uniform sampler2DArray layers;
uniform sampler2DArray weights;
uniform sampler2DArray baked_shadow;
uniform int groups;
uniform vec4 placings[SLOTS];  // Repeats in a metre, and the offset.
uniform vec4 sheets[SLOTS / 4];

in vec3 in_chunk;
in vec3 slope;
in vec3 place;

// Each layer lies on the plane of `at`, whose change from pixel to pixel is `dx` and `dy`.
vec3 splatted(vec2 at, vec2 dx, vec2 dy) {
    vec4 sum = vec4(0, 0, 0, 1e-4);
    for (int group = 0; group < groups; group++) {
        vec4 weight = textureLod(weights, vec3((in_chunk.xy + 1.) / 258., group), 0.);
        for (int i = 0; i < 4; i++) {
            if (weight[i] < .004) continue;
            vec4 placing = placings[4 * group + i];
            vec3 texel = vec3(at * placing.xy + placing.zw, sheets[group][i]);
            sum += weight[i] * vec4(textureGrad(layers, texel, dx * placing.xy, dy * placing.xy).rgb, 1);
        }
    }
    return sum.rgb / sum.a;
}

vec4 painted() {
    vec3 dx = dFdx(in_chunk) * .6, dy = dFdy(in_chunk) * .6;
    vec3 shade = texture(baked_shadow, vec3(in_chunk.xy / 256., 0)).rgb;
    // Laid from above, a texture would run down a cliff in streaks, so there it stands upright.
    vec3 share = abs(slope) * vec3(1, 1, 1.5);
    share = max(share - .8 * max(share.x, max(share.y, share.z)), 0.);
    share /= dot(share, vec3(1));
    vec3 c = vec3(0);
    for (int turn = 0; turn < 3 && share != vec3(0); turn++) {
        vec3 plane = share.z > 0. ? vec3(0, 0, 1) : share.y > 0. ? vec3(0, 1, 0) : vec3(1, 0, 0);
        mat3x2 onto = mat3x2(1. - plane.x, 0, plane.x, plane.z, 0, 1. - plane.z);
        c += dot(share, plane) * splatted(onto * in_chunk, onto * dx, onto * dy);
        share *= 1. - plane;
    }
    // Most of a baked shadow hides the sun, so that it does not add to a cast one in its place.
    return vec4(c * mix(shade, vec3(1), .5), smoothstep(.5, .95, dot(shade, vec3(1. / 3.))));
}

#define main shaded
#include "scene.frag"
#undef main

void main() {
    shaded();
    float gone = faded(place);
    if (gone > 0.) pixel.rgb = mix(pixel.rgb, stored(heavens(normalize(place - eye))), gone);
}
