"""The player clearing a tavern's tables, for pay."""

from attrs import evolve

from domain.clock.rules import add_life
from domain.commands import Clean
from domain.content import Content
from domain.draft import Cells, Draft, Refused
from domain.people.cells import CHORE, Chore, Till, till_key
from domain.people.service import DIRTY, covers_at, set_cover
from domain.shapes import Tile
from domain.space.cells import PLAYER, STEERING, Actor
from domain.space.grid import around, turned
from domain.space.readiness import require_free
from domain.story.tasks import announce


def dirty_seats(content: Content, cells: Cells, table: str) -> list[str]:
    return [seat for seat, cover in covers_at(content, cells, table) if cover.state == DIRTY]


def clearing_tiles(content: Content, table: str) -> list[Tile]:
    """Where the player may stand to clear a table: by it, or by one of its seats."""
    things = (content.entities[id_] for id_ in (table, *content.seats_at[table]))
    return [tile for thing in things for tile in around(thing, thing.position)]


def clean(draft: Draft, command: Clean) -> None:
    content, table = draft.content, command.target
    require_free(draft)
    player: Actor = draft[PLAYER]
    if table not in content.waiter_of:
        raise Refused("not_a_table", f"{table} is not a tavern's table.")
    if content.home[table].id != player.scene or player.tile not in clearing_tiles(content, table):
        raise Refused("out_of_reach", f"{content.entities[table].name} is not in reach.")
    if not dirty_seats(content, draft, table):
        raise Refused("not_dirty", "There is nothing to clear here.")
    duration = content.services[content.waiter_of[table]].clear_ms
    draft[CHORE] = Chore(table, draft.now, draft.now + duration)
    draft[PLAYER] = evolve(turned(player, content.entities[table].position), pose="work")
    del draft[STEERING]


def stop_clearing(draft: Draft) -> None:
    if chore := draft.get(CHORE):
        del draft[CHORE]
        draft[PLAYER] = evolve(draft[PLAYER], pose="")
        draft.index.roused.add(draft.content.waiter_of[chore.table])


def finish_clearing(draft: Draft, chore: Chore) -> None:
    content = draft.content
    waiter, seats = content.waiter_of[chore.table], dirty_seats(content, draft, chore.table)
    stop_clearing(draft)
    for seat in seats:
        set_cover(draft, seat, None)
    pay = add_life(draft, len(seats) * content.services[waiter].clear_pay_seconds, clamp=True)
    draft[till_key(waiter)] = Till(draft[till_key(waiter)].seconds - pay)
    announce(draft, "table.cleared", entityId=chore.table, waiterId=waiter, seconds=pay)
