#ifdef CUT
uniform sampler2D p3d_Texture0;
in vec2 cut_at;
#endif

void main() {
#ifdef CUT
    if (texture(p3d_Texture0, cut_at).a < .4) discard;
#endif
}
