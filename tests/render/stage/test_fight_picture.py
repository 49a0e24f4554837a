"""Figures and the marks of a fight, drawn in an empty court."""

import numpy as np
import pytest
from attrs import evolve

from domain.space.models import Model, Palette
from render.fight.frame import Combatant, Fight, Hit, Windup, You
from render.frame import Act, Garment
from render.graphics import capture, open_display
from render.stage import Stage, View
from render.stage.figures.sheet import studio

SIZE = (320, 180)
COURT = studio({"hound": Model(body="beast")})
HERO, NOW = COURT.player, COURT.time_ms
YOU = You(1, 1, 1, 1, 1, 1, (), (), "", None, None, False, False, None, False)
NEAR = View(zoom=0.9, shake=0)
HOUND = evolve(HERO, key="hound", model="hound", x=HERO.x + 2)


@pytest.fixture(scope="module")
def stage():
    base = open_display(SIZE, offscreen=True)
    stage = Stage(base, "low")
    yield base, stage
    stage.close()
    base.destroy()


@pytest.fixture
def draw(stage, capfd):
    """Panda3D only logs a fault in a shader, so anything logged fails the test."""

    def draw(*monsters, hits=(), windups=(), health=1, view=NEAR, **changes):
        fighters = (Combatant(one, "", "common", health, 1, 0.4, True, None) for one in monsters)
        fight = Fight(tuple(fighters), hits, windups, YOU)
        stage[1].show(evolve(COURT, fight=fight, **changes), view=view)
        return np.asarray(capture(stage[0])).astype(int)

    yield draw
    assert capfd.readouterr() == ("", "")


def hit(ago=50, amount=12, shake=0):
    return Hit(NOW - ago, HOUND.x, HOUND.y, 0, 0, amount, "physical", "hit", False, shake)


def differing(one, other):
    """The columns of the pixels that differ clearly."""
    return np.nonzero(abs(one - other).max(axis=2) > 24)[1]


def test_a_fight_is_the_same_picture_after_any_other(draw):
    swinging = evolve(HERO, act=Act("swing", 330, (300, 100, 200)))
    warning = Windup(HOUND.x, HOUND.y, 0, 180, "arc", 2, 0, 90, 0.5, True)
    busy = {"hits": (hit(shake=1),), "windups": (warning,), "health": 0.5, "player": swinging}
    bare, first = draw(), draw(HOUND, **busy)
    draw(*(evolve(HOUND, y=HOUND.y - n / 9, rank=n % 2) for n in range(80)), health=0.2)
    assert (draw(HOUND, **busy) == first).all()
    assert (draw() == bare).all()


def test_each_state_of_a_monster_shows_on_it_alone(draw):
    plain = draw(HOUND)
    states = [{"flash": 1}, {"fade": 0.5}, {"rank": 1}, {"ailment": "burn"}, {"ailment": "chill"}]
    for picture in (draw(HOUND, health=0.5), *(draw(evolve(HOUND, **x)) for x in states)):
        columns = differing(plain, picture)
        assert len(columns) > 10
        assert columns.min() > SIZE[0] * 0.55


def test_a_number_outlasts_its_sparks_and_then_goes(draw):
    bare = draw()
    assert len(differing(draw(hits=(hit(500, 7),)), draw(hits=(hit(500, 388),)))) > 10
    assert (draw(hits=(hit(900),)) == bare).all()


@pytest.mark.parametrize(("shape", "width"), [("arc", 90), ("box", 1)])
def test_a_warning_lies_where_the_blow_will_fall(draw, shape, width):
    bare = draw(player_here=False)
    for facing, side in ((0, 1), (180, -1)):
        warning = Windup(HERO.x, HERO.y, 0, facing, shape, 2.5, 0, width, 0.6, True)
        columns = differing(bare, draw(windups=(warning,), player_here=False))
        assert len(columns) > 100
        assert ((columns - SIZE[0] / 2) * side).min() > -4


def test_the_shake_can_be_turned_off(draw):
    calm, shaking = draw(hits=(hit(),)), (hit(shake=1),)
    assert (draw(hits=shaking) == calm).all()
    assert len(differing(calm, draw(hits=shaking, view=evolve(NEAR, shake=1)))) > 500


def test_hit_stop_holds_the_pose(draw):
    def moved(held_ms):
        running = evolve(HERO, speed=5, facing=0, held_ms=held_ms)
        return len(differing(draw(player=running), draw(player=running, time_ms=NOW + 90)))

    assert moved(NOW) < 5 < 50 < moved(None)


def test_a_new_weapon_and_an_edited_model_show_at_once(draw):
    bare = draw()
    armed = evolve(HERO, worn=(Garment("hand", "assets/items/axe.png", None),))
    assert len(differing(bare, draw(player=armed))) > 10
    green = {"player": Model(palette=Palette(coat="#00ff00"))}
    assert len(differing(bare, draw(models=green))) > 30
