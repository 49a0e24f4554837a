"""`everwhen model`."""

import pytest
from PIL import Image

from tests.support.saves import cli, cli_json

PACK = "the-borrowed-hour"


def test_a_clips_sheet_has_a_picture_for_each_moment(tmp_path):
    sheet = tmp_path / "sheet.png"
    report = cli_json("model", PACK, "hound", "--clip", "bite", "--out", sheet)

    assert "bite: contact" in report["pictures"]
    assert Image.open(sheet).size == (240 * len(report["pictures"]), 300)


@pytest.mark.parametrize(
    ("words", "hint"), [(["huond"], '"hound"'), (["hound", "--clip", "bight"], '"bite"')]
)
def test_an_unknown_name_is_refused(tmp_path, words, hint):
    result = cli("model", PACK, *words, "--out", tmp_path / "sheet.png", status=2)

    assert hint in result.stderr
    assert not list(tmp_path.iterdir())
