"""The documents' examples run, and their links lead somewhere."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.saves import cli

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    found = re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL)
    assert found
    return found


@pytest.mark.parametrize("page", ["README.md", "docs/api.md"])
def test_the_python_examples_run(page, tmp_path):
    for code in blocks(page, "python"):
        subprocess.run([sys.executable, "-c", code], cwd=tmp_path, check=True)

    assert list(tmp_path.glob("*.everwhen"))


def test_the_shell_examples_run(tmp_path):
    script = blocks("README.md", "sh")[1] + blocks("docs/cli.md", "sh")[0]
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"

    subprocess.run(["sh", "-ec", script], cwd=tmp_path, env=os.environ | {"PATH": path}, check=True)

    assert (tmp_path / "moment.png").exists()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_to_a_file_and_a_heading(page):
    for name, anchor in re.findall(r"\]\(([^)#:]*)(?:#([^)]*))?\)", page.read_text("utf-8")):
        target = page.parent / name if name else page
        assert target.exists(), name
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]


def test_every_command_is_in_the_reference():
    commands = re.findall(
        r"^  ([a-z-]+)  ", cli("--help").stdout.split("Commands:")[1], re.MULTILINE
    )
    reference = (ROOT / "docs" / "cli.md").read_text("utf-8")

    assert "verify" in commands
    assert [name for name in commands if f"`{name} " not in reference] == []
