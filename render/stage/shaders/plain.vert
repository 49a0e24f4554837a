uniform mat4 p3d_ModelViewProjectionMatrix;
uniform mat4 p3d_ModelMatrix;

in vec4 p3d_Vertex;
in vec3 facing;
in vec3 albedo;

out vec3 point;
out vec3 normal;
out vec3 colour;

void main() {
    gl_Position = p3d_ModelViewProjectionMatrix * p3d_Vertex;
    point = (p3d_ModelMatrix * p3d_Vertex).xyz;
    normal = mat3(p3d_ModelMatrix) * facing;
    colour = albedo;
}
