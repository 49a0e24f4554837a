import time

import pytest

from render import words
from render.reloader import Reloader
from replay.reloading import PackWatcher
from tests.render.rig import edit


@pytest.fixture
def until(town, tmp_path):
    """Runs the town's frames, with no time in them, until something holds."""
    with PackWatcher(tmp_path / "pack") as watcher:
        reloader = Reloader(town.playhead, watcher)

        def until(condition):
            deadline = time.monotonic() + 30
            while not condition():
                assert time.monotonic() < deadline
                town.menus.bad_edit = reloader.tick()
                time.sleep(0.02)

        yield until


@pytest.fixture
def street(tmp_path):
    return tmp_path / "pack" / "scenes" / "street.json"


@pytest.mark.parametrize("keys", ["", "space"])
def test_an_edit_is_an_event_after_the_time_run_ahead(town, until, street, read, keys):
    town.run(100)
    town.tap(keys)
    edit(street, '"Street"', '"Mews"')
    until(lambda: "Mews" in read(town))
    assert ("Pack updated" in read(town), town.timeline.event().time_ms) == (True, 1600)
    assert town.playhead.paused == bool(keys)
    town.tap(",")
    assert ("Street" in read(town), "Mews" in read(town)) == (True, False)


def test_an_edit_made_in_the_past_goes_to_the_end_and_to_a_new_branch(town, until, street, read):
    town.run(500)
    town.tap(",")
    edit(street, '"Street"', '"Mews"')
    until(lambda: town.timeline.content.scenes["street"].name == "Mews")
    assert {"Street", "Pack updated"} <= set(read(town))
    town.tap("a")
    until(lambda: "Mews" in read(town))
    assert town.timeline.current_branch == "branch-2"


@pytest.mark.parametrize(
    ("file", "old", "new", "cause"),
    [
        ("scenes/street.json", '"anchors"', '"ankers"', "street.json"),
        ("items/goods.tsv", "cloak\tCloak", "cloak\tCloak\t\t\t\t\t\t\t\t\tmore", "goods.tsv"),
        ("items/goods.tsv", "\nspare\t", "\nother\t", "The edit removes"),
    ],
)
def test_a_bad_edit_shows_until_it_is_mended(town, until, tmp_path, read, file, old, new, cause):
    with (tmp_path / "pack/items/goods.tsv").open("a") as table:
        table.write("spare\tSpare\tOne more.\tFood\tapple\t5\t\t\t\n")
    until(lambda: "spare" in town.timeline.content.items)
    town.console("give spare")
    seq = town.timeline.seq
    edit(tmp_path / "pack" / file, old, new)
    until(lambda: words.BAD_EDIT in read(town))
    assert cause in " ".join(read(town))
    edit(tmp_path / "pack" / file, new, old)
    until(lambda: words.BAD_EDIT not in read(town))
    assert town.timeline.seq == seq
