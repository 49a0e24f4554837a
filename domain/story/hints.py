"""Prompts that teach the controls. The window shows them, and no rule reads them."""

from typing import Annotated, Literal

from attrs import frozen

from domain.shapes import Range
from domain.story.definitions import Condition

Control = Literal[
    "walk_up", "walk_left", "walk_down", "walk_right", "run", "jump", "use", "dig", "build",
    "attack", "guard", "dodge", "skill_1", "skill_2", "skill_3", "skill_4", "skill_5", "skill_6",
    "hotbar_1", "hotbar_2", "hotbar_3", "rewind", "play_pause", "to_end", "next_branch",
    "branches", "wait", "bag", "character", "journal", "body", "map", "crafting", "skills",
    "show_help",
]  # fmt: skip


@frozen(kw_only=True)
class Hint:
    id: str
    text: str
    keys: Annotated[tuple[Control, ...], Range(0, 6)] = ()
    when: Condition | None = None
    ahead: Condition | None = None
    branched: bool = False
    in_dialogue: Literal["never", "also", "only"] = "never"
    until: tuple[str, ...] = ()
