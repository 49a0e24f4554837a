// The solid part of a missile. What is grey in the model takes the missile's colour.

#include "surface.glsl"
#include "missile_row.glsl"

in vec4 p3d_Vertex;
in vec3 facing;
in vec3 albedo;
in vec2 finish;

mat3 pointing(vec3 x) {
    vec3 y = normalize(cross(abs(x.z) > .99 ? vec3(1, 0, 0) : UP, x));
    return mat3(x, y, cross(x, y));
}

void main() {
    read_row();
    vec3 at = foot + UP * FLYING, point = p3d_Vertex.xyz;
    mat3 axes = pointing(way);
    float size = alive;
#if defined(ORB)
    axes = pointing(normalize(around(age / beat / 2.) + UP * .5));
    size = smoothstep(-1., 5., age);
#elif defined(HAMMER)
    axes = pointing(normalize(around(-age / beat * 1.6) + UP * .25 * sin(age * .5)));
    size *= 1.5;
#elif defined(METEOR)
    at = meteor_at(gone);
    axes = pointing(normalize(around(age * .03) + UP * sin(age * .13)));
    size = smoothstep(0., .15, gone) * clamp(radius * .27, .4, 1.6);
#elif defined(HAIL)
    at = hail_at();
    axes = pointing(normalize(-FALL + around(seed * 7.) * .2));
    size = (.75 + .5 * seed) * min(age + .3, 1.) * smoothstep(0., 2., life - age);
#elif defined(SERPENT)
    float up = point.z / 1.6;
    point.x += up * up * .22 * lunge();
    point.y += up * .09 * sin(age * .22 + up * 4. + seed * 50.);
    at = foot + UP * 2.4 * (risen() - 1.);
    size = 1.15 + .25 * seed;
#endif
    vec3 tint = albedo.r == albedo.b ? albedo * mix(hue, vec3(1), .12) : albedo;
    vec2 glowing = vec2(finish.x * float(missile_first.y) / 100. / max(lamps, .01), finish.y);
    surface(at + axes * point * size, normalize(axes * facing), tint, glowing, wrapped(p3d_Vertex.xyz, facing));
}
