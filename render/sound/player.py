"""The window's sound. Whatever goes wrong in here, the game goes on, silent."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from attrs import asdict

from domain.content import Content
from domain.errors import EverwhenError
from domain.space.sounds import PLACES
from render.lookout import Lookout
from render.settings import Settings
from render.sound.cues import Shot, Source, source
from render.sound.device import Device, open_device
from render.sound.director import REWIND, Director
from render.sound.foley import TAKES
from render.sound.mixer import Mixer
from render.sound.soundscape import sounds_of
from render.sound.synth import Patch
from render.sound.synth.effects import EFFECTS
from render.ui.menus import Menus

_FEED_MS = 100
"""How often streams are topped up. Each holds three seconds."""
_LONGEST_TICK_MS = 250
"""So that a stall does not swallow a fade."""

_log = logging.getLogger(__name__)


class Sound:
    def __init__(self) -> None:
        self._device: Device | None = None
        self._settings: Settings | None = None
        self._content: Content | None = None
        self._first = True
        self._unfed_ms = 0.0
        self._shown: tuple[object, object, object] | None = None
        with self._guard():
            if device := open_device():
                self._device, self._mixer = device, Mixer(device)
                self._director = Director(self._mixer)

    def tick(
        self,
        elapsed_ms: float,
        settings: Settings,
        lookout: Lookout | None = None,
        menus: Menus | None = None,
        *,
        held: bool = False,
    ) -> None:
        """Once a frame, after the picture. `held` is for a menu that has stopped the game."""
        if self._device is None:
            return
        with self._guard():
            if settings is not self._settings:
                self._settings = settings
                self._mixer.set_volumes(settings)
            ms = min(elapsed_ms, _LONGEST_TICK_MS)
            if lookout and (playhead := lookout.playhead):
                seen = lookout.seen(playhead.moment)
                still = held or (playhead.paused and not playhead.rewinding)
                rate = 0 if still else playhead.rate
                yaw = menus.view.yaw if menus else 0
                with suppress(EverwhenError):  # The picture tells of a save that cannot be read.
                    self._director.follow(ms, lookout.history, seen.moment, seen.staged, rate, yaw)
                if seen.moment.content is not self._content:
                    self._content = seen.moment.content
                    self._device.library.foresee(_of_pack(self._content))
            else:
                self._director.rest(ms)
            if menus:
                self._click(menus)
            if self._first:
                self._first = False
                self._device.library.foresee(_ours())
            self._unfed_ms += elapsed_ms
            if self._unfed_ms >= _FEED_MS:
                self._unfed_ms = 0
                self._device.update()

    def play(self, name: str) -> None:
        """A sound of the interface: `click`, `move`, `open`, `close` or `refuse`."""
        if self._device:
            with self._guard():
                self._mixer.fire([Shot(Source(Patch("effect", name, "0")))])

    def close(self) -> None:
        device, self._device = self._device, None
        if device:
            with self._guard():
                device.close()

    def _click(self, menus: Menus) -> None:
        panel = menus.panel or menus.lanes or menus.inspector.open or bool(menus.prompt)
        was, self._shown = self._shown, (panel, menus.tab, (menus.row, menus.quantity, menus.hours))
        if was and was[0] != panel:
            self.play("open" if panel else "close")
        elif was and was != self._shown:
            self.play("click" if was[1] != menus.tab else "move")

    @contextmanager
    def _guard(self) -> Iterator[None]:
        try:
            yield
        except Exception:
            _log.debug("Sound has been switched off", exc_info=True)
            self.close()


def _ours() -> Iterator[Source]:
    for take in range(TAKES):
        yield from (Source(Patch("effect", name, str(take))) for name in EFFECTS)
    yield REWIND.source
    yield from (Source(Patch("music", place)) for place in PLACES if place != "interior")


def _of_pack(content: Content) -> Iterator[Source]:
    sounds = asdict(sounds_of(content))
    files = [file for table in ("facts", "grounds", "effects") for file in sounds[table].values()]
    for scene in content.scenes.values():
        survey = scene.map.survey
        placed = (
            *(scene.look.sounds if scene.look else ()),
            *(survey.plan.sounds if survey else ()),
        )
        files += [one.file for one in placed if one.play != "loop"]
    return (source(None, file, content.assets) for file in dict.fromkeys(files))
