// A weapon's trail: a ribbon through where its blade was at STEPS moments, a row for each.

#include "figure.glsl"

uniform mat4 p3d_ViewProjectionMatrix;

in vec4 p3d_Vertex;  // x is the strip's number.
in vec3 facing;

centroid out vec2 along;  // From the oldest moment to now, and from the hand to the tip.
flat out vec4 tint;

const int RIGHT_HAND = 20;

void main() {
    int moment = int(p3d_Vertex.x + facing.x * .5 + .75);
    int row = first_row + gl_InstanceID * STEPS + moment;
    vec4 blade = header(row, 0);
    along = vec2(float(moment) / float(STEPS - 1), facing.y * .5 + .5);
    tint = header(row, 1);
    vec3 rest = blade.xyz + vec3(0, 0, mix(.1, blade.w * 1.15 + .12, along.y));
    gl_Position = p3d_ViewProjectionMatrix * vec4(vec4(rest, 1) * bone(row, RIGHT_HAND), 1);
}
