"""Missiles as plain objects, stepped one by one: what the arrays must match exactly.

It takes the place of `domain.missiles.pulse.step`, adopting whatever has been cast. It shares the
formulas, the tables of offsets and the dealing of damage with the rules, and nothing else.
"""

from dataclasses import dataclass
from math import isqrt

from domain.chance import draw
from domain.combat.roster import targets
from domain.land.solidity import NO_SIGHT, NO_WALK
from domain.land.terrain import Terrain
from domain.missiles import births
from domain.missiles.cells import AIRSPACE, Airspace, Shot, volley_key
from domain.missiles.courses import DIRECTIONS, SCATTER, SPIRAL
from domain.missiles.hits import deal, roll
from domain.missiles.numbers import Numbers, numbers_of
from domain.missiles.swarm import records
from domain.space.angles import bearing

SHAPES = {
    1: [(0, 0)],
    2: [(0, 0), (1, 0), (-1, 0), (0, 1), (0, -1)],
    3: [(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1)],
}
STOPS = {"walls": NO_SIGHT, "obstacles": NO_SIGHT | NO_WALK, "nothing": 0}


def middle(cell):
    return cell * 65536 + 32768


def halved(number):
    return number // 2 if number >= 0 else -(-number // 2)


def heading(dx, dy):
    t = 127 * min(abs(dx), abs(dy)) // max(abs(dx), abs(dy), 1)
    minor, major = (isqrt(4096**2 * side**2 // (t * t + 127**2)) for side in (t, 127))
    x, y = (major, minor) if abs(dx) >= abs(dy) else (minor, major)
    return (-x if dx < 0 else x), (-y if dy < 0 else y)


@dataclass
class Missile:
    scene: str
    shot: Shot
    numbers: Numbers
    caster: str
    x: int
    y: int
    offset: tuple
    pierces: int

    def __post_init__(self):
        self.age, self.direction, self.latest = 0, 0, self.caster
        self.velocity, self.acceleration = self.numbers.velocity, self.numbers.row.acceleration
        x, y = self.cell
        self.waypoints = [(x + a, y + b) for a, b in SPIRAL] if self.numbers.spirals else []
        self.aim()

    @property
    def cell(self):
        return self.x >> 16, self.y >> 16

    def aim(self):
        a, b = self.offset if any(self.offset) else (1, 1)
        self.way = heading(middle(self.cell[0] + a) - self.x, middle(self.cell[1] + b) - self.y)

    def move(self):
        if self.acceleration and (self.age + 1) % 5 == 0:
            self.velocity = max(self.velocity + self.acceleration, 0)
            if self.velocity >= self.numbers.row.top_speed * 256:
                self.velocity, self.acceleration = self.numbers.row.top_speed * 256, 0
        if self.waypoints:
            gaps = middle(self.waypoints[0][0]) - self.x, middle(self.waypoints[0][1]) - self.y
            self.way = heading(*gaps)
        step = [(16 * self.velocity * part) >> 12 for part in self.way]
        if self.waypoints and all(abs(gap) <= max(map(abs, step)) for gap in gaps):
            del self.waypoints[0]
            return gaps
        return step

    def is_foe(self, target):
        return self.numbers.row.friendly_fire == "yes" or target.side != self.shot.side


class Oracle:
    def __init__(self):
        self.missiles, self.marks = [], {}

    def __call__(self, draft, airspace):
        self.draft, self.pulse, self.book = draft, draft.now // 40, draft.content.spellbook
        self.adopt(draft, airspace)
        self.marks = {id_: until for id_, until in self.marks.items() if until >= self.pulse}
        for scene in dict.fromkeys(missile.scene for missile in self.missiles):
            self.step_scene(scene)
        busy = self.missiles or self.marks
        draft[AIRSPACE] = Airspace(self.pulse, len(self.missiles)) if busy else None

    def adopt(self, draft, airspace):
        for scene, pulses in airspace.volleys:
            for pulse in pulses:
                volley = draft[volley_key(scene, pulse)]
                del draft[volley_key(scene, pulse)]
                for shot, caster, x, y, a, b, pierces in records(volley.born).tolist():
                    shot, caster = volley.shots[shot], volley.casters[caster]
                    state = middle(x), middle(y), (a, b), pierces
                    numbers = numbers_of(self.book, shot)
                    self.missiles.append(Missile(scene, shot, numbers, caster, *state))

    def step_scene(self, scene):
        draft = self.draft
        self.terrain = Terrain(draft.content, draft, draft.content.scenes[scene])
        self.living, self.covering, self.born, self.lost = targets(draft, scene), {}, [], 0
        self.dead = set()
        for order, target in enumerate(self.living):
            for dx, dy in SHAPES[target.size]:
                cell = (target.x >> 16) + dx, (target.y >> 16) + dy
                self.covering.setdefault(cell, []).append(order)
        left = [one for one in reversed(self.missiles) if one.scene != scene or self.step(one)]
        self.missiles = left[::-1] + self.born
        if self.lost:
            draft.report("missiles.capped", lost=self.lost)

    def bear(self, parent, shot, cell, offset=(0, 0)):
        if len(self.missiles) + len(self.born) >= births.MAX_LIVE:
            self.lost += 1
            return
        numbers, pierces = numbers_of(self.book, shot), 0
        if numbers.row.pierces == "yes" and shot.pierce:
            while pierces < 4 and draw(self.draft, "missiles", 100) < shot.pierce:
                pierces += 1
        state = middle(cell[0]), middle(cell[1]), offset, pierces
        self.born.append(Missile(parent.scene, shot, numbers, parent.caster, *state))

    def put(self, parent, shot, cell):
        if not self.terrain.flags(cell) & NO_SIGHT:
            self.bear(parent, shot, cell)

    def around(self, cell):
        """The living, each with the square of its distance."""
        for target in self.living:
            if target.id not in self.dead:
                yield ((target.x >> 16) - cell[0]) ** 2 + ((target.y >> 16) - cell[1]) ** 2, target

    def step(self, one):
        """Says whether it lives on."""
        numbers, row = one.numbers, one.numbers.row
        if row.flight != "plain" and one.age % numbers.every == 0:
            self.act(one)
        (dx, dy), x, y, parts, entered = one.move(), one.x, one.y, 1, []
        while max(abs(dx), abs(dy)) > 65536 * parts:
            parts *= 2
        for part in range(1, parts + 1):
            to = x + dx * part // parts, y + dy * part // parts
            if (cell := (to[0] >> 16, to[1] >> 16)) != one.cell:
                if STOPS[row.stopped_by] and self.terrain.flags(cell) & STOPS[row.stopped_by]:
                    if row.walls_set_off == "yes":
                        self.end(one)
                    return False
                entered.append(cell)
            one.x, one.y = to
        one.age += 1
        if one.age == numbers.life:
            self.end(one)
            return False
        if one.age < row.arming or row.hits == "nobody" or row.ending == "burst":
            return True
        for cell in entered if dx or dy else [one.cell]:
            cells = ((cell[0] + a, cell[1] + b) for a, b in SHAPES[row.size])
            for order in sorted({n for each in cells for n in self.covering.get(each, ())}):
                if self.strikes(one, self.living[order], dx, dy):
                    if row.survives == "yes" and row.ending == "none":
                        return True
                    one.pierces -= 1
                    return one.pierces >= 0
        return True

    def act(self, one):
        numbers, row, (x, y) = one.numbers, one.numbers.row, one.cell
        if row.flight == "curl" and one.age < row.until:
            a, b = one.offset
            one.offset = halved(a - b), halved(a + b)
            one.aim()
        elif row.flight == "emit":
            self.bear(one, numbers.emits, one.cell, DIRECTIONS[one.direction])
            one.direction = (one.direction + row.turn) % 64
        elif row.flight == "storm":
            span = range(-(numbers.radius - 1), numbers.radius - 1) or [0]
            dx, dy = (span[draw(self.draft, "missiles", len(span))] for _ in "xy")
            self.put(one, numbers.emits, (x + dx, y + dy))
        elif row.flight == "turret":
            foes = [pair for pair in self.around(one.cell) if pair[1].side != one.shot.side]
            gap, target = min(foes, key=lambda pair: pair[0], default=(0, None))
            if (
                target
                and gap < numbers.radius**2
                and draw(self.draft, "missiles", 100) < row.chance
            ):
                self.bear(
                    one, numbers.emits, one.cell, ((target.x >> 16) - x, (target.y >> 16) - y)
                )

    def harm(self, one, target, rolled, degrees):
        result = deal(self.draft, target, one.caster, one.shot, one.numbers, rolled, degrees)
        if result == "killed":
            self.dead.add(target.id)
        return result != "missed"

    def strikes(self, one, target, dx, dy):
        row = one.numbers.row
        if (
            target.id in self.dead
            or not one.is_foe(target)
            or row.hits not in ("enemies", target.side)
        ):
            return False
        if row.remembers == "yes" and target.id == one.latest:
            return False
        if row.next_hit is not None and target.id in self.marks:
            return False
        if row.ending != "impact":
            rolled = roll(self.draft, one.numbers.damage)
            if not self.harm(one, target, rolled, bearing(dx, dy)):
                return False
        one.latest = target.id
        if row.next_hit is not None:
            self.marks[target.id] = self.pulse + row.next_hit
        self.end(one)
        return True

    def end(self, one):
        numbers, row, (x, y) = one.numbers, one.numbers.row, one.cell
        if row.ending in ("burst", "shatter"):
            for direction in range(0, 64, row.stride):
                self.bear(one, numbers.leaves, one.cell, DIRECTIONS[direction])
        elif row.ending == "impact":
            rolled = roll(self.draft, numbers.damage)
            for gap, target in list(self.around(one.cell)):
                if gap <= numbers.blast**2 and one.is_foe(target):
                    self.harm(one, target, rolled, bearing(target.x - one.x, target.y - one.y))
            for dx, dy in SCATTER[:: row.stride] if numbers.leaves else ():
                self.put(one, numbers.leaves, (x + dx, y + dy))
