// DAPPLED lets some light through leaves.

#ifdef DAPPLED
in vec3 dapple;  // Its place in the noise, and how much gets through.
#endif

void main() {
#ifdef DAPPLED
    if (textureLod(mottle, dapple.xy, 0.).b < dapple.z) discard;
#endif
}
