"""Faults to plant in the engine. Each gives a patch, and most need real play to show."""

import time
import zlib
from itertools import count
from unittest.mock import patch

from attrs import evolve

from domain import commands as do
from domain.clock.cells import CLOCK
from domain.reduce import RULES
from domain.space.cells import PLAYER, WALKERS, Route
from domain.story.cells import DIALOGUE, Greeted, greeted_key
from domain.things.cells import INVENTORY
from events import codec


def after(command_type, extra):
    """Have a rule do something more when it has accepted a command."""
    rule = RULES[command_type]

    def faulty(draft, command):
        rule(draft, command)
        extra(draft, command)

    return patch.dict(RULES, {command_type: faulty})


def stamp_on_meeting(entity_id, read):
    def stamp(draft, command):
        if entity_id in (None, command.target):
            draft[greeted_key(command.target)] = Greeted(read(draft))

    return after(do.Interact, stamp)


def order_of_a_set(draft):
    return zlib.crc32(" ".join(set(draft.content.entities)).encode())


def spend_in_place(draft, command):
    if command.choice == "bribe":
        object.__setattr__(draft.world[INVENTORY], "items", draft[INVENTORY].items)


def lose_a_field():
    whole = codec._unstructurers[Route]
    return patch.dict(codec._unstructurers, {Route: lambda r: whole(evolve(r, arrival=None))})


def charge_for_each_advance(draft, _):
    if draft.world.get(WALKERS):
        draft[CLOCK] = evolve(draft[CLOCK], balance=draft[CLOCK].balance - 1)


def trip_at_the_vault(draft, _):
    if draft[PLAYER].scene == "vault" != draft.world[PLAYER].scene:
        raise ZeroDivisionError("planted")


def choke_on_the_ticket(draft, command):
    if command.choice == "show_ticket":
        raise KeyError(draft.world[DIALOGUE].entity)


def forget_requests():
    return patch("storage.reader.SaveReader.answered", lambda *_: None)


def fork_from_the_end():
    from storage.writer import SaveWriter

    fork = SaveWriter.fork
    return patch.object(SaveWriter, "fork", lambda s, line, _, name: fork(s, line, line.head, name))


_calls = count()

FAULTS = {
    "wall clock": lambda: stamp_on_meeting("ledger", lambda _: time.time_ns()),
    "calendar": lambda: stamp_on_meeting("ledger", lambda _: int(time.time()) // 10**7),
    "set order": lambda: stamp_on_meeting("ledger", order_of_a_set),
    "set order anywhere": lambda: stamp_on_meeting(None, order_of_a_set),
    "global counter": lambda: stamp_on_meeting(None, lambda _: next(_calls)),
    "float": lambda: stamp_on_meeting("ledger", lambda draft: draft.now / 7),
    "mutated cell": lambda: after(do.Choose, spend_in_place),
    "lost field": lose_a_field,
    "slicing": lambda: after(do.Advance, charge_for_each_advance),
    "crash": lambda: after(do.Move, trip_at_the_vault),
    "crash in the quest": lambda: after(do.Choose, choke_on_the_ticket),
    "walking through people": lambda: patch("domain.space.routes._is_free", lambda *_: True),
    "forgotten request": forget_requests,
    "misplaced fork": fork_from_the_end,
}
