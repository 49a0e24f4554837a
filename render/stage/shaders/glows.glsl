// The lights that come and go. Those that stay are baked into `volume`.

uniform vec4 glows[16];  // For each: its place and reach, then its colour.
uniform int glow_count;

vec3 glow(vec3 point, vec3 normal) {
    vec3 sum = vec3(0);
    for (int i = 0; i < glow_count; i++) {
        vec3 way = glows[2 * i].xyz - point;
        float square = dot(way, way), reach = glows[2 * i].w;
        float fade = max(1. - square / (reach * reach), 0.);
        float facing = max(dot(normal, way) * inversesqrt(square + .01) * .7 + .3, 0.);
        sum += glows[2 * i + 1].rgb * (fade * fade * facing / (1. + square));
    }
    return sum;
}
