// Each sprite of a missile, by its number. The first few are all that one in a crowd has.

#include "missile_row.glsl"
#include "missile_shapes.glsl"

uniform mat4 p3d_ViewProjectionMatrix;
uniform mat4 p3d_ViewMatrixInverse;

in vec3 facing;
in vec2 finish;

out vec2 spot;
flat out vec4 tint;
flat out vec3 style;

vec3 point = vec3(0), hot = vec3(0);
vec2 corner = vec2(0);
float n = 0.;

void paint(int shape, vec3 light, float hides) {
    tint = vec4(light, hides);
    style = vec3(shape, dice(n + .3), 0);
}

void ball(vec3 at, float size, int shape, vec3 light, float hides) {
    point = at + (p3d_ViewMatrixInverse[0].xyz * corner.x + p3d_ViewMatrixInverse[1].xyz * corner.y) * size;
    point += normalize(eye - point) * min(size, 1.) * .7;
    paint(shape, light, hides);
}

void streak(vec3 tail, vec3 head, float width, int shape, vec3 light) {
    vec3 across = cross(head - tail, eye - head);
    point = mix(tail, head, corner.x * .5 + .5) + across / (length(across) + 1e-5) * corner.y * width;
    paint(shape, light, .6);
}

// It is drawn a little nearer than it lies, to stay clear of the grass.
void pool(vec2 at, float size, int shape, vec3 light) {
    point = grounded(at + corner * size) + UP * .08;
    point += normalize(eye - point) * .35;
    paint(shape, light, .3);
}

void disc(float size, int shape, vec3 light, float share) {
    float across = sqrt(float(DISC)), row = floor((n + .5) / across);
    corner = (vec2(n - row * across, row) + corner * .5 + .5) / across * 2. - 1.;
    pool(here, size, shape, light);
    style.yz = vec2(seed, share);
}

void flame(vec3 base, float width, float height, vec3 light) {
    point = base + p3d_ViewMatrixInverse[0].xyz * corner.x * width
        + normalize(UP + p3d_ViewMatrixInverse[1].xyz) * (corner.y * .5 + .5) * height;
    paint(TONGUE, light, .8);
}

vec3 scattered(float salt) {
    return vec3(dice(n + salt), dice(n + salt + .17), dice(n + salt + .61)) * 2. - 1.;
}

// A spark thrown up and out, at a share of its flight.
void thrown(vec3 from, float reach, float share, float width, vec3 light) {
    vec3 push = (around(dice(n)) * (.4 + .6 * dice(n + .5)) + UP * (.2 + dice(n + .7))) * reach;
    vec2 t = max(vec2(share - .14, share), 0.), out_ = 1. - (1. - t) * (1. - t), drop = t * t * reach * .6;
    streak(from + push * out_.x - UP * drop.x, from + push * out_.y - UP * drop.y, width, STREAK, light * (1. - share));
}

void main() {
    read_row();
    corner = facing.xy;
    n = finish.x;
    hot = mix(hue, vec3(1), .3);
    vec3 at = foot + UP * FLYING;
    float loop = fract(age * .07 + dice(n));
#if defined(ARROW)
    if (n < 1.) streak(trail(.7), at, .05, STREAK, hot * .7 * alive);
    else ball(at + way * .42, .16, STAR, hot * 1.5 * alive, 0.);
#elif defined(BOLT)
    float back = (n - 3. + fract(age * .8)) / 9.;
    if (n < 1.) ball(at, .55, SOFT, hot * 5. * alive, 1.);
    else if (n < 2.) streak(trail(.9), at + way * .3, .34, STREAK, hue * 4. * alive);
    else if (n < 3.) pool(here, 1.5, SOFT, hue * .35 * alive);
    else ball(trail(back) + scattered(-floor(age * .8)) * .3 * back + UP * back * .3, .42 - .25 * back, PUFF, hue * 2.4 * (1. - back) * alive, .6);
#elif defined(SHARD)
    if (n < 1.) streak(trail(.85), at + way * .5, .2, STREAK, hue * 2.6 * alive);
    else if (n < 2.) ball(at + way * .25, .34, STAR, hot * 1.8 * alive, .3);
    else if (n < 3.) pool(here, 1.1, SOFT, hue * .3 * alive);
    else ball(trail(loop) + scattered(0.) * .25 - UP * loop * .3, .13, STAR, hot * 5. * (1. - loop) * alive, 0.);
#elif defined(ORB)
    float grown = smoothstep(-1., 5., age), tense = smoothstep(.75, 1., gone);
    if (n < 1.) ball(at, (1.25 + tense * .6) * grown, SOFT, hue * (1.3 + tense * 4.), .4);
    else if (n < 2.) pool(here, 3., SOFT, hue * .45 * grown);
    else if (n < 3.) { pool(here, 1.5 * grown, DIAL, hue * 1.8); style.z = gone; }
    else if (n < 6.) {
        vec3 x = around(n / 3. + age * .02), y = normalize(cross(UP, x) * sin(age * .2 + n * 2.) + UP * cos(age * .2 + n * 2.));
        point = at + (x * corner.x + y * corner.y) * (.35 + n * .15) * grown;
        paint(HOOP, hot * 1.8, .3);
    } else ball(trail(loop) + around(dice(n + .4) + age * .04) * (.5 + loop * .7) + UP * (dice(n + .2) - .5), .17, STAR, hot * 6. * (1. - loop), 0.);
#elif defined(HAMMER)
    if (n < 1.) ball(at, 1.3, SOFT, hue * .35 * alive, .1);
    else if (n < 2.) pool(here, 2., SOFT, hue * .4 * alive);
    else if (n < 3.) {
        point = at + vec3(corner, 0) * 1.15 * alive;
        paint(DIAL, hue * 1.5 * alive, .3);
        style.z = fract(age / beat * 1.6);
    } else if (n < 15.) {
        float back = (n - 3. + corner.x * .5 + .5) / 12.;
        point = trail(back) + UP * corner.y * .4 * (1. - back * .7) + normalize(cross(UP, trail(back + .05) - trail(back)) + 1e-4) * corner.y * .35 * (1. - back);
        corner.x = 0.;
        paint(SOFT, hue * 1.6 * pow(1. - (n - 2.5) / 12., 1.5) * alive, .6);
    } else ball(trail(loop * 1.2) + scattered(0.) * .6 * loop, .16, STAR, hot * 6. * (1. - loop) * alive, 0.);
#elif defined(SERPENT)
    float up = risen();
    if (n < 1.) pool(here, 1.6, SOFT, hue * .7 * up);
    else if (n < 2.) { pool(here, .7, DIAL, hue * 3. * up); style.z = gone; }
    else if (n < 3.) ball(foot + (way * (.5 + .2 * lunge()) + UP * 1.47) * (1.15 + .25 * seed) + UP * 2.4 * (up - 1.), .12 + .25 * max(lunge(), 0.), SOFT, hue * 5. * up, .5);
    else if (n < 10.) flame(foot + around(n / 7.) * .32, .24, (.55 + .35 * dice(n)) * up, hue * 1.6);
    else ball(foot + scattered(0.) * vec3(.5, .5, 0) + UP * loop * 2., .07, SOFT, hot * 9. * (1. - loop) * up, 0.);
#elif defined(METEOR)
    float size = smoothstep(0., .15, gone) * clamp(radius * .27, .4, 1.6), part = n - float(DISC);
    vec3 rock = meteor_at(gone);
    if (part < 0.) disc(max(radius, 1.) * smoothstep(0., 5., age), DIAL, hue * (1.6 + 3. * gone * gone), gone);
    else if (part < 1.) ball(rock, 2.4 * size, SOFT, hue * 1.2, .1);
    else if (part < 2.) streak(rock + FALL * 13. * size, rock - FALL * size, 1.5 * size, STREAK, hue * 2.2);
    else if (part < 28.) {
        float back = fract(age * .09 + part / 26.);
        ball(rock + (FALL * (1.2 + back * 9.) + scattered(0.) * (.4 + back)) * size, (1.3 - .6 * back) * size, PUFF, mix(hue * 2. + .06, hue * hue, sqrt(back)) * 1.1 * (1. - back), .7);
    } else ball(rock + (FALL * loop * 11. + scattered(0.) * (1. + loop * 2.)) * size, .22, STAR, hot * 8. * (1. - loop), 0.);
#elif defined(FLAME)
    float strong = smoothstep(0., 5., age) * smoothstep(0., 14., life - age);
    vec3 base = grounded(here + scattered(0.).xy * max(radius, .5) * .65);
    if (n < 1.) pool(here, 1.7, SOFT, hue * (.3 + .08 * sin(T * 9. + seed * 90.)) * strong);
    else if (n < 8.) flame(base, .3 + .2 * dice(n + .9), (.6 + 1.3 * dice(n + .8) * dice(n + .6) + .3) * (1. + .2 * sin(T * 8. + dice(n) * 60.)) * strong, hue * 1.5);
    else ball(base + UP * loop * 2.6 + around(loop + seed) * .2, .06, SOFT, hot * 10. * (1. - loop) * strong, 0.);
#elif defined(STORM)
    float strong = smoothstep(0., 8., age) * smoothstep(0., 10., life - age), part = n - float(DISC);
    float wide = max(radius, 2.), out_ = sqrt(dice(n + .4)) * wide;
    if (part < 0.) disc(wide, DIAL, hue * 1.1 * strong, gone);
    else if (part < 18.) ball(foot + FALL * 7. + around(dice(n) + age * .004) * out_ * .9, 2.2, PUFF, mix(hue, vec3(.5), .3) * (.1 + .3 * dice(n + .2)) * strong, .9);
    else if (part < 30.) ball(grounded(here + around(dice(n) + age * .006).xy * out_) + UP * .3, 1.5, PUFF, hot * .16 * strong, .15);
    else {
        float down = fract(age * .06 + dice(n + .8));
        vec3 flake = grounded(here + around(dice(n) + down * .08).xy * out_) + FALL * 6.5 * (1. - down);
        streak(flake + FALL * .7, flake, .045, STREAK, hot * 3. * strong);
    }
#elif defined(HAIL)
    float landed = clamp((age - beat) / max(life - beat, 1.), 0., 1.), down = step(beat, age);
    if (n < 1.) streak(hail_at() + FALL * 3.2, hail_at(), .35, STREAK, hue * 2. * (1. - down));
    else if (n < 2.) pool(here, .5 + 1.3 * sqrt(landed), HOOP, hot * 2.5 * (1. - landed) * down);
    else if (n < 3.) pool(here, 1.4, SOFT, hue * mix(.5 * age / beat, 1.5 * (1. - landed), down));
    else if (n < 4.) ball(foot + UP * .3, 1.2, STAR, hot * 4. * pow(1. - landed, 2.) * down, 0.);
    else thrown(foot, 1.5, landed, .06, hot * 5. * down);
#elif defined(MIST)
    float wide = .45 + .6 * gone;
    if (n < 1.) ball(foot + UP * (.35 + .6 * seed) + way * (dice(n) - .5), wide, PUFF, hue * (.2 + .35 * gone) * alive, .25);
    else if (n < 2.) pool(here, wide * 1.5, SOFT, hue * .05 * alive);
    else if (n < 3.) streak(trail(.9) - UP * .7, foot + UP * .4 + way * .4, .13, STREAK, hue * .9 * alive * dice(n));
    else if (n < 5.) ball(trail(n * .5 - 1.1) + scattered(0.) * .25 - UP * .45, wide * 1.15, PUFF, hue * hue * .07 * alive, .08);
    else ball(trail(loop) + scattered(0.) * .4 + UP * loop * .6, .1, HOOP, hot * 3. * (1. - loop) * alive, 0.);
#elif defined(WAVE)
    float wide = .25 + distance(here, near) / clamp(age, .01, 2.5) * age * .17;
    if (n < 1.) {
        point = grounded(here + side.xy * corner.x * wide - way.xy * (corner.y + 1.) * .25) + UP * (corner.y + 1.) * .8;
        paint(SHEET, hue * 1.1 * alive, .25);
    } else if (n < 2.) pool(here, .7 + wide * .5, SOFT, hue * .1 * alive);
    else if (n < 3.) streak(trail(.7) - UP * .7, foot + UP * .3, .12, STREAK, hot * 1.5 * alive);
    else ball(foot + UP * (.3 + loop), .2, STAR, hot * 4. * (1. - loop) * alive, 0.);
#elif defined(GLOB)
    if (n < 1.) ball(at, .36 + .04 * sin(age * 1.3), SOFT, hue * 6. * alive, 1.5);
    else if (n < 2.) streak(trail(.7), at, .2, STREAK, hue * 1.6 * alive);
    else if (n < 3.) pool(here, 1.1, SOFT, hue * .3 * alive);
    else ball(trail(loop) + scattered(0.) * .15 - UP * loop * loop, .13, SOFT, hue * 5. * (1. - loop) * alive, 1.);
#elif defined(SPARK)
    if (n < 1.) ball(at, .6, STAR, hot * 5. * alive, .3);
    else if (n < 2.) pool(here, 1.7, SOFT, hue * .5 * alive);
    else {
        streak(trail(1.) + scattered(floor(age)) * .4, at + way * .4, .4, ZIGZAG, hot * 4. * alive);
        style.y = dice(n + floor(age));
    }
#elif defined(GLOW)
    if (n < 1.) ball(foot + UP * .6, .7, SOFT, hue * 2. * alive, .5);
    else if (n < 2.) pool(here, 1.4, SOFT, hue * .4 * alive);
    else ball(foot + UP * .6, .6 + .2 * sin(age / beat * TURN), STAR, hot * 3. * alive, 0.);
#elif defined(STRIKE)
    float left = (1. - gone) * (1. - gone);
    if (n < 1.) ball(at, .5 + .5 * gone, STAR, hot * 5. * left, .3);
    else if (n < 2.) ball(at, .3 + .5 * gone, PUFF, hue * 1.5 * left, .4);
    else thrown(at, 1., gone, .04, hot * 5.);
#elif defined(BLAST)
    float wide = max(radius, 2.), part = n - float(DISC), left = 1. - gone, out_ = 1. - pow(left, 4.);
    if (part < 0.) disc(wide * 1.35, SHOCK, hue * 5. * left * left, out_ * .97 + .01);
    else if (part < 1.) ball(at, wide * 1.3, STAR, hot * 5. * pow(left, 12.), .3);
    else if (part < 2.) ball(at, wide * (.6 + out_ * .6), SOFT, hue * 3. * pow(left, 8.), .5);
    else if (part < 30.) {
        vec3 push = around(dice(n)) * sqrt(dice(n + .4)) * out_ * .75 + UP * (dice(n + .7) * out_ * .45 + gone * .4);
        ball(foot + UP * .3 + push * wide, wide * (.16 + .2 * out_), PUFF, mix(hue * 1.3 + .04, hue * hue, min(gone * 2.5, 1.)) * (radius > 1.6 ? 1.5 : .4) * pow(left, 2.5), .7);
    } else thrown(foot + UP * .4, wide * 1.4, gone, .06, hue * 6. + .4);
#endif
    spot = corner;
    tint *= (1. - haze(foot).a) * float(missile_first.y) / 100.;
    gl_Position = p3d_ViewProjectionMatrix * vec4(point, 1);
}
