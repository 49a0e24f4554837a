// The vertex side of a lit surface. Call `surface`, and pair the shader with scene.frag.

#include "glows.glsl"

uniform mat4 p3d_ViewProjectionMatrix;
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

out vec3 colour;
out vec3 ambient;
out vec2 direct;  // The key light's share, and the surface's own glow.
out vec2 uv;
flat out float layer;
out vec3 in_volume;
out vec3 in_shadow;
out vec4 air;

// Where a pattern lies on a model, from a point and a normal in the model's own space.
vec2 wrapped(vec3 point, vec3 normal) {
    vec3 side = abs(normal);
    return .5 * (side.z > .9 ? point.xy : side.x > side.y ? point.yz : point.xz);
}

// A point and a unit normal on stage. `finish` is the glow, and the pattern.
void surface(vec3 point, vec3 n, vec3 albedo, vec2 finish, vec2 on_pattern) {
    gl_Position = p3d_ViewProjectionMatrix * vec4(point, 1);
    uv = on_pattern;
    layer = finish.y;
    colour = albedo * (1. - .3 * weather.y * max(n.z, 0.));
    colour = mix(colour, vec3(.6, .64, .72), weather.z * .85 * smoothstep(.4, .75, n.z));
    ambient = mix(ground_light, sky_light, n.z * .5 + .5)
        + fill_light * max(dot(n, vec3(.35, -.88, .32)), 0.) + glow(point, n);
    direct = vec2(max(dot(n, key_way), 0.), finish.x * lamps);
    in_volume = (point + n * voxel * 1.3 - volume_low) / volume_size;
    in_shadow = (to_shadow * vec4(point + n * .06 + key_way * .05, 1)).xyz * .5 + .5;
    air = haze(point);
    // A window's pane: red is its height in the sky, and green its brightness.
    if (finish.x < 0.) air = vec4(mix(outside_low, outside_high, albedo.r) * albedo.g, 1);
}
