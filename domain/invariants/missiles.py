"""Missiles and ailments."""

from domain.clock.cells import TIME
from domain.content import Content
from domain.invariants.breach import IN_RANGE, Breaches, Checks
from domain.missiles.ailments import DOSE_MS
from domain.missiles.births import RECORD_CHARACTERS
from domain.missiles.cells import (
    AILING,
    AIRSPACE,
    PULSE_MS,
    Ailing,
    Airspace,
    ailment_key,
    volley_key,
)
from domain.missiles.definitions import MAX_LIVE
from domain.world import World

LISTED = "missiles are all listed"
AILMENTS_LISTED = "ailments are all listed"


def _airspace(content: Content, world: World, _: str) -> Breaches:
    airspace: Airspace | None = world.get(AIRSPACE)
    if airspace is None:
        return
    from domain.missiles.swarm import Swarm

    if airspace.pulse != world[TIME].ms // PULSE_MS:
        yield "no pulse is missed", f"the latest is {airspace.pulse}, at {world[TIME].ms} ms"
    live = 0
    for scene, pulses in airspace.volleys:
        if absent := [pulse for pulse in pulses if volley_key(scene, pulse) not in world]:
            yield LISTED, f"{volley_key(scene, absent[0])} is listed, and is not there"
            return
        live += len(Swarm(content.spellbook, world, scene, pulses, airspace.pulse))
    if not airspace.live == live <= MAX_LIVE:
        yield IN_RANGE, f"{live} missiles fly, and {airspace.live} are counted"


def _volley(content: Content, world: World, name: str) -> Breaches:
    pulse, _, scene = name.partition("/")
    volley, fate, airspace = map(world.get, (f"volley/{name}", f"fate/{name}", AIRSPACE))
    is_listed = airspace is not None and int(pulse) in dict(airspace.volleys).get(scene, ())
    if is_listed != (volley is not None) or (fate and not volley):
        yield LISTED, f"volley/{name}, its fate and the airspace disagree"
    elif fate and int(fate.gone, 16) >> len(volley.born) // RECORD_CHARACTERS:
        yield IN_RANGE, f"fate/{name} tells of more missiles than were born"


def _ailing(content: Content, world: World, _: str) -> Breaches:
    ailing: Ailing | None = world.get(AILING)
    if ailing is None:
        return
    if len({id_ for id_ in ailing.ids if ailment_key(id_) in world}) != len(ailing.ids):
        yield AILMENTS_LISTED, f"of {ailing.ids}, one is well or is listed twice"
    if not 0 < ailing.due - world[TIME].ms <= DOSE_MS:
        yield "no pulse is missed", f"doses are due at {ailing.due}, at {world[TIME].ms} ms"


def _ailment(content: Content, world: World, victim: str) -> Breaches:
    ailing: Ailing | None = world.get(AILING)
    if (ailment_key(victim) in world) != (ailing is not None and victim in ailing.ids):
        yield AILMENTS_LISTED, f"{ailment_key(victim)} and {AILING} disagree"


CHECKS: Checks = (
    (AIRSPACE, _airspace),
    ("volley", _volley),
    ("fate", _volley),
    (AILING, _ailing),
    ("ailment", _ailment),
)
