"""The country around a village: meadow, lake, forest and mountains."""

import numpy as np

from render.stage import solids
from render.stage.mesh import Mesh, Mote
from render.stage.paint import STONE, Floats, Pattern, paint, paints
from render.stage.props.nature import CONE, NEEDLES
from render.stage.props.town import WATER_LEVEL
from render.stage.site import Rect, Site, around, bounds, rectangles, runs
from render.stage.solids import Solid

_GRASS, _HAY, _SAND, _ROCK, _SNOW = (
    np.array(colour.rgb) for colour in paints("345838 66783a 9c8868 5c5c78 e8e4f4")
)
_AUTUMN = paints("d9822b c8552c b8a038")
_FIR = ((1, 0.08), (0.35, 0.5), (0.62, 0.46), (0, 1))
_GRASSLESS = ("paving", "jetty", "rug", "house", "tower")
_MOST_BUSHES = 200


def _waves(x: Floats, y: Floats, length: float, seed: int) -> Floats:
    """Smooth noise between about -1 and 1."""
    ways = np.random.default_rng(seed).normal(0, 1, (6, 3))
    return np.asarray(sum(np.sin((x * a + y * b) * 4 / length + c * 9) for a, b, c in ways) / 3)


class _Land:
    def __init__(self, site: Site) -> None:
        map_, look = site.scene.map, site.scene.look
        self.w, self.d = map_.width * site.cell, map_.height * site.cell
        self.shore = look.shore * site.cell if look and look.shore else None

    def beyond(self, x: Floats, y: Floats) -> Floats:
        """The distance from the map."""
        dx, dy = abs(x - self.w / 2) - self.w / 2, abs(y + self.d / 2) - self.d / 2
        return np.asarray(np.hypot(dx.clip(0), dy.clip(0)))

    def height(self, x: Floats, y: Floats) -> Floats:
        far = (self.beyond(x, y) - 8).clip(0)
        hills = 24 * (1 - np.exp(-far / 110)) * (1 + 0.35 * _waves(x, y, 90, 1))
        if self.shore is None:
            return np.asarray(hills)
        outside = (abs(y + self.d / 2) - self.d / 2).clip(0)
        bank = self.shore + np.minimum(outside / 20, 1) * (5 * _waves(y, y, 40, 2) + outside * 0.1)
        inland = np.maximum(bank - x, np.hypot(x - self.shore - 70, y + self.d / 2) - 200)
        return np.asarray(
            np.where(inland < 0, (inland * 3).clip(-1.5), hills * (inland / 55).clip(0, 1))
        )

    def colour(self, x: Floats, y: Floats, z: Floats) -> Floats:
        dry = (0.45 + 0.45 * _waves(x, y, 9, 3)).clip(0, 1)[:, None]
        shade = 1 - 0.6 * (self.beyond(x, y) / 25).clip(0, 1)[:, None]
        return np.where(z[:, None] < -0.1, _SAND, (_GRASS + (_HAY - _GRASS) * dry) * shade)


def build_landscape(site: Site, detail: Mesh) -> Mesh:
    """`detail` gets what only high quality draws. Returns the water."""
    land, water = _Land(site), Mesh()
    _terrain(site.mesh, land)
    _mountains(site.mesh, land)
    _forest(site.mesh, detail, land)
    _grass(site, detail, land)
    _hedges(site, land)
    if land.shore is not None:
        water.tile(land.shore + 130, -land.d / 2, WATER_LEVEL, 320, 440, STONE)
        site.mesh.box(land.shore + 0.2, -land.d / 2, -1.5, 0.5, land.d, 1.42, STONE * 0.8)
    whole, rng = bounds(site.floor), site.rng("fireflies")
    (x, y), (w, d) = site.middle(whole), site.span(whole)
    for _ in range(70):
        at = (x + w * rng.uniform(-0.6, 0.6), y + d * rng.uniform(-0.7, 0.5), rng.uniform(0.5, 2))
        site.mesh.mote(Mote.FIREFLY, at, 0.06, paint("ffe080") * 4)
    return water


def _terrain(m: Mesh, land: _Land) -> None:
    outward = np.cumsum(3 * 1.2 ** np.arange(18))
    quay = [] if land.shore is None else [land.shore, land.shore + 0.4]
    xs = np.unique([*-outward, *np.linspace(0, land.w, 14), *quay, *(land.w + outward)])
    ys = np.unique([*(-land.d - outward), *np.linspace(-land.d, 0, 12), *outward])
    x, y = (axis.ravel() for axis in np.meshgrid(xs, ys))
    z = land.height(x, y)
    dy, dx = np.gradient(z.clip(0).reshape(len(ys), len(xs)), ys, xs)
    normals = solids.unit(np.stack([-dx.ravel(), -dy.ravel(), np.ones_like(z)], axis=1))
    ground = Solid(np.stack([x, y, z], axis=1), normals, solids.grid_triangles(len(ys), len(xs)))
    m.surface(ground, land.colour(x, y, z), Pattern.NOISE)


def _mountains(m: Mesh, land: _Land) -> None:
    rng, rings, spokes = np.random.default_rng(4), 7, 110
    jitter = rng.uniform(-0.4, 0.4, (3, rings, spokes))
    jitter[..., -1] = jitter[..., 0]
    ring, spoke = np.mgrid[:rings, :spokes] + jitter[:2]
    bearing, radius = spoke * 2 * np.pi / (spokes - 1), max(land.w, land.d) / 2 + 340 + ring * 45
    x, y = radius * np.sin(bearing), radius * np.cos(bearing)
    ridge = np.array([0, 0.35, 0.55, 0.8, 1, 0.9, 0])[:, None]
    # The range dips where the sun sets.
    gap = 1 - 0.72 * np.exp(-(((bearing + 1) % (2 * np.pi) - 1.48) ** 2) / 0.16)
    z = ridge * gap * (150 - 55 * abs(_waves(x, y, 170, 5)) + 30 * jitter[2])
    points = np.stack([x + land.w / 2, y - land.d / 2, z], axis=-1).reshape(-1, 3)
    peaks = solids.faceted(points, solids.grid_triangles(rings, spokes))
    snowy = peaks.points[:, 2].reshape(-1, 3).mean(axis=1).repeat(3) > 108
    m.surface(peaks, np.where(snowy[:, None], _SNOW, _ROCK), Pattern.PLAIN)


def _forest(m: Mesh, detail: Mesh, land: _Land) -> None:
    rng, count = np.random.default_rng(6), 9000
    angle, far = rng.uniform(0, 2 * np.pi, count), 310 * rng.random(count) ** 1.3
    x = land.w / 2 + np.cos(angle) * (land.w * 0.5 + far)
    y = -land.d / 2 + np.sin(angle) * (land.d * 0.5 + far)
    z, away = land.height(x, y), land.beyond(x, y)
    # The camera stands to the south.
    kept = (z >= 0) & (rng.random(count) < (away - 4) / 50) & ((y > -land.d) | (away > 45))
    trees = np.stack([x, y, z, away, rng.uniform(0.7, 1.3, count), rng.random(count)], axis=1)[kept]
    for index, (tx, ty, tz, distance, size, luck) in enumerate(trees.tolist()):
        mesh, size = (detail if index % 2 or ty < -land.d else m), size * (0.9 + distance / 600)
        if luck < 0.07 and distance < 60:
            mesh.blob(tx, ty, tz + 3 * size, 2.6 * size, _AUTUMN[index % 7 % 3] * 0.8, 1.1)
        else:
            shape, sides = (_FIR, 5) if distance < 45 else (CONE, 4)
            needles = NEEDLES * (0.55 + 0.7 * luck)
            mesh.lathe(
                (tx, ty, tz - 0.3 - distance / 70), 2.1 * size, 7.5 * size, shape, needles, sides
            )


def _grass(site: Site, detail: Mesh, land: _Land) -> None:
    bare = np.zeros_like(site.floor)
    for prop in site.scene.look.props if site.scene.look else ():
        bare[site.rect(prop.tile, prop.size).cells] |= prop.kind in _GRASSLESS
    rng, count = np.random.default_rng(7), 120_000
    x, y = rng.uniform(0, land.w, count), -rng.uniform(0, land.d, count)
    row, column = ((along / site.cell).astype(int) + site.margin for along in (-y, x))
    kept = ~bare[row, column] & (land.height(x, y) == 0)
    x, y = x[kept], y[kept]
    root, up = np.stack([x, y, np.zeros_like(x)], axis=1), np.array([0, 0, 1.0])
    tall = (rng.uniform(0.14, 0.34, len(x)) * (1 + 0.4 * _waves(x, y, 3, 8)))[:, None]
    across = np.array([0.025, 0, 0]) + rng.normal(0, 0.015, root.shape) * (0, 1, 0)
    tip = root + (up + rng.normal(0, 0.25, root.shape) * (1, 1, 0)) * tall
    points = np.stack([root - across, root + across, tip], axis=1).reshape(-1, 3)
    shades = np.array([(0.7, 0.7, 0.7), (0.7, 0.7, 0.7), (1.8, 1.6, 1.1)])
    colours = (land.colour(x, y, root[:, 2])[:, None] * shades).reshape(-1, 3)
    blades = Solid(points, np.tile(up, (len(points), 1)), np.arange(len(points)).reshape(-1, 3))
    detail.surface(blades, colours, Pattern.PLAIN)


def _hedges(site: Site, land: _Land) -> None:
    """Bushes on the bare blocked land that borders the floor."""
    edge = site.free & around(site.floor, 1)
    if land.shore is not None:
        edge[:, round(land.shore / site.cell) + site.margin :] = False
    if edge.sum() > _MOST_BUSHES:
        hedge = NEEDLES.on(Pattern.NOISE)
        for rect in rectangles(edge):
            site.slab(rect, 0, 0.7, hedge)
        return
    for run in runs(edge):
        for x in range(run.x, run.x + run.w):
            site.place("bush", Rect(x, run.y, 1, 1))
