// The edges of a box, which are as thick whatever its size.

uniform mat4 p3d_ViewProjectionMatrix;

in vec4 p3d_Vertex;
in vec4 stand;  // The middle of its foot.
in vec4 manner;  // Its half sides, its height, and its colour's number.

out vec3 normal;
out vec3 colour;

void main() {
    vec3 corner = round(p3d_Vertex.xyz), half_ = vec3(manner.xy, manner.z / 2.);
    vec3 point = stand.xyz + vec3(0, 0, half_.z + .03) + corner * half_;
    point += (p3d_Vertex.xyz - corner) * .16 * distance(point, eye);
    gl_Position = p3d_ViewProjectionMatrix * vec4(mix(point, eye, .02), 1);
    normal = vec3(0, 0, 1);
    colour = manner.w < .5 ? vec3(.8, .04, .03) : manner.w < 1.5 ? vec3(.9, .55, .03) : vec3(.05, .7, .15);
}
