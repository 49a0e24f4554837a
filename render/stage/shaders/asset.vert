#include "surface.glsl"
#include "placed.glsl"

in vec4 p3d_Vertex;
in vec3 facing;
in vec3 albedo;
in vec2 finish;  // Unless it is PATTERNED, this is the uv.
#if defined(CASTING) && defined(CUT)
out vec2 cut_at;
#endif

void main() {
    mat4 place = placement();
    vec3 point = (place * p3d_Vertex).xyz, n = normalize(mat3(place) * facing);
#ifdef PATTERNED
    surface(point, n, albedo, finish, wrapped(p3d_Vertex.xyz, facing));
#else
    // A picture's brightest white is brighter than any paint of the stage's own.
    surface(point, n, albedo * .85, vec2(0), finish);
#endif
#if defined(CASTING) && defined(CUT)
    cut_at = finish;
#endif
}
