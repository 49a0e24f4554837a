"""What the window shows: the menus, or a game, or both. It has no clock of its own."""

import sys
from collections.abc import Callable, Generator, Iterable
from contextlib import ExitStack
from functools import cached_property, partial
from pathlib import Path

from direct.showbase.ShowBase import ShowBase
from PIL import Image, ImageFilter

from domain.content import Content
from render import keys, words
from render.front.backdrop import Backdrop
from render.front.cards import Cards
from render.front.home import Home
from render.front.options import Options
from render.front.saves import Saves
from render.front.stack import Notice, Stack
from render.front.title import Loading, NewGame, Pause, Step, Title
from render.graphics import fit_display, screen_size
from render.picture import Picture
from render.session import Session
from render.settings import SettingsFile
from render.sound.player import Sound
from render.ui.canvas import magnify
from render.ui.fonts import fonts_for
from render.ui.front.screens import draw_front
from render.ui.menus import Action, Point
from render.ui.overlay import Overlay
from replay.beginning import Wishes
from replay.library import name_of
from replay.timeline import Timeline
from storage import moving

_LONGEST_FRAME_MS = 200
_LAND_ROUNDS, _SHOWS_A_ROUND = 40, 4
"""Whatever of the land is missing after so many is built in one go, with the first frame."""


class App:
    def __init__(
        self, base: ShowBase, file: SettingsFile, content: Content, home: Callable[[], Home] | None
    ) -> None:
        """`content` gives the fonts until something is open. With no home there is no main menu."""
        self.quitting = False
        self.keys_timed = False
        self.stack = Stack()
        self.session: Session | None = None
        self._base, self._file, self._content, self._find_home = base, file, content, home
        self._picture = Picture(base, None, file.settings.quality)
        self._overlay = Overlay(base, layer=1)
        self._sound = Sound()
        self._resources = ExitStack()
        self._applied = file.settings
        self._spoken = words.language()
        self._told = file.kept, file.failure
        self._backdrop: Backdrop | None = None
        self._still: Image.Image | None = None
        self._down: dict[str, object] = {}
        """Each key that is down, and the page that it went down on: its repeats go to no other."""
        magnify(file.settings.ui_scale / 100)

    @cached_property
    def _home(self) -> Home:
        assert self._find_home
        return self._find_home()

    def start_at_title(self, home: Home) -> None:
        self._home = home
        self.to_title()
        if self._home.wishes:
            self.stack.open(NewGame(self._home, self, self._home.wishes))
        self._tell_problems()

    def start_in(self, timeline: Timeline, at: int | None, watch: Path | None) -> None:
        """A fault in this save ends the program, as its caller asked for nothing else."""
        steps = self._steps(timeline.path, lambda: timeline, at, watch)
        leave = self.to_title if self._find_home else self.quit
        self.stack.only(Loading(self.stack, name_of(timeline.path), steps, leave, fatal=True))

    def to_title(self) -> None:
        home = self._home
        self.session = None
        self.stack.only(Title(self.stack, home, self))
        with self.stack.telling():
            self._resources.close()
        self._content = home.pack.content
        self._backdrop = self._backdrop or Backdrop(self._content, Wishes())

    def load(self, path: Path, readonly: bool = False) -> None:
        self._load(path, partial(Timeline, path, readonly=readonly), fresh=False)

    def begin(self, path: Path, wishes: Wishes) -> None:
        self._load(path, partial(self._home.begin, path, self._home.pack, *wishes), fresh=True)

    def preview(self, wishes: Wishes) -> None:
        if self._backdrop:
            self._backdrop.wish(wishes)

    def open_saves(self) -> None:
        home = self._home
        self._take_still()
        cards = Cards(home.library.folder.name, home.pack, self._picture.thumbnail)
        self.stack.open(Saves(self.stack, home.library, cards, self))

    def open_options(self) -> None:
        languages = words.offered(self._content)
        self.stack.open(Options(self.stack, self._file, languages, screen_size(self._base)))

    def quit(self, *_: object) -> None:
        self.quitting = True

    def key_down(self, key: str) -> None:
        page, repeated = self.stack.top, key in self._down
        if self._down.setdefault(key, page) is not page:
            return
        if page is None and self.session:
            self.session.controls.key_down(key)
        elif key == keys.QUIT and not keys.CONTROL.isdisjoint(self._down):
            self.quit()
        elif page and (done := self.stack.key_down(key, repeated)):
            self._sound.play({"close": "close", "down": "move"}.get(done, "click"))

    def key_up(self, key: str) -> None:
        self._down.pop(key, None)
        self.stack.key_up(key)
        if self.session:
            self.session.controls.key_up(key)

    def type(self, character: str) -> None:
        if self.stack.top:
            self.stack.type(character)
        elif self.session:
            self.session.controls.type(character)

    def point(self, pixel: Point, inside: bool) -> None:
        self.stack.point(pixel if inside else None)
        if self.session:
            controls = self.session.controls
            controls.point(pixel if (inside or controls.grabbing) and not self.stack.top else None)

    def lean(self, left: Point, right: Point) -> None:
        if self.session and not self.stack.top:
            self.session.controls.lean(left, right)

    def let_go(self) -> None:
        for key in sorted(self._down):
            self.key_up(key)
        if self.session:
            self.session.controls.let_go()

    @property
    def in_menu(self) -> bool:
        return bool(self.stack.top or not self.session or self.session.controls.in_menu)

    def busy(self, focused: bool) -> bool:
        if self.session:
            return not self.stack.top and self.session.controls.busy(focused)
        return isinstance(self.stack.top, Loading)

    def frame(self, ms: int, focused: bool = True, presses: Iterable[tuple[str, int]] = ()) -> None:
        """Let real time pass, and make the next frame show the result."""
        stack, session = self.stack, self.session
        self._follow_settings()
        if session:
            settings, controls = self._file.settings, session.controls
            controls.menus.shake, controls.menus.keymap = settings.shake, settings.keymap
            session.tick(ms, focused and not stack.top, () if stack.top else presses)
            session.show()
            self._content = session.playhead.moment.content
            self.quitting |= controls.quitting
            self._sound.tick(ms, settings, session.lookout, controls.menus, held=bool(stack.top))
        else:
            if page := stack.top:
                page.tick(ms)
            covered = any(isinstance(page, Saves | Loading) for page in stack.pages)
            if self._backdrop and not (covered or self.session):
                self._picture.show_bare(self._backdrop.frame(min(ms, _LONGEST_FRAME_MS)))
            self._sound.tick(ms, self._file.settings)
        size = self._picture.size
        if stack.top:
            stack.canvas = draw_front(size, fonts_for(self._content), stack, self._still)
        self._overlay.show(stack.canvas.sprites if stack.top and stack.canvas else (), size)

    def close(self) -> None:
        with ExitStack() as closing:
            closing.callback(self._picture.close)
            closing.callback(self._sound.close)
            closing.callback(self._resources.close)
            for page in self.stack.pages:
                if isinstance(page, Loading):
                    page.stop()

    def _load(self, path: Path, opener: Callable[[], Timeline], *, fresh: bool) -> None:
        if not any(isinstance(page, Saves) for page in self.stack.pages):
            self._take_still()
        steps = self._steps(path, opener, None, self._home.folder, fresh=fresh, listed=True)
        self.stack.open(Loading(self.stack, name_of(path), steps, lambda: None))

    def _steps(
        self,
        path: Path,
        opener: Callable[[], Timeline],
        at: int | None,
        watch: Path | None,
        *,
        fresh: bool = False,
        listed: bool = False,
    ) -> Generator[Step, None, None]:
        """If they are broken off, the save is closed; and deleted, if they made it."""
        with ExitStack() as undo:
            yield Step("making" if fresh else "opening", 0)
            timeline = opener()
            if fresh:
                undo.callback(moving.delete, path)
            resources = undo.enter_context(ExitStack())
            resources.enter_context(timeline)
            yield Step("pack", 0.15)
            if listed:
                timeline.know_pack(self._home.pack)
                # A save of another game may have been put in the folder. It must not take this one.
                ours = timeline.at().content.title == self._home.pack.content.title
                watch = watch if ours and not timeline.readonly else None
            session = Session(timeline, self._picture, resources, at, watch)
            yield Step("scene", 0.3)
            self._picture.prepare(session.playhead.moment)
            for done in range(_LAND_ROUNDS):
                if self._picture.stage.whole:
                    break
                yield Step("land", 0.9 - 0.35 * 0.8**done)
                for _ in range(_SHOWS_A_ROUND):
                    self._picture.prepare(session.playhead.moment)
            yield Step("picture", 0.9)
            session.show()
            self._resources = resources.pop_all()
            undo.pop_all()
        self.session = session
        session.controls.keys_timed, session.controls.at_escape = self.keys_timed, self._pause
        self.stack.only()
        if not listed:
            self._tell_problems()

    def _pause(self) -> None:
        assert self.session
        controls = self.session.controls
        controls.let_go()

        def show(panel: str) -> None:
            self.stack.only()
            controls.do(Action(panel))

        items: list[tuple[str, Callable[[], object]]] = [
            ("resume", self.stack.only),
            ("options", self.open_options),
            ("help", partial(show, "help")),
            ("branches", partial(show, "branches")),
        ]
        items += [("main_menu", self._leave)] if self._find_home else []
        self.stack.open(Pause([*items, ("quit", self.quit)]))

    def _leave(self) -> None:
        """The pack may have been edited since the menu last read it, or be broken now."""
        with self.stack.telling():
            if self._backdrop and self._find_home:
                home = self._find_home()
                if home.pack.sources != self._home.pack.sources:
                    self._home, self._backdrop = home, None
            self.to_title()

    def _take_still(self) -> None:
        if self._backdrop:
            small = self._picture.stage.thumbnail(self._backdrop.frame(0))
            self._still = small.filter(ImageFilter.GaussianBlur(small.height / 90))

    def _follow_settings(self) -> None:
        file = self._file
        if words.language() != self._spoken:
            file.change(language=words.language())
        old, new = self._applied, file.settings
        if new.language != old.language and new.language in words.offered(self._content):
            words.speak(new.language, self._content)
        if new.quality != old.quality:
            self._picture.restage(new.quality)
        if (new.size, new.full_screen) != (old.size, old.full_screen):
            fit_display(self._base, new.size, full_screen=new.full_screen)
        magnify(new.ui_scale / 100)
        self._applied, self._spoken = new, words.language()
        if file.kept != self._told[0]:
            self._tell(words.FRONT["settings_kept"].format(path=file.kept))
        elif file.failure and file.failure != self._told[1]:
            self._tell(words.FRONT["settings_unwritten"].format(why=file.failure))
        self._told = file.kept, file.failure

    def _tell_problems(self) -> None:
        if problems := self._file.problems:
            self._tell("\n".join((words.FRONT["settings_broken"], str(self._file.path), *problems)))

    def _tell(self, text: str) -> None:
        print(text, file=sys.stderr)
        if self.session:
            self.session.controls.let_go()
        self.stack.open(Notice(self.stack, words.FRONT["settings_file"], text))
