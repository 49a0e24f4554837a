// Where this instance of a pack's model or effect stands on stage.

uniform mat4 p3d_ModelMatrix;
uniform samplerBuffer placed;

mat4 placement() {
    int first = 3 * gl_InstanceID;
    mat4 rows = mat4(texelFetch(placed, first), texelFetch(placed, first + 1),
        texelFetch(placed, first + 2), vec4(0, 0, 0, 1));
    return p3d_ModelMatrix * transpose(rows);
}
