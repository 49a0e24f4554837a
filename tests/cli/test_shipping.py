"""What goes into a stand-alone game, and what is refused. Freezing one is too slow for a test."""

import hashlib
import os
import tarfile
from zipfile import ZipFile

import pytest

from content.sources import check_pack
from domain.errors import EverwhenError
from everwhen.shipping import cargo
from everwhen.shipping.archives import add_checksum, pack_up
from everwhen.shipping.platforms import PLATFORMS
from everwhen.shipping.wheels import needed
from tests.support.assets import picture, with_assets, written
from tests.support.packs import drawn_files
from tests.support.saves import cli


@pytest.fixture
def pack(tmp_path):
    files = with_assets(drawn_files("### #@# ###"), {"textures": ["art/wall.png"]})
    return written(tmp_path / "My Pack", files | {"art/wall.png": picture("red")})


@pytest.fixture
def refused(tmp_path):
    """Runs `dist` with no wheels to be had. Gives its complaint."""

    def refused(*arguments):
        nowhere = {"XDG_CACHE_HOME": str(tmp_path / "cache"), "PIP_NO_INDEX": "1"}
        done = cli("dist", *arguments, cwd=tmp_path, env=os.environ | nowhere, status=2)
        assert not (tmp_path / "dist").exists()
        return done.stderr

    return refused


def test_a_fault_in_an_asset_stops_it_before_any_download(pack, refused):
    (pack / "art/wall.png").write_bytes(b"not a picture")

    complaint = refused(pack)

    assert "art/wall.png" in complaint and "Gathering" not in complaint


@pytest.mark.parametrize("name", ["../up", "data"])
def test_a_name_that_no_program_can_have_is_refused(pack, refused, name):
    assert f"cannot be called {name!r}" in refused(pack, "--name", name)


def test_a_missing_wheel_is_named_with_its_platform(pack, refused):
    complaint = refused(pack, "--platform", "windows")

    assert "The windows game cannot be built" in complaint and "win_amd64" in complaint
    assert "No matching distribution found for" in complaint


def test_missing_fonts_are_named(monkeypatch):
    monkeypatch.setattr(cargo, "installed", lambda: {"dejavusans": None})

    with pytest.raises(EverwhenError, match="lacks dejavuserif, wqy-microhei"):
        cargo.fonts()


def test_a_pack_is_carried_whole_and_without_its_authors_other_files(pack, tmp_path):
    written(pack, {".env": b"secret", "art/draft.png": picture("blue"), "CREDITS.txt": b"Me"})

    files = cargo.pack_files(str(pack))

    assert {"art/wall.png", "CREDITS.txt"} <= files.keys()
    assert not {".env", "art/draft.png"} & files.keys()
    assert not check_pack(written(tmp_path / "carried", files))


def test_the_engine_is_carried_with_its_data_and_no_pack():
    source, data = cargo.engine()

    assert {"render.window", "storage.migrate"} <= set(cargo.modules(source, []))
    assert {"render/stage/shaders/sky.frag", "everwhen_migrations/env.py"} <= data.keys()
    assert any(name.startswith("render/languages/ja/") for name in data)
    assert not any(name.startswith("content/packs") for name in data)


def test_libraries_are_chosen_for_the_players_platform():
    linux, windows = needed(PLATFORMS["linux"]), needed(PLATFORMS["windows"])

    assert {"panda3d", "numpy", "mako"} <= linux.keys()
    assert not {"matplotlib", "fonttools", "dask", "hypothesis", "loky"} & linux.keys()
    assert "colorama" in windows.keys() - linux.keys()


def test_archives_keep_the_program_runnable_and_their_checksums_up_to_date(tmp_path):
    game = written(tmp_path / "game", {"game": b"one"})
    (game / "game").chmod(0o755)
    tarred, zipped = tmp_path / "game.tar.gz", tmp_path / "game.zip"
    for archive, program in ((zipped, b"one"), (tarred, b"one"), (zipped, b"two")):
        (game / "game").write_bytes(program)
        pack_up(game, archive)
        add_checksum(archive)

    with tarfile.open(tarred) as first, ZipFile(zipped) as second:
        assert first.getmember("game/game").mode == 0o755
        assert second.getinfo("game/game").external_attr >> 16 & 0o777 == 0o755
    assert (tmp_path / "SHA256SUMS").read_text().splitlines() == [
        f"{hashlib.sha256(path.read_bytes()).hexdigest()}  {path.name}" for path in (tarred, zipped)
    ]
