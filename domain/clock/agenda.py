"""Passing time: run what falls due, in a total order, and skip what lies between.

Only due moments and accepted commands call `settle`. The end of an advance never does, and that
is why the way time is sliced cannot matter.
"""

from attrs import evolve

from domain.body.cells import DEATH, WOKEN
from domain.body.heartbeat import beat_due, tend
from domain.clock.cells import CLOCK
from domain.clock.pace import WAITING, pace, story_now
from domain.clock.rules import life_just_ran_out, life_runs_out_at, run_clock
from domain.combat.agenda import fight_due, run_fight, watch_the_player
from domain.commands import Advance, Cancel, Skip
from domain.content import Content
from domain.draft import Draft, Refused
from domain.land.cells import LABOUR
from domain.land.edits import visit
from domain.land.labour import keep_working
from domain.missiles.pulse import missiles_due, run_missiles
from domain.people.acting import act
from domain.people.cells import CHORE, PRACTICE, plan_key
from domain.people.chores import finish_clearing, stop_clearing
from domain.people.lessons import end_practice, lesson_of
from domain.space.cells import PLAYER, STANCE, STEERING, actor_key
from domain.space.footsteps import JUMP_MS
from domain.space.striding import come_down, halt
from domain.space.walking import follow_steering, land
from domain.story.cells import CUTSCENE, DIALOGUE
from domain.story.cutscenes import next_cue_at, run_cutscenes
from domain.story.effects import give_rewards
from domain.story.progress import follow_facts
from domain.things.cells import shop_key
from domain.things.shops import restock, restock_ms, shop_time
from domain.world import World


def advance(draft: Draft, command: Advance) -> None:
    pass_time(draft, draft.now + command.ms)


def skip(draft: Draft, _: Skip) -> None:
    playing = draft.get(CUTSCENE)
    if playing is None:
        raise Refused("no_cutscene", "No scene is playing.")
    pass_time(draft, playing.start + draft.content.cutscenes[playing.id].ms)


def cancel(draft: Draft, _: Cancel) -> None:
    halt(draft)
    draft[PLAYER] = evolve(draft[PLAYER], motion=None)
    del draft[STEERING], draft[LABOUR]
    stop_clearing(draft)
    end_practice(draft, given_up=True)


def pass_time(draft: Draft, end: int) -> None:
    while not draft.trial:
        due = _next_due(draft)
        run_clock(draft, end if due is None else min(due, end))
        if due is None or due > end:
            return
        settle(draft)
        if draft.writes.get(WOKEN):
            return


def is_still(content: Content, world: World) -> bool:
    """Nothing would happen, however long time ran."""
    return _next_due(Draft(content, world)) is None


class _Truth:
    """Whether the index's hints still hold."""

    __slots__ = ("_draft",)

    def __init__(self, draft: Draft) -> None:
        self._draft = draft

    def timer(self, id_: str, ms: int) -> bool:
        motion = self._draft[actor_key(id_)].motion
        if motion and motion.end == ms:
            return True
        plan = self._draft.get(plan_key(id_))
        return plan is not None and plan.wake_ms == ms

    def alarm(self, id_: str, story: int) -> bool:
        return bool(self._draft[plan_key(id_)].alarm == story)

    def restock(self, id_: str, story: int) -> bool:
        return bool(self._draft[shop_key(id_)].restock_at == story)


def _next_due(draft: Draft) -> int | None:
    content, get = draft.content, draft.get
    moments: list[int | None] = []
    if content.clock.on_life_out and not get(WAITING):
        moments.append(life_runs_out_at(draft))
    if motion := draft[PLAYER].motion:
        moments.append(motion.end)
    elif content.gait and (held := get(STEERING)) and held.heading is not None:
        moments.append(held.until)
    if content.gait and (stance := get(STANCE)) and stance.airborne:
        moments.append(stance.since + JUMP_MS)
    if content.land and (labour := get(LABOUR)):
        moments.append(labour.end)
    if content.survival:
        moments.append(beat_due(draft))
    if content.combat:
        moments.append(fight_due(draft))
    if content.cutscenes and (playing := get(CUTSCENE)):
        moments.append(next_cue_at(content, playing))
    if content.spellbook.spells or content.combat:
        moments.append(missiles_due(draft))
    if content.has_agenda:
        index, truth = draft.index, _Truth(draft)
        moments.append(index.timers.next(truth.timer))
        if (story := index.alarms.next(truth.alarm)) is not None:
            moments.append(pace(content, draft).ms_at(story))
        if (story := index.restocks.next(truth.restock)) is not None:
            moments.append(restock_ms(draft, story))
        if chore := get(CHORE):
            moments.append(chore.end)
        if practice := get(PRACTICE):
            moments.append(practice.start + lesson_of(content, practice).ms)
    known = [moment for moment in moments if moment is not None]
    return min(known) if known else None


def settle(draft: Draft) -> None:
    """Do all that can happen at this instant: the player first, then entities in pack order.

    One may free the way for another, so it goes round until nobody does anything.
    """
    if draft.content.spellbook.spells or draft.content.combat:
        run_missiles(draft)
    land(draft)
    if draft.content.land and (labour := draft.get(LABOUR)):
        keep_working(draft, labour)
    if draft.content.gait:
        come_down(draft)
    if draft.content.has_agenda:
        _finish_the_players_work(draft)
    if draft.content.combat:
        run_fight(draft)
    busy = True
    while busy:
        if life_just_ran_out(draft):
            draft[CLOCK] = evolve(draft[CLOCK], life_ran_out=True)
            draft.report("life.ran_out")
            give_rewards(draft, draft.content.clock.on_life_out)
        busy = follow_facts(draft) or (bool(draft.content.cutscenes) and run_cutscenes(draft))
        if not busy and draft.content.survival:
            busy = _tend_the_body(draft)
        if not busy:
            busy = follow_steering(draft)
            busy |= draft.content.has_agenda and _give_turns(draft)
    if draft.content.combat:
        watch_the_player(draft)
    if draft.content.land and draft.content.scenes[(player := draft[PLAYER]).scene].land:
        visit(draft, player.tile)


def _tend_the_body(draft: Draft) -> bool:
    """Someone who has just died lets go of everything."""
    if not tend(draft):
        return False
    if draft.get(DEATH):
        cancel(draft, Cancel())
        if draft[DIALOGUE].entity is not None:
            draft[DIALOGUE] = draft[DIALOGUE].closed()
    return True


def _finish_the_players_work(draft: Draft) -> None:
    if (chore := draft.get(CHORE)) and chore.end <= draft.now:
        finish_clearing(draft, chore)
    practice = draft.get(PRACTICE)
    if practice and practice.start + lesson_of(draft.content, practice).ms <= draft.now:
        end_practice(draft, given_up=False)


def _give_turns(draft: Draft) -> bool:
    """Says whether anybody did anything."""
    content, index, truth = draft.content, draft.index, _Truth(draft)
    writes, story = draft.write_count, story_now(content, draft)
    order = content.rank.__getitem__
    if content.shops:
        for owner in sorted(set(index.restocks.take(shop_time(draft), truth.restock)), key=order):
            restock(draft, owner)
    due = {
        *index.timers.take(draft.now, truth.timer),
        *index.alarms.take(story, truth.alarm),
        *index.stalled,
        *index.roused,
    }
    index.roused.clear()
    for id_ in sorted(due, key=order):
        act(draft, id_, story)
    return draft.write_count != writes
