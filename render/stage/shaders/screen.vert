// A quad over the whole picture, behind everything else.

uniform mat4 p3d_ProjectionMatrixInverse;
uniform mat4 p3d_ViewMatrixInverse;

in vec4 p3d_Vertex;
in vec3 facing;

out vec2 uv;
out vec3 ray;

void main() {
    gl_Position = vec4(p3d_Vertex.xy + facing.xy, .999999, 1);
    uv = facing.xy * .5 + .5;
    ray = mat3(p3d_ViewMatrixInverse) * (p3d_ProjectionMatrixInverse * vec4(facing.xy, 0, 1)).xyz;
}
