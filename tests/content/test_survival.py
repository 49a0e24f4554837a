"""One edit for each check on climate and survival."""

import pytest

from content.lines import lines
from tests.content.editing import report_on
from tests.support.bodies import story_keys
from tests.support.packs import MISSING, choice, drawn_files, load_files, put, talk

ROOM = "##### #@a.# #...# #...# #####"
FLU = ("survival", "diseases", "influenza")


def faults(path=(), value=None, **keys):
    files = drawn_files(ROOM, **keys)
    if path:
        put(files, [next(name for name in files if name.startswith("stories/")), *path], value)
    return [f"{fault.place}: {fault.cause}" for fault in report_on(files)]


@pytest.mark.parametrize(
    ("path", "value", "expected"),
    [
        (("climate",), MISSING, 'survival: survival needs a "climate"'),
        (("climate", "winter", "cloud"), 101, "climate.winter.cloud: expected a whole number from"),
        (("survival", "risks", "heat"), MISSING, 'survival: the risk "heat" must be given'),
        (("survival", "risks", "cold", "ailment"), "hypotermia", '(did you mean "hypothermia"?)'),
        (("survival", "warmth", "comfort"), [300, 100], "is the lower, then the higher"),
        ((*FLU, "stages"), [], "influenza.stages: expected 1 to 8 entries"),
        ((*FLU, "complication", "ailment"), "gout", 'there is no ailment "gout"'),
        ((*FLU, "chronic"), True, "influenza.complication: a chronic ailment has none"),
        (("survival", "uses", "cloak"), [{"op": "rest"}], "what is worn cannot be used up"),
        (
            ("survival", "uses", "bread"),
            [{"op": "cure", "ailment": "x"}],
            "bread[0].ailment: there",
        ),
        (("survival", "clothing", "bread"), {"warmth": {}}, '"bread" cannot be worn'),
        (("survival", "clothing", "cloak", "warmth"), {"nek": 5}, '(did you mean "neck"?)'),
    ],
)
def test_a_fault_is_named_with_its_place(path, value, expected):
    (found,) = faults(path, value, **story_keys())
    assert expected in found


def test_effects_and_conditions_need_their_system():
    drink = choice("sip", {"op": "drink", "amount": 5}, when={"season": "winter"})

    assert [fault.partition(": ")[2] for fault in faults(interactions={"a": talk(drink)})] == [
        'the pack has no "climate"',
        'the pack has no "survival"',
    ]
    assert faults(interactions={"a": talk(drink)}, **story_keys()) == []


def test_ailments_can_be_translated():
    found = lines(load_files(drawn_files(ROOM, **story_keys())))

    assert found["ailment/influenza/stage/2/name"] == "Laid low"
    assert found["ailment/fever/name"] == "Fever"
