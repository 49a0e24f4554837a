"""The words that combat's tables, effects and commands share."""

from typing import Annotated, Literal

from attrs import frozen

from domain.shapes import Pattern, Range, Tile

SKILL_SLOTS = 6
MAX_MONSTERS = 500
"""In one scene at once. Any more are not spawned."""

_WORD = r"[A-Za-z0-9_.-]{1,100}"
Word = Annotated[str, Pattern(_WORD, "a name of letters, digits, _, . and -")]
Words = Annotated[
    str, Pattern(rf"{_WORD}( +{_WORD}){{0,499}}", "up to 500 ASCII names with spaces between them")
]

Rank = Literal["common", "elite", "boss"]
Element = Literal["physical", "fire", "cold", "poison", "lightning", "magic"]
Level = Annotated[int, Range(1, 99)]
SkillSlot = Annotated[int, Range(1, SKILL_SLOTS)]
Headcount = Annotated[int, Range(1, MAX_MONSTERS)]
Chance = Annotated[int, Range(0, 100)]
Centimetres = Annotated[int, Range(0, 3000)]
Milliseconds = Annotated[int, Range(0, 600_000)]


@frozen(kw_only=True)
class LearnSkill:
    """A skill that is known already keeps the higher of its two levels."""

    op: Literal["learn_skill"] = "learn_skill"
    skill: str
    """An action."""
    level: Level = 1
    slot: SkillSlot | None = None
    """Left out, a new skill takes the first empty slot, if there is one."""


@frozen(kw_only=True)
class SpawnMonster:
    op: Literal["spawn_monster"] = "spawn_monster"
    monster: str
    count: Headcount = 1
    rank: Rank | None = None
    """Left out, it is the monster's own."""
    at: Tile | None = None
    """In the player's scene. Left out, it is a few steps ahead of the player."""
