// A glyph or a bar, which follows a point on stage and keeps its size on the screen.

#include "marks.glsl"

uniform mat4 p3d_ProjectionMatrix;

out vec2 corner;
flat out vec4 detail;  // The glyph, or -1; the health, the poise, and the bar's length in heights.
flat out vec4 tint;

const float BAR_HEIGHT = .017;

void main() {
    vec4 place = mark(0), how = mark(1);  // A glyph's offset or a bar's shares, and then the size.
    vec4 at = p3d_ViewProjectionMatrix * vec4(place.xyz, 1);
    vec2 offset = how.xy + facing.xy * how.z * .5;
    if (place.w < 0.) offset = facing.xy * vec2(how.z, BAR_HEIGHT) * .5;
    offset.x *= abs(p3d_ProjectionMatrix[0][0]) / length(vec2(p3d_ProjectionMatrix[1].y, p3d_ProjectionMatrix[2].y));
    corner = facing.xy;
    detail = vec4(place.w, how.xy, how.z / BAR_HEIGHT);
    tint = mark(2);
    gl_Position = at.w > .3 ? vec4(at.xy / at.w + offset * 2., 0, 1) : vec4(2, 2, 2, 1);
}
