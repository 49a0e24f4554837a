"""Casting a spell. Whoever calls this charges the mana and keeps the delay."""

from typing import NamedTuple

from domain.chance import draw
from domain.content import Content
from domain.draft import Cells, Draft, Refused
from domain.land.solidity import NO_SIGHT
from domain.land.terrain import Terrain
from domain.missiles.births import MAX_AIM, STREAM, Births
from domain.missiles.cells import PULSE_MS, Ranks, Shot
from domain.missiles.commands import Cast
from domain.missiles.courses import DIRECTIONS, TURRETS
from domain.missiles.formulas import quotient
from domain.missiles.numbers import cost_of
from domain.shapes import Tile
from domain.space.angles import direction
from domain.space.cells import PLAYER, centre

FAR = 30
"""Cells. A shot aims at the middle of a cell, so only a far one gives a fine heading."""


class Caster(NamedTuple):
    id: str
    side: str
    """`player` or `monsters`."""
    scene: str
    x: int
    y: int
    ranks: Ranks = ()
    pierce: int = 0


def price(content: Content, spell_id: str, level: int, ranks: Ranks = ()) -> tuple[int, int]:
    """Mana in 256ths, and the delay in milliseconds."""
    mana, delay = cost_of(content.spellbook, spell_id, level, ranks)
    return mana, delay * PULSE_MS


def is_open(content: Content, cells: Cells, scene: str, cell: Tile) -> bool:
    """Whether a missile may be put there."""
    return not Terrain(content, cells, content.scenes[scene]).flags(cell) & NO_SIGHT


def can_aim(content: Content, cells: Cells, scene: str, spell_id: str, aim: Tile) -> bool:
    aimed = content.spellbook.spells[spell_id].aimed
    return not aimed or is_open(content, cells, scene, (aim[0] >> 16, aim[1] >> 16))


def cast(
    draft: Draft, caster: Caster, spell_id: str, level: int, aim: Tile, blow: str = ""
) -> None:
    """`aim` is in fixed point."""
    content, book = draft.content, draft.content.spellbook
    spell = book.spells[spell_id]
    if spell.missile is None:
        raise Refused("not_castable", "That spell cannot be cast.")
    if not can_aim(content, draft, caster.scene, spell_id, aim):
        raise Refused("blocked_aim", "There is no room for it there.")
    luck = draw(draft, STREAM, 2**31) if book.has_luck else 0
    casting = caster.side, caster.ranks, caster.pierce, blow, luck
    shot = Shot(spell.missile, spell_id, level, *casting, first=True)
    here, (x, y) = (caster.x >> 16, caster.y >> 16), (aim[0] >> 16, aim[1] >> 16)
    births = Births(draft, caster.scene)
    if spell.cast == "ring":
        for offset in DIRECTIONS[:: spell.stride]:
            births.add(shot, caster.id, here, offset)
    elif spell.aimed:
        for dx, dy in TURRETS if spell.cast == "turrets" else ((0, 0),):
            if is_open(content, draft, caster.scene, (x + dx, y + dy)):
                births.add(shot, caster.id, (x + dx, y + dy))
    else:
        a, b = (0, 0) if spell.cast == "spiral" else (x - here[0], y - here[1])
        scale = 1 + max(abs(a), abs(b)) // MAX_AIM
        births.add(shot, caster.id, here, (quotient(a, scale), quotient(b, scale)))
    draft.report("spell.cast", spellId=spell_id, caster=caster.id, level=level)
    births.close()


def cast_from_console(draft: Draft, command: Cast) -> None:
    book, player = draft.content.spellbook, draft[PLAYER]
    if command.spell not in book.spells:
        raise Refused("unknown_spell", f"There is no spell {command.spell!r}.")
    x, y = player.at(draft.now)
    dx, dy = direction(player.facing)
    reach = book.spells[command.spell].reach if book.spells[command.spell].aimed else FAR
    aim = centre(command.at) if command.at else (x + dx * reach, y + dy * reach)
    caster = Caster("player", "player", player.scene, x, y, command.ranks)
    cast(draft, caster, command.spell, command.level, aim)
