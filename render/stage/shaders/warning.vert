// The ground that a wind-up will strike.

#include "marks.glsl"

out vec2 spot;  // Metres ahead of the striker, and to their left.
flat out vec4 shape;  // The reach, the inner radius, the width and the progress.
flat out vec2 sort;  // Arc, ring or box; and whether it is hostile.

void main() {
    vec4 place = mark(0), rest = mark(2);
    shape = mark(1);
    sort = rest.zw;
    spot = facing.xy * (shape.x + .1);
    if (sort.x > 1.5) spot = vec2(shape.x * .5, 0) + facing.xy * (shape.xz * .5 + .1);
    vec2 out_ = mat2(cos(place.w), sin(place.w), -sin(place.w), cos(place.w)) * spot;
    vec3 point = place.xyz + vec3(out_, .05 + dot(out_, rest.xy));
    // Nearer along the line of sight, so that bumps and grass do not hide it.
    point += (eye - point) * min(.22 / max(abs(eye.z - point.z), .01), .08);
    gl_Position = p3d_ViewProjectionMatrix * vec4(point, 1);
}
