"""What a frame remembers must never show in it."""

from pathlib import Path

import everwhen
from content.lines import translated
from content.sources import read_pack
from domain.combat.commands import Spawn
from domain.commands import Advance, CloseDialogue, Skip, Teleport
from domain.content import Content
from domain.world import World
from render.projection import project, reworded
from render.recall import recalled


def test_an_answer_lasts_until_a_cell_that_it_read_changes_or_appears() -> None:
    content, calls = read_pack().content, []

    @recalled
    def follow(_: Content, world: World, key: str) -> object:
        calls.append(key)
        return world.get(world[key])

    world = World({"pointer": "a", "other": "b", "a": "one"})
    assert follow(content, world, "pointer") == "one"
    assert follow(content, world.updated({"b": "two"}), "pointer") == "one"
    assert calls == ["pointer"]
    assert follow(content, world.updated({"a": "three"}), "pointer") == "three"
    assert follow(content, world, "other") is None
    assert follow(content, world.updated({"b": "two"}), "other") == "two"


def test_a_reworded_frame_is_the_one_that_the_translation_projects(tmp_path: Path) -> None:
    with everwhen.new(tmp_path / "game.save", seed=1) as game:
        for command in (Skip(), CloseDialogue(), Teleport("square", 2, 48), Advance(1000)):
            game.execute(command)
        game.execute(Spawn("hound", 1, None, -3, 48))
        game.bot(120, seed=1)
        chinese, named = translated(game.content, "zh"), set()
        for moment in map(game.at, range(0, game.seq, 2)):
            frame = project(moment.content, moment.cells)
            whole = project(chinese, moment.cells)
            assert reworded(chinese, moment.cells, frame) == whole != frame
            named |= {one.name for one in whole.fight.fighters} if whole.fight else set()
        assert named
