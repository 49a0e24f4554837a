"""python -m benchmarks [--write] [PART ...]"""

from argparse import ArgumentParser
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import (
    agents,
    assets,
    command_line,
    fight,
    figures,
    frames,
    land,
    maps,
    missiles,
    panels,
    peer,
    recording,
    scale,
    sound,
    streaming,
    survival,
    town,
)
from benchmarks.chart import draw
from benchmarks.measuring import PACK, write_table

PAGE = Path(__file__).parents[1] / "docs" / "performance.md"
PARTS = {
    "recording": recording,
    "peer": peer,
    "scale": scale,
    "cli": command_line,
    "town": town,
    "land": land,
    "survival": survival,
    "sound": sound,
    "agents": agents,
    "fight": fight,
    "missiles": missiles,
    "maps": maps,
    "frames": frames,
    "panels": panels,
    "figures": figures,
    "assets": assets,
    "streaming": streaming,
}

parser = ArgumentParser(prog="python -m benchmarks")
parser.add_argument("parts", nargs="*", metavar="PART", help=f"of {', '.join(PARTS)}; default: all")
parser.add_argument("--write", action="store_true", help="put the results into docs/performance.md")
arguments = parser.parse_args()
if unknown := set(arguments.parts) - set(PARTS):
    parser.error(f"there is no part {unknown.pop()!r}")

print(f"Pack: {PACK.name}\n", flush=True)
for part in arguments.parts or PARTS:
    with TemporaryDirectory(prefix="everwhen-bench-") as folder:
        table = PARTS[part].measure(Path(folder))
    print(table, end="\n\n", flush=True)
    if arguments.write:
        write_table(PAGE, table)
        if table.ratios:
            draw(table, PAGE.with_name("images") / "performance.png")
