// One level of the land, and the next, whose samples are twice as far apart.

uniform sampler2D shape, coarse_shape;  // The height, its slope to the east and north, and forest.
uniform sampler2D turf, coarse_turf;  // The root of the grass's colour, and how tall it grows.
uniform sampler2D earth, coarse_earth;  // The root of the bare colour, and the sky's share.
uniform sampler2D mask, coarse_mask;  // Grass, paving, rock and pit.
uniform vec4 place[2];  // The origin in each level. The spacing, where blending ends, its width.
uniform vec2 focus;

// Where a point on stage is in the textures. Heights lie at the corners of the other texels.
vec2 fine_at(vec2 point) {
    return (point * vec2(1, -1) / place[1].x + place[0].xy) / 256.;
}

vec2 coarse_at(vec2 point) {
    return (point * vec2(.5, -.5) / place[1].x + place[0].zw) / 256.;
}

const float CORNER = .5 / 256.;

// Broad patches, then narrow ones. Each repeats with the stage's origin.
vec4 patches(vec2 point) {
    return textureLod(mottle, point / 128., 0.);
}

vec3 sward(vec3 root, vec4 patch_) {
    float dry = smoothstep(.3, .75, patch_.g * .6 + patch_.b * .4 + (season.y - season.x) * .05);
    vec3 green = root * root * mix(vec3(.42, .56, 1.), vec3(1.15, .92, 1.05), dry);
    return mix(green, vec3(1.25, .95, .55) * green.g, season.z * .7 + season.y * (1. - season.z) * .1);
}
