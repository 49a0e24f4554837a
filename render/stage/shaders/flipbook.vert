#include "placed.glsl"

uniform mat4 p3d_ViewProjectionMatrix;
uniform vec4 state[2];  // The tint; then the place on its path, and the texture.

in vec4 p3d_Vertex;
in vec3 albedo;
in vec2 finish;  // The uv.

out vec2 uv;
flat out float page;
out vec4 tint;
out vec4 air;

void main() {
    vec4 point = placement() * vec4(p3d_Vertex.xyz + state[1].xyz, 1);
    gl_Position = p3d_ViewProjectionMatrix * point;
    uv = finish;
    page = state[1].w;
    tint = state[0] * vec4(sqrt(albedo), 1);
    air = haze(point.xyz);
}
