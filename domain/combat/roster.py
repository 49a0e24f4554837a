"""Who is in the fight, where each is, and when each is next to be looked at."""

from bisect import bisect_left
from functools import lru_cache
from typing import NamedTuple

from domain.body.cells import DEATH
from domain.combat.cells import (
    DOCKET,
    FRAY,
    NO_FRAY,
    NOTHING_DUE,
    UNHURT,
    YOU,
    Docket,
    Fray,
    body_key,
    monster_kind,
    wounds_key,
)
from domain.combat.definitions import Combat, Kind, units
from domain.content import Content
from domain.draft import Cells, Draft
from domain.missiles.cells import PULSE_MS
from domain.shapes import Tile
from domain.space.cells import PLAYER, Actor

THINK_PULSES = 5
"""Each brain has its turn at one pulse in so many."""
THINK_MS = THINK_PULSES * PULSE_MS


class Target(NamedTuple):
    id: str
    x: int
    y: int
    size: int
    side: str
    family: str


def rules_of(content: Content) -> Combat:
    assert content.combat is not None
    return content.combat


def kind_of(combat: Combat, id_: str) -> Kind:
    return combat.kinds[combat.player if id_ == YOU else monster_kind(id_)]


@lru_cache(maxsize=2**12)
def outline(combat: Combat, id_: str) -> tuple[str, int, tuple[int, str, str]]:
    """For loops over a crowd: its actor's key, its radius, and the rest of its `Target`."""
    kind = kind_of(combat, id_)
    side = "player" if id_ == YOU else "monsters"
    return body_key(id_), units(kind.radius), (kind.size, side, kind.family or "")


def place_of(actor: Actor, now: int) -> Tile:
    """A monster's motion may be yet to start, and stays in its cell after it ends."""
    motion = actor.motion
    if motion is None or now <= motion.start:
        return actor.x, actor.y
    return (motion.x, motion.y) if now >= motion.end else actor.at(now)


def is_down(cells: Cells, id_: str) -> bool:
    """Dead, or gone."""
    if cells.get(DEATH) if id_ == YOU else cells.get(body_key(id_)) is None:
        return True
    return cells.get(wounds_key(id_), UNHURT).died is not None


def monsters_near(cells: Cells) -> tuple[str, ...]:
    """The living ones in the player's scene."""
    fray: Fray = cells.get(FRAY, NO_FRAY)
    return fray.living if fray.living and fray.scene == cells[PLAYER].scene else ()


def foes_of(cells: Cells, id_: str) -> tuple[str, ...]:
    if id_ == YOU:
        return monsters_near(cells)
    return () if is_down(cells, YOU) else (YOU,)


def targets(draft: Draft, scene: str) -> list[Target]:
    """All who can be hit: the player, and then the monsters from the oldest."""
    combat, now, get = draft.content.combat, draft.now, draft.get
    if combat is None or get(PLAYER).scene != scene:
        return []
    found = []
    for id_ in (*[YOU] * (not is_down(draft, YOU)), *monsters_near(draft)):
        key, _, rest = outline(combat, id_)
        found.append(Target._make((id_, *place_of(get(key), now), *rest)))
    return found


def schedule(draft: Draft, ms: int, id_: str) -> None:
    """An entry is only a hint: when it comes up, the cells say whether anything is due."""
    d: Docket = draft.get(DOCKET, NOTHING_DUE)
    place = bisect_left(d.due, (ms, id_))
    if d.due[place : place + 1] != ((ms, id_),):
        due = (*d.due[:place], (ms, id_), *d.due[place:])
        draft[DOCKET] = Docket(due, d.pulse, d.awake_until, d.stirred, d.noise)


def keep_awake(draft: Draft) -> None:
    """Have the pulse run for long enough to give every brain a turn."""
    d: Docket = draft.get(DOCKET, NOTHING_DUE)
    pulse = (draft.now // PULSE_MS + 1) * PULSE_MS
    if d.awake_until < pulse + THINK_MS:
        draft[DOCKET] = Docket(d.due, d.pulse or pulse, pulse + THINK_MS, d.stirred, d.noise)
