// The table of a fight's marks. A row is three texels.

uniform samplerBuffer marks;
uniform int first_row;
uniform mat4 p3d_ViewProjectionMatrix;

in vec4 p3d_Vertex;  // x is the quad's number.
in vec3 facing;  // The corner.

vec4 mark(int index) {
    return texelFetch(marks, (first_row + gl_InstanceID) * 3 + index);
}
