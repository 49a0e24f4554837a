// The vertex side of a lit surface. Call `surface`, and pair the shader with scene.frag.
// BARE keeps snow off it. FADES lets the camera see the player through it.

#include "glows.glsl"

uniform mat4 p3d_ViewProjectionMatrix;
uniform mat4 p3d_ViewMatrixInverse;
uniform mat4 to_shadow;
uniform vec3 key_way;
uniform vec3 sky_light;
uniform vec3 ground_light;
uniform vec3 fill_light;
uniform vec3 volume_low;
uniform vec3 volume_size;
uniform float voxel;
uniform vec3 outside_low;
uniform vec3 outside_high;
uniform vec4 hero;  // The player's chest, and the radius to keep clear around it.

const float TENDER = 17.;  // The pattern of flowers, which snow puts out of sight.

out vec3 colour;
out vec3 ambient;
out vec2 direct;  // The key light's share, and the surface's own glow.
out vec2 uv;
flat out float layer;
out vec3 in_volume;
out vec3 in_shadow;
out vec4 air;
#ifdef HIGH
out vec4 on_stage;  // The point, and less than 0 where the mirror must not show it.
out vec4 bent;  // The normal, and the gloss.
#endif
#ifdef FADES
out vec4 in_way;  // Off the line of sight, in radii, and metres ahead of the player.
#endif

// Where a pattern lies on a model, from a point and a normal in the model's own space.
vec2 wrapped(vec3 point, vec3 normal) {
    vec3 side = abs(normal);
    return .5 * (side.z > .9 ? point.xy : side.x > side.y ? point.yz : point.xz);
}

// A point and a unit normal on stage. `finish` is the glow, and the pattern.
void surface(vec3 point, vec3 n, vec3 albedo, vec2 finish, vec2 on_pattern) {
    gl_Position = p3d_ViewProjectionMatrix * vec4(point, 1);
    if (finish.y == TENDER && lying.y > .2) gl_Position = vec4(2, 2, 2, 1);
#ifndef CASTING
    uv = on_pattern;
    layer = finish.y;
    colour = albedo * (1. - lying.x * (.15 + .2 * max(n.z, 0.)));
#ifndef BARE
    float snow = smoothstep(0., .25, n.z - 1. + lying.y * .78) * float(finish.x < .5);
    colour = mix(colour, SNOW, snow);
    if (snow > .6) layer = 2.;
#endif
    vec3 to_eye = normalize(eye - point + 1e-4);
    ambient = mix(ground_light, sky_light, n.z * .5 + .5) + fill_light * max(dot(n, to_eye), 0.);
    direct = vec2(max(dot(n, key_way), 0.), finish.x * lamps);
    if (lying.z > 0.) {
        float cloud = textureLod(mottle, point.xy / 512. + T / 400., 0.).g + lying.z * .3;
        direct.x *= 1. - smoothstep(.66, .8, cloud) * min(key_way.z * key_way.z * 1.6, .62);
    }
    in_volume = (point + n * voxel * 1.3 - volume_low) / volume_size;
    in_shadow = (to_shadow * vec4(point + n * .07 + key_way * .08, 1)).xyz * .5 + .5;
    air = haze(point);
    // A window's pane: red is its height in the sky, and green its brightness.
    if (finish.x < 0.) air = vec4(mix(outside_low, outside_high, albedo.r) * albedo.g, 1);
    bool mirrored = p3d_ViewMatrixInverse[3].z < eye.z - .05;
#ifdef HIGH
    on_stage = vec4(point, mirrored ? point.z - WATER + .03 : 1.);
    bent = vec4(n, lying.x * max(n.z, 0.) * .5);
#else
    ambient += glow(point, n);
#endif
#ifdef FADES
    float far = distance(hero.xyz, eye) + 1e-3;
    vec3 sight = (hero.xyz - eye) / far;
    float along = dot(point - eye, sight);
    in_way.xyz = (point - eye - sight * along) / max(hero.w, 1e-3);
    in_way.w = mirrored ? -1. : min(far - along - .6, (point.z - hero.z + .7) * 2.);
#endif
#endif
}
