uniform float stars;

in vec3 ray;
out vec4 pixel;

void main() {
    vec3 way = normalize(ray);
    vec3 c = clear_sky(way);
    float near = dot(way, sun_way);

    vec3 cell = floor(way * 150.);
    float luck = fract(dot(cell, cell.yzx * vec3(.1731, .3171, .0937) + .113));
    c += stars * step(.988, luck) * max(.42 - length(fract(way * 150.) - .5), 0.) * 9.;
    float clear = max(1. - dot(weather, vec3(1)), 0.);
    c += clear * (sun_colour + afterglow) * (2. + 5. * stars) * smoothstep(.99962, .99974, near);

    vec2 deck = way.xy / (max(way.z, 0.) + .14) * vec2(.16, .42) + vec2(T * .001 + .55, .1);
    float cloud = noise(deck);
    float lit = clamp(.45 + (cloud - noise(deck + sun_way.xy * .025)) * 6., 0., 1.);
    vec3 vapour = mix(mix(zenith, horizon, .6), horizon + afterglow * (.22 + .5 * max(near * near * near, 0.)), lit);
    c = mix(c, vapour, smoothstep(.47, .58, cloud) * smoothstep(.06, .2, way.z) * .9);
    c = mix(c, horizon, min(dot(weather, vec3(1, .4, .7)), 1.) * (1. - .5 * max(way.z, 0.)));
    pixel = vec4(stored(c), 1);
}
