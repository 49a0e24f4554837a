uniform sampler2D source;
#ifdef HIGH
uniform sampler2D bloom;
#endif

in vec2 uv;
out vec4 pixel;

void main() {
    vec3 c = texture(source, uv).rgb;
    float edge = dot(uv - .5, uv - .5);
#ifdef HIGH
    c = graded((c + texture(bloom, uv).rgb * .6) * (1. - .8 * edge));
    c += (fract(dot(gl_FragCoord.xy, vec2(.7548777, .5698403))) - .5) / 255.;
#else
    c *= 1. - .45 * edge;
#endif
    pixel = vec4(c, 1);
}
