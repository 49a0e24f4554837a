in vec3 point;
out vec4 pixel;

void main() {
    vec2 swell = vec2(noise(point.xy * vec2(.035, .11) + T * vec2(.004, .011)),
                      noise(point.xy * vec2(.06, .19) - T * vec2(.008, .014))) - .5;
    vec3 way = normalize(point - eye);
    vec3 bounce = reflect(way, normalize(vec3(swell * vec2(.3, .42) * (1. + weather.y), 1)));
    bounce.z = abs(bounce.z);
    float hills = smoothstep(.02, .1, bounce.z);
    float glitter = smoothstep(.9955, .9992, dot(bounce, sun_way));
    vec3 mirrored = clear_sky(bounce) * (.4 + .6 * hills) + sun_colour * glitter * .75 * (1. - dot(weather, vec3(1)));
    float grazing = 1. + min(way.z, 0.);
    vec3 c = mix(zenith * vec3(.2, .5, .45), mirrored, .22 + .72 * grazing * grazing * grazing);
    vec4 air = haze(point);
    pixel = vec4(stored(mix(c, air.rgb, air.a * (.6 + .4 * dot(weather, vec3(1))))), 1);
}
