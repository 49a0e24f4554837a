uniform float stars;

in vec3 ray;
out vec4 pixel;

vec3 starlight(vec3 way) {
    vec3 cell = floor(way * 130.), luck = fract(cell * vec3(.1031, .1030, .0973));
    luck += dot(luck, luck.yxz + 33.33);
    luck = fract((luck.xxy + luck.yxx) * luck.zyx);
    float spot = max(.33 - length(fract(way * 130.) - .5), 0.) * step(.955, luck.x);
    vec3 c = mix(vec3(.7, .8, 1), vec3(1, .85, .7), luck.z) * spot * (1. + 11. * luck.y * luck.y);
    return c * (.8 + .2 * sin(T * 3. + luck.z * 60.));
}

float vapour(vec2 deck) {
    return dot(textureLod(mottle, deck, 0.), vec4(.5, .33, .13, .04));
}

void main() {
    vec3 way = normalize(ray), c = clear_sky(way);
    float near = dot(way, sun_way), up = max(way.z, 0.);
    vec2 deck = way.xy / (up + .17) * vec2(.12, .2) + vec2(T / 1200. + .55, .1);
    float cloud = vapour(deck);

    float disc = smoothstep(.99952, .99962, near), clear = clamp(3. - lying.z * 3., 0., 1.);
    float band = max(1. - abs(dot(way, vec3(.7, .35, -.62))) * 4., 0.);
    c += stars * (1. - disc) * (starlight(way) + vec3(.016, .017, .034) * band * band * cloud * 2.);
    float seas = 1.;
#ifdef HIGH
    seas -= stars * .6 * smoothstep(.45, .6, textureLod(mottle, (way - sun_way).xz * 5., 0.).g);
#endif
    c += clear * (sun_colour + afterglow) * (3. * disc * seas + .12 * pow(max(near, 0.), 400.));

    // A cloud is bright where it thins towards the sun.
    float edge = .56 - .27 * lying.z, deep = smoothstep(edge, edge + .2, cloud);
    float lit = clamp(.62 + (cloud - vapour(deck + sun_way.xy * .016)) * 7. - deep * .45, 0., 1.);
    near = max(near, 0.);
    near *= near * near;
    vec3 bright = horizon * .9 + afterglow * (.26 + .5 * near * near) + sun_colour * .07;
    vec3 body = mix(mix(zenith, horizon, .5) * .9, bright, lit * (1. - .6 * lying.z * lying.z));
    c = mix(c, body, smoothstep(edge - .02, edge + .06, cloud) * smoothstep(.03, .16, up) * .93);
    c = mix(c, horizon, min(dot(weather, vec3(1, .6, .8)), 1.) * (1. - up) * (1. - up));
    pixel = vec4(stored(c), 1);
}
