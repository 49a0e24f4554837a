#include "surface.glsl"

uniform mat4 p3d_ModelMatrix;

in vec4 p3d_Vertex;
in vec3 facing;
in vec3 albedo;
in vec2 finish;

void main() {
    vec3 n = normalize(mat3(p3d_ModelMatrix) * facing);
    surface((p3d_ModelMatrix * p3d_Vertex).xyz, n, albedo, finish, wrapped(p3d_Vertex.xyz, facing));
}
