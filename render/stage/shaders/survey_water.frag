#include "survey_sky.glsl"

uniform sampler2DArray bed;  // At each vertex: the ground, and the surface over the next cell.
uniform sampler2DArray ripples;
uniform float ripple_count;

in vec2 cell;
in vec3 place;
flat in float level;
out vec4 pixel;

void main() {
    vec3 picture = texture(ripples, vec3(place.xy / 8., mod(floor(T / .07), max(ripple_count, 1.)))).rgb;
    vec4 swell = texture(mottle, place.xy / 32. + T * vec2(.01, .005))
        + texture(mottle, place.yx / 16. - T * vec2(.015, .005)) - 1.;
    if (abs(texelFetch(bed, ivec3(min(cell, 127.5), 0), 0).g - level) > 1e-4) discard;
    float depth = place.z - textureLod(bed, vec3((cell + .5) / 129., 0), 0.).r;

    vec3 way = normalize(place - eye);
    vec3 bounce = reflect(way, normalize(vec3((swell.gb + swell.ba * .6) * .2 * (1. + weather.y), 1)));
    bounce.z = abs(bounce.z);
    vec3 light = sun_colour * max(sun_way.z, 0.) + zenith * .5 + .1;
    vec3 body = ripple_count > 0. ? picture : mix(vec3(.07, .26, .26), vec3(.012, .07, .11), min(depth / 6., 1.));
    float grazing = 1. - abs(way.z);
    float mirror = .06 + .8 * grazing * grazing * grazing * grazing;
    vec3 c = mix(body * light, misted(open_sky(bounce), bounce), mirror);
    c += sun_colour * 3. * smoothstep(.994, .9995, dot(bounce, sun_way));
    float foam = smoothstep(.3, .05, depth + swell.a * .35) * smoothstep(0., .05, depth) * .5;
    c = mix(c, light * .6, foam);
    vec4 air = haze(place);
    c = mix(c, air.rgb, air.a);
    float gone = faded(place);
    if (gone > 0.) c = mix(c, heavens(way), gone);
    float opacity = clamp(depth, 0., 1.6) / 2.;
    pixel = vec4(stored(c), max(opacity + opacity * mirror * .25, foam));
}
