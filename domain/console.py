"""The console's commands. They are never among the legal ones, and leave a valid world."""

from collections.abc import Container

from domain import commands
from domain.climate import weather
from domain.clock.cells import CLOCK
from domain.clock.rules import add_life, add_story_time
from domain.draft import Draft, Refused
from domain.land.terrain import Terrain
from domain.shapes import DAY_SECONDS, HOUR_SECONDS, seconds_of
from domain.space.grid import holders
from domain.space.readiness import require_no_dialogue, require_standing
from domain.space.transport import relocate
from domain.story import cutscenes
from domain.story.effects import queue_cutscene, set_var
from domain.things.holdings import take_items
from domain.things.rules import give_items


def _require(noun: str, name: str, known: Container[str]) -> None:
    if name not in known:
        raise Refused(f"unknown_{noun}", f"There is no {noun} {name!r}.")


def teleport(draft: Draft, command: commands.Teleport) -> None:
    _require("scene", command.scene_id, draft.content.scenes)
    scene, tile = draft.content.scenes[command.scene_id], (command.x, command.y)
    if Terrain(draft.content, draft, scene).flags(tile):
        raise Refused("blocked", f"{list(tile)} is not floor in {scene.name}.")
    if tile in scene.portal_at or holders(draft, scene, tile):
        raise Refused("occupied", f"{list(tile)} is taken in {scene.name}.")
    relocate(draft, scene.id, tile)


def advance_story_time(draft: Draft, command: commands.AdvanceStoryTime) -> None:
    add_story_time(draft, command.seconds)


def next_scene(draft: Draft, _: commands.NextScene) -> None:
    require_standing(draft)
    require_no_dialogue(draft)
    if draft[CLOCK].story_time >= DAY_SECONDS:
        raise Refused("day_over", "The first day is over.")
    add_story_time(draft, HOUR_SECONDS)


def set_time(draft: Draft, command: commands.SetTime) -> None:
    cutscenes.set_time_of_day(draft, seconds_of(command.time))


def set_weather(draft: Draft, command: commands.SetWeather) -> None:
    weather.set_weather(draft, command.weather)


def set_life(draft: Draft, command: commands.SetLife) -> None:
    add_life(draft, command.seconds - draft[CLOCK].balance)


def give(draft: Draft, command: commands.Give) -> None:
    _require("item", command.item, draft.content.items)
    if command.quantity > 0:
        give_items(draft, command.item, command.quantity, force=True)
    elif command.quantity:
        take_items(draft, command.item, -command.quantity)


def set_variable(draft: Draft, command: commands.SetVariable) -> None:
    _require("variable", command.var, draft.content.vars)
    if type(command.value) is not type(draft.content.vars[command.var]):
        kind = "a number" if isinstance(command.value, bool) else "true or false"
        raise Refused("wrong_type", f"The variable {command.var!r} is {kind}.")
    set_var(draft, command.var, command.value)


def play_cutscene(draft: Draft, command: commands.PlayCutscene) -> None:
    _require("cutscene", command.cutscene, draft.content.cutscenes)
    queue_cutscene(draft, command.cutscene)
