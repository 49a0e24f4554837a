import os
import tempfile
from contextlib import ExitStack
from pathlib import Path

import pytest

from replay.fuzz import witness
from tests.determinism.faults import FAULTS
from tests.support.packs import PROVING_GROUND

ROOT = Path(__file__).parents[2]


@pytest.fixture(params=["proving-ground", "market-town", "the-borrowed-hour", "remaining-time"])
def pack(request):
    if request.param == "remaining-time":
        return request.getfixturevalue("real_pack")
    folder = PROVING_GROUND.with_name(request.param)
    return folder if folder.is_dir() else request.param


@pytest.fixture
def tiny_chapters(monkeypatch):
    monkeypatch.setattr("storage.writer.CHAPTER_BYTES", 200)


@pytest.fixture
def scratch(tmp_path, monkeypatch):
    """The folder for temporary files, here and in any process started from here."""
    (folder := tmp_path / "scratch").mkdir()
    monkeypatch.setenv("TMPDIR", str(folder))
    monkeypatch.setattr(tempfile, "tempdir", str(folder))
    return folder


@pytest.fixture(scope="module", autouse=True)
def no_witness_is_left():
    yield
    witness.stop()


@pytest.fixture
def plant(tmp_path, monkeypatch):
    """Plant faults by name: in this process, and in every one that it starts."""
    with ExitStack() as stack:

        def plant_(*names):
            (site := tmp_path / "site").mkdir()
            lines = [f"FAULTS[{name!r}]().start()" for name in names]
            source = "\n".join(["from tests.determinism.faults import FAULTS", *lines])
            (site / "sitecustomize.py").write_text(source)
            monkeypatch.setenv("PYTHONPATH", os.pathsep.join((str(site), str(ROOT))))
            witness.stop()
            stack.callback(witness.stop)
            for name in names:
                stack.enter_context(FAULTS[name]())

        yield plant_
