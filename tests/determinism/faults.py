"""Faults to plant in the engine. Each gives a patch, and most need real play to show."""

import time
import zlib
from itertools import count
from unittest.mock import patch

from attrs import evolve

from domain import commands as do
from domain.queue import OpenQueue, Queue
from domain.reduce import RULES
from domain.space.cells import PLAYER, Route, route_key
from domain.story.cells import DIALOGUE, Greeted, greeted_key
from domain.things.cells import INVENTORY
from domain.things.holdings import stow
from events import codec
from tests.support.packs import PROVING_GROUND

MARKET_TOWN = PROVING_GROUND.with_name("market-town")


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


def count_each_advance(draft, _):
    if any(draft.world.get(route_key(id_)) for id_ in draft.content.entities):
        draft[DIALOGUE] = evolve(draft[DIALOGUE], revision=draft[DIALOGUE].revision + 1)


def trip_at_the_vault(draft, _):
    if draft[PLAYER].scene == "vault" != draft.world[PLAYER].scene:
        raise ZeroDivisionError("planted")


def choke_on_an_apple(draft, command):
    if command.choice == "apples":
        raise KeyError(draft.world[DIALOGUE].entity)


def forget_an_alarm(draft, command):
    if command.target == "bard":
        draft.index.alarms = OpenQueue(Queue())


def count_old_hints(draft, command):
    if command.target == "bard":
        draft[greeted_key("bard")] = Greeted(len(draft.index.close().restocks.ids))
    draft.index.restocks.add(10**9, "grocer")


def pocket_a_copy(draft, _):
    stow(draft, draft.content.items["apple"], 1)


def spin(draft, command):
    while command.target == "ledger":
        pass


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
    "slicing": lambda: after(do.Advance, count_each_advance),
    "crash": lambda: after(do.Move, trip_at_the_vault),
    "crash in the quest": lambda: after(do.Choose, choke_on_an_apple),
    "walking through people": lambda: patch("domain.space.routes.is_free", lambda *_: True),
    "forgotten alarm": lambda: after(do.Interact, forget_an_alarm),
    "leaning on the index": lambda: after(do.Interact, count_old_hints),
    "copied item": lambda: after(do.PickUp, pocket_a_copy),
    "endless loop": lambda: after(do.Interact, spin),
    "forgotten request": forget_requests,
    "misplaced fork": fork_from_the_end,
}
