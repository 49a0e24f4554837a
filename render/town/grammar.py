"""The console's language: a typed line into a command, and the names that may come next."""

import re
import shlex
from collections.abc import Collection
from difflib import get_close_matches
from typing import Any, get_args

from domain.body.language import PARTS
from domain.climate.definitions import SEASONS
from domain.clock.cells import WeatherKind
from domain.clock.pace import story_now
from domain.combat.definitions import SKILL_KINDS, TIERS
from domain.commands import Command, Teleport
from domain.content import Content
from domain.errors import EverwhenError
from domain.reduce import accepts
from domain.shapes import DAY_SECONDS, HOUR_SECONDS, seconds_of
from domain.space.cells import OFF_STAGE, PLAYER, actor_key
from domain.space.grid import around
from domain.world import World
from events.commands import CommandError, parse_command
from render import words

USAGE = {
    "time": "time 18:30",
    "give": "give ITEM [N]",
    "teleport": "teleport SCENE [X Y | ANCHOR] | PERSON",
    "set": "set VAR true | false | N",
    "weather": f"weather {' | '.join(get_args(WeatherKind))}",
    "season": f"season {' | '.join(SEASONS)}",
    "hurt": "hurt POINTS [PART]",
    "infect": "infect AILMENT [PART]",
    "revive": "revive",
    "spawn": "spawn MONSTER [N [RANK]]",
    "learn": "learn SKILL [LEVEL]",
    "life": "life 2d3h | 90m | SECONDS",
    "cutscene": "cutscene CUTSCENE",
    "cast": "cast SPELL [LEVEL]",
    "wait": "wait HOURS | 90m | 18:30",
    "help": "help",
}

_UNITS = {"d": DAY_SECONDS, "h": HOUR_SECONDS, "m": 60, "s": 1}
_TRUTHS = {"true": True, "false": False}


class Mistyped(EverwhenError):
    """The message is in the language being spoken."""


def parse(content: Content, world: World, line: str) -> Command | None:
    """None for `help`."""
    try:
        typed = shlex.split(line)
    except ValueError:
        typed = line.split()
    for place, name in enumerate(typed):
        noun, known = names(content, typed[:place])
        numbers = noun == "anchor" and len(typed) > 3
        if noun and not numbers and name not in known:
            problem = words.CONSOLE["unknown"].format(noun=words.CONSOLE_NOUNS[noun], name=name)
            near = get_close_matches(name, list(known), 1)
            raise Mistyped(
                " ".join((problem, *(words.CONSOLE["nearest"].format(name=n) for n in near)))
            )
    if typed[0] == "help":
        return None
    try:
        return parse_command(_fields(content, world, typed))
    except (ValueError, CommandError):
        raise Mistyped(words.CONSOLE["usage"].format(usage=USAGE[typed[0]])) from None


def names(content: Content, before: list[str]) -> tuple[str, Collection[str]]:
    """What may follow some words, and its noun if nothing else may."""
    match before:
        case []:
            return "command", USAGE
        case ["give"]:
            return "item", content.items
        case ["teleport"]:
            return "place", [
                *content.scenes,
                *(e.id for e in content.entities.values() if not e.portal),
            ]
        case ["teleport", scene] if scene in content.scenes:
            return "anchor", content.scenes[scene].anchors
        case ["set"]:
            return "variable", content.vars
        case ["set", var] if isinstance(content.vars.get(var), bool):
            return "", _TRUTHS
        case ["weather"]:
            return "weather", get_args(WeatherKind)
        case ["season"]:
            return "season", SEASONS
        case ["infect"]:
            return "ailment", content.survival.ailments if content.survival else ()
        case ["hurt" | "infect", _]:
            return "part", PARTS
        case ["cast"]:
            return "spell", content.spellbook.spells
        case ["spawn"]:
            return "monster", content.combat.monsters if content.combat else ()
        case ["spawn", _, _]:
            return "rank", TIERS
        case ["learn"]:
            actions = content.combat.actions.values() if content.combat else ()
            return "skill", [action.id for action in actions if action.kind in SKILL_KINDS]
        case ["cutscene"]:
            return "cutscene", content.cutscenes
    return "", ()


def _fields(content: Content, world: World, typed: list[str]) -> dict[str, Any]:
    match typed:
        case ["time", time]:
            return {"type": "setTime", "time": time}
        case ["give", item, *count] if len(count) < 2:
            return {"type": "give", "item": item, "quantity": int(count[0]) if count else 1}
        case ["teleport", *place]:
            scene, x, y = _place(content, world, place)
            return {"type": "teleport", "sceneId": scene, "x": x, "y": y}
        case ["set", var, value]:
            return {
                "type": "set",
                "var": var,
                "value": _TRUTHS[value] if value in _TRUTHS else int(value),
            }
        case ["weather", kind]:
            return {"type": "setWeather", "weather": kind}
        case ["season", season]:
            return {"type": "setSeason", "season": season}
        case ["hurt", points, *part] if len(part) < 2:
            return {
                "type": "injure",
                "points": int(points),
                **dict(zip(["part"], part, strict=False)),
            }
        case ["infect", ailment, *part] if len(part) < 2:
            return {"type": "infect", "ailment": ailment, **dict(zip(["part"], part, strict=False))}
        case ["spawn", monster, *more] if len(more) < 3:
            extras = zip(("count", "rank"), (*map(int, more[:1]), *more[1:]), strict=False)
            return {"type": "spawn", "monster": monster, **dict(extras)}
        case ["learn", skill, *level] if len(level) < 2:
            return {"type": "learn", "skill": skill, "level": int(level[0]) if level else 1}
        case ["revive"]:
            return {"type": "revive"}
        case ["life", span]:
            return {"type": "setLife", "seconds": _seconds(span, 1)}
        case ["cast", id_, *level] if len(level) < 2:
            return {"type": "cast", "spell": id_, "level": int(level[0]) if level else 1}
        case ["cutscene", id_]:
            return {"type": "playCutscene", "cutscene": id_}
        case ["wait", span]:
            now = story_now(content, world)
            if ":" not in span:
                return {"type": "waitUntil", "time": now + _seconds(span, HOUR_SECONDS)}
            parse_command({"type": "setTime", "time": span})  # Is it a time of day?
            return {
                "type": "waitUntil",
                "time": now + (seconds_of(span) - now - 1) % DAY_SECONDS + 1,
            }
    raise ValueError(typed)


def _seconds(span: str, plain_unit: int) -> int:
    if re.fullmatch(r"([0-9]+[dhms])+", span):
        return sum(int(n) * _UNITS[unit] for n, unit in re.findall(r"([0-9]+)(.)", span))
    return int(span) * plain_unit


def _place(content: Content, world: World, place: list[str]) -> tuple[str, int, int]:
    match place:
        case [scene, x, y]:
            return scene, int(x), int(y)
        case [scene, anchor] if scene in content.scenes:
            return scene, *content.scenes[scene].anchors[anchor]
        case [name]:
            if name in content.scenes:
                scene, tiles = name, list(content.scenes[name].anchors.values())
            else:
                actor = world[actor_key(name)]
                if actor.scene == OFF_STAGE:
                    raise Mistyped(words.CONSOLE["away"].format(name=name))
                scene, tiles = actor.scene, around(content.entities[name], actor.tile)
            for tile in tiles:
                if world[PLAYER].holds(scene, tile) or accepts(
                    content, world, Teleport(scene, *tile)
                ):
                    return scene, *tile
            raise Mistyped(words.CONSOLE["no_room"].format(name=name))
    raise ValueError(place)
