// One missile's row (render/missiles/frame.py), in stage metres. Its look is a define.

uniform samplerBuffer missile_rows;
uniform sampler2D missile_relief;
uniform vec3 missile_plot;  // The stage's place for the relief's corner, and a cell's size.
uniform ivec2 missile_first;  // This draw's first row, and its brightness in per cent.

const float TURN = 6.2831853, FLYING = 1.;
const vec3 UP = vec3(0, 0, 1), FALL = vec3(-.33, .22, .92);

vec2 here = vec2(0), near = vec2(0), far = vec2(0);
vec3 foot = vec3(0), way = vec3(0), side = vec3(0), hue = vec3(0);
float age = 0., life = 0., seed = 0., radius = 0., beat = 0.;
float gone = 0.;   // The share of its life.
float alive = 0.;  // It swells as it is born, and dwindles as it dies.

vec2 staged(vec2 cells) {
    return missile_plot.xy + cells * vec2(1, -1) * missile_plot.z;
}

vec3 grounded(vec2 point) {
    vec2 cells = (point - missile_plot.xy) * vec2(1, -1) / missile_plot.z;
    float height = textureLod(missile_relief, (cells + .5) / vec2(textureSize(missile_relief, 0)), 0.).r;
    return vec3(point, height * missile_plot.z);
}

void read_row() {
    int at = 4 * (missile_first.x + gl_InstanceID);
    vec4 a = texelFetch(missile_rows, at), b = texelFetch(missile_rows, at + 1);
    vec4 c = texelFetch(missile_rows, at + 2), d = texelFetch(missile_rows, at + 3);
    here = staged(a.xy); near = staged(a.zw); far = staged(b.xy);
    way = vec3(b.z, -b.w, 0); side = cross(UP, way);
    age = c.x; life = c.y; seed = c.z; radius = c.w * missile_plot.z;
    hue = d.rgb; beat = d.a;
    foot = grounded(here);
    gone = age / life;
    alive = smoothstep(-.5, 1.5, age) * smoothstep(0., min(4., life * .4), life - age);
}

// Its recent path at flying height: 0 is the missile, and 1 is five pulses back.
vec3 trail(float back) {
    vec2 bend = 2. * near - .5 * (here + far);
    return grounded(mix(mix(here, bend, back), mix(bend, far, back), back)) + UP * FLYING;
}

float dice(float n) {
    return fract(sin(n * 12.9898 + seed * 311.7) * 43758.547);
}

vec3 around(float turns) {
    return vec3(cos(turns * TURN), sin(turns * TURN), 0);
}

vec3 meteor_at(float share) {
    return foot + FALL * 34. * (1. - share * (.55 + .45 * share));
}

vec3 hail_at() {
    return foot + FALL * 7. * max(1. - age / beat, 0.);
}

// How far a turret has come up out of the ground.
float risen() {
    return smoothstep(0., 9., age) * smoothstep(0., 9., life - age);
}

// How far it has thrown its head forward to spit.
float lunge() {
    float phase = fract(age / beat);
    return exp(-phase * 5.) + smoothstep(.85, 1., phase) - .5 * smoothstep(.3, .8, phase) * (1. - smoothstep(.85, 1., phase));
}
