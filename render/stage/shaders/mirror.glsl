// What level water reflects. There is no mirror at low quality.

#ifdef HIGH
uniform mat4 p3d_ViewProjectionMatrix;
uniform sampler2D reflection;

vec3 mirrored(vec3 point, vec2 ripple) {
    vec4 seen = p3d_ViewProjectionMatrix * vec4(point, 1);
    vec3 c = textureLod(reflection, seen.xy / seen.w * vec2(.5, -.5) + .5 + ripple, 0.).rgb;
    return any(isnan(c)) ? horizon : clamp(c, 0., 3.);
}
#endif
