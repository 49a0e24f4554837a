"""The state machine, the strategies and the pytest plugin, as a pack's author uses them."""

import re
import shutil
import subprocess
import sys
from pathlib import Path
from random import Random
from typing import get_args

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from hypothesis.stateful import invariant, rule, run_state_machine_as_test

from content.sources import read_pack
from domain.commands import Command
from domain.reduce import first_world, reduce
from events.commands import parse_command
from everwhen import testing
from replay.fuzz.dice import Dice
from tests.determinism.faults import MARKET_TOWN
from tests.support.packs import PROVING_GROUND

DOCS = Path(__file__).parents[2] / "docs" / "testing.md"
TOWN = read_pack(MARKET_TOWN).content


@pytest.fixture
def everwhen_settings(everwhen_settings):
    return settings(everwhen_settings, max_examples=everwhen_settings.max_examples // 2)


@pytest.mark.parametrize("pack", ["proving-ground", "market-town", "remaining-time"], indirect=True)
def test_a_save_agrees_with_its_model_in_real_play(pack, tiny_chapters, everwhen_explore):
    facts = set()

    class Watching(testing.GameMachine):
        def after(self, event):
            facts.update(fact.event for fact in event.facts)

    everwhen_explore(pack, Watching)

    assert facts >= {"interaction.started", "choice.confirmed", "scene.entered", "step.completed"}


class OnTheGround(testing.GameMachine):
    pack = PROVING_GROUND


def explore(machine):
    run_state_machine_as_test(machine, settings=settings(testing.QUICK, phases=[Phase.generate]))


@pytest.mark.parametrize(
    ("fault", "kind"),
    [
        ("global counter", "nondeterminism"),
        ("lost field", "codec"),
        ("slicing", "slicing"),
        ("misplaced fork", "storage"),
        ("forgotten request", "storage"),
    ],
)
def test_the_machine_finds_a_planted_fault_and_leaves_no_file(fault, kind, plant, scratch):
    plant(fault)

    with pytest.raises(testing.Fault) as caught:
        explore(OnTheGround)

    assert caught.value.kind == kind
    assert list(scratch.iterdir()) == []


def test_an_authors_rule_and_invariant_take_part():
    class NobodyInTheVault(OnTheGround):
        @rule()
        def break_in(self):
            self.execute({"type": "teleport", "sceneId": "vault", "x": 2, "y": 1})

        @invariant()
        def nobody_stands_there(self):
            info = self.game.info()
            assert (info["scene"], info["position"]) != ("vault", [2, 1]), "broken in"

    with pytest.raises(AssertionError, match="broken in"):
        explore(NobodyInTheVault)


def test_commands_are_well_formed_and_of_every_type():
    dice = Dice(TOWN, first_world(TOWN, 0), Random(1), reckless=True)
    throws = (dice.player_command, dice.console_command, dice.cheat)

    drawn = [throw() for throw in throws for _ in range(1500)]

    assert list(map(parse_command, drawn)) == drawn
    assert set(map(type, drawn)) == set(get_args(Command))


@settings(testing.QUICK, max_examples=30)
@given(testing.worlds(TOWN, 200), st.data())
def test_legal_commands_are_accepted_and_illegal_ones_refused(world, data):
    assert not reduce(TOWN, world, data.draw(testing.legal_commands(TOWN, world))).refusal
    assert reduce(TOWN, world, data.draw(testing.illegal_commands(TOWN, world))).refusal


def test_the_plugin_imports_neither_the_engine_nor_hypothesis():
    script = "import sys, everwhen.testing.plugin; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", script], text=True).split()

    assert "everwhen.testing.plugin" in modules
    assert not {"domain", "sqlalchemy", "hypothesis"} & set(modules)


IN_A_HURRY = """
import functools, hypothesis, pytest

@pytest.fixture
def everwhen_settings(everwhen_settings):
    return hypothesis.settings(everwhen_settings, max_examples=2)

@pytest.fixture
def everwhen_fuzz(everwhen_fuzz):
    return functools.partial(everwhen_fuzz, runs=2, events=400)
"""


def test_the_examples_in_the_docs_pass_in_an_authors_folder(tmp_path):
    examples = re.findall(r"```python\n(# (test_\w+\.py)\n.*?)```", DOCS.read_text(), re.DOTALL)
    shutil.copytree(PROVING_GROUND, tmp_path / "game" / "my-pack")
    for source, name in examples:
        (tmp_path / "game" / name).write_text(source)
    (tmp_path / "game" / "conftest.py").write_text(IN_A_HURRY)

    command = [sys.executable, "-m", "pytest", "-q", "game"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=300)

    assert len(examples[0][0].splitlines()) <= 5
    assert f"{len(examples)} passed" in done.stdout, done.stdout


def test_the_fuzz_fixture_fails_the_test_with_the_shrunk_commands(plant, everwhen_fuzz):
    plant("global counter")

    with pytest.raises(pytest.fail.Exception, match=r'(?s)nondeterminism.*"type":"interact"'):
        everwhen_fuzz(PROVING_GROUND, runs=1, events=200)
