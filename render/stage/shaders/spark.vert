// A hit's flash and the streaks that fly from it, or the sand that rises from a corpse.

#include "marks.glsl"

uniform mat4 p3d_ViewMatrixInverse;

out vec2 corner;
flat out vec4 tint;  // The colour, and whether it is the flash.

void main() {
    vec4 place = mark(0), how = mark(1);  // The age is last. The heading, power, seed and kind.
    float age = place.w, power = how.y, number = p3d_Vertex.x;
    vec3 luck = fract(how.z * vec3(7, 13, 29) + number * vec3(.8192, .671, .5497));
    vec3 point = place.xyz, to_eye = normalize(eye - point);
    vec3 along = p3d_ViewMatrixInverse[0].xyz, across = p3d_ViewMatrixInverse[1].xyz;
    tint = vec4(mark(2).rgb * (1. - age) * 2.5, 0);
    if (how.w > .5) {
        float risen = clamp(age * 1.6 - luck.z * .6, 0., 1.), turn = luck.x * 6.283 + risen * 3.;
        point += vec3(vec2(cos(turn), sin(turn)) * power * luck.y * (1. - .6 * risen), .1 + risen * 1.7);
        tint.rgb = mark(2).rgb * sin(risen * 3.1416) * 2.5;
        along *= .07;
        across *= .07;
    } else if (number < .5) {
        float size = power * .62 * max(1. - age * 2.6, 0.), turn = how.z * 6.283;
        vec3 slanted = along * cos(turn) + across * sin(turn);
        across = cross(to_eye, slanted) * size * .7;
        along = slanted * size * 1.3;
        point += to_eye * .7;
        tint.a = 1.;
    } else {
        float turn = how.x + (luck.x - .5) * 3.4, flown = 1. - (1. - age) * (1. - age);
        vec3 way = normalize(vec3(cos(turn), sin(turn), luck.y * 1.8 - .5));
        point += way * (.15 + flown * power * (.5 + luck.z * 1.1)) + to_eye * .3;
        point.z -= age * age * .45;
        along = normalize(way - vec3(0, 0, age)) * (.04 + .2 * (1. - age)) * power;
        across = normalize(cross(along, to_eye) + 1e-6) * .02;
    }
    corner = facing.xy;
    gl_Position = p3d_ViewProjectionMatrix * vec4(point + along * corner.x + across * corner.y, 1);
}
