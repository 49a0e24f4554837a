// The table of figures. A row is two texels of header, and then three for each of 21 matrices.

uniform samplerBuffer figures;
uniform int first_row;

vec4 header(int row, int index) {
    return texelFetch(figures, row * 65 + index);
}

// A row vector times this is on stage.
mat3x4 bone(int row, int index) {
    int at = row * 65 + 2 + index * 3;
    return mat3x4(texelFetch(figures, at), texelFetch(figures, at + 1), texelFetch(figures, at + 2));
}
