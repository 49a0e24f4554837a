"""Beginning an action: what it costs, and what can hold it up."""

from attrs import evolve

from domain.combat.cells import (
    UNTRIED,
    YOU,
    Deed,
    Fighter,
    Gauge,
    fighter_key,
)
from domain.combat.definitions import POINT, STAGGER, Action, frames_ms
from domain.combat.loadout import MOST_HASTE, Build, build_of
from domain.combat.roster import rules_of, schedule
from domain.combat.shoving import stand_still
from domain.combat.skills import skills_of
from domain.combat.timing import deed_now, frame_at
from domain.content import Content
from domain.draft import Cells, Draft, Refused
from domain.missiles.casting import price
from domain.missiles.cells import Ranks
from domain.shapes import Tile

BREATH_MS = 600
"""Stamina begins to come back so long after it was last spent."""
SHARED = ""
"""Names the delay that all spells with one share."""


def ranks_of(content: Content, cells: Cells, id_: str) -> Ranks:
    """The level of each spell that a fighter has learned, which its other spells may draw on."""
    actions = rules_of(content).actions
    known = skills_of(content, cells).known if id_ == YOU else ()
    return tuple((spell, level) for skill, level in known if (spell := actions[skill].spell))


def cost_of(
    content: Content, cells: Cells, id_: str, action: Action, level: int
) -> tuple[int, int]:
    """Its mana, and the delay that it puts on spells."""
    if action.spell is None:
        return action.mana * POINT, 0
    mana, delay = price(content, action.spell, level, ranks_of(content, cells, id_))
    return mana + action.mana * POINT, delay


def stamina_left(build: Build, fighter: Fighter, now: int) -> int:
    return max(0, build.kind.stamina * POINT - fighter.stamina.at(now, build.stamina_regain))


def mana_left(build: Build, fighter: Fighter, now: int) -> int:
    return max(0, build.kind.mana * POINT - fighter.mana.at(now, build.kind.mana_regain * POINT))


def tired_by(build: Build, fighter: Fighter, now: int, points: int) -> Gauge:
    if not points:
        return fighter.stamina
    return Gauge(fighter.stamina.at(now, build.stamina_regain) + points * POINT, now + BREATH_MS)


def wait_for(fighter: Fighter, action: Action, delay: int, now: int) -> tuple[int, int] | None:
    """The start and the end of the last cooldown that keeps an action from being used."""
    names = (action.id, SHARED) if delay else (action.id,)
    waits = [(end, start) for name, start, end in fighter.cooldowns if name in names and end > now]
    return max(waits)[::-1] if waits else None


def lack(
    content: Content, cells: Cells, id_: str, action: Action, level: int, now: int
) -> Refused | None:
    """Why a fighter cannot pay for an action, if it cannot."""
    fighter: Fighter = cells.get(fighter_key(id_), UNTRIED)
    mana, delay = cost_of(content, cells, id_, action, level)
    if wait_for(fighter, action, delay, now):
        return Refused("cooling_down", "That is not ready yet.")
    build = build_of(content, cells, id_)
    if action.stamina * POINT > stamina_left(build, fighter, now):
        return Refused("too_tired", "You are out of breath.")
    if mana > mana_left(build, fighter, now):
        return Refused("too_little_mana", "You have too little mana.")
    return None


def begin(
    draft: Draft,
    id_: str,
    action: Action,
    heading: int,
    *,
    aim: Tile | None = None,
    level: int = 1,
    follows: int = 0,
) -> None:
    """It takes the place of any other, and ends a charge. Its cooldown runs from this moment."""
    stand_still(draft, id_, None if action is STAGGER else heading)
    content, now = draft.content, draft.now
    fighter: Fighter = draft.get(fighter_key(id_), UNTRIED)
    build = build_of(content, draft, id_)
    mana, delay = cost_of(content, draft, id_, action, level)
    haste = 100 - min(build.stats["haste"], MOST_HASTE)
    waits = ((action.id, action.cooldown * haste // 100), (SHARED, delay * haste // 100))
    deed = Deed(action.id, now, heading, build.weapon.id if build.weapon else "", level, aim)
    spent = fighter.mana.at(now, build.kind.mana_regain * POINT)
    draft[fighter_key(id_)] = Fighter(
        fighter.rank,
        evolve(deed, follows=follows) if follows else deed,
        fighter.hold if id_ == YOU and fighter.hold and fighter.hold.weapon is None else None,
        stamina=tired_by(build, fighter, now, action.stamina),
        mana=Gauge(spent + mana, now) if mana else fighter.mana,
        cooldowns=(
            *(wait for wait in fighter.cooldowns if wait[2] > now),
            *((name, now, now + ms) for name, ms in waits if ms),
        ),
    )
    schedule(draft, frame_at(deed, action.startup), id_)


def stagger(draft: Draft, id_: str, facing: int) -> None:
    begin(draft, id_, STAGGER, facing)


def hit_stop(draft: Draft, id_: str, frames: int) -> None:
    """Hold a fighter's action up. Two hits at once hold it for the longer of their stops."""
    fighter: Fighter = draft.get(fighter_key(id_), UNTRIED)
    (began, until), now = fighter.stopped, draft.now
    extra = now + frames_ms(frames) - max(now, until)
    if extra > 0:
        deed = deed_now(rules_of(draft.content), fighter, now)
        draft[fighter_key(id_)] = evolve(
            fighter,
            deed=evolve(deed, delay=deed.delay + extra) if deed else fighter.deed,
            stopped=(began if until > now else now, now + frames_ms(frames)),
        )
