// A surveyed land's sky, into which its ground and water fade.

uniform sampler2DArray sky_bands;
uniform sampler2DArray sky_faces;  // North, east, south, west, up and down.
uniform sampler2DArray clouds;
uniform vec3 sky_parts;  // Whether there are faces, the pack's clouds and our own.
uniform vec4 cloud_deck;  // Its height in repeats, along each axis, and its drift.
uniform vec3 cloud_colour;
uniform vec3 middle;  // The camera's target, and how far from it the land is drawn.

float faded(vec3 point) {
    return smoothstep(.8, 1., distance(point.xy, middle.xy) / middle.z);
}

vec4 pictured(vec3 way) {
    vec3 size = abs(way), at;
    if (size.z > max(size.x, size.y)) at = vec3(-way.xy / size.z, way.z > 0. ? 4 : 5);
    else if (size.y > size.x) at = vec3(way.x / way.y, -way.z / size.y, way.y > 0. ? 0 : 2);
    else at = vec3(-way.y / way.x, -way.z / size.x, way.x > 0. ? 1 : 3);
    return textureLod(sky_faces, vec3(at.xy * .5 + .5, at.z), 0.);
}

// Without its clouds.
vec3 open_sky(vec3 way) {
    float height = way.z / max(length(way.xy), abs(way.z));
    vec3 c = textureLod(sky_bands, vec3(.5 - .5 * height, .5, 0), 0.).rgb;
    if (sky_parts.x > 0.) {
        vec4 face = pictured(way);
        c = mix(c, face.rgb, face.a);
    }
    return c;
}

vec3 misted(vec3 c, vec3 way) {
    float low = 1. - smoothstep(-.02, sky_parts.x > 0. ? .07 : .2, way.z);
    return mix(c, mist, max(low, min(dot(weather, vec3(1, .4, .7)), 1.) * (1. - .5 * way.z)));
}

vec3 heavens(vec3 way) {
    vec3 c = open_sky(way);
    float above = smoothstep(.03, .2, way.z), near = max(dot(way, sun_way), 0.);
    if (sky_parts.x == 0.) c += sun_colour * (.16 * pow(near, 24.) + 5. * smoothstep(.9993, .9997, near));
    if (above > 0. && sky_parts.y > 0.) {
        vec2 deck = way.xy / way.z * cloud_deck.xy + T * cloud_deck.zw;
        vec4 cloud = textureLod(clouds, vec3(deck, 0), 0.);
        vec3 glow = (cloud.rgb + (1. - cloud.a) * cloud_colour) * above;
        c += glow * max(1.2 - c, 0.);
    } else if (above > 0. && sky_parts.z > 0.) {
        vec2 deck = way.xy / (way.z + .2) * .11 + T / 1800.;
        float cloud = dot(textureLod(mottle, deck, 0.), vec4(.5, .3, .14, .06));
        float beyond = dot(textureLod(mottle, deck + sun_way.xy * .02, 0.), vec4(.5, .3, .14, .06));
        vec3 vapour = mist * .6 + (c + sun_colour) * (.14 + .4 * clamp(.4 + (cloud - beyond) * 7., 0., 1.));
        c = mix(c, vapour, smoothstep(.49, .64, cloud) * above * .85);
    }
    return misted(c, way);
}
