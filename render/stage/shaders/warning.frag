in vec2 spot;
flat in vec4 shape;
flat in vec2 sort;
out vec4 pixel;

void main() {
    float out_ = length(spot), inside = min(shape.x - out_, shape.y > 0. ? out_ - shape.y : 9.);
    if (sort.x < .5 && shape.z < 6.28) {
        float spare = shape.z * .5 - abs(atan(spot.y, spot.x + 1e-6));
        inside = min(inside, out_ * sin(clamp(spare, -1.5, 1.5)));
    } else if (sort.x > 1.5) {
        out_ = spot.x;
        inside = min(min(spot.x - shape.y, shape.x - spot.x), shape.z * .5 - abs(spot.y));
    }
    // It fills outwards, and the blow falls as the fill meets the edge.
    float behind = mix(shape.y, shape.x, shape.w) - out_, soft = min(fwidth(inside), .1) + .005;
    float edge = 1. - smoothstep(.05, .05 + soft, inside);
    float fill = smoothstep(0., soft, behind) * (.2 + .4 * exp(-max(behind, 0.) * 4.));
    float amount = max(edge * .85, .14 + fill) * smoothstep(-soft, 0., inside) * min(shape.w * 8., 1.);
    vec3 colour = sort.y > .5 ? vec3(1, .02 + .03 * edge * shape.w, .012) : vec3(.1, .55, 1);
    pixel = vec4(stored(colour * (.7 + .9 * edge * shape.w)), 1) * amount * (.22 + .78 * sort.y);
}
