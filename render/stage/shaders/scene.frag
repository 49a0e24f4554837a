// PAINTED calls `painted`, which the including file defines: a tint, and a baked share of sun.

#include "lit.glsl"

uniform vec3 outside_weather;
uniform sampler2D p3d_Texture0;

in vec2 uv;
flat in float layer;
#ifdef FADES
in vec4 in_way;
#endif
out vec4 pixel;

// How much of a point of a window's pane is a drop or a flake.
float falling() {
    float rain = outside_weather.y, across = uv.x * mix(22., 46., rain);
    float lane = fract(sin(floor(across) * 12.9) * 43.7);
    float along = fract(uv.y * mix(7., 2., rain) + T * (rain > .5 ? 2. : .7) * (.6 + lane) + lane * 9.);
    return step(along, .2) * step(fract(across), .45) * (rain * .3 + outside_weather.z * .8);
}

void main() {
    // Every look-up comes before any discard, after which a GPU's derivatives are undefined.
    float sun = sunlit(), gloss = 0.;
    bool gone = drowned();
#if defined(PAINTED)
    vec4 coat = painted();
    vec3 surface = colour * coat.rgb;
    sun = min(sun, coat.a);
#elif defined(TEXTURED)
    vec4 texel = texture(p3d_Texture0, uv);
    vec3 surface = colour * texel.rgb * texel.rgb;
#ifndef SOLID
    gone = gone || texel.a < .4;
#endif
#elif defined(PLAIN)
    vec3 surface = colour;
#else
    vec3 surface = colour * 2. * texture(patterns, vec3(uv, layer), -.6).r;
#endif
#ifdef HIGH
    gloss = bent.w;
#endif
    vec3 c = lit(surface, sun, gloss);
#ifdef FADES
    float clear = (1. - smoothstep(.6, 1., length(in_way.xyz))) * clamp(in_way.w, 0., 1.);
    gone = gone || clear > .02 + .96 * fract(dot(gl_FragCoord.xy, vec2(.7548777, .5698403)));
#elif !defined(PLAIN)
    if (direct.y < 0.) c += falling() * (.25 + c);
#endif
    if (gone) discard;
    pixel = vec4(stored(c), 1);
}
