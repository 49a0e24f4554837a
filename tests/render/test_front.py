import gc
import sqlite3
import weakref
from contextlib import closing

import pytest
from PIL import Image

from content.sources import read_pack
from domain.commands import Advance, Teleport
from domain.space.cells import PLAYER
from everwhen.game import Game
from render.app import App
from render.front.cards import Cards
from render.front.home import Home
from render.graphics import open_display
from render.settings import SettingsFile
from render.ui.canvas import magnify
from render.ui.menus import Action
from replay.library import BadName, Library
from storage import moving
from storage.errors import SaveLocked
from tests.render.rig import market_town, new_timeline
from tests.support.lands import wild_files


@pytest.fixture
def home(tmp_path, monkeypatch):
    monkeypatch.setattr("render.front.cards.user_cache_path", lambda *_, **__: tmp_path / "cache")
    folder = market_town(tmp_path)
    return Home(read_pack(folder), folder, Library(tmp_path / "town"), Game.begin)


@pytest.fixture
def app(home):
    base = open_display((320, 180), offscreen=True)
    with closing(App(base, SettingsFile(), home.pack.content, lambda: home)) as app:
        app.start_at_title(home)
        yield app
    magnify(1)


def tap(app, keys):
    for key in keys.split():
        app.key_down(key)
        app.key_up(key)
        app.frame(0)


def wait(app):
    while app.stack.top and app.stack.top.layout == "loading":
        app.frame(10)


def names(home):
    return sorted(entry.name for entry in home.library.entries())


def test_a_game_is_cancelled_begun_left_and_managed(app, home):
    tap(app, "enter")
    for character in "../時 1":
        app.type(character)
    tap(app, "enter x x")
    assert names(home) == ["../時 1"]
    tap(app, "escape")
    assert list(home.library.folder.iterdir()) == []

    tap(app, "enter")
    wait(app)
    game = weakref.ref(app.session.playhead.timeline)
    tap(app, "escape escape escape")
    before = app.session.playhead.moment.time_ms
    app.frame(400)
    assert app.stack.top.title() == "Paused" and app.session.playhead.moment.time_ms == before
    tap(app, "arrow_up arrow_up enter")
    assert app.session is None and not moving.is_locked(home.library.entries()[0].path)

    tap(app, "pad_down pad_down pad_a")
    app.frame(200), app.frame(200)
    assert app.stack.top.card(app.stack.top.entries[0]).summary.branches == 1
    tap(app, "arrow_right arrow_right enter")
    assert names(home) == ["../時 1", "../時 2"]
    tap(app, "delete enter")
    assert len(names(home)) == 2
    tap(app, "delete arrow_right enter arrow_right enter")
    wait(app)
    assert names(home) == ["../時 1"] and app.session.playhead.timeline.readonly
    gc.collect()
    assert game() is None


def test_options_are_set_by_mouse_and_keys(app):
    tap(app, "arrow_down enter tab tab")
    canvas = app.stack.canvas
    app.point([part * canvas.scale for part in canvas.box_of(Action("slide", 1)).centre], True)
    tap(app, "mouse1 tab arrow_down arrow_down enter j")
    assert "now has W" in app.stack.top.prose()
    settings = SettingsFile().settings
    assert (settings.music_volume, settings.keymap.keys("walk_up")) == (50, ("j",))
    tap(app, "enter arrow_up enter")
    assert SettingsFile().settings.keys == {}


def test_a_name_is_never_a_path_or_another_saves(home, tmp_path):
    library = home.library
    Game.begin(tmp_path / "town.everwhen", home.pack, 1).close()
    for name in ("a/b\\c", "..", "CON", "100%41", "時 🕰"):
        assert library.rename(library.entries()[0], name).parent == library.folder
        assert names(home) == [name]
    library.rename(library.entries()[0], "Café")
    for name in ("CAFE\u0301", " ", "a\nb", "時" * 70):
        with pytest.raises(BadName):
            library.place_for(name)


def test_a_save_in_play_can_only_be_copied(home):
    with Game.begin(home.library.place_for("a"), home.pack, 1) as game:
        event, (entry,) = game.execute(Advance(50)), home.library.entries()
        for change in (lambda: moving.delete(entry.path), lambda: home.library.rename(entry, "b")):
            with pytest.raises(SaveLocked):
                change()
        with Game(home.library.duplicate(entry), readonly=True) as copy:
            assert copy.event() == event


def test_a_newer_save_is_shown_as_such_and_unharmed(app, home):
    Game.begin(path := home.library.place_for("a"), home.pack, 1).close()
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("UPDATE alembic_version SET version_num = '9999'")
    data = path.read_bytes()
    app.to_title()
    tap(app, "enter")
    wait(app)
    assert "newer Everwhen" in app.stack.top.prose()
    app.open_saves()
    for _ in range(4):
        app.frame(200)
    assert app.stack.top.card(app.stack.top.entries[0]).fault == "newer"
    assert path.read_bytes() == data


def test_a_named_save_loads_with_nothing_on_stage_yet(home, tmp_path):
    base = open_display((320, 180), offscreen=True)
    game = Game.begin(tmp_path / "a.everwhen", home.pack, 1)
    with game, closing(App(base, SettingsFile(), home.pack.content, lambda: home)) as app:
        app.start_in(game, None, None)
        while not app.session:
            app.frame(10)
            base.graphicsEngine.render_frame()
        tap(app, "escape escape escape arrow_up arrow_up enter")
        assert app.stack.top.layout == "title" and not moving.is_locked(game.path)


def test_a_save_that_was_left_outside_the_town_is_listed_as_in_the_wilds(home, tmp_path):
    library = Library(tmp_path / "glade")
    library.folder.mkdir(parents=True, exist_ok=True)
    with new_timeline(library.place_for("out"), wild_files()) as save:
        save.execute(Teleport(save.at().cells[PLAYER].scene, -9, -9))
    cards = Cards("glade", home.pack, lambda *_: Image.new("RGBA", (16, 9)))

    assert cards.make(library.entries()[0]).summary.places["en"] == "The wilds"
