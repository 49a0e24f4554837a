// Markers, which keep their colour in any light.

in vec3 normal;
in vec3 colour;
out vec4 pixel;

void main() {
    pixel = vec4(stored(colour * (1.05 + .45 * dot(normalize(normal), vec3(-.4, -.5, .75)))), 1);
}
