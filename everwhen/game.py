"""The Game: a timeline with all its tools. Each is imported when it is first used."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, Self

from domain.clock.cells import CLOCK
from domain.space.cells import PLAYER
from domain.story.cells import DIALOGUE, TASK_PREFIX, VAR_PREFIX
from domain.things.cells import CLUES, carried
from replay import search, vitals
from replay.history import Address
from replay.moment import Moment
from replay.progress import Progress, unwatched
from replay.timeline import PathLike, Timeline

if TYPE_CHECKING:
    from content.pack import Pack
    from domain.content import Content
    from domain.world import World
    from events.event import Event
    from render.frame import Conversation
    from replay.blame import Blame, Sample
    from replay.conditions import ConditionLike
    from replay.diff import CellChange
    from replay.shrink import Shrunk
    from replay.verify import Verdict
    from replay.what_if import WhatIf

Size = tuple[int, int]


class Game(Timeline):
    """An open save. Make one with `everwhen.new` or `everwhen.open`."""

    log = search.log
    find = search.find

    def legal_commands(self) -> list[dict[str, Any]]:
        """Commands that would be accepted now, with usual values where any number would do."""
        from domain.legal import legal_commands
        from events.commands import command_json

        return [command_json(command) for command in legal_commands(self.content, self.world)]

    def conversation(self) -> Conversation | None:
        """The open dialogue: its speaker, line and options."""
        from render.projection import project

        return project(self.content, self.world).conversation

    @classmethod
    def begin(
        cls,
        path: PathLike,
        pack: Pack,
        seed: int,
        season: str | None = None,
        template: str | None = None,
    ) -> Self:
        """As `create`, with options run as the first events. If one cannot be, there is no save."""
        from replay.beginning import Wishes

        wishes = Wishes(seed, season, template)
        if commands := wishes.commands():
            wishes.world(pack.content)
        game = cls.create(path, pack, seed)
        for command in commands:
            game.execute(command)
        return game

    def bot(self, events: int, seed: int = 0, progress: Progress = unwatched) -> None:
        """Let a bot add events. The same seed, from the same moment, gives the same events."""
        from replay.bot import Bot

        def look() -> tuple[Content, World]:
            tip = self.tip
            return tip.content, tip.world

        end = self.seq + events
        with self.batch():
            if events > 0:
                self.current_tip()
            bot = Bot(look, f"{seed} {self.event().hash}")
            for command in islice(bot.commands(), max(end - self.seq, 0)):
                progress(events - end + self.execute(command).seq, events)

    def update(self, pack: PathLike | Pack) -> Event | None:
        """Bring an edited pack in as an event; None if its files are the same."""
        from content.pack import Pack
        from content.sources import read_pack

        return super().update(pack if isinstance(pack, Pack) else read_pack(pack))

    def find_assets(self, pack: PathLike) -> None:
        """Say where the pack's models and textures now are. The save does not change."""
        from content.assets.folders import remember
        from content.sources import find_pack

        folder = find_pack(pack)
        if assets := self.at().content.assets:
            remember(assets, folder)

    def info(self, at: Address | None = None) -> dict[str, Any]:
        """A summary, as `everwhen info --json` prints it."""
        line, seq = self.address(at)
        moment = self.moment(line, seq)
        cells = moment.cells
        keys, player, clock = list(cells), cells[PLAYER], cells[CLOCK]

        def under(prefix: str) -> dict[str, Any]:
            return {key.removeprefix(prefix): cells[key] for key in keys if key.startswith(prefix)}

        return {
            "seq": moment.seq,
            "hash": moment.hash,
            "time_ms": moment.time_ms,
            "branch": line.name,
            "branches": [branch.name for branch in self.branches()],
            "scene": player.scene,
            "position": list(player.tile),
            "facing": player.facing,
            "story_time": clock.story_time,
            "balance": clock.balance,
            "elapsed_ms": moment.time_ms - clock.tick_start if clock.tick_ms else 0,
            "revision": cells[DIALOGUE].revision,
            "talking_to": cells[DIALOGUE].entity,
            "vars": {name: var.value for name, var in under(VAR_PREFIX).items()},
            "tasks": {name: list(task.done) for name, task in under(TASK_PREFIX).items()},
            "started": [name for name, task in under(TASK_PREFIX).items() if task.active],
            "inventory": carried(cells),
            "clues": list(cells[CLUES].known),
            "body": vitals.summary(cells, moment.time_ms),
            "rules": moment.event.rules,
        }

    def diff(self, a: Address | Moment, b: Address | Moment) -> list[CellChange]:
        """What differs between two moments of this save, in key order."""
        from replay.diff import diff

        return diff(*(m if isinstance(m, Moment) else self.at(m) for m in (a, b)))

    def blame(
        self, key: str, field: str | None = None, at: Address | None = None, limit: int | None = 20
    ) -> list[Blame]:
        """The events up to `at` that changed a cell or a field of it, newest first."""
        from replay.blame import blame

        return blame(self, key, field, at, limit)

    def series(
        self, key: str, field: str, first: int = 0, last: int | None = None
    ) -> Iterator[Sample]:
        """A numeric field at the first event, at each change, and at the last event."""
        from replay.blame import series

        return series(self, key, field, first, last)

    def plot(
        self, key: str, field: str, out: PathLike, first: int = 0, last: int | None = None
    ) -> None:
        """Write a numeric field over time, as a .png or .csv file."""
        from render.chart import plot

        plot(self.series(key, field, first, last), f"{key} {field}", Path(out), self.path)

    def verify(
        self, branch: str | None = None, workers: int | None = None, progress: Progress = unwatched
    ) -> Verdict:
        """Run every command again and compare: on one branch, or by default on all."""
        from replay.verify import verify

        self.commit()
        return verify(self, branch, workers=workers, progress=progress)

    def what_if(
        self, name: str, pack: PathLike | None = None, at: int = 0, progress: Progress = unwatched
    ) -> WhatIf:
        """Run this branch's commands after `at` again, into a new branch, and compare the two."""
        from content.sources import read_pack
        from replay.what_if import what_if

        return what_if(self, name, None if pack is None else read_pack(pack), at, progress)

    def export(
        self, out: PathLike, last: int | None = None, progress: Progress = unwatched
    ) -> None:
        """Write this branch as a small replay file."""
        from replay.portable import export

        export(self, Path(out), last, progress=progress)

    def shrink(
        self,
        condition: ConditionLike,
        out: PathLike,
        teleport: bool = False,
        progress: Progress = unwatched,
    ) -> Shrunk | None:
        """Write a short replay after which a condition holds. None if it never does here."""
        from replay.shrink import shrink_history

        return shrink_history(self, condition, Path(out), teleport, progress)

    def shot(
        self,
        out: PathLike,
        at: int | None = None,
        size: Size = (1280, 720),
        hud: bool = True,
        language: str = "en",
    ) -> None:
        """Write one frame as a .png file. No display is needed."""
        from render.film import still

        still(self, Path(out), at, size, hud, language)

    def film(
        self,
        out: PathLike,
        first: int = 0,
        last: int | None = None,
        *,
        size: Size = (960, 540),
        fps: int = 20,
        speed: float = 1.0,
        hud: bool = True,
        quality: Literal["low", "medium", "high"] | None = None,
        language: str = "en",
        then: str | None = None,
        progress: Progress = unwatched,
    ) -> int:
        """Write a range as an .mp4, .gif or .webp file, and give the count of frames."""
        from render.film import film

        return film(
            self, Path(out), first, last, size, fps, speed, hud, progress, quality, language, then
        )
