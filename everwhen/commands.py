"""The typed commands. `Game.execute` takes these, or the JSON objects that they stand for."""

from domain.commands import (
    Advance,
    AdvanceStoryTime,
    Cancel,
    Choose,
    CloseDialogue,
    Command,
    Interact,
    Move,
    NextScene,
    SetClockSpeed,
    Steer,
    Teleport,
    WaitUntil,
)

__all__ = [
    "Advance",
    "AdvanceStoryTime",
    "Cancel",
    "Choose",
    "CloseDialogue",
    "Command",
    "Interact",
    "Move",
    "NextScene",
    "SetClockSpeed",
    "Steer",
    "Teleport",
    "WaitUntil",
]
