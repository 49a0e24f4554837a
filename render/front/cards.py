"""What the list shows of each save. It is cached outside the save, as a PNG with a text in it."""

import json
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Literal

from attrs import asdict, frozen
from PIL import Image, ImageOps
from PIL.PngImagePlugin import PngInfo
from platformdirs import user_cache_path

from content.invalid import Invalid
from content.json_text import parse_json
from content.lines import translated
from content.pack import Pack
from content.strict import json_name, read
from domain.errors import EverwhenError
from render import words
from render.frame import Frame
from render.projection import project
from replay.history import History
from replay.library import Entry
from replay.outputs import writing
from replay.timeline import Timeline
from storage.cache import Recent
from storage.errors import DamagedSave, NewerSave

_SIZE = 256, 144
_KEPT = 64


@frozen
class Summary:
    places: Mapping[str, str]
    """By language."""
    story_seconds: int
    life_seconds: int
    played_ms: int
    branches: int


@frozen
class Card:
    summary: Summary | None = None
    picture: Image.Image | None = None
    fault: Literal["damaged", "newer", "unreadable"] | None = None
    detail: str = ""


class Cards:
    def __init__(
        self, shelf: str, pack: Pack, paint: Callable[[History, Frame], Image.Image]
    ) -> None:
        """`pack` is the one that most of the saves will have."""
        self._folder = user_cache_path("everwhen", appauthor=False) / "saves" / shelf
        self._pack, self._paint = pack, paint
        self._known: Recent[str, Card] = Recent(_KEPT)

    def get(self, entry: Entry) -> Card | None:
        """Only if it is quickly had. The save is not opened."""
        card = self._known.get(entry.stamp)
        if card is None:
            with (
                suppress(OSError, ValueError, SyntaxError, KeyError, Invalid),
                Image.open(self._file(entry), formats=["PNG"]) as picture,
            ):
                summary = read(parse_json(picture.info["summary"]), Summary)
                card = self._known.put(entry.stamp, Card(summary, picture.convert("RGBA")))
        return card

    def make(self, entry: Entry) -> Card:
        try:
            summary, picture = self._read(entry.path)
        except EverwhenError as error:
            fault = Card(fault="unreadable", detail=str(error))
            if isinstance(error, DamagedSave | NewerSave):
                fault = Card(
                    fault="newer" if isinstance(error, NewerSave) else "damaged", detail=str(error)
                )
            return self._known.put(entry.stamp, fault)
        text = PngInfo()
        text.add_text("summary", json.dumps({json_name(k): v for k, v in asdict(summary).items()}))
        with suppress(OSError, EverwhenError):  # It is only a cache.
            self._folder.mkdir(parents=True, exist_ok=True)
            with writing(self._file(entry)) as scratch:
                picture.save(scratch, pnginfo=text, compress_level=1)
        return self._known.put(entry.stamp, Card(summary, picture))

    def keep_only(self, entries: Iterable[Entry]) -> None:
        wanted = set(map(self._file, entries))
        with suppress(OSError):
            for file in set(self._folder.glob("*.png")) - wanted:
                file.unlink()

    def _read(self, path: Path) -> tuple[Summary, Image.Image]:
        with Timeline(path, readonly=True) as save:
            save.know_pack(self._pack)
            moment = save.at()
            content = moment.content
            frame = project(content, moment.cells)
            places = {
                language: words.table(language)["WILDS"]
                if frame.in_the_wilds
                else translated(content, language).scenes[frame.scene.id].name
                for language in words.offered(content)
            }
            times = int(frame.story_seconds), int(frame.life_seconds), moment.time_ms
            picture = ImageOps.fit(self._paint(save, frame), _SIZE)
            return Summary(places, *times, len(save.branches())), picture

    def _file(self, entry: Entry) -> Path:
        return self._folder / f"{entry.stamp}.png"
