import shutil
from pathlib import Path

import pytest

import everwhen
from tests.support.saves import PROVING_GROUND, record_branches

REAL_PACK = Path(__file__).parents[2] / "shared" / "data" / "remaining-time"


@pytest.fixture(scope="session")
def real_pack():
    """The folder of a 26-room game by other authors. It is not part of this repository."""
    if not REAL_PACK.is_dir():
        pytest.skip("the remaining-time pack is not beside this checkout")
    return REAL_PACK


@pytest.fixture
def save(tmp_path):
    """Where a test's save goes."""
    return tmp_path / "run.everwhen"


@pytest.fixture
def game(save):
    """A new game of the small pack that uses every rule."""
    with everwhen.new(save, PROVING_GROUND, seed=1) as game:
        yield game


@pytest.fixture(scope="session")
def _branched(tmp_path_factory):
    path = tmp_path_factory.mktemp("branched") / "run.everwhen"
    return path, record_branches(path)


@pytest.fixture
def branched(_branched, save):
    """Puts a closed save with three branches at `save`, and gives each branch's worlds."""
    shutil.copy(_branched[0], save)
    return _branched[1]


@pytest.fixture(scope="session", autouse=True)
def _data_folder(tmp_path_factory):
    """Where the folders of packs with assets are noted."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_DATA_HOME", str(tmp_path_factory.mktemp("data")))
        patch.setenv("ALSOFT_DRIVERS", "none")  # No window of a test reaches the speakers.
        yield
