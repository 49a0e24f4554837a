// Put before every shader. HIGH is defined at high quality, whose scene buffer holds linear light.

uniform float T;
uniform vec3 eye;
uniform vec3 sun_way;
uniform vec3 sun_colour;
uniform vec3 horizon;
uniform vec3 zenith;
uniform vec3 afterglow;
uniform float lamps;
uniform vec3 weather;  // Fog, rain and snow. Indoors there is none.
uniform sampler2DArray patterns;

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
    float far = length(way);
    float near = pow(max(dot(way / far, sun_way), 0.), 26.);
    vec3 colour = mix(mix(zenith, horizon, .33) * 1.05, afterglow * .55, near);
    float thin = max(far - 24., 0.) * (.0015 + .0022 * exp(-.06 * max(point.z, 0.)));
    float thick = max(far - 7., 0.) * dot(weather, vec3(.042, .007, .011));
    return vec4(mix(colour, horizon, thick / (thick + thin + 1e-6)), 1. - exp(-thin - thick));
}
