"""Model files, each planted in a copy of the starter pack."""

import json
from importlib import resources

import pytest

from content.pack import examine, load

PEOPLE, GREEN = "models/people.json", "scenes/green.json"


def pack(models, look=None):
    def read(name):
        data = (resources.files("content") / "starter" / name).read_bytes()
        if name not in (PEOPLE, GREEN):
            return data
        value = json.loads(data)
        if name == PEOPLE:
            value["models"] = models
        elif look:
            next(one for one in value["entities"] if one["id"] == "tom")["look"] = look
        return json.dumps(value, indent=1).encode()

    return read


@pytest.mark.parametrize(
    ("model", "fault"),
    [
        ({"hare": "bun"}, 'unknown key (did you mean "hair"?)'),
        ({"body": "dragon"}, '"dragon"'),
        ({"palette": {"coat": "red"}}, "a colour like"),
        ({"proportions": {"legs": 161}}, "160"),
        ({"extras": ["cape", "cape"]}, 'the extra "cape" is given twice'),
        ({"base": "nobody"}, 'there is no model "nobody"'),
        ({"base": "tom"}, "cycle"),
        ({"body": "toad", "hat": "top"}, 'a toad has no "hat"'),
    ],
)
def test_a_fault_names_the_file_the_line_and_the_cause(model, fault):
    (problem,) = examine(pack({"tom": model}))
    assert problem.file == PEOPLE
    assert problem.line > 6
    assert fault in problem.cause


def test_a_model_takes_what_it_leaves_out_from_its_bases():
    models = {
        "tom": {"base": "guard", "palette": {"trim": "#000002"}},
        "guard": {"base": "man", "hat": "helmet"},
        "man": {"body": "male", "hat": "cap", "palette": {"coat": "#000001", "trim": "#000001"}},
    }
    tom = load("edited", pack(models)).content.models["tom"]
    assert (tom.body, tom.hat) == ("male", "helmet")
    assert (tom.palette.coat, tom.palette.trim) == ("#000001", "#000002")


@pytest.mark.parametrize(("depth", "faults"), [(8, 0), (9, 1)])
def test_bases_are_only_so_deep(depth, faults):
    models = {f"m{n}": {"base": f"m{n + 1}"} for n in range(depth)} | {f"m{depth}": {}}
    assert len(examine(pack(models))) == faults


def test_an_entity_names_a_model_that_exists():
    (problem,) = examine(pack({"guard": {}}, {"model": "gaurd"}))
    assert problem.file == GREEN
    assert problem.cause == 'there is no model "gaurd" (did you mean "guard"?)'
