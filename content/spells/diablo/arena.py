"""A playable pack around a spellbook: a walled field, a book to choose spells from, and targets."""

import csv
import io
import json
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import attrs

from domain.missiles.definitions import Missile, Row, Spell, Spellbook

WIDTH, HEIGHT = 64, 56
LEVELS = (1, 10, 20)
_START = 20, 28
_PAGE = _SLOTS = 6
_HEAD = {"schema_version": "1.0", "content_version": "1"}
_HORDE = 8

_FIGHTERS = (
    {"id": "target", "name": "Target", "model": "dummy", "health": 100_000, "size": 3},
    {"id": "ghost", "name": "Ghost", "model": "bailiff", "health": 400, "family": "undead"}
    | {"speed": 220, "weapon": "claws"},
    {"id": "hound", "name": "Hound", "model": "hound", "health": 150, "family": "demon"}
    | {"speed": 380, "weapon": "claws"},
)
_PLACEMENTS = (
    *(("target", (_START[0] + dx, _START[1] + dy), 1) for dx, dy in ((14, 0), (8, -7), (8, 7))),
    ("ghost", (54, 12), 4),
    ("hound", (54, 44), 5),
)
_MODELS = {
    "dummy": {"body": "dummy"},
    "bailiff": {"body": "wraith", "holds": "scythe"},
    "hound": {"body": "beast"},
    "player": {"cut": "robe", "hat": "wizard", "holds": "staff"},
}


def _table(rows: Sequence[Mapping[str, Any]], columns: Sequence[str] = ()) -> bytes:
    columns = columns or list(dict.fromkeys(column for row in rows for column in row))
    text = io.StringIO()
    writer = csv.DictWriter(text, columns, delimiter="\t", lineterminator="\n")
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue().encode()


def _rows(rows: Iterable[Row], shape: Any) -> bytes:
    """Without what is at its default. What a row is comes first, and its damage last."""
    fields = attrs.fields(shape)
    given = [
        {f.name: value for f in fields if (value := getattr(row, f.name)) != f.default}
        for row in rows
    ]
    used = {name for row in given for name in row}
    order = sorted(fields, key=lambda field: (field.name != "id", field.inherited))
    return _table(given, [f.name for f in order if f.name in used or f.default is attrs.NOTHING])


def _actions(spells: Iterable[Spell]) -> dict[str, Spell]:
    """By an id with no spaces."""
    actions: dict[str, Spell] = {}
    for number, spell in enumerate(spells):
        slug = re.sub(r"[^a-z0-9]+", "-", spell.id.lower()).strip("-")[:40]
        is_free = slug and slug not in (*actions, "punch", "claw", "roll")
        actions[slug if is_free else f"spell_{number}"] = spell
    return actions


def _book(actions: Mapping[str, Spell]) -> dict[str, Any]:
    """A level, then a page, then a spell, which goes into the first slot."""
    choices: list[dict[str, Any]] = []
    topics: dict[str, Any] = {}

    def choice(topic: str | None, text: str, opens: str | None, *effects: Any) -> None:
        fields = {"id": str(len(choices)), "text": text, "effects": effects}
        choices.append(fields | {k: v for k, v in (("topic", topic), ("opens", opens)) if v})

    def shelve(topic: str, level: int, ids: list[str]) -> None:
        topics[topic] = {"text": f"Spells at level {level}. Yours goes into the first slot."}
        size = 1
        while size * _PAGE < len(ids):
            size *= _PAGE
        for first in range(0, len(ids), size):
            part = ids[first : first + size]
            if len(part) == 1:
                learn = {"op": "learn_skill", "skill": part[0], "level": level, "slot": 1}
                choice(topic, actions[part[0]].name, None, learn)
            else:
                span = f"{actions[part[0]].name} to {actions[part[-1]].name}"
                choice(topic, span, f"{topic}.{first // size}")
                shelve(f"{topic}.{first // size}", level, part)

    for level in LEVELS if actions else ():
        choice(None, f"Choose a spell at level {level}.", f"level-{level}")
        shelve(f"level-{level}", level, sorted(actions, key=lambda id_: actions[id_].name.lower()))
    for monster in ("ghost", "hound"):
        spawn = {"op": "spawn_monster", "monster": monster, "count": _HORDE, "at": (40, 28)}
        choice(None, f"Call {_HORDE} {monster}s.", None, spawn)
    text = f"It holds {len(actions)} spells, and no warnings."
    return {"text": text, "choices": choices, "topics": topics}


def _scene() -> dict[str, Any]:
    inner = "#" + "." * (WIDTH - 2) + "#"
    collision = [list(row) for row in ("#" * WIDTH, *[inner] * (HEIGHT - 2), "#" * WIDTH)]
    props: list[dict[str, Any]] = [
        {"kind": "paving", "tile": (_START[0] - 3, _START[1] - 3), "size": (7, 7)}
    ]
    sides = [((x, y), (16, 1)) for x in range(0, WIDTH, 16) for y in (0, HEIGHT - 1)]
    sides += [((x, y), (1, 18)) for x in (0, WIDTH - 1) for y in range(1, HEIGHT - 1, 18)]
    solids = [("wall", *side) for side in (*sides, ((24, 14), (8, 1)), ((24, 42), (8, 1)))]
    solids += [("lamppost", (_START[0] - 4, _START[1] + dy), (1, 1)) for dy in (-4, 4)]
    for kind, (left, top), (width, height) in solids:
        props.append({"kind": kind, "tile": (left, top), "size": (width, height)})
        for row in collision[top : top + height]:
            row[left : left + width] = "#" * width
    book = {"id": "book", "name": "Spellbook", "character": "book"}
    return _HEAD | {
        "id": "arena",
        "name": "The Arena",
        "map": {"width": WIDTH, "height": HEIGHT, "collision": list(map("".join, collision))}
        | {"floorTile": 0, "wallTile": 0},
        "anchors": {"start": _START},
        "entities": [book | {"position": (_START[0] - 1, _START[1])}],
        "look": {"theme": "village", "props": props},
    }


def _first_slots(book: Spellbook, actions: Mapping[str, Spell]) -> list[str]:
    """Six spells that are as unlike as can be, the most elaborate first."""
    kinds: dict[object, str] = {}
    for id_, spell in sorted(
        actions.items(), key=lambda x: (-len(book.cascade(x[1])), x[1].cast == "shot")
    ):
        kinds.setdefault((spell.cast, book.cascade(spell)[0].flight), id_)
    return [*dict.fromkeys((*kinds.values(), *actions))][:_SLOTS]


def _trial(slots: int, spells: int) -> dict[str, Any]:
    different = {"event": "skill.used", "collect": "skillId"}
    steps = {
        "Cast each spell in your slots": different | {"count": slots},
        "Put down five monsters": {"event": "monster.killed", "count": 5},
        "Choose a spell from the book": {"event": "skill.learned", "count": 1},
        "Cast every spell in the book": different | {"count": min(spells, 1000)},
    }
    return {"id": "trial", "title": "Target Practice", "description": "Try what was imported."} | {
        "steps": [
            {"id": str(n), "text": text, "condition": condition}
            for n, (text, condition) in enumerate(steps.items(), start=1)
        ]
    }


def _combat(actions: Mapping[str, Spell], slots: Sequence[str]) -> dict[str, list[dict[str, Any]]]:
    strike = {"kind": "strike", "active": 3, "reach": 140}
    # No drawing is called "spell", so each gets a shape and a hue of its own.
    cast = {"kind": "cast", "clip": "cast", "startup": 10, "recovery": 10, "icon": "spell"}
    skills = " ".join(slots)
    you = {"id": "you", "name": "You", "model": "player", "health": 1000, "weapon": "fists"}
    return {
        "actions": [
            {"id": "punch", "name": "Punch", "clip": "thrust", "startup": 6, "recovery": 12}
            | strike,
            {"id": "claw", "name": "Claw", "clip": "claw", "startup": 28, "recovery": 40} | strike,
            *(
                {"id": id_, "name": spell.name, "spell": spell.id, "reach": 100 * spell.reach}
                | cast
                for id_, spell in actions.items()
            ),
        ],
        "weapons": [
            {"id": "fists", "damage": 4, "combo": "punch"},
            {"id": "claws", "damage": 3, "combo": "claw"},
        ],
        "fighters": [
            you | {"health_regain": 20, "mana": 1000, "mana_regain": 50, "skills": skills},
            *_FIGHTERS,
        ],
        "placements": [
            {"id": f"{monster}-{n}", "scene": "arena", "x": x, "y": y, "monster": monster}
            | {"count": count, "return_seconds": 20}
            for n, (monster, (x, y), count) in enumerate(_PLACEMENTS)
        ],
    }


def arena_files(book: Spellbook) -> dict[str, bytes]:
    actions = _actions(spell for spell in book.spells.values() if spell.missile)
    slots = _first_slots(book, actions)
    combat, tasks = _combat(actions, slots), [_trial(len(slots), len(actions))] if slots else []
    documents = {
        "manifest.json": _HEAD
        | {
            "title": "The Arena",
            "movement": "free",
            "start": {"scene": "arena", "anchor": "start"},
            "scenes": ["scenes/arena.json"],
            "stories": ["stories/arena.json"],
            "models": ["models/arena.json"],
            "spells": {"spells": ["spells/spells.tsv"], "missiles": ["spells/missiles.tsv"]},
            "combat": {"player": "you", "reviveSeconds": 3}
            | {name: [f"combat/{name}.tsv"] for name in combat},
        },
        "scenes/arena.json": _scene(),
        "stories/arena.json": _HEAD
        | {"id": "arena", "vars": {}, "tasks": tasks, "interactions": {"book": _book(actions)}},
        "models/arena.json": _HEAD | {"models": _MODELS},
    }
    return {
        **{path: json.dumps(value, indent=1).encode() + b"\n" for path, value in documents.items()},
        **{f"combat/{name}.tsv": _table(rows) for name, rows in combat.items()},
        "spells/spells.tsv": _rows(book.spells.values(), Spell),
        "spells/missiles.tsv": _rows(book.missiles.values(), Missile),
    }
