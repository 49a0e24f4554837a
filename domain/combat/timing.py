"""Where in its action a fighter is. Frame f falls at its start + ⌈50f/3⌉ ms, plus any hit-stop."""

from domain.combat.cells import UNTRIED, YOU, Deed, Fighter, fighter_key
from domain.combat.definitions import Action, Combat, frames_ms
from domain.combat.roster import is_down
from domain.draft import Draft
from domain.missiles.ailments import CHILLED_SPEED, is_chilled

GRACE_FRAMES = 2
"""A dodge can still be hit in so many of its active frames. It may cut in so late in a recovery."""
CHAIN_FRAMES = 24
"""After an attack ends, its combo can be taken up for so long."""
HOLDING_SPEED = 45
"""Per cent, with a guard up or a charge held."""


def frame_at(deed: Deed, frame: int) -> int:
    return deed.start + deed.delay + frames_ms(frame)


def end_of(combat: Combat, deed: Deed) -> int:
    return frame_at(deed, combat.action(deed.action).frames)


def deed_now(combat: Combat, fighter: Fighter, now: int) -> Deed | None:
    deed = fighter.deed
    return deed if deed and now < end_of(combat, deed) else None


def elapsed(fighter: Fighter, deed: Deed, now: int) -> int:
    """Milliseconds into its action, which stand still through hit-stop."""
    return max(now, fighter.stopped[1]) - deed.start - deed.delay


def chain_frame(action: Action) -> int:
    """The first at which the player's next attack may begin."""
    return action.startup + action.active + action.recovery // 2


def is_invulnerable(combat: Combat, fighter: Fighter, now: int) -> bool:
    deed = fighter.deed
    if deed is None or not (action := combat.action(deed.action)).invulnerable:
        return False
    first = action.startup + GRACE_FRAMES
    return frames_ms(first) <= elapsed(fighter, deed, now) < frames_ms(first + action.invulnerable)


def is_guarding(combat: Combat, fighter: Fighter, now: int) -> bool:
    """A guard that is held through an action comes up again at its end."""
    hold = fighter.hold
    return hold is not None and hold.weapon is None and not deed_now(combat, fighter, now)


def pace_in_a_fight(draft: Draft, id_: str = YOU) -> int:
    """Per cent of full speed."""
    combat = draft.content.combat
    if combat is None:
        return 100
    fighter: Fighter = draft.get(fighter_key(id_), UNTRIED)
    if id_ == YOU and (
        fighter.shove or deed_now(combat, fighter, draft.now) or is_down(draft, YOU)
    ):
        return 0
    pace = HOLDING_SPEED if fighter.hold else 100
    return pace * CHILLED_SPEED // 100 if is_chilled(draft, id_) else pace
