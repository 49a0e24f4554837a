"""The one function that carries a world forward."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, get_args

from domain import commands, console
from domain.body import console as body_console
from domain.body.commands import Infect, Injure, Rest, Revive
from domain.body.heartbeat import stir
from domain.body.living import require_alive, set_posture
from domain.body.resting import rest
from domain.climate.commands import SetSeason
from domain.climate.weather import set_season
from domain.clock import agenda, waiting
from domain.clock.rules import set_clock_speed
from domain.combat.rules import RULES as FIGHT_RULES
from domain.content import Content
from domain.draft import Draft, Refused
from domain.land import edits, labour, making
from domain.land.commands import Build, Craft, SetTemplate, Touch, Work
from domain.missiles.casting import cast_from_console
from domain.missiles.commands import Cast
from domain.people import chores, lessons, parts
from domain.people.commands import LeavePart, PartCommand, Say, Step, TakePart
from domain.space import seats, striding, walking
from domain.space.cells import PLAYER
from domain.start import first_world as first_world
from domain.story import choices
from domain.things import handling, shops
from domain.world import Changes, Fact, Refusal, World

RULES: Mapping[type, Callable[[Draft, Any], None]] = {
    **FIGHT_RULES,
    commands.Advance: agenda.advance,
    commands.Skip: agenda.skip,
    commands.Cancel: agenda.cancel,
    commands.WaitUntil: waiting.wait_until,
    commands.SetClockSpeed: set_clock_speed,
    commands.Move: walking.move,
    commands.Steer: walking.steer,
    commands.Walk: striding.walk,
    commands.Jump: striding.jump,
    Work: labour.work,
    Touch: making.touch,
    Build: making.build,
    Craft: making.craft,
    SetTemplate: edits.set_template,
    TakePart: parts.take_part,
    LeavePart: parts.leave_part,
    Step: parts.step,
    Say: parts.say,
    commands.Stand: seats.stand,
    commands.Interact: choices.interact,
    commands.Choose: choices.choose,
    commands.CloseDialogue: choices.close,
    commands.Buy: shops.trade,
    commands.Sell: shops.trade,
    commands.MoveItem: handling.move_item,
    commands.Use: handling.use,
    commands.Drop: handling.drop,
    commands.PickUp: handling.pick_up,
    commands.Clean: chores.clean,
    commands.Practise: lessons.practise,
    commands.Strike: lessons.strike,
    commands.AdvanceStoryTime: console.advance_story_time,
    commands.NextScene: console.next_scene,
    commands.Teleport: console.teleport,
    commands.SetTime: console.set_time,
    commands.SetWeather: console.set_weather,
    Rest: rest,
    SetSeason: set_season,
    Revive: body_console.revive,
    Injure: body_console.injure,
    Infect: body_console.infect,
    Cast: cast_from_console,
    commands.SetLife: console.set_life,
    commands.Give: console.give,
    commands.SetVariable: console.set_variable,
    commands.PlayCutscene: console.play_cutscene,
}


_OPEN_TO_THE_DEAD = frozenset(
    {commands.Advance, commands.Skip, *get_args(commands.ConsoleCommand | PartCommand)}
)

_DONE_SITTING = frozenset(
    {commands.Use, commands.MoveItem, commands.WaitUntil, commands.Steer, commands.Walk}
)
"""These do not end a rest. A step that follows from the last two does."""


def _run(draft: Draft, command: commands.Command) -> None:
    if draft.content.survival and type(command) not in _OPEN_TO_THE_DEAD:
        require_alive(draft)
        if type(command) not in _DONE_SITTING:
            set_posture(draft, "")
    RULES[type(command)](draft, command)


class Outcome(NamedTuple):
    world: World
    changes: Changes
    facts: tuple[Fact, ...]
    refusal: Refusal | None


def reduce(content: Content, world: World, command: commands.Command) -> Outcome:
    """Pure. A refusal changes nothing, except that a refused move turns the player."""
    draft, refusal = Draft(content, world), None
    try:
        _run(draft, command)
    except Refused as refused:
        draft, refusal = Draft(content, world), refused.refusal
        if isinstance(refused, walking.Bumped):
            draft[PLAYER] = refused.player
    else:
        if not isinstance(command, (commands.Advance, commands.Skip)):
            stir(draft)
            agenda.settle(draft)
    return Outcome(*draft.finish(), tuple(draft.facts), refusal)


def accepts(content: Content, world: World, command: commands.Command) -> bool:
    """Whether `reduce` would, at a cost that does not grow with the time that the command takes."""
    try:
        _run(Draft(content, world, trial=True), command)
    except Refused:
        return False
    return True
