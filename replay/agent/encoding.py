"""What an actor perceives, as arrays of fixed shapes."""

from typing import Any

import numpy as np

from domain.body import cells as body
from domain.clock.cells import CLOCK, TIME
from domain.content import Content
from domain.shapes import DAY_SECONDS
from domain.story.cells import DIALOGUE, task_key
from domain.things.affixes import plain_id
from domain.things.cells import carried
from domain.things.holdings import MAX_COUNT
from domain.world import World
from replay.agent.perception import POOLS, RADIUS, SPAN, WALL, Sight, pools

_NEEDS = ("food", "water", "energy", "wetness")
STATS = ("time of day", "facing", "life", *POOLS, *_NEEDS)
"""Each from 0 to 1. Life is `b / (b + first)`, for a balance `b` and the pack's first balance."""


class Encoder:
    def __init__(self, content: Content, actor_id: str | None) -> None:
        self._content, self._actor_id = content, actor_id
        land = content.land
        self.vocabulary = [
            "",
            *(f"thing {thing.id}" for thing in (land.things if land else ())),
            *(f"entity {id_}" for id_ in content.entities),
            *(f"item {id_}" for id_ in content.items),
            *(f"monster {id_}" for id_ in (content.combat.kinds if content.combat else ())),
            "player player",
        ]
        """What each number in `objects` and `speaker` stands for."""
        self._numbers = {word: number for number, word in enumerate(self.vocabulary)}
        self._items = {id_: number for number, id_ in enumerate(content.items)}
        self._tasks = [task_key(id_) for id_ in content.tasks]
        steps = max((len(task.steps) for task in content.tasks.values()), default=1)
        self.bounds: dict[str, tuple[tuple[int, ...], Any, int]] = {
            "ground": ((SPAN, SPAN), np.uint8, WALL),
            "tiles": ((SPAN, SPAN), np.uint8, len(land.tiles) if land else 1),
            "objects": ((SPAN, SPAN), np.int32, len(self.vocabulary) - 1),
            "speaker": ((1,), np.int32, len(self.vocabulary) - 1),
            "stats": ((len(STATS),), np.float32, 1),
            "inventory": ((len(self._items) or 1,), np.int32, MAX_COUNT),
            "tasks": ((len(self._tasks) or 1,), np.int32, steps),
        }
        """The shape, the type and the highest value of each array."""

    def encode(self, world: World, sight: Sight) -> dict[str, Any]:
        numbers = self._numbers
        objects, (x, y) = sight.things.astype(np.int32), sight.actor.tile
        for kind, id_, (column, row) in sight.others:
            word = f"{'entity' if kind in ('person', 'portal', 'fixture') else kind} "
            word += plain_id(id_) if kind == "item" else id_
            objects[row - y + RADIUS, column - x + RADIUS] = numbers[word]
        own = {name: np.zeros(*self.bounds[name][:2]) for name in ("speaker", "inventory", "tasks")}
        stats = [world[CLOCK].story_time % DAY_SECONDS / DAY_SECONDS, sight.actor.facing / 360]
        speaker = world[DIALOGUE].entity
        if self._actor_id is None:
            stats += self._vitals(world)
            own["speaker"][0] = numbers.get(f"entity {speaker}", 0) if speaker else 0
            own["tasks"][: len(self._tasks)] = [len(world[key].done) for key in self._tasks]
            for id_, count in carried(world).items():
                own["inventory"][self._items[plain_id(id_)]] += min(count, MAX_COUNT)
        elif speaker == self._actor_id:
            own["speaker"][0] = numbers["player player"]
        padded = np.array(stats + [0] * (len(STATS) - len(stats)), np.float32)
        return own | {
            "ground": sight.ground,
            "tiles": sight.tiles,
            "objects": objects,
            "stats": padded,
        }

    def _vitals(self, world: World) -> list[float]:
        content, now, balance = self._content, world[TIME].ms, max(world[CLOCK].balance, 0)
        life = balance / (balance + content.clock.initial_balance_seconds or 1)
        needs = [world.get(body.need_key(name)) for name in _NEEDS]
        return [life, *pools(content, world), *(n.at(now) / body.FULL if n else 0 for n in needs)]
