"""The pulse of the brains: who thinks at it, and when it starts and stops."""

from functools import lru_cache

from domain.combat.cells import DOCKET, NOTHING_DUE, UNTRIED, YOU, Docket, fighter_key
from domain.combat.definitions import STAGGER, Combat
from domain.combat.roster import (
    THINK_PULSES,
    keep_awake,
    kind_of,
    monsters_near,
    outline,
    place_of,
    rules_of,
)
from domain.combat.timing import deed_now
from domain.draft import Draft
from domain.missiles.cells import PULSE_MS
from domain.monsters.brain import Mind
from domain.monsters.senses import WAKING, Scene
from domain.space.angles import length
from domain.space.cells import PLAYER, STEERING, Actor


@lru_cache(maxsize=2**12)
def _about(combat: Combat, id_: str) -> tuple[str, int, int | None]:
    """Its actor's key, its radius, and which of the pulses are its turns, if it ever thinks."""
    key, radius, _ = outline(combat, id_)
    turn = int(id_.rpartition("-")[2]) % THINK_PULSES
    return key, radius, turn if kind_of(combat, id_).fights else None


def notice_the_player(draft: Draft) -> None:
    """A step or an action that begins now wakes those who are near. A run can be heard."""
    player: Actor = draft[PLAYER]
    now, fighter = draft.now, draft.get(fighter_key(YOU), UNTRIED)
    # Being knocked about is not stirring, or a fight that nobody played would never end.
    steps = player.motion is not None and player.motion.start == now and not fighter.shove
    acts = fighter.deed and fighter.deed.start == now and fighter.deed.action != STAGGER.id
    if not ((steps or acts) and (living := monsters_near(draft))):
        return
    d: Docket = draft.get(DOCKET, NOTHING_DUE)
    runs = steps and (held := draft.get(STEERING)) and held.sprint
    draft[DOCKET] = Docket(d.due, d.pulse, d.awake_until, now, (now, 0) if runs else d.noise)
    for id_ in living:
        key, _, turn = _about(rules_of(draft.content), id_)
        x, y = place_of(draft[key], now)
        if turn is not None and length(x - player.x, y - player.y) <= WAKING:
            keep_awake(draft)
            return


def run_pulse(draft: Draft) -> None:
    if _give_turns(draft):
        keep_awake(draft)
    d: Docket = draft[DOCKET]
    pulse = draft.now + PULSE_MS if draft.now < d.awake_until else None
    draft[DOCKET] = Docket(d.due, pulse, d.awake_until, d.stirred, d.noise)


def _give_turns(draft: Draft) -> bool:
    """Says whether any of them is awake. One that is in the middle of something skips its turn."""
    combat, now, get = rules_of(draft.content), draft.now, draft.get
    turn, living = now // PULSE_MS % THINK_PULSES, monsters_near(draft)
    about = [_about(combat, id_) for id_ in living]
    due, awake = {}, False
    for index, (key, _, its_turn) in enumerate(about):
        if its_turn == turn:
            motion, fighter = get(key).motion, get(fighter_key(living[index]))
            until = max(motion.end if motion else 0, fighter.stopped[1])
            if until > now or deed_now(combat, fighter, now):
                awake = True
            else:
                due[index] = fighter
    if not due:
        return awake
    from domain.monsters.separation import pushes

    scene = Scene(draft)
    bodies = [*scene.foe, scene.radius]
    for key, radius, _ in about:
        bodies += place_of(get(key), now)
        bodies.append(radius)
    for (index, fighter), push in zip(
        due.items(), pushes(bodies, [n + 1 for n in due]), strict=True
    ):
        id_ = living[index]
        awake |= Mind(draft, scene, id_, kind_of(combat, id_), fighter, push).think()
    return awake
