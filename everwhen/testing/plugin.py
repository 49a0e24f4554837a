"""The pytest plugin. It imports nothing of the engine before a test asks for a fixture."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import ExitStack
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

if TYPE_CHECKING:
    from hypothesis import settings

    from everwhen.game import Game
    from replay.fuzz.results import FuzzReport
    from replay.timeline import PathLike

_DEEP_RUNS = 100


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.getgroup("everwhen").addoption(
        "--everwhen-deep", action="store_true", help="Play many more and longer games."
    )


def _beside(request: pytest.FixtureRequest, pack: PathLike) -> PathLike:
    """A pack's folder is looked for from the test's file first, wherever pytest was started."""
    near = request.path.parent / pack
    return near if near.is_dir() else pack


@pytest.fixture(scope="session")
def everwhen_settings(pytestconfig: pytest.Config) -> settings:
    """Hypothesis settings: quick, or deep with --everwhen-deep."""
    from everwhen.testing import DEEP, QUICK

    return DEEP if pytestconfig.getoption("everwhen_deep") else QUICK


@pytest.fixture
def everwhen_game(request: pytest.FixtureRequest, tmp_path: Path) -> Iterator[Callable[..., Game]]:
    """`everwhen_game(pack, seed=0)` starts a game, which is closed when the test ends."""
    from everwhen.api import new

    saves = (tmp_path / f"game-{number}.everwhen" for number in count(1))
    with ExitStack() as games:
        yield lambda pack, seed=0: games.enter_context(
            new(next(saves), _beside(request, pack), seed)
        )


@pytest.fixture
def everwhen_fuzz(request: pytest.FixtureRequest, tmp_path: Path) -> Callable[..., FuzzReport]:
    """`everwhen_fuzz(pack, **options)` is `everwhen.fuzz`, and fails the test on any failure."""
    from everwhen.api import fuzz

    usual: dict[str, Any] = {"out": tmp_path}
    if request.config.getoption("everwhen_deep"):
        usual["runs"] = _DEEP_RUNS

    def run(pack: PathLike, **options: Any) -> FuzzReport:
        report = fuzz(_beside(request, pack), **usual | options)
        if not report.ok:
            pytest.fail("\n".join(map(str, report.failures)), pytrace=False)
        return report

    return run


@pytest.fixture
def everwhen_explore(
    request: pytest.FixtureRequest, everwhen_settings: settings
) -> Callable[..., None]:
    """`everwhen_explore(pack, machine=GameMachine)` runs the state machine on a pack."""
    from hypothesis.stateful import run_state_machine_as_test

    from everwhen.testing import GameMachine

    def run(pack: PathLike, machine: type[GameMachine] = GameMachine) -> None:
        on_pack = type(machine.__name__, (machine,), {"pack": _beside(request, pack)})
        run_state_machine_as_test(on_pack, settings=everwhen_settings)

    return run
