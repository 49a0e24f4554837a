"""Large packs. Work is measured in CPU time or calls, which a busy machine hardly blurs."""

import cProfile
import time
import timeit

import pytest

from benchmarks.town import generated_town
from content.pack import examine, reading
from domain.commands import Advance, Steer
from domain.legal import legal_commands
from tests.support.packs import STORY, choice, drawn_files, load_files, on, route, talk, task
from tests.support.play import RIGHT, Play


def calls(action):
    with cProfile.Profile() as profile:
        action()
    return sum(entry.callcount for entry in profile.getstats())


def crowded(count, side=1024):
    """One map with `count` idle entities and as many vars, and `a`, who can be sent walking."""
    files = drawn_files("a.. @..", interactions={"a": talk(choice("go", route("a", [1, 0])))})
    scene = files["scenes/room0.json"]
    scene["map"] |= {"width": side, "height": side, "collision": ["." * side] * side}
    scene["entities"] += (
        {"id": f"e{i}", "name": "e", "character": "f1", "position": [i % side, 8 + i // side]}
        for i in range(count)
    )
    files[STORY]["vars"] = {f"v{i}": False for i in range(count)}
    return files


def cross_referenced(count):
    """`count` steps, topics and portals, and a choice that refers to each."""
    files = crowded(count, side=128)
    interactions = files[STORY]["interactions"]
    for entity in files["scenes/room0.json"]["entities"][1:]:
        entity["portal"] = {"scene": "room0", "anchor": "@"}
        interactions[entity["id"]] = talk(choice("go", {"op": "travel"}))
    leave = route("a", [0, 7], via="e0", arrival="@")
    choices = (
        choice(f"c{i}", leave, topic=f"t{i}", when={"task": "job", "step": f"s{i}"})
        for i in range(count)
    )
    interactions["a"] = talk(*choices, topics={f"t{i}": {"text": "t"} for i in range(count)})
    files[STORY]["tasks"] = [task("job", *[on("scene.entered")] * count)]
    return files


@pytest.mark.parametrize(("make", "large"), [(crowded, 20_000), (cross_referenced, 8000)])
def test_loading_is_linear(make, large):
    def seconds_each(count):
        files = make(count)
        return timeit.timeit(lambda: load_files(files), timer=time.process_time, number=1) / count

    assert seconds_each(large) < 3 * seconds_each(500)


def test_loading_and_checking_people_is_linear():
    def calls_each(count):
        sources = generated_town(0, idlers=count).sources
        return calls(lambda: examine(reading(sources))) / count

    assert calls_each(600) < 1.1 * calls_each(150)


def test_playing_costs_the_same_with_20000_entities_and_vars_on_the_largest_map():
    def cost(files):
        def act(game):
            game.say("a", "go").do(RIGHT, Advance(1000), Steer(0, 1), Advance(300))
            legal_commands(game.content, game.world)

        content = load_files(files)
        act(Play(content))  # Builds the content's indexes.
        game = Play(content)
        return calls(lambda: act(game))

    assert cost(crowded(20_000)) == cost(crowded(0, side=16))
