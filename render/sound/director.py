"""Follows play from frame to frame, and tells the mixer what is to be heard."""

from collections.abc import Mapping
from typing import NamedTuple

from domain.people.cells import PRACTICE
from domain.world import Fact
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

_STEP_MS = 40
"""Frames with no fact are taken together, up to this long. A lesson's beat cannot wait."""
_LOOK_MS = 240
"""The soundscape is worked out this often, and not until a scrub has rested for as long."""
_PAUSED: Mapping[str, float] = {"music": 0.45, "ambience": 0.35}
_HURRIED: Mapping[str, float] = {"music": 0.2, "ambience": 0.2}


class _Heard(NamedTuple):
    history: History
    moment: Moment
    frame: Frame
    """The last whose movements were listened to."""


class Director:
    def __init__(self, mixer: Mixer) -> None:
        self._mixer = mixer
        self._last: _Heard | None = None
        self._looked: tuple[Frame, Ear] | None = None
        self._beds: list[Bed] = []
        self._look_in = self._owed_ms = 0.0

    def rest(self, ms: float) -> None:
        """No game is open."""
        self._last, self._looked, self._beds = None, None, []
        self._mixer.tick(ms, [MENU])

    def follow(
        self, ms: float, history: History, moment: Moment, frame: Frame, rate: float, yaw: float = 0
    ) -> None:
        """`ms` of real time have passed, at `rate`: 0 when paused, and negative going back."""
        last, audible = self._last, SLOWEST <= rate <= FASTEST
        facts: list[Fact] | None = []
        if last and moment is not last.moment:
            straight = audible and last.history is history
            facts = passed(history, last.moment, moment) if straight else None
        self._owed_ms += ms
        if last and facts == [] and self._owed_ms < _STEP_MS and PRACTICE not in moment.cells:
            self._last = _Heard(history, moment, last.frame)
            return
        ms, self._owed_ms, self._last = self._owed_ms, 0, _Heard(history, moment, frame)
        ear = ear_of(frame, yaw)
        if last and facts is not None and audible and frame is not last.frame:
            foley = Foley(moment.content, moment.cells, last.frame, frame, ear)
            self._mixer.fire(foley.shots(facts))
        elif last and facts is None and (rate or moment.time_ms != last.moment.time_ms):
            self._mixer.hush()
            self._looked = None
            self._beds = [bed for bed in self._beds if bed.since_ms is None]
            if not 0 < rate < SLOWEST:
                self._look_in = _LOOK_MS + ms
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
