// From the scene buffer to the window. SMOOTH blurs along edges, for want of multisampling.

uniform sampler2D source;
#ifdef HIGH
uniform sampler2D bloom;
#endif

in vec2 uv;
out vec4 pixel;

vec3 shown(vec2 at) {
    vec3 c = textureLod(source, at, 0.).rgb;
#ifdef HIGH
    c = any(isnan(c)) ? vec3(0) : clamp(c, 0., 60.);
#endif
    return c;
}

void main() {
#ifdef SMOOTH
    vec2 texel = 1. / vec2(textureSize(source, 0));
    float a = shown(uv - texel * .5).g, b = shown(uv + texel * vec2(.5, -.5)).g;
    float d = shown(uv + texel * vec2(-.5, .5)).g, e = shown(uv + texel * .5).g;
    vec2 along = vec2(d + e - a - b, a + d - b - e);
    along /= min(abs(along.x), abs(along.y)) + (a + b + d + e) * .04 + .004;
    along = clamp(along, -3., 3.) * texel * .22;
    vec3 c = (shown(uv + along) + shown(uv - along)) * .5;
#else
    vec3 c = shown(uv);
#endif
    float edge = dot(uv - .5, uv - .5);
#ifdef HIGH
    c = graded((c + texture(bloom, uv).rgb * .6) * (1. - .8 * edge));
    c += (fract(dot(gl_FragCoord.xy, vec2(.7548777, .5698403))) - .5) / 255.;
#else
    c *= 1. - .45 * edge;
#endif
    pixel = vec4(c, 1);
}
