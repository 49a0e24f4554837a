// The land's water. Its depth gives its tint, its foam and its soft shore.

#include "lit.glsl"
#include "mirror.glsl"

in vec4 spot;
out vec4 pixel;

void main() {
    vec4 long_ = texture(mottle, spot.xy / 32. + T * vec2(.005, .0075)) - .5;
    vec4 short_ = texture(mottle, spot.xy / 16. - T * vec2(.01, .005)) - .5;
    vec3 way = normalize(spot.xyz - eye);
    float rough = .1 + .09 * length(wind) + .2 * weather.y;
    vec2 swell = (long_.gb + short_.bg * .8 + short_.aa * (.2 + weather.y)) * rough;
    vec3 bounce = reflect(way, normalize(vec3(swell, 1)));
    bounce.z = abs(bounce.z);
#ifdef HIGH
    vec3 sky = mirrored(spot.xyz, swell * vec2(.1, .22) * clamp(spot.w, .15, 1.));
#else
    vec3 sky = mix(mix(zenith, horizon, .3) * .45, clear_sky(bounce), smoothstep(.03, .16, bounce.z));
#endif
    float sun = sunlit(), glitter = smoothstep(.997, .9995, dot(bounce, sun_way));
    float grazing = 1. + min(way.z, 0.), deep = 1. - exp(-max(spot.w, 0.) * 1.5);
    float fresnel = .1 + .8 * grazing * grazing * grazing * grazing;
    float lap = .05 + .035 * sin(T * 1.1 + long_.g * 14.);
    float foam = (1. - smoothstep(0., .035, abs(spot.w - lap) + short_.a * .05)) * .5;
    vec3 body = lit(mix(mix(vec3(.05, .19, .16), vec3(.006, .04, .075), deep), vec3(.7), foam), sun, 0.);
    vec3 c = mix(body, sky, fresnel * (1. - foam)) + sun_colour * glitter * sun * .9;
    c = mix(c, air.rgb, air.a * .5);
    pixel = vec4(stored(c), smoothstep(0., .04, spot.w) * min(deep * 1.1 + fresnel * .7 + foam, 1.));
}
