"""Casting one spell in an empty arena, through the reducers, and counting what comes of it."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

import orjson
from attrs import evolve

from content.invalid import suggest
from content.pack import load_sources
from domain.commands import Advance
from domain.content import Content
from domain.errors import EverwhenError
from domain.missiles.cells import AIRSPACE, PULSE_MS, Ranks, Shot, volley_key
from domain.missiles.definitions import MAX_LEVEL, Spell, Spellbook
from domain.missiles.numbers import Numbers, cost_of, numbers_of
from domain.missiles.swarm import records
from domain.reduce import first_world, reduce
from domain.shapes import MAX_MAP_SIDE
from domain.space.definitions import Map
from events.commands import parse_command
from replay.progress import Progress, unwatched

ARENA = "arena"
MIDDLE = MAX_MAP_SIDE // 2


class Uncastable(EverwhenError):
    """The pack has no such spell, or only its numbers."""


class MissileReport(NamedTuple):
    """Damage is in 256ths of a point, and times are in pulses."""

    life: int
    step: int
    """At birth, in 65536ths of a cell."""
    element: str
    damage_min: int
    damage_max: int
    duration: int
    physical_min: int
    physical_max: int


class SpellReport(NamedTuple):
    spell: str
    name: str
    level: int
    mana: int
    delay: int
    damage_min: int
    """Of the first of its missiles that does any, as is `damage_max`."""
    damage_max: int
    spawned: Mapping[str, int]
    summoned: Mapping[str, int]
    """Its turrets, which have nobody to fire at."""
    missiles: Mapping[str, MissileReport]
    pulses: int
    """Until the last missile is gone."""
    capped: int
    """How many were never born, for the limit on missiles."""


def empty_arena(book: Spellbook) -> Content:
    """The largest map that there can be, with the player in the middle."""
    head = {"schema_version": "1.0", "content_version": "1"}
    small = {"width": 5, "height": 5, "floorTile": 0, "wallTile": 0}
    files: dict[str, dict[str, Any]] = {
        "manifest.json": {"start": {"scene": ARENA, "anchor": "start"}}
        | {"scenes": ["arena/scene.json"], "stories": ["arena/story.json"]},
        "arena/scene.json": {"id": ARENA, "name": "Arena", "map": small}
        | {"anchors": {"start": [2, 2]}, "entities": []},
        "arena/story.json": {"id": ARENA, "vars": {}, "interactions": {}},
    }
    content = load_sources(ARENA, {k: orjson.dumps(head | v) for k, v in files.items()}).content
    wide = Map(width=MAX_MAP_SIDE, height=MAX_MAP_SIDE)
    scene = evolve(content.scenes[ARENA], map=wide, anchors={"start": (MIDDLE, MIDDLE)})
    return evolve(content, scenes={ARENA: scene}, spellbook=book)


def find_spell(book: Spellbook, name: str, error: type[EverwhenError] = EverwhenError) -> Spell:
    """By id or by name, in any letter case."""
    known = {text: spell for spell in book.spells.values() for text in (spell.name, spell.id)}
    folded = {text.casefold(): spell for text, spell in known.items()}
    if spell := book.spells.get(name) or folded.get(name.strip().casefold()):
        return spell
    hint = suggest(name, (text for text, spell in known.items() if spell.missile))
    raise error(f"There is no spell {name!r} in the pack{hint}.")


def _cascade(book: Spellbook, first: Shot) -> Iterator[Numbers]:
    shots = {first.missile: first}
    pending = [first]
    for shot in pending:
        yield (numbers := numbers_of(book, shot))
        for child in (numbers.emits, numbers.leaves):
            if child and child.missile not in shots:
                pending.append(shots.setdefault(child.missile, child))


def try_spell(
    book: Spellbook,
    name: str,
    level: int,
    others: Mapping[str, int],
    progress: Progress = unwatched,
) -> SpellReport:
    """It is cast along +x. `others` are the caster's levels in other spells."""
    spell = find_spell(book, name, Uncastable)
    if spell.missile is None:
        raise Uncastable(f"{spell.name} cannot be cast: the pack has only its numbers.")
    ranks: Ranks = tuple((find_spell(book, other).id, rank) for other, rank in others.items())
    if not all(1 <= rank <= MAX_LEVEL for rank in (level, *others.values())):
        raise EverwhenError(f"A level is from 1 to {MAX_LEVEL}.")
    content, at = empty_arena(book), (MIDDLE + spell.reach, MIDDLE)
    order = {"type": "cast", "spell": spell.id, "level": level, "at": at, "ranks": ranks}
    outcome = reduce(content, first_world(content, 0), parse_command(order))
    cascade = list(_cascade(book, outcome.world[volley_key(ARENA, 0)].shots[0]))
    born, pulses, capped = Counter[str](), 0, 0
    longest = sum(x.life for x in cascade)
    while (airspace := outcome.world.get(AIRSPACE)) and airspace.live:
        if volley := outcome.world.get(volley_key(ARENA, pulses)):
            born.update(
                volley.shots[shot].missile for shot in records(volley.born)["shot"].tolist()
            )
        outcome, pulses = reduce(content, outcome.world, Advance(PULSE_MS)), pulses + 1
        progress(pulses, max(pulses, longest))
        capped += sum(int(fact.get("lost") or 0) for fact in outcome.facts)
    harms = (pair for x in cascade for pair in (x.damage[1:3], x.damage[4:6]) if any(pair))
    counts = [
        {x.row.id: born[x.row.id] for x in cascade if (x.row.flight == "turret") == is_turret}
        for is_turret in (False, True)
    ]
    low, high = next(harms, (0, 0))
    mana, delay = cost_of(book, spell.id, level, ranks)
    missiles = {x.row.id: MissileReport(x.life, 16 * x.velocity, *x.damage) for x in cascade}
    return SpellReport(
        spell.id,
        spell.name,
        level,
        mana,
        delay,
        low,
        high,
        counts[0],
        counts[1],
        missiles,
        pulses,
        capped,
    )
