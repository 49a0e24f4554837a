// One of many things of a look. `finish.x` below 0 marks the parts of land/parts.py.

#include "surface.glsl"

uniform vec4 foliage[3];  // In summer, and the two ends of autumn's range.
uniform vec4 habit;  // Its give; whether it sheds its leaves, is small, and is drawn from afar.
uniform vec4 dyes[32];  // The whole part of a luck chooses one for the leaves, from 1.
uniform vec2 focus;

in vec4 p3d_Vertex;
in vec3 facing;
in vec3 albedo;
in vec2 finish;
in vec4 stand;  // Its foot and its size.
in vec4 manner;  // Its turn, its luck, where it begins to be drawn or minus its wear, where it ends.

#ifdef CASTING
out vec3 dapple;
#endif

void main() {
    float luck = fract(manner.y), part = -finish.x, far = distance(stand.xy, focus);
    if (habit.z > 0.) far = length((stand.xyz - eye) * vec3(1, 1, .35));
    // It grows and shrinks at the edges of its range, where another stands in for it.
    float size = stand.w * clamp((manner.w - far) / (manner.w * .09), 0., 1.);
    if (manner.z > 0.) size *= clamp((far - manner.z) / (manner.z * .09), 0., 1.);
    bool leaf = part == 1., fallen = season.z > .1 + .8 * luck, fire = part == 3., bough = false;
    vec3 model = p3d_Vertex.xyz, tint = albedo * (.85 + .3 * fract(luck * 17.));
    if (leaf) {
        vec3 autumn = mix(foliage[1].rgb, foliage[2].rgb, fract(luck * 7.));
        vec3 summer = foliage[0].rgb * mix(vec3(.75, .95, 1.1), vec3(1.3, 1.08, .85), fract(luck * 5.) + season.x * .5 * habit.y);
        tint *= mix(summer, autumn, smoothstep(0., .4, season.y * 1.25 - fract(luck * 3.)));
        if (manner.y >= 1.) tint = albedo * dyes[int(manner.y) - 1].rgb;
    }
    if (leaf && fallen && habit.y > 0.) {
        // A far tree has no boughs, so its crown stands for them.
        if (habit.w > 0.) { tint = albedo * vec3(.09, .07, .065); model.xy *= .62; bough = true; }
        else size = 0.;
    }
    if (part == 2. && fallen || part >= 4. && -manner.z <= part - 4.) size = 0.;
    if (fire) {
        model.z *= 1. + .2 * sin(T * 11. + albedo.g * 170. + luck * 9.);
        model.xy += (sin(T * vec2(8, 9.5) + model.z * 7. + albedo.g * 90.) * .07 + wind * .12) * model.z;
    }
    mat2 turn = mat2(cos(manner.x), sin(manner.x), -sin(manner.x), cos(manner.x));
    vec3 point = stand.xyz + vec3(turn * model.xy, model.z) * size;
#if defined(HIGH) || !defined(CASTING)
    float height = max(model.z, 0.) * size;
    point.xy += sway(stand.xy, luck) * habit.x * height * min(height * .5 + .5, 1.4);
    if (leaf) point += sin(T * vec3(2.3, 2.9, 3.7) + model.yzx * 3.) * length(wind) * .012 * min(height, 3.);
#endif
#ifdef CASTING
    // The plain mesh casts for the fine one, and must not shade it.
    point -= key_way * (leaf ? .7 : .08) * float(size > 0.);
    if (fire) point = stand.xyz;
    dapple = vec3((point.xy - key_way.xy * point.z / key_way.z) / 16., leaf ? .42 : -1.);
#endif
    vec3 n = vec3(turn * facing.xy, facing.z);
    surface(point, n, tint, vec2(max(finish.x, 0.), finish.y), wrapped(p3d_Vertex.xyz, facing));
#ifndef CASTING
    if (leaf || part == 2.) {
        float against = max(dot(normalize(point - eye), sun_way), 0.);
        direct.x = max(dot(n, key_way) * .72 + .22, 0.) + .2 * against * against;
        ambient += (sun_colour * .1 + sky_light * .5) * max(.35 - n.z * .65, 0.);
    }
    if (bough) colour = mix(tint, colour, .3);
    if (fire) { colour = albedo; ambient = vec3(0); direct = vec2(0, 3.5); }
#endif
}
