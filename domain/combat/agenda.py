"""What falls due in a fight, and in which order: the frames of actions, and then the brains."""

from attrs import evolve

from domain.combat.cells import (
    DOCKET,
    FRAY,
    NO_FRAY,
    NOTHING_DUE,
    UNHURT,
    YOU,
    Docket,
    Fighter,
    fighter_key,
    wounds_key,
)
from domain.combat.dying import CORPSE_MS, get_up
from domain.combat.orders import take_up_queued
from domain.combat.roster import is_down, rules_of
from domain.combat.shoving import carry_the_player
from domain.combat.strokes import run_frames
from domain.draft import Draft
from domain.monsters.dens import fill_dens, follow_the_player
from domain.monsters.spawning import remove
from domain.monsters.thinking import notice_the_player, run_pulse


def fight_due(draft: Draft) -> int | None:
    docket: Docket = draft.get(DOCKET, NOTHING_DUE)
    if not docket.due:
        return docket.pulse
    return min(docket.due[0][0], docket.pulse or docket.due[0][0])


def run_fight(draft: Draft) -> None:
    """Before anybody takes a step at this instant."""
    follow_the_player(draft)
    while (d := draft.get(DOCKET, NOTHING_DUE)).due and d.due[0][0] <= draft.now:
        draft[DOCKET] = Docket(d.due[1:], d.pulse, d.awake_until, d.stirred, d.noise)
        _look_at(draft, d.due[0][1])
    if d.pulse is not None and d.pulse <= draft.now:
        run_pulse(draft)
    fighter: Fighter | None = draft.get(fighter_key(YOU))
    if fighter and (fighter.deed or fighter.hold or fighter.shove):
        _tend_the_player(draft, fighter)


def watch_the_player(draft: Draft) -> None:
    """Once everything else at this instant is done."""
    follow_the_player(draft)
    notice_the_player(draft)


def _look_at(draft: Draft, id_: str) -> None:
    if not id_:
        fill_dens(draft)
    elif not is_down(draft, id_):
        run_frames(draft, id_)
    elif (died := draft.get(wounds_key(id_), UNHURT).died) is not None:
        seconds = rules_of(draft.content).revive_seconds
        if id_ == YOU and seconds and died + seconds * 1000 <= draft.now:
            get_up(draft)
        elif id_ in draft.get(FRAY, NO_FRAY).fallen and died + CORPSE_MS <= draft.now:
            remove(draft, [id_])


def _tend_the_player(draft: Draft, fighter: Fighter) -> None:
    if is_down(draft, YOU):
        draft[fighter_key(YOU)] = evolve(fighter, deed=None, hold=None, queued=None, shove=None)
        return
    if fighter.queued is not None:
        take_up_queued(draft, fighter)
    if push := draft[fighter_key(YOU)].shove:
        carry_the_player(draft, push)
