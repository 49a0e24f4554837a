"""A pack's own sounds, and the names of those of ours that they may replace. No rule reads them."""

from collections.abc import Mapping
from typing import Annotated, Literal

from attrs import field, frozen

from domain.shapes import Range, SoundPath

GROUNDS = ("grass", "soil", "gravel", "sand", "stone", "wood", "carpet", "snow", "water")
PLACES = ("town", "town-night", "interior", "tavern", "wild", "wild-night", "fight", "boss")
VOICES = ("clockwork", "beast", "croak", "spirit", "giant")
DOINGS = (
    "swing", "heavy-swing", "slam", "roll", "bell", "beat", "refuse",
    *(f"{voice}-{cry}" for voice in VOICES for cry in ("call", "attack")),
)  # fmt: skip
"""The effects that belong to no fact."""
UNCOUNTED_FACTS = (
    "ailment.staged", "body.hurt", "body.warned", "chunk.visited", "cutscene.started",
    "guard.broken", "guest.arrived", "guest.left", "guest.ordered", "guest.paid", "guest.seated",
    "guest.served", "guest.turned_away", "item.dropped", "item.lost", "jump.landed", "jump.started",
    "land.struck", "life.earned", "life.ran_out", "life.spent", "loot.dropped", "missiles.capped",
    "monster.spawned", "note.hit", "note.missed", "pack.updated", "performance.started",
    "person.arrived", "person.left", "person.said", "player.died", "player.fallen", "player.fell",
    "player.revived", "player.risen", "poise.broken", "portal.refused", "practice.started",
    "route.finished", "season.set", "shop.restocked", "sickness.spread", "sleep.interrupted",
    "spell.cast", "step.completed", "task.completed", "task.started", "time.set", "var.set",
    "wait.interrupted", "weather.changed",
)  # fmt: skip
"""With those that a task can count, they are all the facts."""

Ambience = Literal[
    "wind", "rain", "wind-indoors", "rain-indoors", "birds", "crickets", "fire", "water", "crowd",
    "clocks",
]  # fmt: skip
_Far = Annotated[float, Range(-(2**30), 2**30)]
_Length = Annotated[float, Range(0, 10**6)]


@frozen(kw_only=True)
class AmbientSound:
    file: SoundPath | None = None
    ambience: Ambience | None = None
    """One of ours, for when there is no file or it cannot be had."""
    at: Annotated[tuple[_Far, ...], Range(2, 3)]
    """In map cells. A height is not heard."""
    range: _Length
    inner: Annotated[float, Range(0, 1)] = 1
    """The share of the range within which it is at full volume. Beyond, it fades linearly."""
    play: Literal["once", "step", "loop"] = "loop"
    """On coming within range, at intervals, or all the time."""
    interval: _Length = 0
    variation: _Length = 0
    """Both are seconds."""

    def problem(self) -> str | None:
        return 'an "ambience" can only loop' if self.ambience and self.play != "loop" else None


@frozen(kw_only=True)
class Sounds:
    facts: Mapping[str, SoundPath] = field(factory=dict)
    """By an event, or by `event/value` for only those facts that have a field of that value."""
    grounds: Mapping[str, SoundPath] = field(factory=dict)
    """Footsteps, by a sort of ground or a kind of tile."""
    effects: Mapping[str, SoundPath] = field(factory=dict)
    ambience: Mapping[str, SoundPath] = field(factory=dict)
    music: Mapping[str, SoundPath] = field(factory=dict)
    """By a sort of place or a scene's id."""
    stories: Mapping[str, SoundPath] = field(factory=dict)
    """By the title of a cutscene's music, or the id of a performer's piece."""
