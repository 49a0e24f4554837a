#include "surface.glsl"

uniform mat4 p3d_ModelMatrix;

in vec4 p3d_Vertex;
in vec3 facing;

out vec3 in_chunk;  // Tiles east and south of its corner, and metres down.
out vec3 slope;
out vec3 place;

void main() {
    place = (p3d_ModelMatrix * p3d_Vertex).xyz;
    in_chunk = p3d_Vertex.xyz * vec3(1, -1, -1);
    slope = facing;
    surface(place, facing, vec3(1), vec2(0), vec2(0));
}
