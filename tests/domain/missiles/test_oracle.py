"""The arrays against the plain stepper, on random spells among random walls and monsters."""

from random import Random

import pytest

from domain.commands import Advance
from domain.invariants import in_step
from domain.missiles import births, pulse
from domain.missiles.casting import Caster, cast
from domain.missiles.cells import AIRSPACE
from domain.missiles.definitions import Missile, Spell, Spellbook
from domain.space.cells import centre
from domain.world import Refused
from tests.support.oracle import Oracle
from tests.support.spells import HOME, Range, imported, needs_tables, shipped_book

KINDS = 6
WALLS = tuple(
    (x, y) for x in range(-14, 15) for y in range(-14, 15) if (x * 7 + y * y * 3 + x * y) % 23 == 5
)


def random_book(random):
    pick, missiles = random.choice, {}
    for n in range(KINDS):
        later = [f"m{other}" for other in range(max(n + 1, 2), KINDS) if n < 3]
        flight = pick(["plain", "curl", *["emit", "storm", "turret"] * bool(later)])
        ending = pick(["none", "none", "impact", *["burst", "shatter"] * bool(later)])
        missiles[f"m{n}"] = Missile(
            id=f"m{n}",
            look="bolt",
            life=str(random.randint(1, 24)),
            speed=pick(["0", "3", "12 + lvl", "22", "45", "120"]),
            acceleration=pick([0, 0, 700, -900]),
            top_speed=pick([10, 30]),
            hits=pick(["enemies"] * 4 + ["player", "monsters", "nobody"]),
            stopped_by=pick(["walls", "walls", "obstacles", "nothing"]),
            size=random.randint(1, 3),
            arming=pick([0, 0, 4]),
            next_hit=pick([None, None, 0, 4]),
            flight=flight,
            emits=pick(later) if flight in ("emit", "storm", "turret") else None,
            every=pick("235"),
            turn=random.randrange(64),
            until=random.randint(1, 12),
            radius=pick("149"),
            chance=70,
            ending=ending,
            leaves=pick(later) if later and ending != "none" else None,
            stride=pick([7, 16]),
            blast=pick("03"),
            leaves_life=pick("06"),
            flinch=pick([0, 40, 128]),
            element=pick(["fire", "cold", "poison", "burn"]),
            low="100",
            high="700",
            duration=pick(["0", "12"]),
            physical_high=pick(["0", "300"]),
            **{
                switch: pick(["yes", "no"])
                for switch in ("friendly_fire", "survives", "remembers", "pierces", "walls_set_off")
            },
        )
    spells = {
        how: Spell(id=how, name=how, cast=how, missile=pick(list(missiles)), stride=9, speed="2")
        for how in ("shot", "ring", "place", "spiral", "turrets")
    }
    return Spellbook(spells, missiles)


def fight(book, seed, flying):
    """After each advance: the missiles, the facts and every other cell."""
    random, game = Random(seed), Range(book, WALLS)
    spots = random.sample([(x, y) for x in range(-9, 10) for y in range(-9, 10)], 60)
    free = [spot for spot in spots if spot not in WALLS and spot != (0, 0)]
    ids = [game.put(random.choice(["post1", "post3", "ghost", "rat"]), *at) for at in free[:14]]
    castable = [spell.id for spell in book.spells.values() if spell.missile]
    for _ in range(14):
        id_ = random.choice(["player", "player", *ids[:2]])
        origin, aim = (centre((HOME[0] + x, HOME[1] + y)) for x, y in random.choices(free, k=2))
        caster = Caster(id_, id_ if id_ == "player" else "monsters", "room0", *origin, pierce=60)
        order = caster, random.choice(castable), random.randint(1, 20), aim
        try:
            game.edit(lambda draft, order=order: cast(draft, *order))
        except Refused:
            continue
        before, command = game.world, Advance(random.randint(40, 260))
        outcome = game.send(command)
        own = ("volley", "fate", AIRSPACE)
        cells = {key: cell for key, cell in game.world.items() if not key.startswith(own)}
        yield flying(game, before, command, outcome), outcome.facts, cells


def compare(book, seed, monkeypatch):
    def fast(game, *step):
        assert list(in_step(game.content, *step)) == []
        return game.flying()

    def plain(*_):
        x, y = centre(HOME)
        return [(one.shot.missile, one.age, one.x - x, one.y - y) for one in oracle.missiles]

    expected, oracle = list(fight(book, seed, fast)), Oracle()
    monkeypatch.setattr(pulse, "step", oracle)
    for ours, theirs in zip(expected, fight(book, seed, plain), strict=True):
        assert ours == theirs
    return expected


@pytest.mark.parametrize("seed", range(10))
def test_random_spells_fly_as_the_plain_stepper_has_them(seed, monkeypatch):
    steps = compare(random_book(Random(seed)), seed, monkeypatch)

    assert any(missiles for missiles, _, _ in steps)


def test_the_shipped_spells_do(monkeypatch):
    steps = compare(shipped_book(), 1, monkeypatch)

    assert any(fact.event == "hit.landed" for _, facts, _ in steps for fact in facts)


@needs_tables
def test_the_imported_spells_do(monkeypatch):
    compare(imported().book, 2, monkeypatch)


def test_the_same_missiles_are_lost_to_the_limit(monkeypatch):
    monkeypatch.setattr(births, "MAX_LIVE", 12)
    book = shipped_book()
    orbs = Spellbook(
        {"cold-comfort": book.spells["cold-comfort"], "hard-winter": book.spells["hard-winter"]},
        book.missiles,
    )

    steps = compare(orbs, 3, monkeypatch)

    assert max(len(missiles) for missiles, _, _ in steps) == 12
    assert any(fact.event == "missiles.capped" for _, facts, _ in steps for fact in facts)
