// The soft shadow under each figure, for motes.frag.

#include "figure.glsl"

uniform mat4 p3d_ViewProjectionMatrix;

in vec3 facing;

out vec2 corner;
flat out vec4 tint;
flat out float hollow;

void main() {
    vec4 foot = header(first_row + gl_InstanceID, 0);
    vec3 point = foot.xyz + vec3(facing.xy * foot.w, .04);
    corner = facing.xy;
    tint = vec4(0, 0, 0, .55);
    hollow = 0.;
    gl_Position = p3d_ViewProjectionMatrix * vec4(point, 1);
}
