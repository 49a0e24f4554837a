// Soft sprites. The kinds are `mesh.Mote`.

uniform mat4 p3d_ModelMatrix;
uniform mat4 p3d_ViewProjectionMatrix;
uniform mat4 p3d_ViewMatrixInverse;

in vec4 p3d_Vertex;
in vec3 facing;  // The corner, and the radius.
in vec3 albedo;
in vec2 finish;  // The phase, and the kind.

out vec2 corner;
flat out vec4 tint;  // Light to add, and how much of what lies behind to hide.
flat out float hollow;

void main() {
    vec3 point = (p3d_ModelMatrix * p3d_Vertex).xyz;
    vec3 right = p3d_ViewMatrixInverse[0].xyz, up = p3d_ViewMatrixInverse[1].xyz;
    float size = facing.z, phase = finish.x, spin = phase * 97.;
    int kind = int(finish.y + .5);
    tint = vec4(albedo, 0);
    hollow = float(kind == 5);
    if (kind == 0) {
        point += normalize(eye - point) * min(size * .6, .5);
        tint.rgb *= lamps * (1. + .07 * sin(T * 7. + spin) + .05 * sin(T * 11.3 + spin));
    } else if (kind == 1) {
        float age = fract(phase + T * .07);
        point += vec3(-age * age * 2.6 + .25 * sin(spin + age * 6.), 0, age * 4.5);
        size *= .4 + 1.8 * age;
        tint = vec4(stored(horizon * .7 + zenith + .1 * lamps), 1) * min(age * 8., 1.) * (1. - age) * .5;
    } else if (kind == 2) {
        point += sin(T * vec3(.31, .23, .43) + spin * vec3(1, 1.7, 2.3)) * vec3(.8, .8, .3);
        tint.rgb *= lamps * max(sin(T * .9 + spin), 0.);
    } else if (kind == 3) {
        float age = fract(phase + T * .5);
        point += vec3(sin(spin + age * 3.), cos(spin * 1.3 + age * 3.), age * 4.) * .13;
        tint.rgb *= min(age * 6., 1.) * (1. - age);
    } else if (kind == 6) {
        float age = fract(phase + T * .35);
        point += vec3(.05 * sin(spin + age * 7.), 0, age * .55);
        size *= .5 + age;
        tint = vec4(stored(albedo), 1) * min(age * 6., 1.) * (1. - age) * .42;
    } else if (kind == 7) {
        point += sin(T * vec3(3.1, 2.3, 4.3) + spin * vec3(1, 1.7, 2.3)) * vec3(.16, .16, .1);
        tint = vec4(0, 0, 0, 1.4);
    } else {
        right = vec3(1, 0, 0);
        up = vec3(0, 1, 0);
        tint = kind == 4 ? vec4(0, 0, 0, .62) : tint * (.85 + .15 * sin(T * 4.));
    }
    corner = facing.xy;
    gl_Position = p3d_ViewProjectionMatrix * vec4(point + (right * corner.x + up * corner.y) * size, 1);
}
