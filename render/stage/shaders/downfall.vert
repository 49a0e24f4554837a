// Rain and snow. Each quad is a drop or a flake, or nothing while the weather is lighter.

uniform mat4 p3d_ViewProjectionMatrix;
uniform mat4 p3d_ViewMatrixInverse;

in vec4 p3d_Vertex;  // Its place in the box, from 0 to 1.
in vec3 facing;
in vec2 finish;  // Its lot, from 0 to 1.

out vec2 corner;
flat out vec4 tint;
flat out float hollow;

const vec3 BOX = vec3(32, 32, 16);

void main() {
    float lot = finish.x;
    bool rain = lot < weather.y, snow = 1. - lot < weather.z;
    vec3 fall = rain ? vec3(-2, 0, -12) : vec3(-.5, 0, -1.25);
    vec3 point = p3d_Vertex.xyz * BOX + fall * T;
    if (!rain) point.xy += .35 * sin(T * vec2(.9, .7) + lot * vec2(371, 613));
    vec3 low = eye - p3d_ViewMatrixInverse[2].xyz * 14. - BOX / 2.;
    point = low + mod(point - low, BOX);
    vec3 right = p3d_ViewMatrixInverse[0].xyz * (rain ? .012 : .05);
    vec3 up = rain ? vec3(-wind * .14, .36) : p3d_ViewMatrixInverse[1].xyz * .05;
    float shown = float(rain || snow) * smoothstep(1.5, 4., distance(point, eye));
    tint = vec4(stored(horizon * 1.6 + (rain ? .12 : .45)), 1) * (rain ? .5 : 1.) * shown;
    hollow = 0.;
    corner = facing.xy;
    gl_Position = p3d_ViewProjectionMatrix * vec4(point + (right * corner.x + up * corner.y) * sign(shown), 1);
}
