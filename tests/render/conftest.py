from contextlib import ExitStack

import pytest

from render.ui.canvas import Canvas
from tests.render.rig import Rig, new_timeline
from tests.support.packs import proving_ground_files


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
