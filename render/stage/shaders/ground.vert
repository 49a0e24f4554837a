// A block of one level of the ground or, with LAKE, the water over it.

#define BARE
#include "surface.glsl"
#include "levels.glsl"

in vec4 p3d_Vertex;
in vec4 stand;

out vec4 spot;  // The point, and the depth of water there.
#ifndef LAKE
out vec4 on_level;  // Its place in the textures, the next level's share, and the normal's z.
out vec4 far_mask;
out vec3 green;
out vec3 bare;
#endif

void main() {
    vec2 point = stand.xy + p3d_Vertex.xy * place[1].x, fine = fine_at(point), coarse = coarse_at(point);
    vec2 off = abs(point - focus) / place[1].x;
    float blend = clamp((max(off.x, off.y) - place[1].y) / (place[1].z - 2.) + 1. + 2. / (place[1].z - 2.), 0., 1.);
    vec4 land = textureLod(shape, fine + CORNER, 0.) * (1. - blend) + textureLod(coarse_shape, coarse + CORNER, 0.) * blend;
    spot = vec4(point, land.x, WATER - land.x);
#ifdef LAKE
    spot.z = WATER;
    surface(spot.xyz, vec3(0, 0, 1), vec3(1), vec2(0), vec2(0));
#else
    vec3 n = normalize(vec3(-land.yz, 1));
    vec4 soil = mix(textureLod(earth, fine, 0.), textureLod(coarse_earth, coarse, 0.), blend);
    vec3 root = mix(textureLod(turf, fine, 0.).rgb, textureLod(coarse_turf, coarse, 0.).rgb, blend);
    float far = distance(point, focus);
    float broad = smoothstep(60., 300., far);
    green = sward(root, mix(patches(point), patches(point / 8.), broad)) * (1. - .3 * broad);
    green = mix(green, vec3(.018, .05, .032), land.w * smoothstep(50., 200., far));
    bare = soil.rgb * soil.rgb;
    far_mask = textureLod(coarse_mask, coarse, 0.);
    on_level = vec4(fine, blend, n.z - land.w * smoothstep(50., 400., far) * .22);
    surface(spot.xyz, n, vec3(soil.a), vec2(0), vec2(0));
#endif
}
