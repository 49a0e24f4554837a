"""How much time a tool may let pass at once.

Idle time costs nothing, but a town is never idle: a week of it takes minutes to run.
"""

from domain.clock.rules import tick
from domain.commands import MAX_ADVANCE_MS
from domain.content import Content
from domain.shapes import HOUR_SECONDS, WEEK_SECONDS
from domain.world import World

_IN_A_TOWN_MS = 120_000


def longest_advance(content: Content) -> int:
    return _IN_A_TOWN_MS if content.townsfolk else MAX_ADVANCE_MS


def longest_wait(content: Content, world: World) -> int:
    """In story seconds. Outside a town, it is longer than the rules allow."""
    tick_ms, seconds, _ = tick(content, world)
    return 1 + _IN_A_TOWN_MS * seconds // tick_ms if content.townsfolk else 2 * WEEK_SECONDS


def longest_tick(content: Content) -> int:
    """In real seconds. The slower the clock, the more happens in a night's sleep."""
    usual = content.clock.real_seconds_per_tick or 1
    return min(2 * usual, HOUR_SECONDS) if content.townsfolk else HOUR_SECONDS
