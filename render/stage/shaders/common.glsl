// Put before every shader. HIGH is defined above low quality: the scene buffer holds linear light.

uniform float T;
uniform vec3 eye;
uniform vec3 sun_way;
uniform vec3 sun_colour;
uniform vec3 horizon;
uniform vec3 zenith;
uniform vec3 afterglow;
uniform float lamps;
uniform vec3 weather;  // Fog, rain and snow. Indoors there is none.
uniform vec3 lying;  // Wetness, snow on the ground, and cloud.
uniform vec3 season;  // Spring, autumn, and bare boughs.
uniform vec2 wind;
uniform vec3 mist;
uniform vec3 mist_range;  // Near, far and density. A far of 0 leaves the air to the sky.
uniform sampler2DArray patterns;
uniform sampler2D mottle;  // Four noises, from broad to fine.

const vec3 SNOW = vec3(.52, .58, .68);
const float WATER = -.625;

vec3 graded(vec3 c) {
    c = clamp(c * (2.51 * c + .03) / (c * (2.43 * c + .59) + .14), 0., 1.);
    // Close to c^(1/2.2), and much cheaper on a software renderer.
    vec3 root = sqrt(c);
    return mix(root * (1.14 - .14 * root), vec3(1), vec3(.012, .016, .04));
}

// A linear colour as the scene buffer wants it.
vec3 stored(vec3 c) {
#ifdef HIGH
    return c;
#else
    return graded(c);
#endif
}

float noise(vec2 p) {
    return textureLod(patterns, vec3(p, 1), 0.).r;
}

vec3 clear_sky(vec3 way) {
    float near = max(dot(way, sun_way), 0.), up = max(way.z, 0.);
    near *= near; near *= near; near *= near;
    vec3 low = mix(horizon, afterglow, near);
    float high = up / (up + .16 + .2 * near);
    return mix(low, zenith, min(high * 1.25, 1.)) + afterglow * near * near * near * near * .22;
}

// The colour of the air between the eye and a point, and how much of it there is.
vec4 haze(vec3 point) {
    vec3 way = point - eye;
    float far = length(way) + 1e-4;
    float near = max(dot(way / far, sun_way), 0.);
    near *= near; near *= near; near *= near; near *= near;
    vec3 colour = mix(mix(zenith, horizon, .3) * .95, afterglow * .5, near * (.3 + .7 * near));
    float deep = max(far - 22., 0.) * (.001 + .0016 * exp(-.04 * max(way.z, 0.)) + .0015 * near);
    float thin = deep / (1. + .45 * deep);
    if (mist_range.y > 0.) {
        float share = clamp((far - mist_range.x) / (mist_range.y - mist_range.x), 0., .999);
        thin = mist_range.z > 0. ? mist_range.z * far : -log(1. - share);
        colour = mist;
    }
    float thick = max(far - 9., 0.) * dot(weather, vec3(.042, .004, .007));
    return vec4(mix(colour, horizon, thick / (thick + thin + 1e-6)), 1. - exp(-thin - thick));
}

// How far the wind pushes something of unit give. Gusts roll over the land, a whole number of
// them to the step of the stage's origin.
vec2 sway(vec2 place, float luck) {
    float gust = sin(T * 1.3 + dot(place, vec2(.19635, .14726)));
    return wind * (.5 + .35 * gust + .18 * sin(T * 2.9 + luck * 40.));
}
