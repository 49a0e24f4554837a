"""Taking a townsperson's part, as soon as they are free."""

from collections.abc import Callable, Iterator

from domain.clock.agenda import is_still
from domain.clock.cells import CLOCK
from domain.commands import Advance, Command
from domain.content import Content
from domain.errors import EverwhenError
from domain.people.cells import part_key
from domain.people.commands import TakePart
from domain.reduce import accepts
from domain.shapes import DAY_SECONDS
from domain.world import World

_WAIT_MS = 10_000
_MOST_WAITS = 10_000


def check_playable(content: Content, id_: str) -> None:
    playable = [entity.id for entity in content.entities.values() if entity.movable]
    if id_ not in playable:
        why = ", for that entity cannot move" * (id_ in content.entities)
        others = f"there are: {', '.join(playable[:20])}" if playable else "this pack has none"
        raise EverwhenError(f"There is no townsperson {id_!r} to play{why} ({others}).")


def wait_for_part(content: Content, look: Callable[[], World], id_: str) -> Iterator[Command]:
    """Run each command before asking for the next. Someone who is away is waited for."""
    check_playable(content, id_)
    latest = look()[CLOCK].story_time + DAY_SECONDS
    for _ in range(_MOST_WAITS):
        if accepts(content, world := look(), TakePart(id_)):
            yield from [TakePart(id_)] * (world.get(part_key(id_)) is None)
            return
        if world[CLOCK].story_time > latest or is_still(content, world):
            break
        yield Advance(_WAIT_MS)
    raise EverwhenError(f"{content.entities[id_].name} is away or busy all day.")
