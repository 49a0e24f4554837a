"""Commands for spell tables."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, BadParameter, Option, Typer

from everwhen.cli import options as o
from everwhen.cli import output as out

if TYPE_CHECKING:
    from replay.spell_trial import SpellReport

app = Typer()

_MOST_LISTED = 12


@app.command("import-spells")
def import_spells(
    tables: Annotated[
        Path,
        Argument(
            metavar="TABLES", help="The folder of Missiles.txt and Skills.txt.", readable=False
        ),
    ],
    folder: Annotated[Path, Argument(metavar="OUT", help="The new pack's folder.", readable=False)],
    encoding: Annotated[
        str | None,
        Option(
            "--encoding", metavar="NAME", help="Of tables that are not UTF-8. By default, cp1252."
        ),
    ] = None,
    as_json: o.Json = False,
) -> None:
    """Make a playable arena from Diablo II's spell tables, and list the rows left out."""
    from shlex import quote

    from content.spells.diablo.importing import REPORT, import_spells

    done, name = import_spells(tables, folder, encoding), quote(str(folder))
    causes = Counter(
        f"{remark.file}, {remark.column or 'any column'}" for remark in done.unsupported
    )
    # Most rows lack a behaviour. The others are slips, which the modder will want to see first.
    slips = [remark for remark in done.unsupported if remark.kind == "fault"]
    lines = [
        f"Wrote {folder}, with {len(done.spells):,} of {out.counted(done.skills, 'skill')} "
        f"and {done.imported_missiles:,} of {out.counted(done.missiles, 'missile')}.",
        f"Spells: {', '.join(done.spells) or 'none'}",
        f"Left out {out.counted(len(done.unsupported), 'row')}, each listed in {folder / REPORT}:",
        *(f"  {count:>5,} for {cause}" for cause, count in causes.most_common(_MOST_LISTED)),
        *_first_few("Left out", slips),
        *_first_few("Mended", done.mended),
        *(f"Absent, and taken as blank: {column}" for column in done.absent_columns),
        "Next:",
        f"  everwhen play --pack {name}",
        *(f"  everwhen spell {name} {quote(spell)} --level 20" for spell in done.spells[:1]),
    ]
    lists = {key: [x._asdict() for x in getattr(done, key)] for key in ("unsupported", "mended")}
    out.report(as_json, done._asdict() | lists, lines)


def _first_few(label: str, remarks: Sequence[object]) -> Iterator[str]:
    yield from (f"{label}: {remark}" for remark in remarks[:_MOST_LISTED])
    if len(remarks) > _MOST_LISTED:
        yield f"  and {len(remarks) - _MOST_LISTED:,} more"


@app.command()
def spell(
    pack: o.PackArgument,
    name: Annotated[str, Argument(metavar="NAME", help="A spell's id or name.")],
    level: Annotated[int, Option("--level", metavar="N", help="The spell's level.")] = 1,
    others: Annotated[
        list[str] | None,
        Option("--with", metavar="SPELL=N", help="A level in another spell, for its synergy."),
    ] = None,
    as_json: o.Json = False,
) -> None:
    """Cast a spell once in an empty arena, and report its cost, damage and missiles."""
    from everwhen import api

    ranks = {}
    for pair in others or ():
        other, _, rank = pair.rpartition("=")
        if not (other and rank.isascii() and rank.isdigit() and len(rank) < 10):
            raise BadParameter(f"{pair!r} is not like 'Ice Bolt=20'.", param_hint="--with")
        ranks[other] = int(rank)
    with out.watched("Following its missiles, by the pulse") as progress:
        report = api.spell(pack, name, level, ranks, progress)
    missiles = {id_: missile._asdict() for id_, missile in report.missiles.items()}
    out.report(as_json, report._asdict() | {"missiles": missiles}, _in_words(report))


def _points(amount: int) -> str:
    return f"{amount / 256:,.2f}".rstrip("0").rstrip(".")


def _in_words(report: "SpellReport") -> Iterator[str]:
    delay = f", a delay of {out.counted(report.delay, 'pulse')}" * bool(report.delay)
    yield f"{report.name}, level {report.level}: {_points(report.mana)} mana{delay}"
    for id_, one in report.missiles.items():
        parts = [f"lives {out.counted(one.life, 'pulse')}"]
        parts += [f"{one.step * 25 / 65536:.1f} cells a second"] * bool(one.step)
        if one.damage_max or one.damage_min:
            harm = f"{_points(one.damage_min)} to {_points(one.damage_max)} {one.element}"
            lasting = {"cold": ", chills for", "poison": " a pulse for", "burn": " a pulse for"}
            if one.duration and one.element in lasting:
                harm += f"{lasting[one.element]} {out.counted(one.duration, 'pulse')}"
            parts.append(harm)
        if one.physical_max or one.physical_min:
            parts.append(f"{_points(one.physical_min)} to {_points(one.physical_max)} physical")
        count = report.spawned.get(id_, report.summoned.get(id_))
        yield f"  {count:>5,} {id_}: {', '.join(parts)}"
    if report.summoned:
        yield "Its turrets had nobody to fire at."
    if report.capped:
        yield f"{report.capped:,} more were never born, for the limit on missiles."
    yield f"It is over after {out.counted(report.pulses, 'pulse')} of 40 ms."
