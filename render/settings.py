"""The player's options, and their file. A file that cannot be used never stops a game."""

import json
import os
from collections.abc import Mapping
from functools import cached_property
from itertools import count
from pathlib import Path
from typing import Annotated, Any, cast

from attrs import Factory, asdict, evolve, fields, frozen
from platformdirs import user_config_path

from content.files import Language
from content.invalid import Invalid, place, quote, suggest
from content.json_text import parse_json
from content.strict import json_name, read
from domain.errors import EverwhenError
from domain.shapes import Range
from render.keymap import Keymap
from render.stage.quality import Quality
from replay.outputs import writing

UI_SCALES = Range(70, 150)

_Side = Annotated[int, Range(160, 8192)]
_Volume = Annotated[int, Range(0, 100)]
_MOST_BYTES = 2**18
_MOST_PROBLEMS = 20


@frozen
class Settings:
    size: tuple[_Side, _Side] = (1280, 720)
    full_screen: bool = False
    vsync: bool = True
    quality: Quality | None = None
    """With none, the hardware decides."""
    ui_scale: Annotated[int, UI_SCALES] = 100
    """Per cent, as the volumes are."""
    master_volume: _Volume = 80
    music_volume: _Volume = 70
    effects_volume: _Volume = 100
    ambience_volume: _Volume = 80
    language: Language = "en"
    shake: Annotated[float, Range(0, 1)] = 1.0
    """How much blows shake the camera."""
    gamepad: bool = True
    keys: Mapping[str, tuple[str, ...]] = Factory(dict)
    """The controls whose keys are not the usual ones."""

    @cached_property
    def keymap(self) -> Keymap:
        return Keymap.restored({name: list(keys) for name, keys in self.keys.items()})


_NAMES = {json_name(field.name): field.name for field in fields(Settings)}


class SettingsFile:
    def __init__(self) -> None:
        usual = user_config_path("everwhen", appauthor=False) / "settings.json"
        self.path = Path(os.environ.get("EVERWHEN_SETTINGS") or usual)
        self.settings, self.problems, _ = self._read()
        """Each problem names its place in the file. All that is sound there is in `settings`."""
        self.kept: Path | None = None
        """The copy of the last faulty file that was replaced."""
        self.failure: str | None = None
        """Why the last change could not be written."""
        self._unwritten: dict[str, Any] = {}

    def hold(self, **values: Any) -> None:
        """For this run only."""
        self.settings = evolve(self.settings, **values)

    def change(self, **values: Any) -> None:
        """They hold for this run whether or not they can be written."""
        self._unwritten |= values
        self.hold(**values)
        # It is read again, as a person or another window may have changed it meanwhile.
        stored, self.problems, data = self._read()
        if data is None:
            self.failure = f"{self.path}: {self.problems[0]}"
            return
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with writing(self.path.resolve()) as scratch:
                scratch.write_text(_text(evolve(stored, **self._unwritten)), "utf-8")
                if self.problems:
                    self.kept = self._keep(data)
        except (OSError, EverwhenError) as error:
            self.failure = str(error)
        else:
            self.problems, self.failure, self._unwritten = [], None, {}

    def _read(self) -> tuple[Settings, list[str], bytes | None]:
        """With no bytes, whatever is there could not be kept, and must not be replaced."""
        try:
            if self.path.exists() and not self.path.is_file():
                return Settings(), ["it is a folder or a device, not a file"], None
            with self.path.open("rb") as file:
                data = file.read(_MOST_BYTES + 1)
        except FileNotFoundError:
            return Settings(), [], b""
        except OSError as error:
            return Settings(), [f"it cannot be read: {error.strerror}"], None
        if len(data) > _MOST_BYTES:
            return Settings(), [f"it is over {_MOST_BYTES // 1024} KiB long"], None
        return *_salvage(data), data

    def _keep(self, data: bytes) -> Path:
        copies = (self.path.with_name(f"{self.path.name}.broken-{n}") for n in count(1))
        copy = next(path for path in copies if not os.path.lexists(path))
        with copy.open("xb") as file:
            file.write(data)
        return copy


def _salvage(data: bytes) -> tuple[Settings, list[str]]:
    """Each entry is read alone, so that a bad one costs no other."""
    problems: list[str] = []
    try:
        whole = parse_json(data)
    except Invalid as error:
        whole, problems = _entries_by_line(data), [str(error)]
    if not isinstance(whole, dict):
        return Settings(), [f"expected an object, got {quote(whole)}"]
    values = {}
    for key, value in whole.items():
        if value is None and key == "quality":
            continue
        if len(problems) >= _MOST_PROBLEMS and key not in _NAMES:
            continue
        if key not in _NAMES:
            problems.append(f"{place((key,))}: unknown key{suggest(key, _NAMES)}")
            continue
        if key == "keys" and isinstance(value, dict):
            value = {name: keys for name, keys in value.items() if _binds(name, keys, problems)}
        try:
            values[_NAMES[key]] = getattr(read({key: value}, Settings), _NAMES[key])
        except Invalid as error:
            problems.append(str(error))
    return Settings(**values), problems


def _binds(name: str, keys: object, problems: list[str]) -> bool:
    try:
        Keymap.restored({name: keys})
    except EverwhenError as error:
        problems.append(f"{place(('keys', name))}: {error}")
        return False
    return True


def _entries_by_line(data: bytes) -> dict[str, object]:
    """The file is written with an entry a line, so most of it outlives a slip in one."""
    entries: dict[str, object] = {}
    for line in data.splitlines():
        try:
            entry = cast(dict[str, object], parse_json(b"{%b}" % line.strip().rstrip(b",")))
        except Invalid:
            continue
        entries |= {key: value for key, value in entry.items() if key in _NAMES}
    return entries


def _text(settings: Settings) -> str:
    entries = ((json_name(name), value) for name, value in asdict(settings).items())
    lines = (f'  "{key}": {json.dumps(value)}' for key, value in entries if value is not None)
    return "{\n" + ",\n".join(lines) + "\n}\n"
