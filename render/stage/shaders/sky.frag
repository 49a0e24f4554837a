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
    c += (sun_colour + afterglow) * 2. * smoothstep(.99945, .9996, near);

    vec2 deck = way.xy / (max(way.z, 0.) + .14) * vec2(.05, .11) + vec2(T * .0006 + .3, .42);
    float cloud = noise(deck);
    float lit = clamp(.45 + (cloud - noise(deck + sun_way.xy * .012)) * 7., 0., 1.);
    vec3 vapour = mix(mix(zenith, horizon, .6), horizon + afterglow * (.22 + .5 * max(near * near * near, 0.)), lit);
    c = mix(c, vapour, smoothstep(.5, .66, cloud) * smoothstep(.03, .2, way.z) * .85);
    pixel = vec4(stored(c), 1);
}
