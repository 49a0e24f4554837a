"""The package, installed as a user would, works outside the checkout on its declared dependencies.

Nothing is downloaded: a new environment gets links to those dependencies, and to nothing else.
"""

import ast
import json
import os
import subprocess
import sys
import sysconfig
import tomllib
import venv
from importlib import metadata
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from PIL import Image

ROOT = Path(__file__).parents[1]
SETTINGS = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
PROJECT = SETTINGS["project"]
PACKAGES = [ROOT / x for x in SETTINGS["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]]


def names(requirements):
    wanted = map(Requirement, requirements or ())
    return {
        canonicalize_name(x.name)
        for x in wanted
        if not x.marker or x.marker.evaluate({"extra": ""})
    }


def link(requirements, folder):
    """Put the distributions, and all that they require, in a folder."""
    folder.mkdir(exist_ok=True)
    waiting, linked = names(requirements), set()
    while waiting:
        linked.add(name := waiting.pop())
        distribution = metadata.distribution(name)
        for top in {file.parts[0] for file in distribution.files} - {"..", "__pycache__"}:
            if not (folder / top).exists():
                (folder / top).symlink_to(distribution.locate_file(top))
        waiting |= names(distribution.requires) - linked


def run(*command, cwd, **variables):
    environment = {k: v for k, v in os.environ.items() if not k.startswith("PYTHON")} | variables
    done = subprocess.run(command, cwd=cwd, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done


def git_files(folder, *listing):
    return run("git", *listing, "-z", cwd=folder).stdout.split("\0")[:-1]


def as_wheel(folder):
    run(sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder, cwd=ROOT)
    (wheel,) = folder.glob("*.whl")
    return str(wheel), lambda package: (
        path.relative_to(package)
        for path in package.rglob("*")
        if path.is_file() and "__pycache__" not in path.parts
    )


def as_git_url(folder):
    if not (ROOT / ".git").exists():
        pytest.skip("this is not a git checkout")
    return f"git+{ROOT.as_uri()}", lambda x: git_files(x, "ls-tree", "-r", "--name-only", "HEAD")


@pytest.mark.parametrize("offer", [as_wheel, as_git_url])
def test_an_installed_copy_runs_the_demo(offer, tmp_path):
    source, files_of = offer(tmp_path)
    home, tools = tmp_path / "environment", tmp_path / "tools"
    venv.create(home, symlinks=True)
    site = Path(sysconfig.get_path("purelib", vars={"base": home}))
    link(PROJECT["dependencies"], site)
    link(["pip", *SETTINGS["build-system"]["requires"]], tools)
    pip = home / "bin/python", "-m", "pip", "--isolated", "install", "--no-index", "--no-compile"
    run(*pip, "--no-build-isolation", source, cwd=tmp_path, PYTHONPATH=str(tools))

    demo = run(home / "bin/everwhen", "demo", "--json", cwd=tmp_path, PYTHONVERBOSE="1")

    result = json.loads(demo.stdout)
    assert result["ok"] and result["checked"] > 200
    pictures = [Image.open(tmp_path / path) for path in result["pictures"]]
    assert len({picture.tobytes() for picture in pictures}) == 3
    assert all(len(picture.getcolors(1 << 20)) > 10_000 for picture in pictures)
    for package in PACKAGES:
        assert f"# code object from {site / package.name}/" in demo.stderr
        assert f"{package}/" not in demo.stderr
        assert [x for x in files_of(package) if not (site / package.name / x).is_file()] == []


def imported(path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield node.module.partition(".")[0]


def test_whatever_is_imported_anywhere_is_declared():
    extras = PROJECT["optional-dependencies"]
    for_users = (x for extra in extras.keys() - {"dev", "bench"} for x in extras[extra])
    declared = names([*PROJECT["dependencies"], *for_users, "distributed"])  # An extra of dask.
    providers = metadata.packages_distributions()
    known = {*sys.stdlib_module_names, *(package.name for package in PACKAGES)}
    modules = {x for package in PACKAGES for path in package.rglob("*.py") for x in imported(path)}

    assert "numpy" in modules
    assert [x for x in modules - known if not names(providers.get(x)) & declared] == []
