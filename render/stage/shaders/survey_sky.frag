#include "survey_sky.glsl"

in vec3 ray;
out vec4 pixel;

void main() {
    pixel = vec4(stored(heavens(normalize(ray))), 1);
}
