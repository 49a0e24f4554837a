uniform mat4 p3d_ModelViewProjectionMatrix;
uniform mat4 p3d_ModelMatrix;

in vec4 p3d_Vertex;
in vec3 facing;
in vec3 albedo;

out vec3 point;
out vec3 normal;
out vec3 colour;

void main() {
#ifdef OUTLINE
    gl_Position = p3d_ModelViewProjectionMatrix * (p3d_Vertex + vec4(facing * .05, 0));
    colour = albedo * .02;
#else
    gl_Position = p3d_ModelViewProjectionMatrix * p3d_Vertex;
    colour = albedo;
#endif
    point = (p3d_ModelMatrix * p3d_Vertex).xyz;
    normal = mat3(p3d_ModelMatrix) * facing;
}
