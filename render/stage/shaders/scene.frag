uniform sampler3D volume;
uniform sampler2DShadow shadows;
uniform vec3 outside_weather;
uniform sampler2D p3d_Texture0;

in vec3 colour;
in vec3 ambient;
in vec2 direct;
in vec2 uv;
flat in float layer;
in vec3 in_volume;
in vec3 in_shadow;
in vec4 air;
out vec4 pixel;

float sunlit() {
    vec3 beyond = abs(in_shadow - .5);
    float outside = step(.495, max(beyond.x, max(beyond.y, beyond.z)));
#ifdef HIGH
    float sum = 0.;
    vec2 texel = 1.4 / vec2(textureSize(shadows, 0));
    for (int i = 0; i < 6; i++)
        sum += texture(shadows, in_shadow + vec3(texel * vec2(cos(i * 1.047), sin(i * 1.047)), 0));
    return max(sum / 6., outside);
#else
    return max(texture(shadows, in_shadow), outside);
#endif
}

// How much of a point of a window's pane is a drop or a flake.
float falling() {
    float rain = outside_weather.y, across = uv.x * mix(22., 46., rain);
    float lane = fract(sin(floor(across) * 12.9) * 43.7);
    float along = fract(uv.y * mix(7., 2., rain) + T * (rain > .5 ? 2. : .7) * (.6 + lane) + lane * 9.);
    return step(along, .2) * step(fract(across), .45) * (rain * .3 + outside_weather.z * .8);
}

void main() {
    vec3 surface = colour * 2. * texture(patterns, vec3(uv, layer), -.6).r;
#ifdef TEXTURED
    vec4 texel = texture(p3d_Texture0, uv);
    if (texel.a < .4) discard;
    surface = colour * texel.rgb * texel.rgb;
#endif
    vec4 baked = texture(volume, in_volume);
    vec3 light = (ambient + baked.rgb * baked.rgb * 4. * lamps) * baked.a
        + sun_colour * direct.x * sunlit() * (.4 + .6 * baked.a);
    vec3 c = mix(max(surface * (light + direct.y), 0.), air.rgb, clamp(air.a, 0., 1.));
    if (direct.y < 0.) c += falling() * (.25 + c);
    pixel = vec4(stored(c), 1);
}
