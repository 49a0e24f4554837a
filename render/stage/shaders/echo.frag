in vec3 point;
in vec3 normal;
in vec3 colour;
out vec4 pixel;

void main() {
    float rim = 1. - min(abs(dot(normalize(normal), normalize(eye - point))), 1.);
    float ripple = .9 + .1 * sin(point.z * 22. - T * 3.);
    vec3 glow = vec3(.08, .62, 1) * (.55 + colour.g + 2.2 * rim * rim);
    pixel = vec4(stored(glow), (.36 + .4 * rim) * ripple);
}
