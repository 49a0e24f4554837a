"""Models and clips, with nothing drawn."""

from typing import get_args

import numpy as np
import pytest
from attrs import evolve

from domain.space.definitions import Entity
from domain.space.look import EntityLook
from domain.space.models import Body, Clip, Cut, Extra, Hair, Hat, Held, Model, Proportions
from render.frame import Act, Figure, Garment
from render.stage.figures import moves, posing
from render.stage.figures.bodies import body_of, skin_of
from render.stage.figures.gear import GEAR, in_hand
from render.stage.figures.keys import numbers, solved
from render.stage.figures.looks import look_of
from render.stage.figures.skeleton import BONES, skin_matrices

SOMEONE = Figure("", None, 0, 0, 90, 0, model="m")


def body(**fields):
    return body_of(look_of(SOMEONE, {"m": Model(**fields)}))


def person(id_, models=None, **fields):
    entity = Entity(id=id_, position=(1, 1), **fields)
    return look_of(evolve(SOMEONE, entity=entity), models or {})


def poses(one, moments):
    """From pairs of a figure and a time in seconds."""
    carriage = one.template.carriage
    return posing.blended(
        [posing.layers(f, carriage, "", f.speed / one.leg, t) for f, t in moments]
    )


def joints_at(one, moments):
    """Where each joint is, for a figure that faces -y."""
    count = len(moments)
    joints = np.tile(one.joints, (count, 1, 1))
    places = np.tile([0, 0, 0, 0, 1, one.leg], (count, 1))
    matrices = skin_matrices(poses(one, moments), joints, places)
    return np.einsum("nbij,nbj->nbi", matrices[..., :3], joints) + matrices[..., 3]


def test_a_rig_has_twenty_bones():
    assert len(BONES.keys() - {"ground"}) == 20


@pytest.mark.parametrize("speed", [0.75, 1.5, 3, 5, 8])
@pytest.mark.parametrize(
    ("fields", "feet"),
    [
        ({"body": "female"}, ["foot", "right foot"]),
        ({"body": "male", "proportions": Proportions(legs=130)}, ["foot"]),
        ({"body": "hulk"}, ["foot"]),
        ({"body": "beast"}, ["foot", "hand"]),
    ],
)
def test_a_foot_that_is_down_does_not_slide(fields, feet, speed):
    one, times = body(**fields), np.arange(0, 2, 0.004)
    places = joints_at(one, [(evolve(SOMEONE, speed=speed), t) for t in times])
    for foot in map(BONES.get, feet):
        height = places[:, foot, 2] - one.joints[foot, 2]
        down = (height[1:] < 0.012) & (height[:-1] < 0.012)
        slip = np.diff(places[:, foot, 1] - speed * times) / 0.004
        assert height.min() > -0.02
        assert 0.12 < down.mean() < 0.75
        assert np.median(abs(slip[down])) < 0.03 * speed


def test_with_a_cadence_a_change_of_speed_keeps_the_step():
    carriage, times = posing.Carriage(), np.arange(500, 502, 0.1)
    slow, fast = (
        posing.blended([posing.layers(SOMEONE, carriage, "", pace, t, 1.5) for t in times])
        for pace in (3, 3.5)
    )
    assert 0 < abs(slow - fast).max() < 0.35


@pytest.mark.parametrize("phases", [(100, 50, 200), (717, 83, 33)])
@pytest.mark.parametrize("clip", ["swing", "thrust", "slam", "cast"])
def test_contact_falls_on_the_first_active_frame(clip, phases):
    contact = solved(numbers([dict(moves.UPRIGHT[clip].keys)[1]]))[0]
    moments = [(evolve(SOMEONE, act=Act(clip, phases[0] + ms, phases)), 3) for ms in (-17, 0)]
    before, at = poses(body(body="male"), moments)
    assert np.allclose(abs(at), abs(contact), atol=1e-5)
    assert not np.allclose(abs(before), abs(contact), atol=1e-2)


@pytest.mark.parametrize("name", ["neutral", "beast"])
def test_every_clip_moves_the_body_and_lets_it_go(name):
    one = body(body=name)
    for clip in get_args(Clip):
        acts = [None, *(Act(clip, ms, (300, 100, 200)) for ms in (200, 330, 600))]
        idle, *acting, over = joints_at(one, [(evolve(SOMEONE, act=act), 1) for act in acts])
        assert abs(np.array(acting) - idle).max() > 0.1, clip
        stays = clip in ("die", "guard", "aim", "charge")
        assert np.allclose(over, idle, atol=1e-4) != stays, clip


def test_the_dead_lie_on_the_ground():
    dead = evolve(SOMEONE, act=Act("die", 10**9, (100, 300, 0)))
    heights = joints_at(body(body="male"), [(dead, 0)])[0, 1:, 2]
    assert -0.1 < heights.min() < heights.max() < 0.45


def test_legs_keep_running_under_a_swing_but_not_in_a_roll():
    running, one = evolve(SOMEONE, speed=5), body(body="male")
    acts = None, *(Act(clip, 330, (300, 100, 200)) for clip in ("swing", "dodge"))
    plain, swinging, rolling = joints_at(one, [(evolve(running, act=act), 1) for act in acts])
    foot, hand = BONES["foot"], BONES["right hand"]
    assert np.allclose(plain[foot], swinging[foot])
    assert not np.allclose(plain[hand], swinging[hand], atol=0.1)
    assert not np.allclose(plain[foot], rolling[foot], atol=0.1)


@pytest.mark.parametrize(
    ("field", "values"),
    [
        ("body", get_args(Body)),
        ("hair", get_args(Hair)),
        ("cut", get_args(Cut)),
        ("hat", get_args(Hat)),
        ("holds", get_args(Held)),
        ("extras", [(), *((extra,) for extra in get_args(Extra))]),
    ],
)
def test_every_choice_builds_a_sound_mesh_of_its_own(field, values):
    meshes = set()
    for value in values:
        one = body(**{"body": "male", "hat": "none", field: value})
        fine, coarse = (skin_of(one, one.look.holds, fine) for fine in (True, False))
        assert len(coarse.triangles) < len(fine.triangles) < 3500
        for skin in (fine, coarse):
            assert np.isfinite(skin.vertices).all()
            assert np.allclose(skin.vertices[:, -4:].sum(axis=1), 1)
        meshes.add(fine.vertices.tobytes())
    assert len(meshes) == len(values)


def test_proportions_keep_the_feet_on_the_ground():
    for legs in (60, 160):
        one = body(body="female", hat="top", proportions=Proportions(legs=legs, head=140))
        heights = skin_of(one, "nothing", True).vertices[:, 2]
        assert heights.min() == pytest.approx(0, abs=0.03)
        assert heights.max() == pytest.approx(one.height, abs=0.12)


def test_people_differ_by_id_and_keep_what_the_model_asks_for():
    models, look = {"banker": Model(hat="top")}, EntityLook(model="banker")
    looks = {person(f"p{i}", models, look=look) for i in range(20)}
    assert len(looks) == 20
    assert {look.hat for look in looks} == {"top"}
    assert person("ann", {"ann": Model(hat="chef")}).hat == "chef"


@pytest.mark.parametrize("host", ["cook", "waiter"])
def test_a_taverns_guests_do_not_wear_the_uniform(host):
    uniform, *guests = map(person, (host, *(f"{host}.guest-{n}" for n in range(1, 13))))
    assert uniform.cut == "apron"
    assert uniform.colours.coat not in {guest.colours.coat for guest in guests}


@pytest.mark.parametrize(
    ("icon", "held"), [("iron-sword", "sword"), ("pickaxe", "pick"), ("parcel", "club")]
)
def test_an_items_icon_says_what_is_in_the_hand(icon, held):
    armed = evolve(SOMEONE, worn=(Garment("hand", f"assets/items/{icon}.png", None),))
    assert look_of(armed, {}).holds == held
    assert held in GEAR


def test_work_is_done_with_a_tool():
    assert [in_hand(holds, "", "chop") for holds in ("sword", "pick")] == ["axe", "pick"]
