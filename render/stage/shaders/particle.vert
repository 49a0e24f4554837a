// A particle's quad, from the time alone. It faces the CAMERA, or is UPRIGHT or FLAT, or has STRETCH.

#include "placed.glsl"

const int AGES = 32;

uniform mat4 p3d_ViewProjectionMatrix;
uniform vec4 clock;  // Now, the period, the last birth, and the seconds for each texture.
uniform vec4 ages[3 * AGES];

in vec4 p3d_Vertex;
in vec4 motion;
in vec4 timing;  // Birth, life, width and height.
in vec4 turning;  // The first angle, the way of spin, the swirl, and the first texture.
in vec4 source;
in vec4 corner;  // Then the turn of this blade.

out vec2 uv;
flat out float page;
out vec4 tint;
out vec4 air;

vec4 aged(float share, int row) {
    float at = share * float(AGES - 1);
    int low = min(int(at), AGES - 2);
    return mix(ages[3 * low + row], ages[3 * low + 3 + row], at - float(low));
}

vec3 about_up(vec3 v, float angle) {
    float c = cos(angle), s = sin(angle);
    return vec3(c * v.x - s * v.y, s * v.x + c * v.y, v.z);
}

void main() {
    float age = mod(clock.x - timing.x, clock.y), born = clock.x - age, life = timing.y;
    if (age >= life || born < 0. || born >= clock.z) {
        gl_Position = vec4(2, 2, 2, 1);
        return;
    }
    mat4 place = placement();
    vec4 form = aged(age / life, 1), flight = aged(age / life, 2);
    vec3 flown = p3d_Vertex.xyz + life * (motion.xyz * flight.x - vec3(0, 0, life * flight.y));
    vec3 middle = (place * vec4(source.xyz + about_up(flown, turning.z * age), 1)).xyz;
    vec2 half_size = .5 * timing.zw * form.xy * length(place[0].xyz);
    vec3 sight = normalize(middle - eye + 1e-5), up = vec3(0, 0, 1);
    vec3 across = normalize(cross(sight, up) + vec3(1e-6, 0, 0));
    float angle = turning.x + turning.y * form.z * life;
#if defined(STRETCH)
    vec3 way = mat3(place) * (motion.xyz * flight.z - vec3(0, 0, life * flight.w)) + vec3(0, 0, 1e-5);
    up = normalize(way);
    across = normalize(cross(sight, up) + vec3(1e-6, 0, 0));
    half_size.y *= 1. + log(1. + length(way) * 100. / 60.);
    angle = 0.;
#elif defined(FLAT)
    across = normalize(place[0].xyz);
    up = normalize(place[1].xyz);
#elif defined(UPRIGHT)
    across = about_up(across, corner.z);
#else
    up = cross(across, sight);
#endif
    vec2 offset = about_up(vec3(corner.xy * half_size, 0), angle).xy;
    gl_Position = p3d_ViewProjectionMatrix * vec4(middle + across * offset.x + up * offset.y, 1);
    uv = .5 + .5 * vec2(corner.x, -corner.y);
    page = turning.w + (clock.w > 0. ? floor(age / clock.w) : 0.);
    tint = aged(age / life, 0);
    air = haze(middle);
}
