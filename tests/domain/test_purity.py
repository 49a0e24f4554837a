"""No float or `hash()` in the rules. import-linter keeps out I/O, clocks and randomness."""

import ast
from pathlib import Path

import pytest

import domain

ROOT = Path(domain.__file__).parent
INSTEAD = {
    "float": "use integers, in fixed point if need be",
    "round": "use // or ceil_div",
    "math": "use integer arithmetic",
    "hash": "it differs between processes: use the value itself",
    "id": "it differs between processes: use the value itself",
}


def offences(source):
    pending = [ast.parse(source)]
    while pending:
        node = pending.pop()
        match node:
            case ast.ImportFrom(module="math", names=[ast.alias(name="isqrt")]):
                continue
            case ast.AnnAssign(target=ast.Name(id="player_scale")):
                continue
            case ast.BinOp(op=ast.Div()) | ast.AugAssign(op=ast.Div()):
                yield f"line {node.lineno}: true division: {INSTEAD['round']}"
            case ast.Constant(value=float()):
                yield f"line {node.lineno}: a float: {INSTEAD['float']}"
            case (
                ast.Name(id=name, ctx=ast.Load())
                | ast.alias(name=name)
                | ast.ImportFrom(module=name)
            ) if name in INSTEAD:
                yield f"line {node.lineno}: {name}: {INSTEAD[name]}"
        pending += ast.iter_child_nodes(node)


def test_no_rule_uses_floats_true_division_or_hash():
    looks = (
        "space/look.py",
        "space/assets.py",
        "space/effects.py",
        "space/sounds.py",
        "land/survey_definitions.py",
    )
    modules = set(ROOT.rglob("*.py")) - {ROOT / name for name in looks}

    assert ROOT / "reduce.py" in modules
    assert [f"{p.name}, {text}" for p in modules for text in offences(p.read_bytes())] == []


@pytest.mark.parametrize(
    "source", ["a / b", "a /= b", "a * 0.5", "float(a)", "hash(a)", "from math import sqrt"]
)
def test_the_check_finds_a_planted_offence(source):
    assert len(list(offences(source))) == 1
