"""The options. A change goes to the settings, which the window follows."""

from collections.abc import Callable, Sequence
from typing import Any

from attrs import evolve

from render import words
from render.front.page import Page, Row, choice
from render.front.rebinding import key_rows
from render.front.stack import Stack
from render.settings import UI_SCALES, SettingsFile
from render.stage.quality import PRESETS

_SIZES = (
    *((640, 360), (960, 540), (1280, 720), (1280, 800), (1600, 900), (1920, 1080)),
    *((2560, 1080), (2560, 1440), (3440, 1440), (3840, 2160)),
)
_VOLUMES = ("master_volume", "music_volume", "effects_volume", "ambience_volume")


class Options(Page):
    width = 720

    def __init__(
        self, stack: Stack, file: SettingsFile, languages: Sequence[str], screen: tuple[int, int]
    ) -> None:
        super().__init__()
        self._stack, self._file, self._languages = stack, file, languages
        fitting = (size for size in _SIZES if size[0] <= screen[0] and size[1] <= screen[1])
        self._sizes = sorted({*fitting, file.settings.size})

    def tabs(self) -> list[str]:
        return list(words.OPTION_TABS)

    def rows(self) -> list[Row]:
        tabs: tuple[Callable[[], list[Row]], ...] = (
            self._game,
            self._display,
            lambda: [self._slider(name, 0, 100, 5) for name in _VOLUMES],
            lambda: key_rows(self._stack, self._file),
        )
        return tabs[self.tab]()

    def _game(self) -> list[Row]:
        languages = {tag: words.name_of(tag) for tag in self._languages}
        return [
            self._choice("language", languages),
            self._slider("ui_scale", *UI_SCALES, 10, draggable=False),
            self._slider("shake", 0, 100, 10, unit=100),
            self._switch("gamepad"),
        ]

    def _display(self) -> list[Row]:
        qualities = {name: words.QUALITIES[name or "auto"] for name in (None, *PRESETS)}
        return [
            self._choice("size", {size: f"{size[0]} × {size[1]}" for size in self._sizes}),
            self._switch("full_screen"),
            self._switch("vsync"),
            self._choice("quality", qualities),
        ]

    def _switch(self, name: str) -> Row:
        return self._choice(name, {False: words.FRONT["off"], True: words.FRONT["on"]})

    def _choice(self, name: str, labels: dict[Any, str]) -> Row:
        values, now = list(labels), getattr(self._file.settings, name)
        row = choice(
            words.OPTIONS[name],
            list(labels.values()),
            values.index(now) if now in values else 0,
            lambda index: self._file.change(**{name: values[index]}),
        )
        return evolve(row, note=words.OPTION_NOTES.get(name, ""))

    def _slider(
        self, name: str, low: int, high: int, step: int, unit: int = 0, draggable: bool = True
    ) -> Row:
        """In per cent. With a `unit`, the setting is a share. What moves its own slider as it
        changes is not draggable."""
        now = round(getattr(self._file.settings, name) * (unit or 1))

        def set_to(wanted: float) -> None:
            value = max(low, min(round(wanted / step) * step, high))
            if value != now:
                self._file.change(**{name: value / unit if unit else value})

        return Row(
            words.OPTIONS[name],
            value=f"{now}%",
            turn=lambda way: set_to(now + way * step),
            share=(now - low) / (high - low),
            slide=(lambda share: set_to(low + share * (high - low))) if draggable else None,
            note=words.OPTION_NOTES.get(name, ""),
        )
