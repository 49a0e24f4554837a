// Blades and flowers, which stand wherever the first level has grass.

#include "surface.glsl"
#include "levels.glsl"

uniform vec3 meadow;  // How far grass grows, how far it has every blade, and blades a square metre.

in vec4 p3d_Vertex;  // The root, and 1 at the tip.
in vec3 facing;  // The side, and two lots.
in vec3 albedo;  // Of a flower.
in vec2 finish;  // Its rank, by which it is thinned out, and the row of a flower's head from 1.
in vec4 stand;

void main() {
    vec2 root = stand.xy + p3d_Vertex.xy, at = fine_at(root);
    vec4 land = textureLod(shape, at + CORNER, 0.), grass = textureLod(turf, at, 0.), patch_ = patches(root);
    vec4 tufts = textureLod(mottle, root / 16., 0.);
    float far = length((vec3(root, land.x) - eye) * vec3(1, 1, .35)), tip = p3d_Vertex.z;
    float share = min(meadow.y * meadow.y / (far * far), 1.);
    vec2 off = abs(root - focus);
    float grown = clamp((1. - finish.x / share) * 4., 0., 1.)
        * clamp((meadow.x - far) / 6., 0., 1.) * clamp((place[1].y - max(off.x, off.y)) / 3., 0., 1.)
        * smoothstep(.55, .8, textureLod(mask, at, 0.).r + (facing.z - .5) * .45)
        * smoothstep(.1, .3, grass.a) * smoothstep(.12, .3, land.x - WATER) * (1. - smoothstep(.2, .9, lying.y + facing.y * .3 - .15));
    float tall = (.1 + .2 * facing.z + .55 * tufts.b * tufts.g) * (.2 + .8 * grass.a) * grown;
    vec2 turn = vec2(cos(facing.y * 40.), sin(facing.y * 40.));
    vec2 across = normalize(p3d_ViewMatrixInverse[0].xy + turn * .6);
    vec2 from_hero = root - hero.xy;
    vec2 lean = turn.yx * .33 + sway(root, facing.y) * .55
        + from_hero * 2.2 * max(1. - dot(from_hero, from_hero) * 1.6, 0.) * step(hero.z - land.x, 1.3);
    vec3 point = vec3(root + lean * tall * tip, land.x - .03 + tall * tip);
    vec3 green = sward(grass.rgb, patch_) * textureLod(earth, at, 0.).a;
    vec3 tint = green * mix(vec3(.72), vec3(1.6, 1.55, 1.15) * (.75 + .5 * facing.y), tip);
    float wide = .19 * inversesqrt(meadow.z * max(share, .2)) * min(grown * 3., 1.);
    if (finish.y > 0.) {
        wide = .042 * grown * smoothstep(.46, .56, patch_.b) * (1. - season.z);
        point += p3d_ViewMatrixInverse[1].xyz * (finish.y - 2.) * wide * .8 + vec3(0, 0, .04);
        tint = albedo;
    }
    point.xy += across * facing.x * wide;
    surface(point, normalize(vec3(-land.yz, 1)), tint, vec2(0), vec2(0));
    // The sun shines through a blade.
    float against = max(dot(normalize(point - eye), sun_way), 0.);
    direct.x += tip * (.04 + .2 * against * against);
}
