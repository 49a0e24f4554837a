"""Follows play from frame to frame, and tells the mixer what is to be heard."""

from collections.abc import Mapping
from typing import NamedTuple

from render.frame import Frame
from render.sound.cues import Bed, Ear, Source
from render.sound.foley import Foley, placed_shots
from render.sound.mixer import Mixer
from render.sound.passing import passed
from render.sound.soundscape import ear_of, soundscape
from render.sound.surroundings import surroundings
from render.sound.synth import Patch
from replay.history import History
from replay.moment import Moment

SLOWEST, FASTEST = 0.5, 2.0
"""The speeds at which effects are heard."""
MENU = Bed(Source(Patch("music", "menu")), "music")
REWIND = Bed(Source(Patch("ambience", "rewind")), "effects")

_LOOK_MS = 200
"""The soundscape is worked out this often, and not until a scrub has rested for as long."""
_PAUSED: Mapping[str, float] = {"music": 0.45, "ambience": 0.35}
_HURRIED: Mapping[str, float] = {"music": 0.2, "ambience": 0.2}


class _Heard(NamedTuple):
    history: History
    moment: Moment
    frame: Frame


class Director:
    def __init__(self, mixer: Mixer) -> None:
        self._mixer = mixer
        self._last: _Heard | None = None
        self._looked: tuple[Frame, Ear] | None = None
        self._beds: list[Bed] = []
        self._look_in = 0.0

    def rest(self, ms: float) -> None:
        """No game is open."""
        self._last, self._looked, self._beds = None, None, []
        self._mixer.tick(ms, [MENU])

    def follow(
        self, ms: float, history: History, moment: Moment, frame: Frame, rate: float, yaw: float = 0
    ) -> None:
        """`ms` of real time have passed, at `rate`: 0 when paused, and negative going back."""
        last, self._last = self._last, _Heard(history, moment, frame)
        ear, content, audible = ear_of(frame, yaw), moment.content, SLOWEST <= rate <= FASTEST
        if last and moment is not last.moment:
            straight = audible and last.history is history
            facts = passed(history, last.moment, moment) if straight else None
            if facts is not None:
                self._mixer.fire(Foley(content, moment.cells, last.frame, frame, ear).shots(facts))
            elif rate or moment.time_ms != last.moment.time_ms:
                self._mixer.hush()
                self._looked = None
                self._beds = [bed for bed in self._beds if bed.since_ms is None]
                if not 0 < rate < SLOWEST:
                    self._look_in = _LOOK_MS
        self._look_in -= ms
        if self._look_in <= 0 or not last:
            self._look_in = _LOOK_MS
            self._look(moment, frame, ear, audible)
        beds = self._beds
        if rate != 1:
            ducks = {} if audible else _HURRIED if rate < 0 or rate > FASTEST else _PAUSED
            beds = [
                bed._replace(level=bed.level * ducks.get(bed.bus, 1))
                for bed in beds
                if bed.since_ms is None
            ]
        self._mixer.tick(ms, [*beds, REWIND] if rate < 0 else beds, frame.time_ms)

    def _look(self, moment: Moment, frame: Frame, ear: Ear, audible: bool) -> None:
        looked, self._looked = self._looked, (frame, ear)
        if looked and looked[0] is frame and looked[1] == ear:
            return
        self._beds = soundscape(moment.content, moment.cells, frame, ear)
        if looked and audible and surroundings(frame.scene).placed:
            self._mixer.fire(list(placed_shots(moment.content, looked[0], frame, looked[1], ear)))
