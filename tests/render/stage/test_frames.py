"""What a frame says of a living town, checked without drawing it."""

from itertools import pairwise
from math import dist

import pytest

from benchmarks.town import generated_town
from content.sources import read_pack
from domain import commands as do
from domain.reduce import first_world
from domain.space.definitions import Entity
from domain.story.definitions import Step, StepCondition
from domain.world import World
from render.crowding import spread_out
from render.frame import Figure
from render.markers import marker
from render.projection import project
from tests.support.play import Play

TOWN = read_pack().content


def frame(game):
    return project(game.content, game.world)


def falling(game):
    climate = frame(game).climate
    return climate.rain, climate.snow


def at(ms):
    return frame(Play(TOWN).do(do.Advance(ms)))


@pytest.fixture
def game():
    return Play(TOWN).do(do.Skip(), do.CloseDialogue())


def marked(game, event, takes=(), **where):
    condition = StepCondition(event=event, count=1, where=where)
    step = Step(id="step", text="", condition=condition, takes=takes)
    found = marker(game.content, game.world, game.content.scenes[game.player.scene], step)
    return found and found.entity_id


def test_a_shot_eases_from_the_players_camera_to_its_own():
    yaws = [at(ms).aim.yaw for ms in (1, 1050, 2100, 4200)]
    assert yaws == pytest.approx([0, -28 * 5 / 32, -14, -28], abs=0.01)
    assert at(4200).aim[:2] == (67.5, 46.5)


def test_a_shot_cuts_to_another_scene_without_the_player():
    cut = at(9000)
    assert (cut.scene.id, cut.player_here, cut.markers) == ("inn", False, ())
    assert "linnet" in {figure.entity.id for figure in cut.figures}


def test_the_camera_finds_an_entity_and_is_back_with_the_player_at_the_end():
    close, last = at(17_800), at(TOWN.cutscenes["arrival"].ms - 1)
    (wick,) = (figure for figure in close.figures if figure.entity.id == "wick")
    assert close.aim[:2] == (wick.x, wick.y)
    assert last.aim == pytest.approx((last.player.x, last.player.y, 0, 0, 0, 0), abs=0.001)
    assert at(TOWN.cutscenes["arrival"].ms).aim is None


def test_one_weather_eases_into_the_next(game):
    game.do(do.SetWeather("rain"), do.Advance(9000), do.SetWeather("snow"))
    assert falling(game) == (1, 0)
    assert falling(game.do(do.Advance(1500))) == (0.5, 0.5)


def test_a_meal_goes_from_tray_to_table_to_dirty_plates(game):
    game.do(do.Teleport("inn", 8, 9))
    poses, states = set(), set()
    for _ in range(160):
        now = frame(game.do(do.Advance(997)))
        poses |= {figure.pose for figure in now.figures}
        states |= {setting.state for setting in now.settings}
    assert poses == {"", "sit", "eat", "work", "carry", "play"}
    assert states >= {"ordered", "eating", "dirty"}


def test_what_is_worn_dropped_and_set_running(game):
    game.do(do.Give("boots"), do.Use("bag", 2), do.Drop("hotbar", 0))
    now = frame(game.do(do.SetVariable("clock_running", True)))
    assert ("feet", "#b03828") in [(one.slot, one.colour) for one in now.player.worn]
    assert [pile.tile for pile in now.piles] == [game.player.tile]
    assert now.running == {"clock_running"}


@pytest.mark.parametrize("way", [(1, 0), (-1, 0), (0, 1), (0, -1)])
@pytest.mark.parametrize("past_player", [False, True])
def test_people_who_squeeze_past_never_overlap_or_jump(way, past_player):
    person = Entity(id="a", position=(0, 0), movable=True)
    still, path = Figure("still", None if past_player else person, 5.5, 5.5, 0, 0), []
    for step in range(-30, 31):
        walker = Figure("walker", person, 5.5 + way[0] * step / 20, 5.5 + way[1] * step / 20, 0, 5)
        if past_player:
            one, other = *spread_out([walker], still), still
        else:
            one, other = spread_out([walker, still], None)
        assert dist((one.x, one.y), (other.x, other.y)) > 0.45
        path.append((one.x, one.y))
    assert max(dist(a, b) for a, b in pairwise(path)) < 0.2


def test_the_marker_follows_someone_through_their_day(game):
    found = []
    for time in ("21:00", "2:00", "10:10", "11:00"):
        game.do(do.SetTime(time), do.Advance(200_000))
        found.append(marked(game, "choice.confirmed", entityId="prewitt"))
    assert found == ["square.inn", None, "square.shop", "prewitt"]


def test_the_marker_leads_to_where_someone_who_is_away_will_come_back(game):
    game.do(do.SetTime("3:00"), do.Advance(600_000))
    assert game.actor("pip").scene == ""
    assert marked(game, "choice.confirmed", entityId="pip") == "square.inn"


def test_the_marker_finds_a_shop_a_teacher_and_a_dirty_table(game):
    assert marked(game, "item.bought", itemId="cheese") == "marl"
    assert marked(game, "item.equipped", itemId="boots") == "square.store"
    assert marked(game, "practice.completed", lessonId="reel") == "square.inn"
    game.do(do.Teleport("inn", 8, 9))
    assert marked(game, "performance.heard") == "linnet"
    assert marked(game, "table.cleared") == "dob"
    game.do(do.Advance(180_000))
    dirty = {setting.table for setting in frame(game).settings if setting.state == "dirty"}
    assert marked(game, "table.cleared", waiterId="dob") in dirty


def test_the_marker_goes_first_to_the_shop_for_what_a_step_takes(game):
    takes = TOWN.tasks["bell"].steps[1].takes
    assert marked(game, "choice.confirmed", takes, entityId="wick") == "square.store"
    assert marked(game.do(do.Give("flute")), "choice.confirmed", takes, entityId="wick") == "wick"


class Counted(dict):
    reads = 0

    def get(self, key, default=None):
        self.reads += 1
        return super().get(key, default)


def test_people_elsewhere_cost_a_frame_nothing():
    def reads(guests):
        content = generated_town(0, guests=guests).content
        cells = Counted(first_world(content, 1))
        project(content, World(cells))
        return cells.reads

    assert reads(1) == reads(500)
