// Light is added. A sprite never hides more brightness than it adds, so no edge is dark.

#include "missile_shapes.glsl"

in vec2 spot;
flat in vec4 tint;   // Light, and how much it hides.
flat in vec3 style;  // The shape, a seed, and a share that the shape makes its own use of.
out vec4 pixel;

float line(float gap, float width) {
    return max(1. - abs(gap) / width, 0.);
}

// From -1 to 1, changing over about one unit.
float billow(vec2 p) {
    p += sin(p.yx * 1.7 + 1.3) * .6;
    vec2 q = p * 2.3 + sin(p.yx * 3.1) * .5;
    return sin(p.x * 1.9) * sin(p.y * 1.6) * .65 + sin(q.x * 1.8) * sin(q.y * 2.1) * .35;
}

float dial(vec2 corner, float r) {
    float turns = fract(atan(corner.x, corner.y) / 6.2831853), hand = style.z;
    float hours = line((fract(turns * 12. + .5) - .5) * r, .035) * step(.76, r) * step(r, .93);
    float minutes = line((fract(turns * 60. + .5) - .5) * r, .09) * step(.87, r) * step(r, .93);
    float swept = fract(hand - turns);
    return line(r - .96, .022) + line(r - .72, .012) * .6 + hours + minutes * .6 + line(r - .06, .02)
        + (line(min(swept, 1. - swept) * r, .004) + exp(-swept * 9.) * .16 + .025) * step(r, .96);
}

void main() {
    // With multisampling, a pixel's centre may lie outside its sprite.
    vec2 corner = clamp(spot, -1., 1.);
    vec3 colour = tint.rgb;
    int shape = int(style.x + .5);
    float r = length(corner), soft = max(1. - r, 0.), light;
    if (shape == SOFT) {
        light = soft * soft;
    } else if (shape == STREAK) {
        float along = corner.x * .5 + .5, across = max(1. - abs(corner.y) / (.25 + .75 * along), 0.);
        light = across * across * along * smoothstep(1., .85, along);
    } else if (shape == STAR) {
        vec2 a = abs(corner);
        light = soft * soft * (line(min(a.x, a.y), .1) + soft * soft * soft * 1.5);
    } else if (shape == HOOP) {
        light = line(r - .85, .07) + line(r - .85, .15) * .2;
    } else if (shape == DIAL) {
        light = dial(corner, r);
    } else if (shape == TONGUE) {
        float up = corner.y * .5 + .5;
        float lick = billow(vec2(corner.x * 1.3 + style.y * 40., up * 3.2 - T * 7.));
        float width = sqrt(up + .02) * (1. - up) * 2.1;
        light = smoothstep(0., .8, width - abs(corner.x + lick * up * .7) + lick * .3 * up) * min(up * 9., 1.)
            * (1. - up) * min((1. - abs(corner.x)) * 4., 1.);
        colour *= mix(vec3(1, .45, .3), vec3(1, 1.9, 2), light * light);
    } else if (shape == PUFF) {
        light = smoothstep(0., 1.1, soft * (1. + .75 * billow(corner * 2.2 + style.y * 40. + T * .7)));
    } else if (shape == ZIGZAG) {
        float kink = abs(fract(corner.x * 2.3 + style.y) - .5) + abs(fract(corner.x * 3.7 + style.y * 7.) - .5) - .5;
        light = pow(line(corner.y - kink * 1.2, .35), 3.) * (1. - corner.x * corner.x);
    } else if (shape == SHOCK) {
        float inside = r / style.z, rough = 1. + .6 * billow(corner * 9. + style.y * 40.);
        light = inside < 1. ? (pow(inside, 9.) * smoothstep(1., .96, inside) + .06) * rough : 0.;
    } else {
        float up = corner.y * .5 + .5;
        light = (1. - abs(corner.x)) * pow(1. - up, 2.5) * min(up * 14., 1.);
    }
    if (light < .004) discard;
    vec3 added = colour * light;
    float hides = min(tint.a * light, 1.);
#ifndef HIGH
    // This buffer holds graded colours, whose plain sum would soon be white.
    added = 1. - exp(-2.2 * added);
    hides = max(hides, .6 * max(added.r, max(added.g, added.b)));
#endif
    pixel = vec4(added, min(hides, dot(added, vec3(.3, .59, .11))));
}
