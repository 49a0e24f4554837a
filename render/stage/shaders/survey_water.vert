uniform mat4 p3d_ViewProjectionMatrix;
uniform mat4 p3d_ModelMatrix;

in vec4 p3d_Vertex;

out vec2 cell;
out vec3 place;
flat out float level;

void main() {
    cell = p3d_Vertex.xy * vec2(.5, -.5);
    level = p3d_Vertex.z;
    place = (p3d_ModelMatrix * p3d_Vertex).xyz;
    place.z -= .075 - .075 * cos(T * 1.5708);
    gl_Position = p3d_ViewProjectionMatrix * vec4(place, 1);
}
