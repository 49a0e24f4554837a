"""The main menu, the form for a new game, the pause menu and the loading screen."""

import random
from collections.abc import Callable, Generator, Sequence
from contextlib import nullcontext
from functools import partial
from typing import NamedTuple

from domain.climate.definitions import SEASONS
from render import words
from render.front.home import Home, Host
from render.front.page import Button, Page, Row, choice, item
from render.front.stack import Stack
from replay.beginning import Wishes
from replay.tip import MAX_SEED

_DICE = 1_000_000
_REFRESH_MS = 2000


class Title(Page):
    layout = "title"
    closable = False

    def __init__(self, stack: Stack, home: Home, host: Host) -> None:
        super().__init__()
        self._stack, self._home, self._host = stack, home, host
        self.look()
        self._age = _REFRESH_MS  # The game that was just left is still being closed.

    def look(self) -> None:
        self._latest, self._age = self._home.library.entries()[:1], 0

    def tick(self, ms: int) -> None:
        self._age += ms
        if self._age >= _REFRESH_MS:
            self.look()

    def title(self) -> str:
        return words.shown(self._home.pack.content).title

    def rows(self) -> list[Row]:
        host, say = self._host, words.FRONT
        return [
            *(item(say["continue"], partial(host.load, e.path), e.name) for e in self._latest),
            item(say["new_game"], lambda: self._stack.open(NewGame(self._home, host))),
            *(item(say["saves"], host.open_saves) for _ in self._latest),
            item(say["options"], host.open_options),
            item(say["quit"], host.quit),
        ]


class NewGame(Page):
    def __init__(self, home: Home, host: Host, wishes: Wishes | None = None) -> None:
        super().__init__()
        self._home, self._host = home, host
        self._name, self._spare_name = "", home.library.unused(words.FRONT["game"])
        self._wishes = wishes or Wishes(random.randrange(_DICE))
        self._seed = str(self._wishes.seed)
        self._wish()

    def title(self) -> str:
        return str(words.FRONT["new_game"])

    def rows(self) -> list[Row]:
        say, content = words.FRONT, words.shown(self._home.pack.content)
        dice = Button(say["dice"], lambda: self._sow(str(random.randrange(_DICE))), "dice")
        rows = [
            Row(say["name"], value=self._name, edit=self._rename, hint=self._spare_name),
            Row(say["seed"], (dice,), self._seed, edit=self._sow, hint="0", note=say["seed_note"]),
        ]
        site = next((scene.land for scene in content.scenes.values() if scene.land), None)
        if site and content.land and len(content.land.templates) > 1:
            names = {template.id: template.name for template in content.land.templates}
            rows.append(self._pick("template", names, site.template))
        if content.climate:
            names = {season: words.SEASONS[season] for season in SEASONS}
            rows.append(self._pick("season", names, content.climate.start))
        return [*rows, Row(buttons=(Button(say["begin"], self.submit),))]

    def submit(self) -> None:
        path = self._home.library.place_for(self._name.strip() or self._spare_name)
        self._host.begin(path, self._wishes)

    def _pick(self, what: str, names: dict[str, str], usual: str | None) -> Row:
        ids, chosen = list(names), getattr(self._wishes, what) or usual

        def pick(index: int) -> None:
            self._wish(**{what: None if ids[index] == usual else ids[index]})

        here = ids.index(chosen) if chosen in ids else 0
        return choice(words.FRONT[what], list(names.values()), here, pick)

    def _rename(self, text: str) -> None:
        self._name = text

    def _sow(self, text: str) -> None:
        if text and not (text.isdecimal() and int(text) <= MAX_SEED):
            self.problem = words.FRONT["bad_seed"].format(most=MAX_SEED)
            return
        self._seed = text
        self._wishes = self._wishes._replace(seed=int(text or 0))
        self._wish()

    def _wish(self, **values: str | None) -> None:
        seed, season, template = self._wishes
        self._wishes = Wishes(seed, values.get("season", season), values.get("template", template))
        self._host.preview(self._wishes)


class Pause(Page):
    layout = "menu"
    width = 340

    def __init__(self, items: Sequence[tuple[str, Callable[[], object]]]) -> None:
        """Each is named by a key of `words.FRONT`."""
        super().__init__()
        self._items = items

    def title(self) -> str:
        return str(words.FRONT["paused"])

    def rows(self) -> list[Row]:
        return [item(words.FRONT[name], press) for name, press in self._items]


class Step(NamedTuple):
    """What is about to be done, as a key of `words.LOADING`, and the share done before it."""

    name: str
    done: float


class Loading(Page):
    layout = "loading"

    def __init__(
        self,
        stack: Stack,
        name: str,
        steps: Generator[Step, None, None],
        abandon: Callable[[], None],
        fatal: bool = False,
    ) -> None:
        """Closing `steps` undoes them. Unless it is fatal, a failure is shown."""
        super().__init__()
        self._stack, self._name, self._steps, self._abandon = stack, name, steps, abandon
        self.step, self.ms = next(steps), 0
        self._fatal = fatal

    def title(self) -> str:
        return self._name

    def rows(self) -> list[Row]:
        return [item(words.CANCEL, self._cancel)]

    def tick(self, ms: int) -> None:
        self.ms += ms
        if self._stack.canvas is None:  # A step is told before it is taken.
            return
        with nullcontext() if self._fatal else self._stack.telling():
            try:
                self.step = next(self._steps, self.step)
            except Exception:
                self._stack.close()
                raise

    def stop(self) -> None:
        self._steps.close()

    def closed(self) -> None:
        self.stop()
        self._abandon()

    def _cancel(self) -> None:
        self._stack.close()
        self.closed()
