// A person or a monster. The parts are `sculpt.Part`.

#include "figure.glsl"
#ifdef GHOST
uniform mat4 p3d_ViewProjectionMatrix;
out vec3 point;
out vec3 normal;
out vec3 colour;
#else
#include "surface.glsl"
#endif

in vec4 p3d_Vertex;
in vec3 facing;
in vec3 albedo;
in vec3 finish;  // The glow, the pattern and the part.
in vec4 bones;
in vec4 weights;

const vec3 AILMENTS[4] = vec3[](vec3(0), vec3(.1, .45, 1), vec3(1, .16, .01), vec3(.14, .7, .02));

void main() {
    int row = first_row + gl_InstanceID, part = int(finish.z + .5);
    vec4 state = header(row, 1);  // The flash, the ailment, the fade and the face.
    vec3 rest = p3d_Vertex.xyz, n = facing;
    if (part == 5 || part == 6) {
        float angle = T * (part == 5 ? 2.0944 : -1.3963);
        mat2 turn = mat2(cos(angle), sin(angle), -sin(angle), cos(angle));
        rest.xy = turn * rest.xy;
        n.xy = turn * n.xy;
    }
    if (part == 7) rest += sin(T * vec3(11, 13, 17) + rest.zxy * 23.) * .012 * (1. + rest.z);

    mat3x4 skin = bone(row, int(bones.x)) * weights.x;
    for (int i = 1; i < 4 && weights[i] > 0.; i++) skin += bone(row, int(bones[i])) * weights[i];
    vec3 at = vec4(rest, 1) * skin;
    n = normalize(vec4(n, 0) * skin + 1e-6);

    // A corpse runs away like sand, into a heap that shrinks.
    vec3 foot = header(row, 0).xyz;
    at = foot + (at - foot) * vec3(vec2(1. - state.z * state.z * state.z), (1. - state.z) * (1. - state.z));
    int face = int(state.w + .5);
    if (part > 0 && part < 5 && part != 1 + face % 2 && part != 3 + face / 2) at = foot;

#ifdef GHOST
    point = at;
    normal = n;
    colour = albedo;
    gl_Position = p3d_ViewProjectionMatrix * vec4(at, 1);
#else
    // A rim of light keeps a figure clear of its background at any hour.
    float rim = 1. - max(dot(n, normalize(eye - at)), 0.);
    float shine = finish.x + .04 + .3 * rim * rim * rim;
    vec3 paint = albedo;
    if (state.y > 0.) {
        float pulse = state.y > 1.5 ? .8 + .2 * sin(T * 9. - at.z * 7.) : 1.;
        paint = mix(paint, AILMENTS[int(state.y + .5)], (.12 + .55 * rim * rim) * pulse);
        shine += rim * rim * pulse * .7;
    }
    paint = mix(mix(paint, vec3(.7, .36, .08), min(state.z * 2., 1.)), vec3(1), state.x * .5);
    shine += state.x * (.25 + rim) + state.z;
    surface(at, n, paint, vec2(shine / max(lamps, .15), finish.y), wrapped(rest, facing));
#endif
}
