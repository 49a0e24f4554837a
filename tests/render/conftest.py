from contextlib import ExitStack

import pytest

from content.sources import read_pack
from render import words
from render.ui.canvas import Canvas
from replay.timeline import Timeline
from tests.render.rig import Rig, market_town, new_timeline
from tests.support.packs import proving_ground_files


@pytest.fixture(autouse=True)
def settings(tmp_path, monkeypatch):
    """The file in which windows remember the language. Each test starts in English."""
    monkeypatch.setenv("EVERWHEN_SETTINGS", str(path := tmp_path / "settings.json"))
    yield path
    words.speak("en")


@pytest.fixture
def opening(tmp_path):
    """A new game of the market town, whose pack is in the test's folder."""
    pack = read_pack(market_town(tmp_path))
    with Timeline.create(tmp_path / "town.everwhen", pack, seed=1) as timeline:
        yield Rig(timeline)


@pytest.fixture
def town(opening):
    """The same, after the cutscene and the grocer's greeting."""
    opening.tap("escape escape")
    return opening


@pytest.fixture
def start(tmp_path):
    """Starts a game in a pack given as files; by default the proving ground."""
    with ExitStack() as stack:

        def start(files=None, **keys):
            timeline = new_timeline(tmp_path / "game.everwhen", files or proving_ground_files())
            return Rig(stack.enter_context(timeline), **keys)

        yield start


@pytest.fixture
def read(monkeypatch):
    """Gives the lines of text that a rig has on screen."""
    lines, draw = [], Canvas.text

    def text(canvas, line, *args):
        lines.append(line)
        return draw(canvas, line, *args)

    def read(rig):
        lines.clear()
        rig.draw()
        return list(lines)

    monkeypatch.setattr(Canvas, "text", text)
    return read
